//! Explosions, the chips that fly from a blow, and the glitter of the door.

use libm::sinf;
use tomb_art::PartKind;
use tomb_core::{CellBox, MaterialId, Seed, Stream, Vec2, Vec3};
use tomb_game::{Game, Item};
use tomb_plan::Gate;
use tomb_render::Transform;

use super::{Figures, scatter, stream_of};
use crate::scene::{
    Camera,
    effects::{Effect, EffectKind},
};

/// Cells. A plan file may have a door of any size.
const MOST_GLITTERING: usize = 64;

/// How far an effect has got.
#[derive(Clone, Copy)]
pub(super) struct Age {
    pub(super) seconds: f32,
    /// From 1 at its start to 0 at its end.
    pub(super) left: f32,
}

impl Figures<'_> {
    pub(super) fn effect(&mut self, effect: &Effect, camera: &Camera) {
        let steps = (self.scene.game.steps() - effect.step + 1) as f32;
        let age = Age {
            seconds: (steps / Game::STEPS_PER_SECOND as f32 - camera.lag).max(0.0),
            left: (1.0 - steps / effect.steps() as f32).max(0.0),
        };
        let stream = &mut Seed::from(effect.step).stream("burst");
        match effect.kind {
            EffectKind::Sparks(at) => self.sparks(at, 10, 2.5, age, stream),
            EffectKind::Blast(at, radius) => {
                self.sparks(at, 40, 2.5 * (1.0 + radius), age, stream);
                self.fireball(at, radius, age, stream);
            }
            EffectKind::Chips(at, material) => self.chips(at, material, age, stream),
            EffectKind::Collapse(cells) => self.falling_slab(cells, age),
            EffectKind::Gate(number) => {
                self.sinking_gate(&self.scene.game.plan().gates()[number], age)
            }
            EffectKind::Glitter(cells) => self.glitter(cells, age, stream),
        }
    }

    fn sparks(&mut self, from: Vec3, count: u8, speed: f32, age: Age, stream: &mut Stream) {
        for _ in 0..count {
            let at = from + thrown((scatter(stream) + Vec3::Y * 0.7) * speed, age);
            self.list.spark(at, 0.09 * age.left, [255, 186, 110], 6.0);
        }
    }

    /// It leaps out, and leaves smoke that rises as the flames die down.
    fn fireball(&mut self, middle: Vec3, radius: f32, age: Age, stream: &mut Stream) {
        let Age { seconds, left } = age;
        let grown = 1.0 - 1.0 / (1.0 + 22.0 * seconds);
        for puff in 0..40 {
            let way = scatter(stream).clamp_length_max(1.0);
            let at = middle + way * radius * grown * 0.85 + Vec3::Y * seconds;
            if puff < 12 {
                let size = 3.0 * radius * (1.0 - left) * left.sqrt();
                self.list.sprite(at, size, [104, 98, 94], PartKind::Mist);
            } else {
                let size = radius * (1.3 - 0.5 * way.length()) * left * left;
                self.list.sprite(at, size, [255, 212, 150], PartKind::Flame);
            }
        }
        self.list.lamp(middle + Vec3::Y * 0.5, [15, 12, 9], 9.0 * left * left * left);
    }

    fn chips(&mut self, middle: Vec3, material: MaterialId, age: Age, stream: &mut Stream) {
        // The block's own cell is still dark in the first frames.
        let light = self.light_at(self.scene.player().eye());
        for _ in 0..14 {
            let way = scatter(stream);
            let chip = Transform::at(middle + way * 0.35 + thrown(way * 1.3 + Vec3::Y * 1.5, age));
            let chip = chip.turned(way * 9.0 * age.seconds).scaled(Vec3::splat(0.16 * age.left));
            self.list.block(material, chip, (way.truncate() + Vec2::ONE, 2.0), light);
        }
    }

    /// Its blocks are gone already, so it drops fast at first, and is out of a player's way.
    fn sinking_gate(&mut self, gate: &Gate, Age { left, .. }: Age) {
        let (game, height) = (&self.scene.game, gate.bounds.size().y as f32);
        let (world, name) = (game.world(), &game.plan().material_at(gate.bounds.min).name);
        let Some(material) = world.materials().id(name) else { return };
        let (light, sill) =
            (self.light_at(world.centre_of(gate.front())), world.centre_of(gate.bounds.min).y);
        let parts =
            Vec::from_iter(self.scene.atlas.variants(material)[0].parts(gate.facing.turned(1)));
        for cell in gate.bounds.cells().take(MOST_GLITTERING) {
            let middle = world.centre_of(cell) - Vec3::Y * height * (1.0 - left * left);
            if middle.y > sill - 1.0 && parts.is_empty() {
                self.list.block(material, Transform::at(middle), (Vec2::ZERO, 1.0), light);
            } else if middle.y > sill - 1.0 {
                self.list.parts(&parts, Transform::at(middle - 0.5), 1.0, light);
            }
            if cell.y == gate.bounds.min.y {
                self.dust(world.centre_of(cell) - Vec3::Y, cell, left);
            }
        }
    }

    /// What still stands of a paid door sparkles, because its top may be out of sight.
    pub(super) fn paid_door(&mut self, cells: CellBox, camera: &Camera) {
        let world = self.scene.game.world();
        for cell in cells.cells().take(MOST_GLITTERING) {
            let stream = &mut stream_of(cell, "shimmer");
            for _ in 0..40 {
                let (way, phase) = (scatter(stream), scatter(stream).x * 9.0);
                let on_face = way / way.abs().max_element().max(0.01) * 0.52;
                let twinkle = sinf(camera.time * 11.0 + phase).max(0.0);
                self.list.spark(world.centre_of(cell) + on_face, 0.03 * twinkle, self.mote(), 7.5);
            }
        }
    }

    /// The colour of the tribute, paler.
    fn mote(&self) -> [u8; 3] {
        let Item::Block(gold) = self.scene.game.gold() else { return [255; 3] };
        self.scene.atlas.variants(gold)[0].colour.map(|channel| channel + (255 - channel) / 3)
    }

    /// Motes that drift up and out from where blocks were.
    fn glitter(&mut self, cells: CellBox, Age { seconds, left }: Age, stream: &mut Stream) {
        let world = self.scene.game.world();
        for cell in cells.cells().take(MOST_GLITTERING) {
            for _ in 0..70 {
                let (start, way) = (world.centre_of(cell) + scatter(stream) / 2.0, scatter(stream));
                let drift = (way * Vec3::new(0.9, 0.4, 0.9) + Vec3::Y * 0.25) * seconds.sqrt();
                let twinkle = 0.6 + 0.4 * sinf(seconds * 17.0 + way.x * 40.0);
                let size = (0.02 + 0.1 / (1.0 + 20.0 * seconds)) * left.sqrt() * twinkle;
                self.list.spark(start + drift, size, self.mote(), 7.5 * twinkle);
            }
        }
        self.list.lamp(world.centre_of(cells.centre()), [15, 14, 10], 1.3 * left * left);
    }
}

fn thrown(velocity: Vec3, Age { seconds, .. }: Age) -> Vec3 {
    velocity * seconds - Vec3::Y * 7.0 * seconds * seconds
}
