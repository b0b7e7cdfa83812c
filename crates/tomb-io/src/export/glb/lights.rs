//! The point lights that the file has.

use std::collections::BTreeMap;

use serde_json::json;
use tomb_plan::Plan;
use tomb_scene::PointLight;

use super::{
    document::{Document, LIGHTS},
    materials::identifier,
};

/// As many as each of Godot's renderers draws at once by default.
const MOST_BESIDE_BAKED: usize = 32;

/// A few lights that are far apart, the bright ones first. They light a host's creatures, since the
/// baked meshes take no light.
pub(super) fn spread(lights: Vec<PointLight>) -> Vec<PointLight> {
    let mut left = Vec::from_iter(lights.into_iter().map(|light| (light, 1e9_f32)));
    let mut chosen = Vec::new();
    while chosen.len() < MOST_BESIDE_BAKED {
        let worth = |&n: &usize| (left[n].1 * left[n].0.candelas) as u64;
        let Some(best) = (0..left.len()).max_by_key(worth) else { break };
        let (light, _) = left.swap_remove(best);
        left.iter_mut().for_each(|(it, gap)| *gap = gap.min(it.at.distance_squared(light.at)));
        chosen.push(light);
    }
    chosen
}

/// Returns their nodes. The points are in the scene's space.
pub(super) fn add(lights: &[PointLight], plan: &Plan, document: &mut Document) -> Vec<u32> {
    let mut shared = BTreeMap::new();
    let nodes = lights.iter().enumerate().map(|(number, light)| {
        let name = identifier(&plan.blueprint().materials()[light.source].name);
        let index = *shared.entry(light.source).or_insert_with(|| {
            document.lights.push(json!({
                "name": name,
                "type": "point",
                "color": light.colour,
                "intensity": light.candelas,
                "range": light.range,
            }))
        });
        document.nodes.push(json!({
            "name": format!("{name}_light_{number}"),
            "translation": light.at.to_array(),
            "extensions": { LIGHTS: { "light": index } },
        }))
    });
    nodes.collect()
}
