mod cover;
mod faces;
mod facing;
mod indices;
mod merge;
mod mesher;
mod passes;
mod seams;
mod shade;
mod slices;

pub use mesher::Mesher;
use tomb_core::{Facing, IVec3, MaterialId};

use crate::Face;

/// What there is to see of one chunk. Positions are counted from the chunk's
/// [offset](crate::ChunkPos::offset).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mesh {
    /// The faces of opaque blocks that no opaque block hides.
    pub opaque: Surface,
    /// The faces of translucent blocks that touch neither an opaque block nor their own material.
    pub translucent: Surface,
    /// The cells whose material is drawn as a model. They have no quads.
    pub fixtures: Vec<Fixture>,
}

impl Mesh {
    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.opaque.quads.is_empty()
            && self.translucent.quads.is_empty()
            && self.fixtures.is_empty()
    }

    fn clear(&mut self) {
        self.opaque.clear();
        self.translucent.clear();
        self.fixtures.clear();
    }
}

/// Quads, with their light if the mesh is lit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Surface {
    /// The quads.
    pub quads: Vec<Quad>,
    /// For each quad, the light at its [corners](Quad::corners), in their order. Empty in a flat mesh.
    pub shades: Vec<[Corner; 4]>,
}

impl Surface {
    fn clear(&mut self) {
        self.quads.clear();
        self.shades.clear();
    }
}

/// A rectangle of block faces of one material.
///
/// Quads of different sizes meet in T-junctions. To keep those from sparkling, widen each quad by a
/// fraction of a pixel in your vertex shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quad {
    /// The lowest of the blocks that it belongs to.
    pub cell: [u8; 3],
    /// Which of their faces it covers.
    pub face: Face,
    /// Its width and height in cells, along [`Face::axes`].
    pub size: [u8; 2],
    /// What the blocks are made of.
    pub material: MaterialId,
}

impl Quad {
    /// The four corners, anticlockwise seen from outside.
    #[inline]
    pub fn corners(&self) -> [IVec3; 4] {
        let first = IVec3::from(self.cell.map(i32::from)) + self.face.normal().max(IVec3::ZERO);
        let [across, up] = [0, 1].map(|n| self.face.axes()[n] * i32::from(self.size[n]));
        wound(self.face, [first, first + across, first + across + up, first + up])
    }
}

/// Puts four things that go round a face in the order of its axes into anticlockwise order.
#[inline]
fn wound<T>(face: Face, [first, across, opposite, up]: [T; 4]) -> [T; 4] {
    if face.winds_with_axes() {
        [first, across, opposite, up]
    } else {
        [first, up, opposite, across]
    }
}

/// The smooth light and the ambient occlusion where four cells meet in front of a face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Corner(u32);

impl Corner {
    /// The part of a corner's word that one opaque cell adds.
    const OPAQUE: u32 = 1 << 30;

    /// How many of the four cells are opaque, from 0 to 3. A cell that touches the face's own cell
    /// only across two opaque ones counts as opaque, so no light leaks between diagonal blocks.
    #[inline]
    pub fn occlusion(self) -> u8 {
        (self.0 / Self::OPAQUE) as u8
    }

    /// The mean red, green, blue and daylight of the open cells, each from 0 to 1.
    #[inline]
    pub fn light(self) -> [f32; 4] {
        let full = f32::from(15 * (4 - self.occlusion()));
        (self.0 % Self::OPAQUE).to_le_bytes().map(|sum| f32::from(sum) / full)
    }

    /// The corner in one word, for a shader. Bits 0, 8, 16 and 24 each start six bits that hold the
    /// sum of the open cells' red, green, blue or daylight. The top two bits hold the occlusion.
    #[inline]
    pub fn to_bits(self) -> u32 {
        self.0
    }
}

/// A block that is drawn as a model. `tomb-art` gives its boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fixture {
    /// Its cell.
    pub cell: [u8; 3],
    /// What it is.
    pub material: MaterialId,
    /// The way that its [`Orientation`](tomb_core::Orientation) turns it.
    pub facing: Facing,
    /// The side of its cell that holds a mounted model: the wall behind it; with none, a ceiling where there
    /// is no floor; or else the floor. For any other model it is the floor.
    pub support: Face,
    /// The light in its cell; dark in a flat mesh.
    pub shade: Corner,
}
