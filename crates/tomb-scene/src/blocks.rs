//! A plan's voxels without what a game may take away.

use hashbrown::HashSet;
use tomb_core::{
    Blueprint, Body, CellBox, IVec3, Look, Material, MaterialId, MaterialKind, Stroke, Vec3,
};
use tomb_plan::Plan;
use tomb_voxel::{Face, World};

use crate::SceneError;

/// Whether blocks of it belong to an object, and leave the walls around them whole.
pub(crate) fn is_removable(material: &Material) -> bool {
    matches!(material.kind, MaterialKind::Door | MaterialKind::Gate | MaterialKind::Crumbling)
}

#[derive(Debug)]
pub(crate) struct Blocks {
    pub(crate) plan: Plan,
    /// Its ids are the plan's.
    pub(crate) world: World,
    /// The host's ground, which hides faces and has none. A plan on hills is not sunk in it.
    pub(crate) ground: MaterialId,
}

impl Blocks {
    pub(crate) fn new(plan: &Plan) -> Result<Self, SceneError> {
        let (blueprint, around) = (plan.blueprint(), plan.bounds().grown(IVec3::ONE));
        let mut materials = blueprint.materials().changed(|material| {
            if !is_removable(material) {
                return;
            } else if let Look::Block(_) = material.look {
                material.look = Look::Invisible;
            }
            // Of all kinds, only lava has no collider and yet takes no route over or through it.
            let is_slab = material.kind == MaterialKind::Crumbling;
            material.kind = if is_slab { MaterialKind::Lava } else { MaterialKind::Decor };
        });
        // Longer than any name that the table has.
        let longest = materials.iter().map(|(_, it)| it.name.len()).max().unwrap_or_default();
        let ground = materials.add(Material::solid("_".repeat(longest + 1)))?;
        let below = around.layers(around.min.y, plan.ground_level().unwrap_or(around.min.y));
        let below = below.intersection(around).intersection(CellBox::SPACE);

        let mut world = World::new(plan.settings().monument.base_position);
        for (_, material) in materials.iter().skip(2) {
            world.add_material(material.clone())?;
        }
        let strokes = vec![Stroke::cuboid(below, ground)];
        world.add_generator(Blueprint::new(world.origin(), materials, strokes)?)?;
        world.add_generator(blueprint.clone())?;
        world.load(around);
        Ok(Self { plan: plan.clone(), world, ground })
    }

    /// As the plan has it, or `None` for the host's ground.
    pub(crate) fn planned(&self, cell: IVec3) -> Option<&Material> {
        self.plan.blueprint().materials().get(self.world.block_at(cell))
    }

    /// Whether a body can be in a cell, with every gate open.
    pub(crate) fn is_open(&self, cell: IVec3) -> bool {
        Body::STANDARD.passes(self.kind_at(cell))
    }

    pub(crate) fn kind_at(&self, cell: IVec3) -> MaterialKind {
        self.world.material_at(cell).kind
    }

    /// Whether it is a solid model, such as an urn.
    pub(crate) fn is_furniture(&self, cell: IVec3) -> bool {
        matches!(self.world.material_at(cell).look, Look::Model(_))
    }

    /// The point at a cell's lowest corner.
    pub(crate) fn corner_of(&self, cell: IVec3) -> Vec3 {
        cell.saturating_sub(self.world.origin()).as_vec3()
    }

    /// The cells of some of the plan's materials, in groups that touch face to face and have one
    /// `key`. Groups and their cells run from the bottom up, then along z, then x.
    pub(crate) fn groups<K: PartialEq>(
        &self,
        is_wanted: impl Fn(&Material) -> bool,
        key: impl Fn(IVec3) -> K,
    ) -> Vec<Vec<IVec3>> {
        let (blueprint, mut left) = (self.plan.blueprint(), HashSet::new());
        for stroke in blueprint.strokes() {
            if is_wanted(&blueprint.materials()[stroke.material]) {
                let shows = |&cell: &IVec3| self.world.block_at(cell) == stroke.material;
                left.extend(stroke.bounds.cells().filter(shows));
            }
        }
        let mut groups = Vec::new();
        for first in sorted(left.iter().copied()) {
            let (mut group, mut done) = (Vec::from_iter(left.take(&first)), 0);
            while let Some(&cell) = group.get(done) {
                for next in Face::ALL.map(|face| cell + face.normal()) {
                    if left.contains(&next) && key(next) == key(cell) {
                        group.extend(left.take(&next));
                    }
                }
                done += 1;
            }
            groups.extend((done > 0).then(|| sorted(group)));
        }
        groups
    }
}

/// In the order of [`CellBox::cells`].
pub(crate) fn sorted(cells: impl IntoIterator<Item = IVec3>) -> Vec<IVec3> {
    let mut cells = Vec::from_iter(cells);
    cells.sort_unstable_by_key(|cell| [cell.y, cell.z, cell.x]);
    cells
}
