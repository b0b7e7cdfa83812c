//! All that moves in a game, as a draw list that is made anew for each frame.

mod creatures;
mod effects;
mod players;
mod slabs;

use std::collections::HashMap;

use tomb_art::{Figure, Part};
use tomb_core::{IVec3, Seed, Stream, Vec3};
use tomb_game::{CreatureId, kinds::Guardian};
use tomb_render::{DrawList, Transform};
use tomb_voxel::LightLevel;

use super::{Camera, Scene};

/// Where a model is, and how it is turned, stretched and lit from within.
#[derive(Clone, Copy)]
struct Pose {
    at: Vec3,
    /// Where the model's z axis points, at unit length.
    ahead: Vec3,
    scale: Vec3,
    /// How many times their usual brightness its glowing pieces have.
    glow: f32,
    light: LightLevel,
}

impl Pose {
    fn new(at: Vec3, ahead: Vec3, light: LightLevel) -> Self {
        Self { at, ahead, scale: Vec3::ONE, glow: 1.0, light }
    }
}

struct Figures<'a> {
    scene: &'a Scene,
    list: &'a mut DrawList,
}

/// The light that was last sampled on each creature.
pub(crate) type Lights = HashMap<CreatureId, LightLevel>;

pub(crate) fn draw(scene: &Scene, camera: &Camera, lights: &mut Lights, list: &mut DrawList) {
    let mut all = Figures { scene, list };
    all.traps_and_bolts(camera);
    lights.retain(|&id, _| scene.game.creature(id).is_some());
    for creature in scene.game.creatures() {
        if creature.is_shown && (creature.samples_light || !lights.contains_key(&creature.id)) {
            let middle = creature.feet + Vec3::Y * creature.size[1] / 2.0;
            lights.extend(scene.light_at(middle).map(|light| (creature.id, light)));
        }
        // A hidden one still lights what is in sight.
        let light = lights.get(&creature.id).copied().filter(|_| creature.is_shown);
        all.creature(&creature, light, camera);
    }
    scene.effects.recent.iter().for_each(|effect| all.effect(effect, camera));
    scene.game.piles().iter().for_each(|pile| all.pile(pile, camera));
    scene.game.bombs().iter().for_each(|bomb| all.bomb(bomb, camera));
    for (cells, decay) in scene.game.slabs().into_iter().flat_map(|slabs| slabs.decaying()) {
        all.decaying_slab(cells, decay, camera);
    }
    if let Some(door) = scene.game.door().filter(|door| door.is_paid()) {
        all.paid_door(door.standing(), camera);
    }
    for player in scene.game.players().iter().filter(|player| player.id() != scene.player().id()) {
        all.other_player(player, camera);
    }
    if camera.shows_hand && !scene.player().is_defeated() {
        all.own_hand(camera);
    }
}

impl<'a> Figures<'a> {
    fn traps_and_bolts(&mut self, camera: &Camera) {
        let combat = self.scene.game.combat();
        for (trap, tell) in combat.telling_traps().filter_map(|trap| Some((trap, trap.tell?))) {
            let light = self.light_at(trap.position + trap.direction / 2.0);
            // The slit lights up, and the arrow creeps out of it.
            let slit = Pose {
                glow: 0.3 + 4.0 * tell * tell,
                ..Pose::new(trap.position, trap.direction, light)
            };
            self.add(self.item_parts("slit"), slit);
            self.add(
                self.item_parts("arrow"),
                Pose { at: slit.at + slit.ahead * 0.35 * tell, ..slit },
            );
            self.list.lamp(slit.at + slit.ahead * 0.6, [14, 9, 7], 0.7 * tell);
        }
        for bolt in combat.bolts() {
            let at = bolt.position - bolt.direction * bolt.speed * camera.lag;
            let look = if bolt.kind == Guardian::BOLT { "bolt" } else { "arrow" };
            self.add(
                self.item_parts(look),
                Pose { glow: 4.0, ..Pose::new(at, bolt.direction, self.light_at(at)) },
            );
        }
    }

    fn item_parts(&self, name: &str) -> &'a [Part] {
        self.scene.atlas.item(name).map_or(&[], |figure| &figure.body)
    }

    /// `stride` is how far its left leg is raised ahead, and its right one behind.
    fn figure(&mut self, figure: &Figure, pose: Pose, stride: f32) {
        self.add(&figure.body, pose);
        let (hip, right) =
            (figure.hip * pose.scale, Vec3::Y.cross(pose.ahead).normalize_or(Vec3::X));
        for side in [-1.0, 1.0] {
            let at = pose.at + right * side * hip.x + pose.ahead.cross(right) * hip.y;
            let ahead = (pose.ahead + Vec3::Y * side * stride).normalize();
            self.add(&figure.leg, Pose { at, ahead, ..pose });
        }
    }

    fn add(&mut self, parts: &[Part], Pose { at, ahead, scale, glow, light }: Pose) {
        let right = Vec3::Y.cross(ahead).normalize_or(Vec3::X);
        let transform = Transform::at(at).with_axes([right, ahead.cross(right), ahead]);
        self.list.parts(parts, transform.scaled(scale), glow, light);
    }

    /// Dark where it is not known yet.
    fn light_at(&self, point: Vec3) -> LightLevel {
        self.scene.light_at(point).unwrap_or_default()
    }
}

/// The same in every frame.
fn stream_of(cell: IVec3, name: &str) -> Stream {
    Seed::from((cell.x as u64) << 32 ^ cell.y as u64).numbered_stream(name, cell.z as u64)
}

/// A point in the cube from -1 to 1.
fn scatter(stream: &mut Stream) -> Vec3 {
    Vec3::from([(); 3].map(|()| stream.between(-100, 100) as f32 / 100.0))
}
