//! The nodes that have no mesh, and tell a game what is where. Each function returns those of a group.

use std::collections::BTreeMap;

use serde_json::json;
use tomb_core::{CellBox, MarkerKind, Vec3};
use tomb_plan::Plan;
use tomb_scene::{NavLink, SceneObject, TombScene};

use super::{
    document::{BODIES, Document},
    nodes::turn_to,
};
use crate::export::info::box_json;

/// Numbers the names of each kind from 0.
#[derive(Default)]
struct Names(BTreeMap<String, u64>);

impl Names {
    fn next(&mut self, kind: &str) -> String {
        let count = self.0.entry(kind.into()).and_modify(|count| *count += 1).or_insert(0);
        format!("{kind}_{count}")
    }
}

fn middle_of(cells: CellBox, plan: &Plan) -> Vec3 {
    let corner = cells.min.saturating_sub(plan.settings().monument.base_position);
    corner.as_vec3() + cells.size().as_vec3() / 2.0
}

fn floor_of(cells: CellBox, plan: &Plan) -> [f32; 3] {
    (middle_of(cells, plan) - Vec3::Y * cells.size().y as f32 / 2.0).to_array()
}

pub(super) fn markers(plan: &Plan, document: &mut Document) -> Vec<u32> {
    let (mut names, traps) = (Names::default(), &plan.settings().traps);
    let nodes = plan.markers().iter().map(|marker| {
        let mut extras = json!({ "kind": marker.kind.name(), "floor": marker.floor.0 });
        if marker.kind == MarkerKind::Trap {
            extras["trap"] = json!({ "interval": traps.interval, "damage": traps.damage });
        } else if marker.kind.is_need()
            && let Some(gate) = plan.gates().iter().position(|it| it.needs.contains(&marker.at))
        {
            extras["opens"] = gate.into();
        }
        document.nodes.push(json!({
            "name": names.next(marker.kind.name()),
            "translation": floor_of(CellBox::cell(marker.at), plan),
            "rotation": turn_to(marker.facing),
            "extras": extras,
        }))
    });
    nodes.collect()
}

/// Those of the mazes, the upper rooms and the caverns, and a user's own.
pub(super) fn rooms(plan: &Plan, document: &mut Document) -> Vec<u32> {
    let of_mazes = plan.floors().iter().flat_map(|floor| {
        floor.rooms().iter().map(|room| (room.kind.name(), floor.room_bounds(room), floor.floor()))
    });
    let features = plan.features().iter().map(|it| (it.kind.name(), it.bounds, it.floor));
    let placed = plan.placed_rooms().iter().map(|it| (it.name.as_str(), it.bounds, it.floor));
    let mut names = Names::default();
    let nodes = of_mazes.chain(features).chain(placed).map(|(kind, bounds, floor)| {
        document.nodes.push(json!({
            "name": names.next("room_bounds"),
            "translation": floor_of(bounds, plan),
            "extras": { "room": { "kind": kind, "bounds": box_json(bounds), "floor": floor.0 } },
        }))
    });
    nodes.collect()
}

/// Each is a trigger of OMI's physics extensions, of which Godot makes an `Area3D`.
pub(super) fn volumes(scene: &TombScene, document: &mut Document) -> Vec<u32> {
    let (mut names, mut shapes) = (Names::default(), BTreeMap::new());
    let nodes = scene.volumes().into_iter().map(|volume| {
        let kind = volume.name();
        let name = names.next(&format!("{kind}_volume"));
        let origin = middle_of(volume.boxes[0], scene.plan());
        let boxes = volume.boxes.iter().enumerate().map(|(number, &cells)| {
            let size = cells.size().to_array();
            let shape = *shapes.entry(size).or_insert_with(|| {
                document.shapes.push(json!({ "type": "box", "box": { "size": size } }))
            });
            document.nodes.push(json!({
                "name": format!("{name}_box_{number}"),
                "translation": (middle_of(cells, scene.plan()) - origin).to_array(),
                "extensions": { BODIES: { "trigger": { "shape": shape } } },
                "extras": { "size": size },
            }))
        });
        let boxes = Vec::from_iter(boxes);
        document.nodes.push(json!({
            "name": name,
            "translation": origin.to_array(),
            "children": boxes,
            "extensions": { BODIES: { "trigger": { "nodes": boxes } } },
            "extras": { "volume": kind },
        }))
    });
    nodes.collect()
}

pub(super) fn links(
    links: &[NavLink],
    objects: &[SceneObject],
    document: &mut Document,
) -> Vec<u32> {
    let mut names = Names::default();
    let nodes = links.iter().map(|link| {
        let (kind, to) = (link.kind.name(), (link.to - link.from).to_array());
        let mut extras = json!({ "link": { "kind": kind, "to": to, "two_way": link.is_two_way } });
        if let Some(object) = link.object {
            extras["through"] = objects[object].name.as_str().into();
        }
        document.nodes.push(json!({
            "name": names.next(&format!("{kind}_link")),
            "translation": link.from.to_array(),
            "extras": extras,
        }))
    });
    nodes.collect()
}
