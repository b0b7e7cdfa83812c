//! Explosions, and the chips that fly from a blow.

use tomb_core::{Seed, Vec3};
use tomb_game::Game;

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
            self.spark(at, 0.09 * left, [255, 214, 150], 5.0);
        }
        let Some(radius) = burst.fire else { return };
        // The fireball leaps out white, and then rises, reddens and crumbles.
        let grown = 1.0 - 1.0 / (1.0 + 22.0 * seconds);
        for _ in 0..70 {
            let way = scatter().clamp_length_max(1.0);
            let heat = (left * left * (1.5 - 0.7 * way.length())).min(1.0);
            let colour = Vec3::new(150.0, 96.0, 84.0).lerp(Vec3::new(255.0, 222.0, 160.0), heat);
            let at = burst.at + way * radius * grown + Vec3::Y * seconds * 1.2;
            let size = radius * (0.42 - 0.2 * way.length()) * left * (0.4 + 0.6 * grown);
            self.spark(at, size, colour.to_array().map(|it| it as u8), 0.4 + 5.0 * heat * heat);
        }
        self.shine(burst.at + Vec3::Y * 0.5, [15, 12, 9], 9.0 * left * left * left);
    }
}
