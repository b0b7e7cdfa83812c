//! Zones, gates and their needs on a floor's plan. The numbers are the order of the solution.

use std::collections::BTreeMap;

use embedded_graphics::mono_font::iso_8859_1::FONT_6X10;
use tomb_core::{CellBox, IVec2, IVec3, glam::Vec3Swizzles};
use tomb_plan::{FloorLayout, Gate, GateKind, Plan, Square, Zone};

use super::canvas::{Colour, PAPER, Sketch};

/// The corridors of each stage take these in turn.
const ZONES: [Colour; 3] = [[150, 136, 116], [112, 140, 156], [128, 150, 112]];
const GATES: [Colour; 4] = [[255, 60, 60], [60, 150, 255], [255, 255, 255], [255, 110, 255]];
pub(super) const LOOT: Colour = [255, 240, 0];

pub(super) fn legend(plan: &Plan) -> impl Iterator<Item = (String, Colour)> {
    let stages = plan.solution().count() + 1;
    let zones = (0..ZONES.len().min(stages)).map(move |first| match first + ZONES.len() < stages {
        true => (format!("stage {first}, {}...", first + ZONES.len()), ZONES[first]),
        false => (format!("stage {first}"), ZONES[first]),
    });
    let kinds = GateKind::ALL
        .iter()
        .zip(GATES)
        .filter(|it| plan.gates().iter().any(|gate| gate.kind == *it.0));
    let kinds = kinds.map(|(kind, colour)| (kind.name().replace('_', " "), colour));
    zones.chain(kinds).chain([("loot".to_owned(), LOOT)])
}

/// The colour of the corridors in each square of a floor that is in a zone.
pub(super) fn colours_on(zones: &[Zone], layout: Option<&FloorLayout>) -> BTreeMap<Square, Colour> {
    let own = zones.iter().filter(|zone| Some(zone.floor) == layout.map(FloorLayout::floor));
    let colours = own.map(|zone| (zone, ZONES[zone.stage as usize % ZONES.len()]));
    colours
        .flat_map(|(zone, colour)| zone.squares.iter().map(move |&square| (square, colour)))
        .collect()
}

/// `region` is what the sketch shows. A gate's label is square, and a need's is round.
pub(super) fn draw(plan: &Plan, region: CellBox, scale: i32, sketch: &mut Sketch) {
    let place = |cell: IVec3| (cell - region.min).xz() * scale;
    let mut spares = ('a'..='z').cycle();
    for gate in plan.gates() {
        let colour = GATES[gate.kind as usize % GATES.len()];
        let label = match gate.kind {
            _ if gate.required => Some((gate.stage + 1).to_string()),
            GateKind::KeyDoor | GateKind::LeverGate => spares.next().map(String::from),
            _ => None,
        };
        let label = label.filter(|_| scale > 1);
        for &need in gate.needs.iter().filter(|&&need| region.contains(need)) {
            sketch.rectangle(place(need), IVec2::splat(scale), colour);
            if let Some(label) = &label {
                sketch.dot(place(need) + scale / 2, colour);
                write(sketch, place(need) + scale / 2, label);
            }
        }
        if gate.bounds.meets(region) {
            draw_gate(gate, place(gate.bounds.min), scale, (label, colour), sketch);
        }
    }
}

fn draw_gate(
    gate: &Gate,
    corner: IVec2,
    scale: i32,
    (label, colour): (Option<String>, Colour),
    sketch: &mut Sketch,
) {
    let size = gate.bounds.size().xz() * scale;
    sketch.rectangle(corner, size, colour);
    if let Some(label) = label {
        let middle = corner + size / 2;
        sketch.rectangle(middle - 8, IVec2::splat(16), PAPER);
        sketch.rectangle(middle - 7, IVec2::splat(14), colour);
        write(sketch, middle, &label);
    }
}

fn write(sketch: &mut Sketch, middle: IVec2, label: &str) {
    sketch.text(middle - IVec2::new(3 * label.len() as i32, 5), label, &FONT_6X10);
}
