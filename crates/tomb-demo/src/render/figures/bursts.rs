//! Explosions, and the chips that fly from a blow.

use tomb_core::{Seed, Vec3};
use tomb_game::Game;
use tomb_voxel::art::PartKind;

use super::{Camera, Gathering};
use crate::bursts::Burst;

impl Gathering<'_> {
    pub(super) fn burst(&mut self, burst: &Burst, camera: &Camera) {
        let steps = (self.scene.game.steps() - burst.step + 1) as f32;
        let seconds = (steps / Game::STEPS_PER_SECOND as f32 - camera.lag).max(0.0);
        let left = (1.0 - steps / Burst::STEPS as f32).max(0.0);
        let mut stream = Seed::from(burst.step).stream("burst");
        let mut scatter = || Vec3::from([(); 3].map(|()| stream.between(-100, 100) as f32 / 100.0));

        for _ in 0..if burst.fire.is_some() { 40 } else { 10 } {
            let speed = (scatter() + Vec3::Y * 0.7) * 2.5 * (1.0 + burst.fire.unwrap_or(0.0));
            let at = burst.at + speed * seconds - Vec3::Y * 7.0 * seconds * seconds;
            self.spark(at, 0.09 * left, [255, 186, 110], 6.0);
        }
        let Some(radius) = burst.fire else { return };
        // The fireball leaps out, and leaves smoke that rises as the flames die down.
        let grown = 1.0 - 1.0 / (1.0 + 22.0 * seconds);
        for puff in 0..40 {
            let way = scatter().clamp_length_max(1.0);
            let at = burst.at + way * radius * grown * 0.85 + Vec3::Y * seconds;
            if puff < 12 {
                self.sprite(
                    at,
                    3.0 * radius * (1.0 - left) * left.sqrt(),
                    [104, 98, 94],
                    PartKind::Mist,
                );
            } else {
                self.sprite(
                    at,
                    radius * (1.3 - 0.5 * way.length()) * left * left,
                    [255, 212, 150],
                    PartKind::Flame,
                );
            }
        }
        self.shine(burst.at + Vec3::Y * 0.5, [15, 12, 9], 9.0 * left * left * left);
    }
}
