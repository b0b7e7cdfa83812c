//! The blocks and the markers of gates, needs, closets and grates.

use tomb_core::{Facing, Floor, IVec3, MarkerKind};

use super::siting::{HEIGHT, Sited};
use crate::{
    ContainerKind, Gate, GateKind, Sign, Square,
    build::{Builder, Measure, STOREY, Site, frame::along},
};

/// Run it after all that furnishes a floor, and before the torches. Returns the gates in world space.
pub(crate) fn gates(site: &Site, sited: Sited, builder: &mut Builder) -> Vec<Gate> {
    for &(square, inward, floor) in &sited.closets {
        closet(site, square, inward, floor, builder);
    }
    for &(passage, side, floor) in &sited.guarded {
        let sconce = builder.sconce(passage, side, floor, true);
        (sconce.can_shoot, sconce.guards) = (true, true);
    }
    grates(site, &sited, builder);
    let placement = builder.placement;
    let build = |gate: Gate| {
        self::gate(site, &gate, builder);
        let needs = gate.needs.iter().map(|&need| placement.cell(need)).collect();
        Gate {
            bounds: placement.cells(gate.bounds),
            facing: placement.facing(gate.facing),
            needs,
            ..gate
        }
    };
    sited.gates.into_iter().map(build).collect()
}

fn gate(site: &Site, gate: &Gate, builder: &mut Builder) {
    let (p, &Gate { bounds, facing, floor, .. }) = (builder.palette, gate);
    let (material, frame, lintel) = match (gate.kind, gate.sign) {
        (GateKind::KeyDoor, Some(Sign::Triangle)) => (p.triangle_door, p.basalt, p.frieze),
        (GateKind::KeyDoor, Some(Sign::Diamond)) => (p.diamond_door, p.basalt, p.frieze),
        (GateKind::KeyDoor, Some(Sign::Cross)) => (p.cross_door, p.basalt, p.frieze),
        (GateKind::KeyDoor, _) => (p.disc_door, p.basalt, p.frieze),
        (GateKind::LeverGate, _) => (p.bars, p.basalt, p.frieze),
        (GateKind::BarredDoor, _) => (p.barred_door, p.limestone, p.limestone),
        (GateKind::SecretWall, _) => (p.secret_wall, p.glyphs, p.glyphs),
    };
    builder.lay(bounds.widened(1), frame);
    builder.place(bounds.courses(HEIGHT, HEIGHT + 2), lintel);
    builder.place(bounds, material);
    if gate.required {
        builder.brazier(bounds.min + facing.step(), facing, floor);
    }
    let kind = if gate.required { MarkerKind::RequiredGate } else { MarkerKind::Gate };
    builder.mark(kind, gate.front() - facing.step(), facing, floor);

    let material = builder.material(gate.need_materials()[0]);
    for &need in &gate.needs {
        builder.put(need, material);
        builder.put(need - IVec3::Y, p.gate_stone);
        // An authored room may have it on an earlier floor.
        let floor = Floor(((-2 - need.y) / STOREY).clamp(0, site.last_floor().0.into()) as u16);
        builder.mark(gate.need_kind(), need, along(bounds.centre() - need), floor);
    }
}

fn closet(site: &Site, square: Square, inward: Facing, floor: Floor, builder: &mut Builder) {
    let (p, cells) = (builder.palette, site.grid_of(floor).cells(square));
    builder.excavate(cells, &[p.basalt, p.lapis, p.lapis, p.frieze]);
    builder.pave(cells, p.granite);
    let (back, chest) = (cells.side(inward), cells.side(inward).centre());
    builder.place(back, p.coins);
    builder.put(back.min, p.spirit_flame);
    builder.container(ContainerKind::Chest, chest, chest - inward.step(), floor);
}

/// Caps the shaft in the floor of each storey from which a fall would pass a required gate.
fn grates(site: &Site, sited: &Sited, builder: &mut Builder) {
    let last = sited.gates.iter().filter(|gate| gate.required).count() as u32;
    let stages =
        Vec::from_iter([0].into_iter().chain(sited.well_stages.iter().copied()).chain([last]));
    for (storey, _) in (0..).zip(stages.windows(2)).filter(|(_, pair)| pair[0] != pair[1]) {
        let cells = site.shaft.moved([0, -1 - STOREY * storey, 0]);
        builder.place(cells, builder.palette.grate);
    }
}
