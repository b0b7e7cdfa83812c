//! Contract: a scene is a level that a stock capsule can play.

mod capsule;
mod routes;
mod walking;

use tomb_plan::{Plan, Preset, Settings};
use tomb_scene::{LightMode, TombScene};

fn scene_of(seed: u64, settings: &Settings) -> TombScene {
    TombScene::new(&Plan::new(seed, settings).unwrap(), LightMode::Baked).unwrap()
}

/// So many default tombs and as many of each smaller preset, times `TOMB_SWEEP`.
fn scenes(count: u64) -> impl Iterator<Item = TombScene> {
    let sweep = std::env::var("TOMB_SWEEP").map_or(1, |times| times.parse().unwrap());
    let presets = [Preset::Default, Preset::Small, Preset::Tiny];
    (0..count * sweep).flat_map(move |seed| presets.map(|it| scene_of(seed, &it.settings())))
}

fn name(scene: &TombScene) -> String {
    let plan = scene.plan();
    format!("seed {} with a base of {}", plan.seed(), plan.settings().monument.base_size)
}
