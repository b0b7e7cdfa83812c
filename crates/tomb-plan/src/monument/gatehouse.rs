//! The way in: a causeway, a framed door, and the grand gallery to the entrance hall.

use tomb_core::{CellBox, Facing, Floor, IVec3, MarkerKind};

use super::profile::Profile;
use crate::{
    Gatehouse,
    build::{Builder, Measure, Site},
};

const CAUSEWAY_LENGTH: i32 = 16;
const DOOR_HEIGHT: i32 = 6;
/// Cells to each side of the way in that the narrowest block takes.
const PORCH: i32 = 3;
/// Layers from one ledge of a pylon's tower to the next.
const BATTER: i32 = 5;
const SIDES: [Facing; 2] = [Facing::West, Facing::East];

/// Cells to each side of the way in that the gatehouse takes.
pub(super) fn margin(site: &Site, profile: &Profile) -> i32 {
    match site.design.gatehouse {
        Gatehouse::Porch => PORCH + 1,
        Gatehouse::Pylon => PORCH + (profile.reach() / 3).clamp(8, 24),
        Gatehouse::Winged | Gatehouse::Portico => 12,
    }
}

pub(super) fn way_in(site: &Site, profile: &Profile, builder: &mut Builder) {
    // The strip of ground in line with the door, between two distances from the base's edge.
    let strip = |from: i32, to: i32| site.axis(site.base.max.z + from, site.base.max.z + to, 0);
    // Each roof runs back into the tiers, so that whoever lands there can get down.
    let block = |margin: i32, height: i32, builder: &mut Builder| {
        let back = site.shaft.max.z + profile.reach_at(height - 1) - 1;
        let lane = site.axis(back.min(site.base.max.z - 5), site.base.max.z, 0);
        corniced_block(lane.grown([margin, 0, 0]).courses(0, height), builder);
    };
    let margin = margin(site, profile);
    match site.design.gatehouse {
        Gatehouse::Winged => {
            block(margin - 1, 9, builder);
            block(5, 14, builder);
        }
        Gatehouse::Porch => block(PORCH, 10, builder),
        Gatehouse::Pylon => {
            block(PORCH, 10, builder);
            let lane = strip(-(profile.reach() / 5).clamp(7, 14), 0);
            SIDES.into_iter().for_each(|side| tower(lane, side, margin, builder));
        }
        Gatehouse::Portico => {
            block(margin - 1, 10, builder);
            colonnade(strip(-3, 0).grown([margin - 2, 0, 0]), builder);
        }
    }
    door_frame(strip(0, 1), builder);
    causeway(strip(0, CAUSEWAY_LENGTH), builder);

    let hall = site.grid.cells(site.entrance_hall());
    grand_gallery(strip(hall.max.z - site.base.max.z, -3), builder);
    builder.hollow(strip(-3, 1).courses(0, DOOR_HEIGHT));
    builder.pave(strip(-3, 0), builder.palette.paving);
    builder.mark(MarkerKind::Entrance, strip(-1, 0).centre(), Facing::South, Floor(0));
}

fn corniced_block(block: CellBox, builder: &mut Builder) {
    let (p, height) = (builder.palette, block.size().y);
    builder.lay(block, p.limestone);
    builder.lay(block.courses(0, 1), p.granite);
    builder.band(block.courses(2, height - 4), p.glyphs);
    builder.band(block.courses(height - 3, height - 2), p.frieze);
    builder.band(block.courses(height - 2, height - 1), p.gold);
    builder.lay(block.widened(1).courses(height - 1, height), p.limestone);
}

/// One tower of a pylon. It steps in on all sides but the one toward the door.
fn tower(lane: CellBox, side: Facing, margin: i32, builder: &mut Builder) {
    let (p, stages) = (builder.palette, (lane.size().z - 1) / 2);
    for stage in 0..stages {
        let [inner, outer] =
            [PORCH + 1, margin - stage].map(|out| lane.side(side).moved(side.step() * out));
        let block =
            inner.union(outer).grown([0, 0, -stage]).courses(stage * BATTER, (stage + 1) * BATTER);
        builder.lay(block, p.limestone);
        builder.band(block.courses(1, BATTER - 1), p.glyphs);
        if stage == stages - 1 {
            builder.band(block.courses(BATTER - 3, BATTER - 2), p.frieze);
            builder.band(block.courses(BATTER - 2, BATTER - 1), p.gold);
        }
    }
}

/// A recess along the front, with a row of columns in its opening.
fn colonnade(recess: CellBox, builder: &mut Builder) {
    let p = builder.palette;
    builder.lay(recess.side(Facing::North).moved([0, 0, -1]).courses(0, DOOR_HEIGHT), p.ochre);
    builder.hollow(recess.courses(0, DOOR_HEIGHT));
    builder.pave(recess, p.paving);
    for (side, inward) in SIDES.into_iter().flat_map(|side| [2, 5, 8].map(|inward| (side, inward)))
    {
        let foot = recess.side(Facing::South).side(side).moved(-side.step() * inward);
        builder.place(foot.courses(0, DOOR_HEIGHT), p.column);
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
