//! All of a mesh as plain rectangles, for a renderer or an export that wants triangles.

use tomb_core::{IVec3, MaterialId, Vec3};
use tomb_voxel::{ChunkPos, Corner, Face, Fixture, Mesh, Quad};

use crate::{Atlas, Finish};

/// One rectangle to draw: a quad, a side of a model's box, or a sprite.
///
/// A [sprite](crate::Style::is_sprite) stands in the middle of its box and faces south. Its corners
/// start at the bottom left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Panel {
    /// Anticlockwise seen from outside, and counted from the chunk's offset.
    pub corners: [Vec3; 4],
    /// The light at each corner; dark in a flat mesh.
    pub shades: [Corner; 4],
    /// The way that it looks.
    pub face: Face,
    /// The material of its block or model.
    pub material: MaterialId,
    /// The layer of the [`Atlas`] that it shows, if it has a texture.
    pub layer: Option<u8>,
    /// Whether it belongs to a model, and so shows its colour in place of a texture.
    pub is_model: bool,
    /// The colour, in sRGB.
    pub colour: [u8; 3],
    /// 255 hides what is behind it.
    pub opacity: u8,
    /// How it takes light.
    pub finish: Finish,
}

impl Panel {
    /// Whether it has to be blended with what is behind it.
    pub fn is_translucent(&self) -> bool {
        self.opacity < u8::MAX || self.finish.style.is_sprite()
    }

    /// Two anticlockwise triangles, as places in [`corners`](Self::corners). They are joined along
    /// the less occluded diagonal, so that a dark corner does not streak across the panel.
    pub fn triangles(&self) -> [u32; 6] {
        let [first, second, third, fourth] = self.shades.map(Corner::occlusion);
        if first + third <= second + fourth { [0, 1, 2, 0, 2, 3] } else { [1, 2, 3, 1, 3, 0] }
    }

    /// The same, with each edge moved out by `margin` metres. A millimetre on opaque panels closes
    /// the cracks at T-junctions.
    #[must_use]
    pub fn widened(self, margin: f32) -> Self {
        let middle = (self.corners[0] + self.corners[2]) / 2.0;
        let along = (self.face.axes()[0] + self.face.axes()[1]).as_vec3() * margin;
        Self { corners: self.corners.map(|at| at + (at - middle).signum() * along), ..self }
    }
}

impl Atlas {
    /// All that there is to draw of a chunk's mesh: the opaque quads, the translucent ones, and then
    /// the models.
    pub fn panels(&self, mesh: &Mesh, chunk: ChunkPos) -> impl Iterator<Item = Panel> {
        let surfaces = [&mesh.opaque, &mesh.translucent].into_iter();
        let quads = surfaces.flat_map(|surface| {
            let shades =
                surface.shades.iter().copied().chain(std::iter::repeat(Default::default()));
            surface.quads.iter().zip(shades)
        });
        // A quad's shade is even along any axis on which it has several cells, so its pieces share it.
        let blocks = quads.flat_map(move |(&quad, shades)| {
            self.split(quad, chunk)
                .map(move |(piece, variant)| self.block_panel(piece, variant, shades))
        });
        blocks
            .chain(mesh.fixtures.iter().flat_map(move |fixture| self.model_panels(fixture, chunk)))
    }

    /// A quad in pieces that are each of one variant, with its index.
    pub fn split(
        &self,
        quad: Quad,
        chunk: ChunkPos,
    ) -> impl Iterator<Item = (Quad, usize)> + use<> {
        let is_whole = self.variants(quad.material).len() == 1;
        let pieces = if is_whole { Vec::new() } else { self.pieces(quad, chunk) };
        is_whole.then_some((quad, 0)).into_iter().chain(pieces)
    }

    /// Runs along each row, joined to those just like them in the row before.
    fn pieces(&self, quad: Quad, chunk: ChunkPos) -> Vec<(Quad, usize)> {
        let ([across, up], [width, height]) = (quad.face.axes(), quad.size.map(i32::from));
        let mut pieces = Vec::<(Quad, usize)>::new();
        // By column, the piece that starts there in the row before.
        let mut open = vec![None::<usize>; width as usize];
        for row in 0..height {
            let cell =
                |column: i32| IVec3::from(quad.cell.map(i32::from)) + across * column + up * row;
            let variant_at =
                |column| self.variant_at(quad.material, chunk.offset().wrapping_add(cell(column)));
            let (variants, mut column) = (Vec::from_iter((0..width).map(variant_at)), 0);
            for run in variants.chunk_by(PartialEq::eq) {
                let is_alike = |&index: &usize| {
                    (usize::from(pieces[index].0.size[0]), pieces[index].1) == (run.len(), run[0])
                };
                let index = open[column].filter(is_alike).unwrap_or(pieces.len());
                if index == pieces.len() {
                    let mut piece = quad;
                    piece.cell = cell(column as i32).to_array().map(|axis| axis as u8);
                    piece.size = [run.len() as u8, 0];
                    pieces.push((piece, run[0]));
                }
                pieces[index].0.size[1] += 1;
                open[column..][..run.len()].fill(None);
                open[column] = Some(index);
                column += run.len();
            }
        }
        pieces
    }

    fn block_panel(&self, quad: Quad, variant: usize, shades: [Corner; 4]) -> Panel {
        let variant = &self.variants(quad.material)[variant];
        Panel {
            corners: quad.corners().map(|corner| corner.as_vec3()),
            shades,
            face: quad.face,
            material: quad.material,
            layer: variant.layer(quad.face),
            is_model: false,
            colour: variant.colour,
            opacity: self.materials()[quad.material].opacity,
            finish: variant.finish,
        }
    }

    fn model_panels(
        &self,
        fixture: &Fixture,
        chunk: ChunkPos,
    ) -> impl Iterator<Item = Panel> + use<> {
        let (cell, Fixture { material, shade, .. }) =
            (IVec3::from(fixture.cell.map(i32::from)), *fixture);
        let variant = self.variant_at(material, chunk.offset().wrapping_add(cell));
        self.variants(material)[variant].parts_of(fixture).into_iter().flat_map(move |part| {
            let finish = Finish::of_part(part.kind);
            let faces: &[Face] = if finish.style.is_sprite() { &[Face::South] } else { &Face::ALL };
            faces.iter().map(move |&face| Panel {
                corners: part.side(face).map(|corner| cell.as_vec3() + corner),
                shades: [shade; 4],
                face,
                material,
                layer: None,
                is_model: true,
                colour: part.colour,
                opacity: u8::MAX,
                finish,
            })
        })
    }
}
