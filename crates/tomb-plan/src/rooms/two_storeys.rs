//! The rooms that reach through the floor above.
//!
//! The jump from a balcony is like that into a pit: it hurts. No water is under the parapet, and
//! nothing is within a step or a leap of it, so the stairs stay the only safe way down.

use tomb_core::{CellBox, Facing, MaterialId, Stream};

use super::furniture::{Chamber, colossus, pool, statue_niche};
use crate::{
    FloorLayout, Squares,
    build::{Builder, Draw, Measure, STOREY},
    maze::layout::ROOM_HEIGHT,
};

/// The part of a storey's floor that is within the parapet. Round that runs a walk, two cells wide
/// unless the room is small.
fn opening(space: CellBox) -> CellBox {
    let is_small = space.size().x.min(space.size().z) < 14;
    space.widened(if is_small { -2 } else { -3 }).courses(0, 1)
}

/// The upper storey, on columns. Returns its space.
pub(super) fn balcony(
    above: &FloorLayout,
    squares: Squares,
    walls: &[MaterialId],
    builder: &mut Builder,
) -> CellBox {
    let (p, upper) =
        (builder.palette, Chamber::new(*above.grid(), squares, ROOM_HEIGHT, above.floor()));
    upper.excavate(walls, |at, way| above.is_open(at, way), builder);
    let (floor, parapet) = (upper.space.courses(-2, 0), opening(upper.space).widened(1));
    builder.lay(floor, p.limestone);
    builder.lay(parapet.courses(-2, -1), p.frieze);
    builder.hollow(opening(upper.space).courses(-2, 0));
    Facing::ALL.into_iter().for_each(|side| builder.place(parapet.side(side), p.limestone));
    for corner in parapet.corners().map(CellBox::cell) {
        builder.place(corner.courses(-STOREY, -2), p.column);
        builder.place(corner.courses(1, ROOM_HEIGHT), p.column);
    }
    for bay in upper.bays().into_iter().step_by(2) {
        statue_niche(bay, p.lapis, builder);
        builder.brazier(bay.at, bay.inward, above.floor());
    }
    upper.space
}

pub(super) fn atrium(chamber: &Chamber, builder: &mut Builder) {
    let (p, opening) = (builder.palette, opening(chamber.space));
    pool(opening.widened(-1), builder);
    // Its top is a harmless drop over its pedestal, which is that over the floor.
    let obelisk = CellBox::cell(opening.centre());
    builder.place(obelisk.widened(1).courses(-1, 2), p.granite);
    builder.place(obelisk.courses(2, 10), p.glyphs);
    builder.place(obelisk.courses(10, 11), p.pyramidion);
    for corner in obelisk.widened(1).courses(2, 3).corners() {
        builder.put(corner, p.spirit_flame);
    }
    chamber.bays().into_iter().for_each(|bay| builder.put(bay.at, p.urn));
}

pub(super) fn colossus_hall(chamber: &Chamber, stream: &mut Stream, builder: &mut Builder) {
    let (p, opening) = (builder.palette, opening(chamber.space));
    let dais = CellBox::cell(opening.centre()).widened(2);
    builder.place(dais.widened(1).intersection(opening), p.basalt);
    builder.place(dais.courses(1, 2), p.glyphs);
    let stone = stream.one_of(&[p.sandstone, p.limestone]);
    colossus(dais.courses(2, 3), Facing::West, stone, chamber.floor, builder);
    for bay in chamber.bays() {
        builder.brazier(bay.at, bay.inward, chamber.floor);
    }
}
