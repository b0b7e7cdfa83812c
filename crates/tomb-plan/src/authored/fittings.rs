//! A room's liquids, lights and markers.

use tomb_core::{
    Body, Facing, IVec3, Look, Marker, MarkerKind, MaterialKind, Materials, Model, Terrain,
};

use super::{CellFault, Mould, RoomError, RoomMarker, check_range, region::Region, ways};
use crate::build::Measure;

/// So that those of the most rooms that a tomb can have still fit in a plan file.
const MOST_MARKERS: u32 = 2048;

pub(super) fn check_blocks(mould: &Mould) -> Result<(), RoomError> {
    use MaterialKind::{Air, Crumbling, Decor, Door, Lava, Water};
    CellFault::Door.at_any(mould.cells_of(Door))?;
    let leaks = |&cell: &IVec3| {
        let mut ways = Facing::ALL.map(Facing::step).into_iter().chain([IVec3::NEG_Y]);
        ways.any(|way| matches!(mould.kind_at(cell + way), Air | Decor | Crumbling))
    };
    CellFault::Leak.at_any(mould.cells_of(Water).chain(mould.cells_of(Lava)).filter(leaks))
}

/// Those that are listed, those of its torches, braziers and vines, and one for the room itself.
pub(super) fn markers(
    mould: &Mould,
    listed: &[RoomMarker],
    safe: &Region,
    table: &Materials,
) -> Result<Vec<Marker>, RoomError> {
    use MarkerKind::{Destination, Point, Room, Trap};
    for &RoomMarker { kind, at, .. } in listed {
        if !matches!(kind, Room | Trap | Destination(_) | Point(_)) {
            return Err(CellFault::ReservedMarker(kind).at(at));
        } else if !mould.bounds.contains(at) {
            return Err(CellFault::MarkerOutside(kind).at(at));
        } else if kind.is_destination() && !safe.contains(at) {
            return Err(ways::unless_by_slab(mould, at, CellFault::Unreachable(kind)).at(at));
        }
    }
    let mut markers = listed.to_vec();
    if !listed.iter().any(|marker| marker.kind == Room) {
        markers.push(RoomMarker::new(Room, middle(mould, safe)?));
    }
    let fixture = |at| Some(RoomMarker::new(fixture_at(mould, at, table)?, at));
    markers.extend(mould.bounds.cells().filter_map(fixture));
    check_range("number of markers, torches, braziers and vines", markers.len(), 0, MOST_MARKERS)?;
    markers.into_iter().map(|marker| Ok(mould.marker(mounted(mould, marker)?))).collect()
}

/// The safe dry ground that is nearest to the middle, and bare if any is.
fn middle(mould: &Mould, safe: &Region) -> Result<IVec3, RoomError> {
    let (within, centre) = (mould.bounds.widened(-1), mould.bounds.centre().with_y(mould.sill));
    let is_dry = |at| Body::STANDARD.footing(mould, at).is_some_and(|it| !it.is_held());
    let places = safe.cells.iter().copied().filter(|&at| within.contains(at) && is_dry(at));
    let rank = |&at: &IVec3| (!mould.kind_at(at).is_empty(), at.y, at.distance_squared(centre));
    let (threshold, out) = mould.thresholds[0];
    places.min_by_key(rank).ok_or(CellFault::NoWayIn.at(threshold.min - out.step()))
}

fn fixture_at(mould: &Mould, at: IVec3, table: &Materials) -> Option<MarkerKind> {
    let material = &table[mould.block(at).0];
    let is_vine = |cell| mould.kind_at(cell) == MaterialKind::Climbable;
    if material.look == Look::Model(Model::Torch) {
        Some(MarkerKind::Torch)
    } else if material.name == "brazier" {
        Some(MarkerKind::Brazier)
    } else {
        (is_vine(at) && !is_vine(at - IVec3::Y)).then_some(MarkerKind::Vine)
    }
}

/// Turns a torch or a trap away from its wall.
fn mounted(mould: &Mould, marker: RoomMarker) -> Result<RoomMarker, RoomError> {
    let RoomMarker { kind, at, facing } = marker;
    if !matches!(kind, MarkerKind::Torch | MarkerKind::Trap) {
        return Ok(marker);
    }
    let is_wall = |way: Facing| mould.kind_at(at + way.step()) == MaterialKind::Solid;
    let ways = Facing::ALL.into_iter().filter(|&way| facing.is_none_or(|it| it == way));
    let out = ways.filter(|way| is_wall(way.opposite())).min_by_key(|&way| is_wall(way));
    let out = out.filter(|_| Body::STANDARD.passes(mould.kind_at(at)));
    Ok(marker.with_facing(out.ok_or(CellFault::NoWall(kind).at(at))?))
}
