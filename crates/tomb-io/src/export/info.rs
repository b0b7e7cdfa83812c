//! What is in a tomb or a level, for scripts and for people.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tomb_art::BuiltIn;
use tomb_core::{CellBox, Facing, Marker, MarkerKind};
use tomb_plan::{
    Container, Feature, FeatureKind, FloorLayout, Gate, Link, PlacedRoom, Plan, Room, RoomKind,
    SquareKind, Storey, Zone,
};

/// The plan's seed, kind, theme, bounds, materials, markers, floors, features, placed rooms, vault, gates,
/// solution, zones, containers, links and measures, as one JSON object.
pub fn info_json(plan: &Plan) -> String {
    let materials = plan.blueprint().materials().iter().map(|(_, material)| {
        let breakable = material.hardness.is_some();
        json!({ "name": material.name, "kind": material.kind.name(), "breakable": breakable })
    });
    // Each marker becomes text at once: as a tree of values, a large tomb's would take a gigabyte.
    let markers = plan.markers().iter().map(|marker| {
        let (at, facing) = (marker.at.to_array(), marker.facing.step().to_array());
        json!({ "kind": marker.kind.name(), "at": at, "facing": facing, "floor": marker.floor.0 })
    });
    let vault = plan.feature(FeatureKind::Vault).map(|_| {
        json!({ "door": plan.vault_door().map(box_json), "tribute": plan.settings().vault.tribute })
    });
    let measures = plan.measures().into_iter().map(|(name, value)| match value {
        tomb_plan::Value::Number(number) => (name, json!(number as u64)),
        tomb_plan::Value::Text(word) => (name, json!(word)),
        other => (name, json!(other.to_string())),
    });
    let fields = [
        ("seed", json!(plan.seed().to_string()).to_string()),
        ("kind", json!(if plan.is_level() { "level" } else { "tomb" }).to_string()),
        ("theme", json!(theme_name(plan)).to_string()),
        ("base_position", json!(plan.settings().monument.base_position.to_array()).to_string()),
        ("bounds", box_json(plan.bounds()).to_string()),
        ("materials", list(materials)),
        ("markers", list(markers)),
        ("floors", list(plan.floors().iter().map(floor_json))),
        ("features", list(plan.features().iter().map(feature_json))),
        ("placed_rooms", list(plan.placed_rooms().iter().map(placed_room_json))),
        ("vault", json!(vault).to_string()),
        ("gates", list(plan.gates().iter().map(gate_json))),
        ("solution", Value::from_iter(plan.solution().map(|(number, _)| number)).to_string()),
        ("zones", list(plan.zones().iter().map(|zone| zone_json(zone, plan)))),
        ("containers", list(plan.containers().iter().map(container_json))),
        ("links", list(plan.links().iter().map(link_json))),
        ("measures", Value::from_iter(measures).to_string()),
    ];
    let fields = fields.map(|(name, value)| format!("  \"{name}\": {value}"));
    format!("{{\n{}\n}}\n", fields.join(",\n"))
}

fn theme_name(plan: &Plan) -> &'static str {
    BuiltIn::of(&plan.settings().theme).map_or("own", BuiltIn::name)
}

fn list(items: impl Iterator<Item = Value>) -> String {
    let lines: Vec<_> = items.map(|item| format!("\n    {item}")).collect();
    if lines.is_empty() { "[]".into() } else { format!("[{}\n  ]", lines.join(",")) }
}

pub(super) fn box_json(cells: CellBox) -> Value {
    json!({ "min": cells.min.to_array(), "max": cells.max.to_array() })
}

fn feature_json(feature: &Feature) -> Value {
    json!({ "kind": feature.kind.name(), "bounds": box_json(feature.bounds), "floor": feature.floor.0 })
}

pub(super) fn gate_json(gate: &Gate) -> Value {
    json!({
        "kind": gate.kind.name(),
        "bounds": box_json(gate.bounds),
        "needs": Vec::from_iter(gate.needs.iter().map(|need| need.to_array())),
        "required": gate.required,
        "stage": gate.stage,
        "facing": gate.facing.step().to_array(),
        "floor": gate.floor.0,
        "sign": gate.sign.map(|sign| sign.name()),
        "cycle": gate.cycle.map(|cycle| cycle.name()),
    })
}

/// With a box for each run of its squares along a row.
fn zone_json(zone: &Zone, plan: &Plan) -> Value {
    let grid = plan.floors()[usize::from(zone.floor.0)].grid();
    let runs = zone.squares.chunk_by(|a, b| a.toward(Facing::East) == *b);
    let boxes = runs.map(|run| box_json(grid.cells(run[0]).union(grid.cells(run[run.len() - 1]))));
    json!({ "floor": zone.floor.0, "stage": zone.stage, "boxes": Vec::from_iter(boxes) })
}

pub(super) fn container_json(it: &Container) -> Value {
    let items = Value::from_iter(it.items.iter().map(|(name, count)| (name, *count)));
    json!({ "kind": it.kind.name(), "at": it.at.to_array(), "front": it.front.to_array(), "floor": it.floor.0, "items": items })
}

/// A floor is its number, and any other storey a word.
fn link_json(link: &Link) -> Value {
    let [from, to] = [link.from, link.to].map(|storey| match storey {
        Storey::Floor(floor) => json!(floor.0),
        other => json!(format!("{other:?}").to_lowercase()),
    });
    json!({ "kind": link.kind.name(), "from": from, "to": to, "bounds": box_json(link.bounds) })
}

fn placed_room_json(room: &PlacedRoom) -> Value {
    let (bounds, facing) = (box_json(room.bounds), room.facing.step().to_array());
    json!({ "name": room.name, "bounds": bounds, "facing": facing, "floor": room.floor.0 })
}

fn floor_json(floor: &FloorLayout) -> Value {
    let room = |room: &Room| json!({ "kind": room.kind.name(), "bounds": box_json(floor.room_bounds(room)) });
    json!({
        "floor": floor.floor().0,
        "level": floor.grid().level(),
        "character": floor.character().name(),
        "rooms": floor.rooms().iter().map(room).collect::<Vec<_>>(),
        "pits": floor.squares_of(SquareKind::Pit).count(),
        "cracked_slabs": floor.squares_of(SquareKind::CrackedSlab).count(),
    })
}

/// A summary, with a line for each floor, feature, gate, placed room, player spawn, portal and nest.
pub fn info_text(plan: &Plan) -> String {
    let (bounds, entrance) = (plan.bounds(), plan.entrance());
    let size = bounds.size();
    let mut text = format!(
        "seed {:#}\n{} x {} x {} cells from {}, entrance at {} facing {}\n",
        plan.seed(),
        size.x,
        size.y,
        size.z,
        bounds.min,
        entrance.at,
        entrance.facing.name(),
    );
    if !plan.is_level() {
        text += &tomb_lines(plan);
    }
    for Marker { at, facing, .. } in plan.player_spawns() {
        text += &format!("{:12}  at {at} facing {}\n", "player", facing.name());
    }
    for kind in [MarkerKind::Portal, MarkerKind::Nest] {
        for Marker { at, floor, .. } in plan.markers_of(kind) {
            let floor = if plan.is_level() { String::new() } else { format!("floor {floor}, ") };
            text += &format!("{:12}  {floor}at {at}\n", kind.name());
        }
    }
    text
}

fn tomb_lines(plan: &Plan) -> String {
    let design = plan.design();
    let [form, age, gatehouse] = [design.form.name(), design.age.name(), design.gatehouse.name()];
    let mut text =
        format!("monument: {form}, {age}; gatehouse: {gatehouse}; theme: {}\n", theme_name(plan));
    text += "floor  level  route  dead ends  pits  slabs  torches  braziers  traps  nests  rooms\n";
    let mut markers = BTreeMap::new();
    for marker in plan.markers() {
        *markers.entry((marker.floor, marker.kind)).or_insert(0) += 1;
    }
    for floor in plan.floors() {
        let marked = |kind| markers.get(&(floor.floor(), kind)).unwrap_or(&0);

        text += &format!(
            "{:5}  {:5}  {:5}  {:9}  {:4}  {:5}  {:7}  {:8}  {:5}  {:5}  {}\n",
            floor.floor(),
            floor.grid().level(),
            floor.route().len(),
            floor.dead_ends().count(),
            floor.squares_of(SquareKind::Pit).count(),
            floor.squares_of(SquareKind::CrackedSlab).count(),
            marked(MarkerKind::Torch),
            marked(MarkerKind::Brazier),
            marked(MarkerKind::Trap),
            marked(MarkerKind::Nest),
            room_list(floor),
        );
    }
    for Feature { kind, bounds, floor, .. } in plan.features() {
        let [x, y, z] = bounds.size().to_array();
        text +=
            &format!("{:12}  floor {floor}, {x} x {y} x {z} from {}\n", kind.name(), bounds.min);
    }
    for Gate { kind, bounds, needs, required, stage, floor, .. } in plan.gates() {
        let needs = Vec::from_iter(needs.iter().map(ToString::to_string)).join(" and ");
        let role = if *required { "required" } else { "optional" };
        text += &format!(
            "{:12}  floor {floor}, {role} in stage {stage}, at {}, needs {needs}\n",
            kind.name(),
            bounds.min
        );
    }
    for PlacedRoom { name, bounds, facing, floor, .. } in plan.placed_rooms() {
        let ([x, y, z], from, facing) = (bounds.size().to_array(), bounds.min, facing.name());
        text += &format!(
            "{:12}  floor {floor}, {x} x {y} x {z} from {from} facing {facing}: {name}\n",
            "room"
        );
    }
    text
}

fn room_list(floor: &FloorLayout) -> String {
    let mut counts = BTreeMap::new();
    floor.rooms().iter().for_each(|room| *counts.entry(room.kind).or_insert(0) += 1);
    let entry = |(kind, count): (RoomKind, u32)| match count {
        1 => kind.name().to_owned(),
        _ => format!("{} x{count}", kind.name()),
    };
    let rooms: Vec<_> = counts.into_iter().map(entry).collect();
    format!("{} ({})", rooms.join(", "), floor.character().name())
}
