//! Players, what they hold, and the items that lie about.

use std::f32::consts::{FRAC_PI_2, PI};

use libm::sinf;

use tomb_core::{Vec2, Vec3};
use tomb_game::{Bomb, Game, Item, Player, pieces::Pile};
use tomb_render::Transform;
use tomb_voxel::LightLevel;

use super::{Figures, Pose};
use crate::{
    items::{self, Shape},
    scene::Camera,
};

const SWING_SECONDS: f32 = 0.25;
/// What the camera's own player holds is drawn this small and near, so that no wall cuts it.
const NEARNESS: f32 = 0.2;
/// Metres beyond which a pile is too small to see.
const PILE_RANGE: f32 = 64.0;

impl Figures<'_> {
    /// What the player behind the camera holds.
    pub(super) fn own_hand(&mut self, camera: &Camera) {
        let player = self.scene.player();
        let (right, back) = (camera.gaze.right(), -camera.gaze.direction());
        let eye = Transform::at(camera.eye).with_axes([right, back.cross(right), back]);
        let (swing, stride) = (self.swing(player, camera), stride(player, camera));
        let hand = eye
            .scaled(Vec3::splat(NEARNESS))
            .moved(Vec3::new(0.62 + 0.012 * stride, -0.62 + 0.015 * stride * stride, -0.95))
            .moved(Vec3::new(-0.25, 0.2, -0.1) * swing)
            .turned(Vec3::new(-0.2 - 0.95 * swing, 0.0, 0.08 + 0.3 * swing));
        let light = self.light_at(camera.eye);
        match player.held() {
            Some(stack) => self.in_hand(stack.item, hand, light),
            None => {
                self.list.parts(self.item_parts("hand"), hand.turned(Vec3::X * -0.5), 1.0, light)
            }
        }
    }

    pub(super) fn other_player(&mut self, player: &Player, camera: &Camera) {
        let at = player.feet() - player.velocity() * camera.lag;
        // Players start in one place, and a figure around the camera would hide all else.
        if (at + Vec3::Y * 1.6).distance(camera.eye) < 0.7 {
            return;
        }
        let (ahead, right) = (player.gaze().ahead(), player.gaze().right());
        let light = self.light_at(at + Vec3::Y);
        let Some(figure) = self.scene.atlas.creature("player") else { return };
        if player.is_defeated() {
            let lying = (Vec3::Y + ahead * 0.01).normalize();
            return self.figure(figure, Pose::new(at + ahead + Vec3::Y * 0.2, lying, light), 0.0);
        }
        self.figure(figure, Pose::new(at, ahead, light), 0.6 * stride(player, camera));
        let hand = Transform::at(at)
            .with_axes([right, Vec3::Y, -ahead])
            .moved(Vec3::new(0.33, 1.0, -0.35))
            .turned(Vec3::X * (-0.3 - self.swing(player, camera)));
        player.held().into_iter().for_each(|stack| self.in_hand(stack.item, hand, light));
    }

    /// Up to three of its item, which hover and turn.
    pub(super) fn pile(&mut self, pile: &Pile<Item>, camera: &Camera) {
        if pile.point.distance(camera.eye) > PILE_RANGE {
            return;
        }
        let light = self.light_at(pile.point + Vec3::Y * 0.3);
        let phase = camera.time * 1.4 + pile.point.x + pile.point.z;
        let is_long = items::has_handle(pile.stack.item, self.scene);
        let (size, lean) = if is_long { (0.7, 0.7) } else { (0.3, 0.0) };
        let middle = pile.point + Vec3::Y * (0.12 + size / 2.0 + 0.04 * sinf(2.0 * phase));
        let heap = [Vec3::ZERO, Vec3::new(0.13, 0.09, 0.1), Vec3::new(-0.1, 0.17, 0.15)];
        for offset in heap.into_iter().take(pile.stack.count as usize) {
            let turned = Transform::at(middle).turned(Vec3::Y * phase).moved(offset);
            let transform = turned.turned(Vec3::Z * lean).scaled(Vec3::splat(size));
            self.item(pile.stack.item, transform, light);
        }
    }

    /// It tumbles, and its fuse lights the floor.
    pub(super) fn bomb(&mut self, bomb: &Bomb, camera: &Camera) {
        let at = bomb.point - bomb.velocity * camera.lag + Vec3::Y * 0.05;
        let tumbling = Transform::at(at).turned(Vec3::new(at.z, 0.0, -at.x) * 2.0);
        self.item(bomb.item, tumbling.scaled(Vec3::splat(0.34)), self.light_at(at));
        self.list.lamp(at + Vec3::Y * 0.4, [14, 11, 7], 0.7 + 0.3 * sinf(camera.time * 40.0));
    }

    /// The hand's y axis is up along a handle, and its z axis points back.
    fn in_hand(&mut self, item: Item, hand: Transform, light: LightLevel) {
        let materials = self.scene.game.world().materials();
        let (lift, turn, size) = match item {
            Item::Pickaxe => (0.18, FRAC_PI_2 + 0.2, 0.6),
            _ if items::has_handle(item, self.scene) => (0.27, 0.5, 0.55),
            _ => (0.2, 0.3, 0.25),
        };
        let transform = hand.moved(Vec3::Y * lift).turned(Vec3::Y * turn);
        self.item(item, transform.scaled(Vec3::splat(size)), light);
        if let Item::Block(id) = item
            && materials[id].emission != [0; 3]
        {
            self.list.lamp(hand.point(Vec3::new(-0.3, 0.8, 0.8)), materials[id].emission, 0.45);
        }
    }

    fn item(&mut self, item: Item, transform: Transform, light: LightLevel) {
        match Shape::of(item, self.scene) {
            Shape::Parts(parts) => self.list.parts(&parts, transform, 1.0, light),
            Shape::Block(material) => {
                let zoom = transform.axes[0].length_recip();
                self.list.block(material, transform, (Vec2::ZERO, zoom), light);
            }
        }
    }

    /// From 0 at rest to 1 as the blow lands, which is early in the swing.
    fn swing(&self, player: &Player, camera: &Camera) -> f32 {
        let Some(start) = self.scene.effects.swings.get(&player.id()) else { return 0.0 };
        let steps = (self.scene.game.steps() - start + 1) as f32;
        let share = (steps / Game::STEPS_PER_SECOND as f32 - camera.lag) / SWING_SECONDS;
        sinf(PI * share.clamp(0.0, 1.0).sqrt())
    }
}

/// From -1 to 1 and back with each pair of paces, and 0 at rest.
fn stride(player: &Player, camera: &Camera) -> f32 {
    let speed = player.velocity().with_y(0.0).length() * f32::from(!player.is_flying());
    sinf(camera.time * 8.0) * (speed / 4.0).min(1.0)
}
