use std::sync::Arc;

use tomb_art::{Atlas, Finish, Part, PartKind, Style, Texture};
use tomb_core::{MaterialId, Vec2, Vec3};
use tomb_voxel::{Face, LightLevel};

use crate::{
    geometry::{Instances, Layer},
    instance::{Instance, MODEL, MOVING, pack},
    lamps::Lamp,
    transform::Transform,
};

const UNIT_CUBE: [[f32; 2]; 3] = [[-8.0, 8.0]; 3];

/// All that moves in one frame. Points are counted from the world's origin.
pub struct DrawList {
    pub(super) atlas: Arc<Atlas>,
    pub(super) instances: Instances,
    pub(super) lamps: Vec<Lamp>,
}

impl DrawList {
    /// Adds a model. Its glowing parts have `glow` times their usual brightness, up to 8.
    pub fn parts(&mut self, parts: &[Part], transform: Transform, glow: f32, light: LightLevel) {
        for part in parts {
            let (finish, [red, green, blue]) = (Finish::of_part(part.kind), part.colour);
            let instance = |corner: Vec3, edges: [Vec3; 2]| Instance {
                corner: corner.into(),
                edges: edges.map(Vec3::into),
                finish: pack(finish, None, MODEL | MOVING, glow),
                tint: [red, green, blue, u8::MAX],
                shades: shades(light),
            };
            let corners = |face| part.side(face).map(|corner| transform.point(corner));
            if finish.style.is_sprite() {
                let [left, right, _, top] = corners(Face::South);
                let edges = [Vec3::X * left.distance(right), Vec3::Y * left.distance(top)];
                self.instances.add(Layer::Sprites, instance(left.midpoint(right), edges));
                continue;
            }
            for [first, second, _, fourth] in Face::ALL.map(corners) {
                self.instances
                    .add(Layer::Models, instance(first, [second - first, fourth - first]));
            }
        }
    }

    /// Adds a unit cube around the transform's origin. At the top left of each face, its texture is
    /// `offset` cells from its own corner, and it has `zoom` cells to the metre.
    pub fn block(
        &mut self,
        id: MaterialId,
        transform: Transform,
        (offset, zoom): (Vec2, f32),
        light: LightLevel,
    ) {
        let variant = &self.atlas.variants(id)[0];
        if variant.layer(Face::South).is_none() {
            let cube = Part::new(variant.colour, PartKind::Matte, UNIT_CUBE);
            return self.parts(&[cube], transform, 1.0, light);
        }
        let mut finish = variant.finish;
        finish.style = Style::Solid;
        let (corner, [x, y, z]) = (transform.point(Vec3::splat(-0.5)), transform.axes);
        let share = (offset / Texture::CELLS as f32).rem_euclid(Vec2::ONE) * 255.0;
        for (face, top_left, right, down) in [
            (Face::South, y + z, x, -y),
            (Face::North, y + x, -x, -y),
            (Face::East, y + x + z, -z, -y),
            (Face::West, y, z, -y),
            (Face::Up, y, x, z),
            (Face::Down, z, x, -z),
        ] {
            let instance = Instance {
                corner: (corner + top_left).into(),
                edges: [down.into(), right.into()],
                finish: pack(finish, variant.layer(face), MOVING, 1.0),
                tint: [share.x as u8, share.y as u8, (zoom * 8.0) as u8, u8::MAX],
                shades: shades(light),
            };
            self.instances.add(Layer::Models, instance);
        }
    }

    /// Adds a cube that glows, as in [`parts`](Self::parts).
    pub fn spark(&mut self, at: Vec3, size: f32, colour: [u8; 3], glow: f32) {
        let cube = Part::new(colour, PartKind::Glowing, UNIT_CUBE);
        self.parts(&[cube], Transform::at(at).scaled(Vec3::splat(size)), glow, Default::default());
    }

    /// Adds a flame or a cloud of mist around a point.
    pub fn sprite(&mut self, at: Vec3, size: f32, colour: [u8; 3], kind: PartKind) {
        let around = Transform::at(at + Vec3::Y * 0.2 * size).scaled(Vec3::splat(size));
        self.parts(&[Part::new(colour, kind, UNIT_CUBE)], around, 1.0, Default::default());
    }

    /// Adds a point light, with a material's levels of `emission`. A flame's `strength` is 1.
    pub fn lamp(&mut self, at: Vec3, emission: [u8; 3], strength: f32) {
        self.lamps.push(Lamp { at, emission, strength, spread: 0.0, flickers: false });
    }
}

/// As in `Corner::to_bits`, for corners with four open cells.
fn shades(LightLevel { colour: [red, green, blue], sky, .. }: LightLevel) -> [u32; 4] {
    [u32::from_le_bytes([red, green, blue, sky].map(|level| 4 * level.min(15))); 4]
}
