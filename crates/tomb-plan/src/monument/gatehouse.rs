//! The way in: a causeway, a framed door, and the grand gallery to the entrance hall.

use tomb_core::{CellBox, Facing, Floor, IVec3, MarkerKind};

use crate::build::{Builder, Measure, Site};

const CAUSEWAY_LENGTH: i32 = 16;
const GATE_HEIGHT: i32 = 14;
const WING_HEIGHT: i32 = 9;
const DOOR_HEIGHT: i32 = 6;
const SIDES: [Facing; 2] = [Facing::West, Facing::East];

pub(crate) fn way_in(site: &Site, builder: &mut Builder) {
    // The strip of ground in line with the door, between two distances from the base's edge.
    let strip = |from: i32, to: i32| site.axis(site.base.max.z + from, site.base.max.z + to, 0);
    gatehouse(strip(-GATE_HEIGHT, 0), builder);
    door_frame(strip(0, 1), builder);
    causeway(strip(0, CAUSEWAY_LENGTH), builder);

    let hall = site.grid.cells(site.great_hall());
    grand_gallery(strip(hall.max.z - site.base.max.z, -3), builder);
    builder.hollow(strip(-3, 1).courses(0, DOOR_HEIGHT));
    builder.pave(strip(-3, 0), builder.palette.paving);
    builder.mark(MarkerKind::Entrance, strip(-1, 0).centre(), Facing::South, Floor(0));
}

/// A tall block between two wings. Each roof runs back into the tiers and has a lower one beside
/// it, so that whoever lands there can get down.
fn gatehouse(lane: CellBox, builder: &mut Builder) {
    let p = builder.palette;
    for (half_width, height) in [(11, WING_HEIGHT), (5, GATE_HEIGHT)] {
        let block = lane.grown([half_width, 0, 0]);
        builder.lay(block.courses(0, height), p.limestone);
        builder.lay(block.courses(0, 1), p.granite);
        builder.band(block.courses(2, height - 4), p.glyphs);
        builder.band(block.courses(height - 3, height - 2), p.frieze);
        builder.band(block.courses(height - 2, height - 1), p.gold);
        builder.lay(block.widened(1).courses(height - 1, height), p.limestone);
    }
}

/// Jambs and a gilded lintel, standing one cell proud of the gatehouse.
fn door_frame(threshold: CellBox, builder: &mut Builder) {
    let p = builder.palette;
    let span = |margin: i32, from: i32, to: i32| threshold.grown([margin, 0, 0]).courses(from, to);
    builder.lay(span(2, 0, DOOR_HEIGHT + 1), p.granite);
    builder.lay(span(1, 1, DOOR_HEIGHT + 1), p.glyphs);
    builder.lay(span(3, DOOR_HEIGHT + 1, DOOR_HEIGHT + 2), p.frieze);
    builder.lay(span(4, DOOR_HEIGHT + 2, DOOR_HEIGHT + 3), p.gold);
}

/// A paved way between jackals, with fires and kings at the door and obelisks at the far end.
fn causeway(lane: CellBox, builder: &mut Builder) {
    let p = builder.palette;
    builder.pave(lane.grown([2, 0, 0]), p.granite);
    builder.pave(lane.grown([1, 0, 0]), p.paving);
    for side in SIDES {
        let beside =
            |out: i32, along: i32| lane.side(side).min + side.step() * out + IVec3::Z * along;
        builder.put(beside(2, 2), p.granite);
        builder.brazier(beside(2, 2) + IVec3::Y, side.opposite(), Floor(0));
        builder.stack(beside(4, 0), &[p.granite, p.statue]);
        for along in [6, 10] {
            builder.put(beside(3, along), p.limestone);
            builder.stack(beside(4, along), &[p.limestone, p.jackal]);
        }
        let obelisk = CellBox::cell(beside(7, CAUSEWAY_LENGTH - 3));
        builder.lay(obelisk.widened(1), p.granite);
        builder.lay(obelisk.courses(1, 10), p.glyphs);
        builder.lay(obelisk.courses(10, 11), p.gold);
    }
}

/// A tall, corbelled passage with columns along its walls.
fn grand_gallery(lane: CellBox, builder: &mut Builder) {
    let p = builder.palette;
    let passage = lane.grown([1, 0, 0]);
    builder.excavate(passage, &[p.granite, p.glyphs, p.glyphs, p.gold, p.sandstone, p.frieze]);
    builder.excavate(lane.moved([0, 6, 0]), &[p.limestone, p.frieze]);
    builder.roof(lane.courses(0, 8), p.stars);
    builder.pave(passage, p.paving);
    for (z, lit_side) in (lane.min.z + 1..lane.max.z - 3).step_by(6).zip(SIDES.iter().cycle()) {
        let slice = CellBox::sized(passage.min.with_z(z), passage.size().with_z(1));
        builder.sconce(slice, *lit_side, Floor(0), true);
        for side in SIDES {
            builder.place(slice.side(side).moved([0, 0, 3]).courses(0, 6), p.column);
        }
    }
}
