//! The way in: a causeway, a framed door, and the grand gallery to the entrance hall.

use tomb_core::{CellBox, Facing, Floor, IVec3, MarkerKind};

use super::{Mason, Measure};
use crate::site::Site;

const CAUSEWAY_LENGTH: i32 = 16;
const GATE_HEIGHT: i32 = 14;
const WING_HEIGHT: i32 = 9;
const DOOR_HEIGHT: i32 = 6;
const SIDES: [Facing; 2] = [Facing::West, Facing::East];

pub(crate) fn way_in(site: &Site, mason: &mut Mason) {
    // The strip of ground in line with the door, between two distances from the base's edge.
    let strip = |from: i32, to: i32| site.axis(site.base.max.z + from, site.base.max.z + to, 0);
    gatehouse(strip(-GATE_HEIGHT, 0), mason);
    door_frame(strip(0, 1), mason);
    causeway(strip(0, CAUSEWAY_LENGTH), mason);

    let hall = site.grid.cells(site.great_hall());
    grand_gallery(strip(hall.max.z - site.base.max.z, -3), mason);
    mason.hollow(strip(-3, 1).courses(0, DOOR_HEIGHT));
    mason.pave(strip(-3, 0), mason.palette.paving);
    mason.mark(MarkerKind::Entrance, strip(-1, 0).centre(), Facing::South, Floor(0));
}

/// A tall block between two wings. Each roof runs back into the tiers and has a lower one beside
/// it, so that whoever lands there can get down.
fn gatehouse(lane: CellBox, mason: &mut Mason) {
    let p = mason.palette;
    for (half_width, height) in [(11, WING_HEIGHT), (5, GATE_HEIGHT)] {
        let block = lane.grown([half_width, 0, 0]);
        mason.lay(block.courses(0, height), p.limestone);
        mason.lay(block.courses(0, 1), p.granite);
        mason.band(block.courses(2, height - 4), p.glyphs);
        mason.band(block.courses(height - 3, height - 2), p.frieze);
        mason.band(block.courses(height - 2, height - 1), p.gold);
        mason.lay(block.widened(1).courses(height - 1, height), p.limestone);
    }
}

/// Jambs and a gilded lintel, standing one cell proud of the gatehouse.
fn door_frame(threshold: CellBox, mason: &mut Mason) {
    let p = mason.palette;
    let span = |margin: i32, from: i32, to: i32| threshold.grown([margin, 0, 0]).courses(from, to);
    mason.lay(span(2, 0, DOOR_HEIGHT + 1), p.granite);
    mason.lay(span(1, 1, DOOR_HEIGHT + 1), p.glyphs);
    mason.lay(span(3, DOOR_HEIGHT + 1, DOOR_HEIGHT + 2), p.frieze);
    mason.lay(span(4, DOOR_HEIGHT + 2, DOOR_HEIGHT + 3), p.gold);
}

/// A paved way between jackals, with fires and kings at the door and obelisks at the far end.
fn causeway(lane: CellBox, mason: &mut Mason) {
    let p = mason.palette;
    mason.pave(lane.grown([2, 0, 0]), p.granite);
    mason.pave(lane.grown([1, 0, 0]), p.paving);
    for side in SIDES {
        let beside =
            |out: i32, along: i32| lane.side(side).min + side.step() * out + IVec3::Z * along;
        mason.put(beside(2, 2), p.granite);
        mason.brazier(beside(2, 2) + IVec3::Y, side.opposite(), Floor(0));
        mason.stack(beside(4, 0), &[p.granite, p.statue]);
        for along in [6, 10] {
            mason.put(beside(3, along), p.limestone);
            mason.stack(beside(4, along), &[p.limestone, p.jackal]);
        }
        let obelisk = CellBox::cell(beside(7, CAUSEWAY_LENGTH - 3));
        mason.lay(obelisk.widened(1), p.granite);
        mason.lay(obelisk.courses(1, 10), p.glyphs);
        mason.lay(obelisk.courses(10, 11), p.gold);
    }
}

/// A tall, corbelled passage with columns along its walls.
fn grand_gallery(lane: CellBox, mason: &mut Mason) {
    let p = mason.palette;
    let passage = lane.grown([1, 0, 0]);
    mason.excavate(passage, &[p.granite, p.glyphs, p.glyphs, p.gold, p.sandstone, p.frieze]);
    mason.excavate(lane.moved([0, 6, 0]), &[p.limestone, p.frieze]);
    mason.roof(lane.courses(0, 8), p.stars);
    mason.pave(passage, p.paving);
    for (z, lit_side) in (lane.min.z + 1..lane.max.z - 3).step_by(6).zip(SIDES.iter().cycle()) {
        let slice = CellBox::sized(passage.min.with_z(z), passage.size().with_z(1));
        mason.sconce(slice, *lit_side, Floor(0), true);
        for side in SIDES {
            mason.place(slice.side(side).moved([0, 0, 3]).courses(0, 6), p.column);
        }
    }
}
