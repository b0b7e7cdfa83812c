//! A room's liquids, lights and markers.

use tomb_core::{
    Body, Facing, IVec3, Look, Marker, MarkerKind, MaterialKind, Materials, Orientation, Role,
    Terrain,
};

use super::{Template, region::Region, routes};
use crate::{
    CellFault, RoomError,
    authored::{RoomMarker, check_range},
    build::Measure,
};

/// So that those of the most rooms that a tomb can have still fit in a plan file.
const MOST_MARKERS: u32 = 2048;

pub(super) fn check_blocks(template: &Template) -> Result<(), RoomError> {
    use MaterialKind::{Air, Crumbling, Decor, Door, Gate, Lava, Water};
    CellFault::Door.at_any(template.cells_of(Door))?;
    CellFault::Gate.at_any(template.cells_of(Gate))?;
    let leaks = |&cell: &IVec3| {
        let mut ways = Facing::ALL.map(Facing::step).into_iter().chain([IVec3::NEG_Y]);
        ways.any(|way| matches!(template.kind_at(cell + way), Air | Decor | Crumbling))
    };
    CellFault::Leak.at_any(template.cells_of(Water).chain(template.cells_of(Lava)).filter(leaks))
}

/// Those that are listed, those of its torches, braziers and vines, and one for the room itself.
pub(super) fn markers(
    template: &Template,
    listed: &[RoomMarker],
    safe: &Region,
    table: &Materials,
) -> Result<Vec<Marker>, RoomError> {
    use MarkerKind::{Destination, Key, Lever, Loot, Point, Room, Trap};
    for &RoomMarker { kind, at, .. } in listed {
        if !matches!(kind, Room | Trap | Key | Lever | Loot | Destination(_) | Point(_)) {
            return Err(CellFault::ReservedMarker(kind).at(at));
        } else if !template.bounds.contains(at) {
            return Err(CellFault::MarkerOutside(kind).at(at));
        } else if kind.is_destination() && !safe.contains(at) {
            return Err(routes::unless_by_slab(template, at, CellFault::Unreachable(kind)).at(at));
        } else if kind.is_need()
            && !(template.kind_at(at).is_empty()
                && template.kind_at(at - IVec3::Y) == MaterialKind::Solid)
        {
            return Err(CellFault::NoFloor(kind).at(at));
        }
    }
    let mut markers = listed.to_vec();
    if !listed.iter().any(|marker| marker.kind == Room) {
        markers.push(RoomMarker::new(Room, middle(template, safe)?));
    }
    let fixture = |at| Some(RoomMarker::new(fixture_at(template, at, table)?, at));
    markers.extend(template.bounds.cells().filter_map(fixture));
    check_range("number of markers, torches, braziers and vines", markers.len(), 0, MOST_MARKERS)?;
    let turned = |marker| facing_container(template, mounted(template, marker)?, table);
    markers.into_iter().map(|marker| Ok(template.marker(turned(marker)?))).collect()
}

/// Turns a `loot` marker toward its container.
fn facing_container(
    template: &Template,
    marker: RoomMarker,
    table: &Materials,
) -> Result<RoomMarker, RoomError> {
    if marker.kind != MarkerKind::Loot {
        return Ok(marker);
    }
    let mut ways =
        Facing::ALL.into_iter().filter(|&way| marker.facing.is_none_or(|wanted| wanted == way));
    let way = ways.find(|way| template.container_at(marker.at + way.step(), table).is_some());
    Ok(marker.with_facing(way.ok_or(CellFault::NoContainer.at(marker.at))?))
}

/// The safe dry ground that is nearest to the middle, and bare if any is.
fn middle(template: &Template, safe: &Region) -> Result<IVec3, RoomError> {
    let (within, centre) =
        (template.bounds.widened(-1), template.bounds.centre().with_y(template.sill));
    let is_dry =
        |at| Body::STANDARD.footing(template, at).is_some_and(|footing| !footing.is_held());
    let places = safe.cells.iter().copied().filter(|&at| within.contains(at) && is_dry(at));
    let rank = |&at: &IVec3| (!template.kind_at(at).is_empty(), at.y, at.distance_squared(centre));
    let (threshold, out) = template.thresholds[0];
    places.min_by_key(rank).ok_or(CellFault::NoWayIn.at(threshold.min - out.step()))
}

fn fixture_at(template: &Template, at: IVec3, table: &Materials) -> Option<MarkerKind> {
    let material = &table[template.block(at).0];
    let is_vine = |cell| template.kind_at(cell) == MaterialKind::Climbable;
    if matches!(material.look, Look::Model(model) if model.orientation() == Orientation::Mounted) {
        Some(MarkerKind::Torch)
    } else if material.role == Role::Brazier {
        Some(MarkerKind::Brazier)
    } else {
        (is_vine(at) && !is_vine(at - IVec3::Y)).then_some(MarkerKind::Vine)
    }
}

/// Turns a torch or a trap away from its wall.
fn mounted(template: &Template, marker: RoomMarker) -> Result<RoomMarker, RoomError> {
    let RoomMarker { kind, at, facing } = marker;
    if !matches!(kind, MarkerKind::Torch | MarkerKind::Trap) {
        return Ok(marker);
    }
    let is_wall = |way: Facing| template.kind_at(at + way.step()) == MaterialKind::Solid;
    let ways = Facing::ALL.into_iter().filter(|&way| facing.is_none_or(|wanted| wanted == way));
    let out = ways.filter(|way| is_wall(way.opposite())).min_by_key(|&way| is_wall(way));
    let out = out.filter(|_| Body::STANDARD.passes(template.kind_at(at)));
    Ok(marker.with_facing(out.ok_or(CellFault::NoWall(kind).at(at))?))
}
