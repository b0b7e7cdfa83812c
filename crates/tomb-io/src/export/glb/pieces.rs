//! What there is to see and to collide with in each chunk.

use std::{collections::BTreeMap, io};

use tomb_art::Atlas;
use tomb_core::{
    Blueprint, CellBox, IVec3, Material, MaterialError, MaterialId, MaterialKind, Materials, Vec3,
};
use tomb_plan::Plan;
use tomb_voxel::{Canvas, ChunkPos, Fixture, Generator, Mesh, Mesher, Quad, World};

use super::{geometry::Batch, lights, materials::Side};

/// A game has to be able to take the door or a gate away.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    Tomb,
    Door,
    /// With its place in the plan's list.
    Gate(usize),
}

/// The part of a chunk that has one owner.
pub(super) struct Piece {
    pub(super) chunk: ChunkPos,
    pub(super) owner: Owner,
    pub(super) surfaces: Vec<(Side, Batch)>,
    pub(super) collider: Vec<Batch>,
    pub(super) fixtures: Vec<Fixture>,
    pub(super) lava_lights: Vec<(MaterialId, Vec3)>,
}

impl Piece {
    /// In the order of the file.
    pub(super) fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.surfaces.iter().map(|(_, batch)| batch).chain(&self.collider)
    }
}

pub(super) struct Pieces<'a> {
    plan: &'a Plan,
    atlas: &'a Atlas,
    seen: View,
    /// Meshed apart, because the eye's meshes lack solid models and the bed under lava.
    felt: View,
}

impl<'a> Pieces<'a> {
    pub(super) fn new(plan: &'a Plan, atlas: &'a Atlas) -> io::Result<Self> {
        let materials = plan.blueprint().materials();
        let is_door =
            |id: MaterialId| matches!(materials[id].kind, MaterialKind::Door | MaterialKind::Gate);
        // Meshed as if translucent, a door or a gate leaves the walls around it whole.
        let opacity = |id| if is_door(id) { u8::MAX - 1 } else { u8::MAX };
        let seen = View::new(plan, |id, material| {
            let opacity = opacity(id).min(material.opacity);
            let mut material = material.clone().with_opacity(opacity);
            material.name = id.index().to_string();
            Some(material)
        });
        let felt = View::new(plan, |id, material| {
            let name = if is_door(id) { material.kind.name() } else { "solid" };
            material.kind.blocks_bodies().then(|| Material::solid(name).with_opacity(opacity(id)))
        });
        Ok(Self {
            plan,
            atlas,
            seen: seen.map_err(io::Error::other)?,
            felt: felt.map_err(io::Error::other)?,
        })
    }

    pub(super) fn chunk_count(&self) -> u64 {
        self.seen.world.chunks_in(self.plan.bounds()).count() as u64
    }

    /// Meshes the chunks from the bottom up, with three layers of them in memory.
    pub(super) fn each_chunk(
        &mut self,
        mut visit: impl FnMut(&[Piece]) -> io::Result<()>,
    ) -> io::Result<()> {
        let (bounds, materials) = (self.plan.bounds(), self.plan.blueprint().materials());
        let (mut mesher, mut layer) = (Mesher::new(), CellBox::EMPTY);
        for chunk in self.seen.world.chunks_in(bounds) {
            let cells = self.seen.world.cells_of(chunk);
            if !layer.meets(cells) {
                layer = bounds.layers(cells.min.y, cells.max.y);
                self.seen.hold(layer.grown([1; 3]));
                self.felt.hold(layer.grown([1; 3]));
            }
            let [seen, felt] = [&self.seen, &self.felt].map(|view| view.mesh(&mut mesher, chunk));
            let gates =
                self.plan.gates().iter().enumerate().filter(|(_, gate)| gate.bounds.meets(cells));
            let owner_of = |id: MaterialId, cell: [u8; 3]| match materials[id].kind {
                MaterialKind::Door => Owner::Door,
                MaterialKind::Gate => {
                    let cell = cells.min + IVec3::from(cell.map(i32::from));
                    let mut holding = gates.clone().filter(|(_, gate)| gate.bounds.contains(cell));
                    holding.next().map_or(Owner::Tomb, |(number, _)| Owner::Gate(number))
                }
                _ => Owner::Tomb,
            };
            let owners = [Owner::Tomb, Owner::Door]
                .into_iter()
                .chain(gates.clone().map(|it| Owner::Gate(it.0)));
            visit(&Vec::from_iter(owners.map(|owner| {
                let belongs = |id, cell| owner_of(id, cell) == owner;
                let mut sides = BTreeMap::<_, Vec<_>>::new();
                let quads = seen.0.iter().filter(|quad| belongs(quad.material, quad.cell));
                for (quad, variant) in quads.clone().flat_map(|&quad| self.atlas.split(quad, chunk))
                {
                    sides.entry(Side::of(&quad, variant, self.atlas)).or_default().push(quad);
                }
                let surfaces = sides.into_iter().flat_map(|(side, quads)| {
                    Batch::textured(&quads, chunk).into_iter().map(move |batch| (side, batch))
                });
                Piece {
                    chunk,
                    owner,
                    lava_lights: lights::over_lava(quads, materials),
                    surfaces: surfaces.collect(),
                    collider: Batch::bare(
                        felt.0.iter().filter(|quad| belongs(quad.material, quad.cell)),
                    ),
                    fixtures: seen
                        .1
                        .iter()
                        .filter(|fixture| belongs(fixture.material, fixture.cell))
                        .copied()
                        .collect(),
                }
            })))?;
        }
        Ok(())
    }
}

/// The plan in other materials, sunk in solid ground so that nothing faces the ground. Of hills it
/// knows nothing, so a tomb with a foundation keeps all its outer faces.
struct View {
    world: World,
    /// For each of the world's materials, one of the plan's that it stands for. None for the ground.
    originals: Vec<Option<MaterialId>>,
}

impl View {
    /// Where `recast` gives no material, there is air.
    fn new(
        plan: &Plan,
        recast: impl Fn(MaterialId, &Material) -> Option<Material>,
    ) -> Result<Self, MaterialError> {
        let (blueprint, base) = (plan.blueprint().clone(), plan.settings().monument.base_position);
        let mut world = World::new(base);
        let ground = world.add_material(Material::solid("ground"))?;
        let (mut ids, mut originals) =
            (Vec::new(), vec![None; blueprint.materials().iter().len() + 3]);
        for (original, material) in blueprint.materials().iter() {
            let added = recast(original, material)
                .map(|material| world.add_material(material))
                .transpose()?;
            let id = added.unwrap_or(MaterialId::AIR);
            ids.push(id);
            originals[usize::from(id.index())] = Some(original);
        }
        let materials = world.materials().clone();
        let surface = plan.ground_level().unwrap_or(i32::MIN);
        world.add_generator(Sunk { blueprint, materials, ids, ground, surface })?;
        Ok(Self { world, originals })
    }

    fn hold(&mut self, cells: CellBox) {
        self.world.retain_loaded(|chunk| chunk.meets(cells));
        self.world.load(cells);
    }

    /// With the plan's ids.
    fn mesh(&self, mesher: &mut Mesher, chunk: ChunkPos) -> (Vec<Quad>, Vec<Fixture>) {
        let mut mesh = Mesh::default();
        mesher.flat(&self.world, chunk, &mut mesh);
        let restore = |id: &mut MaterialId| {
            self.originals[usize::from(id.index())].map(|original| *id = original).is_some()
        };
        let mut quads = [mesh.opaque.quads, mesh.translucent.quads].concat();
        quads.retain_mut(|quad| restore(&mut quad.material));
        mesh.fixtures.retain_mut(|fixture| restore(&mut fixture.material));
        (quads, mesh.fixtures)
    }
}

struct Sunk {
    blueprint: Blueprint,
    materials: Materials,
    /// For each of the blueprint's ids, its own.
    ids: Vec<MaterialId>,
    ground: MaterialId,
    /// The first layer above the ground.
    surface: i32,
}

impl Generator for Sunk {
    fn bounds(&self) -> CellBox {
        self.blueprint.bounds().grown(IVec3::ONE)
    }

    fn materials(&self) -> &Materials {
        &self.materials
    }

    fn paint(&self, canvas: &mut Canvas) {
        let region = canvas.region();
        canvas.fill(region.layers(region.min.y, self.surface), self.ground);
        self.blueprint.runs(region, |run, id| canvas.fill(run, self.ids[usize::from(id.index())]));
    }

    fn sky_height(&self, columns: CellBox) -> i32 {
        self.blueprint.sky_height(columns).max(self.surface)
    }
}
