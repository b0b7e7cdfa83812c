//! Quads as vertices.

use std::collections::BTreeMap;

use tomb_core::Vec3;

/// The quads of one material. Each list has four items for each quad, anticlockwise seen from outside.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Batch {
    /// Its place in [`TombScene::materials`](crate::TombScene::materials).
    pub material: usize,
    /// A block's faces lie [`MARGIN`](Self::MARGIN) outside its cell.
    pub positions: Vec<[f32; 3]>,
    /// At unit length.
    pub normals: Vec<[f32; 3]>,
    /// Right and down, with 1 for the whole texture. Empty if the material has none.
    pub uvs: Vec<[f32; 2]>,
    /// In linear light, from 0 to 1. They multiply the material's colour and its texture.
    pub colours: Vec<[f32; 3]>,
}

impl Batch {
    /// Metres by which blocks are drawn too large. It closes the cracks that rounding opens between
    /// quads, and keeps a collider that is drawn behind what is seen.
    pub const MARGIN: f32 = 1.0 / 512.0;

    /// Two triangles for each of so many quads.
    pub fn indices(quads: usize) -> impl Iterator<Item = u32> {
        (0..quads as u32).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|n| 4 * quad + n))
    }
}

pub(super) struct Rectangle {
    pub(super) corners: [Vec3; 4],
    pub(super) normal: Vec3,
    pub(super) uvs: Option<[[f32; 2]; 4]>,
    pub(super) colours: [Vec3; 4],
}

/// A batch for each material.
#[derive(Default)]
pub(super) struct Batches(BTreeMap<usize, Batch>);

impl Batches {
    pub(super) fn push(&mut self, material: usize, quad: Rectangle) {
        // Split along the brighter diagonal, so that a dark corner does not streak across it.
        let [a, b, c, d] = quad.colours.map(Vec3::element_sum);
        let order = if a + c >= b + d { [0, 1, 2, 3] } else { [1, 2, 3, 0] };
        let batch =
            self.0.entry(material).or_insert_with(|| Batch { material, ..Batch::default() });
        batch.positions.extend(order.map(|n| quad.corners[n].to_array()));
        batch.normals.extend([quad.normal.to_array(); 4]);
        batch.colours.extend(order.map(|n| quad.colours[n].to_array()));
        if let Some(uvs) = quad.uvs {
            batch.uvs.extend(order.map(|n| uvs[n]));
        }
    }

    pub(super) fn finish(self) -> Vec<Batch> {
        self.0.into_values().collect()
    }
}
