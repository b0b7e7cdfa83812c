//! A chunk's panels as Bevy meshes.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, Mesh, PrimitiveTopology, VertexAttributeValues},
};
use tomb_art::{Atlas, Panel, Texture};
use tomb_core::{IVec3, Vec3};
use tomb_voxel::Corner;

use super::material::{FINISH, SHADE, TINT};
use crate::TombChunk;

/// Metres by which opaque panels overlap.
const OVERLAP: f32 = 0.001;
/// Cells after which texture coordinates start again, so that far chunks keep their precision.
const PERIOD: i32 = 1024;

/// The opaque mesh and the translucent one.
pub(super) fn of(chunk: &TombChunk, atlas: &Atlas) -> [Option<Mesh>; 2] {
    let offset = (chunk.position().offset() + PERIOD / 2).rem_euclid(IVec3::splat(PERIOD));
    let offset = (offset - PERIOD / 2).as_vec3();
    let [mut opaque, mut translucent] = [Vertices::default(), Vertices::default()];
    for panel in atlas.panels(chunk.mesh(), chunk.position()) {
        if panel.is_translucent() {
            translucent.add(&panel, offset);
        } else {
            opaque.add(&panel.widened(OVERLAP), offset);
        }
    }
    [opaque, translucent].map(Vertices::into_mesh)
}

#[derive(Default)]
struct Vertices {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    coordinates: Vec<[f32; 2]>,
    tints: Vec<[u8; 4]>,
    shades: Vec<u32>,
    finishes: Vec<[u8; 4]>,
    indices: Vec<u32>,
}

impl Vertices {
    fn add(&mut self, panel: &Panel, offset: Vec3) {
        let (first, corners, finish) = (self.positions.len() as u32, panel.corners, panel.finish);
        self.indices.extend(panel.triangles().map(|corner| first + corner));
        self.positions.extend(corners.map(|corner| corner.to_array()));
        if finish.style.is_sprite() {
            // A sprite has no use for a normal, which holds the way from the middle of its foot.
            let foot = corners[0].midpoint(corners[1]);
            self.normals.extend(corners.map(|corner| (corner - foot).to_array()));
            self.coordinates.extend([[-0.5, 0.0], [0.5, 0.0], [0.5, 1.0], [-0.5, 1.0]]);
        } else {
            self.normals.extend([panel.face.normal().as_vec3().to_array(); 4]);
            let mapped = |corner| Texture::coordinates(panel.face, offset + corner).to_array();
            self.coordinates.extend(corners.map(mapped));
        }
        let [red, green, blue] = panel.colour;
        self.tints.extend([[red, green, blue, panel.opacity]; 4]);
        self.shades.extend(panel.shades.map(Corner::to_bits));
        let layer = panel.layer.unwrap_or(Atlas::MAX_LAYERS);
        self.finishes.extend([[layer, finish.metal, finish.gloss, finish.style as u8]; 4]);
    }

    fn into_mesh(self) -> Option<Mesh> {
        (!self.indices.is_empty()).then(|| {
            Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
                .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
                .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
                .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.coordinates)
                .with_inserted_attribute(TINT, VertexAttributeValues::Unorm8x4(self.tints))
                .with_inserted_attribute(SHADE, self.shades)
                .with_inserted_attribute(FINISH, VertexAttributeValues::Uint8x4(self.finishes))
                .with_inserted_indices(Indices::U32(self.indices))
        })
    }
}
