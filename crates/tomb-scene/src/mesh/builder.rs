//! Colours the faces of blocks and models, and sorts them into batches.

use hashbrown::HashMap;
use tomb_art::{Finish, PartKind, Texture};
use tomb_core::{Facing, IVec3, MaterialId, Vec3};
use tomb_voxel::{Face, Fixture};

use super::{
    batch::{Batches, Rectangle},
    lighting::Shade,
    materials::MaterialTable,
    models::Model,
};
use crate::{Batch, LightMode, PointLight, SceneMesh, TombScene};

pub(super) struct Builder<'a> {
    scene: &'a TombScene,
    batches: Batches,
    pub(super) lights: Vec<PointLight>,
    /// By material, variant, facing and support.
    models: HashMap<(MaterialId, usize, Facing, Face), Model>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(scene: &'a TombScene) -> Self {
        Self { scene, batches: Batches::default(), lights: Vec::new(), models: HashMap::new() }
    }

    /// `corners` are counted from `offset`, and that from the origin.
    pub(super) fn block(
        &mut self,
        (id, variant): (MaterialId, usize),
        face: Face,
        corners: [IVec3; 4],
        offset: IVec3,
        shades: [Shade; 4],
    ) {
        let index = self.scene.materials.of_block(id, variant, face);
        let (material, normal) = (&self.scene.materials.all[index], face.normal().as_vec3());
        // Mapped by their place in the world, as `Texture` asks.
        let shift = offset.rem_euclid(IVec3::splat(Texture::CELLS as i32));
        let uv = |corner: IVec3| Texture::coordinates(face, (corner + shift).as_vec3()).to_array();
        let grown = |corner: IVec3| {
            let outward = (2 * corner - corners[0] - corners[2]).signum().as_vec3();
            // Blended quads would show where they overlap.
            let growth = if material.opacity < 1.0 { normal } else { normal + outward };
            corner.as_vec3() + growth * Batch::MARGIN
        };
        let colour = |shade| self.scene.baker.light(shade, face, material.finish, material.glow);
        let quad = Rectangle {
            corners: corners.map(grown),
            normal,
            uvs: material.is_textured().then(|| corners.map(uv)),
            colours: shades.map(colour),
        };
        self.batches.push(index, quad);
    }

    /// `cell` is in world space, and `corner` is where it goes in the mesh.
    pub(super) fn model(&mut self, fixture: &Fixture, cell: IVec3, corner: Vec3, shade: Shade) {
        let (TombScene { atlas, baker, blocks, .. }, id) = (self.scene, fixture.material);
        let variant = atlas.variant_at(id, cell - blocks.world.origin());
        let model = self.models.entry((id, variant, fixture.facing, fixture.support));
        let model = model.or_insert_with(|| {
            Model::new(&atlas.materials()[id], &atlas.variants(id)[variant], fixture)
        });
        let has_floor = blocks.world.material_at(cell - IVec3::Y).is_opaque()
            && !self.scene.owners.contains_key(&cell);
        for side in &model.sides {
            if has_floor && side.face == Face::Down && side.corners[0].y == 0.0 {
                continue;
            }
            let glow = f32::from(side.kind == PartKind::Glowing);
            let light = baker.light(shade, side.face, Finish::of_part(side.kind), glow);
            // Once baked, all that is opaque is drawn alike, and so in one call.
            let is_alike = baker.lighting == LightMode::Baked && side.kind != PartKind::Mist;
            let quad = Rectangle {
                corners: side.corners.map(|at| corner + at),
                normal: side.face.normal().as_vec3(),
                uvs: None,
                colours: [side.colour * light; 4],
            };
            let kind = if is_alike { PartKind::Matte } else { side.kind };
            self.batches.push(MaterialTable::of_part(kind), quad);
        }
        let flame = model.flame.and_then(|at| PointLight::of(id, atlas.materials(), corner + at));
        self.lights.extend(flame);
    }

    pub(super) fn finish(self) -> SceneMesh {
        SceneMesh { batches: self.batches.finish(), lights: self.lights }
    }
}
