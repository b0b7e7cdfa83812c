use tomb_core::{IVec3, Vec3};
use tomb_voxel::Face;

/// How a part of a model takes light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PartKind {
    /// Stone, wood, clay or cloth.
    Matte,
    /// Polished metal.
    Metal,
    /// The space that a flame fills. It gives the material's light.
    Flame,
    /// A solid that shines with the material's light.
    Glowing,
    /// The space that a cloud of mist fills.
    Mist,
}

/// One box of a model, in metres from the lowest corner of its cell. It may reach past the cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
    /// The colour, in sRGB.
    pub colour: [u8; 3],
    /// How it takes light.
    pub kind: PartKind,
}

impl Part {
    /// From and to along x, y and z, in sixteenths of a metre.
    pub fn new(colour: [u8; 3], kind: PartKind, ranges: [[f32; 2]; 3]) -> Self {
        let [min, max] = [0, 1].map(|end| Vec3::from(ranges.map(|range| range[end])) / 16.0);
        Self { min, max, colour, kind }
    }

    /// The same between two other corners.
    #[must_use]
    pub fn between(self, min: Vec3, max: Vec3) -> Self {
        Self { min, max, ..self }
    }

    pub(crate) fn moved(self, offset: Vec3) -> Self {
        self.between(self.min + offset, self.max + offset)
    }

    /// The corners of one side, anticlockwise seen from outside. A flame's or a mist's runs through
    /// its middle.
    pub fn side(&self, face: Face) -> [Vec3; 4] {
        let ([a, b], size) = (face.axes(), self.max - self.min);
        let ahead = match self.kind {
            PartKind::Flame | PartKind::Mist => face.normal().abs().as_vec3() / 2.0,
            _ => face.normal().max(IVec3::ZERO).as_vec3(),
        };
        let axes = if a.cross(b) == face.normal() { [a, b] } else { [b, a] };
        let (first, [across, up]) =
            (self.min + ahead * size, axes.map(|axis| axis.as_vec3() * size));
        [first, first + across, first + across + up, first + up]
    }
}
