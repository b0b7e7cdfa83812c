//! All of a mesh as plain rectangles, for a renderer or an export that wants triangles.

use tomb_core::{IVec3, MaterialId, Materials, Vec3};
use tomb_voxel::{Corner, Face, Fixture, Mesh, Surface};

use crate::{Finish, models};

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

/// Gives a [`Mesh`] its method `panels`.
pub trait Panels {
    /// All that there is to draw: the opaque quads, the translucent ones, and then the models.
    fn panels(&self, materials: &Materials) -> impl Iterator<Item = Panel>;
}

impl Panels for Mesh {
    fn panels(&self, materials: &Materials) -> impl Iterator<Item = Panel> {
        let blocks = self.opaque.panels(materials).chain(self.translucent.panels(materials));
        blocks.chain(self.fixtures.iter().flat_map(|fixture| fixture.panels(materials)))
    }
}

impl Panels for Surface {
    fn panels(&self, materials: &Materials) -> impl Iterator<Item = Panel> {
        self.quads.iter().enumerate().map(|(index, quad)| {
            let material = &materials[quad.material];
            Panel {
                corners: quad.corners().map(|corner| corner.as_vec3()),
                shades: self.shades.get(index).copied().unwrap_or_default(),
                face: quad.face,
                material: quad.material,
                is_model: false,
                colour: material.colour,
                opacity: material.opacity,
                finish: Finish::of_block(material),
            }
        })
    }
}

impl Panels for Fixture {
    fn panels(&self, materials: &Materials) -> impl Iterator<Item = Panel> {
        let cell = IVec3::from(self.cell.map(i32::from)).as_vec3();
        models::supported(&materials[self.material], self).into_iter().flat_map(move |part| {
            let finish = Finish::of_part(part.kind);
            let is_sprite = finish.style.is_sprite();
            let faces: &[Face] = if is_sprite { &[Face::South] } else { &Face::ALL };
            faces.iter().map(move |&face| Panel {
                corners: part.side(face).map(|corner| cell + corner),
                shades: [self.shade; 4],
                face,
                material: self.material,
                is_model: true,
                colour: part.colour,
                opacity: u8::MAX,
                finish,
            })
        })
    }
}
