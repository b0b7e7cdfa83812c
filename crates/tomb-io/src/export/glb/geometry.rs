//! Quads as vertices.

use tomb_art::{Part, Texture, linear};
use tomb_core::{IVec3, Vec3};
use tomb_voxel::{ChunkPos, Face, Quad};

/// The most quads in a batch. All batches share one list of 16-bit indices, which is this long.
const MAX_QUADS: usize = 4096;

/// A vertex attribute's name, and how many floats it has.
pub(super) type Attribute = (&'static str, usize);

const POSITION: Attribute = ("POSITION", 3);
const NORMAL: Attribute = ("NORMAL", 3);

/// The vertices of one primitive, four to a quad, with their attributes interleaved.
pub(super) struct Batch {
    /// The position comes first.
    pub(super) attributes: &'static [Attribute],
    floats: Vec<f32>,
}

impl Batch {
    /// The faces of blocks, mapped by their place in the world as [`Texture`] asks.
    pub(super) fn textured(quads: &[Quad], chunk: ChunkPos) -> Vec<Self> {
        let shift = chunk.offset().rem_euclid(IVec3::splat(Texture::CELLS as i32));
        let vertices = quads.iter().flat_map(|quad| {
            quad.corners().map(|corner| {
                let [u, v] = Texture::coordinates(quad.face, (corner + shift).as_vec3()).to_array();
                let (Vec3 { x, y, z }, n) = (corner.as_vec3(), quad.face.normal().as_vec3());
                [x, y, z, n.x, n.y, n.z, u, v]
            })
        });
        Self::split(&[POSITION, NORMAL, ("TEXCOORD_0", 2)], vertices)
    }

    /// The faces of a collider.
    pub(super) fn bare<'a>(quads: impl Iterator<Item = &'a Quad>) -> Vec<Self> {
        Self::split(
            &[POSITION],
            quads.flat_map(Quad::corners).map(|corner| corner.as_vec3().to_array()),
        )
    }

    /// The boxes of a model.
    pub(super) fn boxes(parts: &[Part]) -> Vec<Self> {
        let vertices = parts.iter().flat_map(|part| {
            Face::ALL.into_iter().flat_map(move |face| {
                let (n, [red, green, blue]) = (face.normal().as_vec3(), linear(part.colour));
                part.side(face).map(|Vec3 { x, y, z }| [x, y, z, n.x, n.y, n.z, red, green, blue])
            })
        });
        Self::split(&[POSITION, NORMAL, ("COLOR_0", 3)], vertices)
    }

    fn split<const FLOATS: usize>(
        attributes: &'static [Attribute],
        vertices: impl Iterator<Item = [f32; FLOATS]>,
    ) -> Vec<Self> {
        let vertices: Vec<_> = vertices.collect();
        let batch =
            |part: &[[f32; FLOATS]]| Self { attributes, floats: part.as_flattened().into() };
        vertices.chunks(4 * MAX_QUADS).map(batch).collect()
    }

    pub(super) fn floats_per_vertex(&self) -> usize {
        self.attributes.iter().map(|(_, floats)| floats).sum()
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.floats.len() / self.floats_per_vertex()
    }

    /// The lowest and the highest corner of the box around it.
    pub(super) fn bounds(&self) -> [Vec3; 2] {
        let points = self.floats.chunks(self.floats_per_vertex()).map(Vec3::from_slice);
        points.fold([Vec3::MAX, Vec3::MIN], |[min, max], point| [min.min(point), max.max(point)])
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        self.floats.iter().flat_map(|float| float.to_le_bytes()).collect()
    }
}

/// Two triangles for each quad of the largest batch.
pub(super) fn indices() -> Vec<u8> {
    let quads = (0..MAX_QUADS as u16).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|n| 4 * quad + n));
    quads.flat_map(u16::to_le_bytes).collect()
}
