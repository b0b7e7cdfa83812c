//! How each [`Character`] fills a zone with corridors.

use tomb_core::{Facing, Stream};

use super::zones::Part;
use crate::{
    Character, FloorLayout, Square, SquareKind, Squares,
    build::{Draw, Site},
    settings::Share,
};

/// Joins all the squares of a zone, and none of them to any other.
pub(super) fn fill(floor: &mut FloorLayout, zone: &Part, stream: &mut Stream) {
    let (middle, axis) = (floor.grid().middle(), stream.below(2));
    let ring = |at: Square| (at.column - middle.column).abs().max((at.row - middle.row).abs());
    match floor.character() {
        Character::Winding => {
            grow_tree(floor, zone, 8, stream, |_, way, heading| if way == heading { 2 } else { 3 })
        }
        Character::Catacombs => {
            grow_tree(
                floor,
                zone,
                40,
                stream,
                |_, way, _| if way as u32 % 2 == axis { 60 } else { 1 },
            )
        }
        Character::Rings => {
            let is_on_ring = |at: Square, way| ring(at) == ring(at.toward(way));
            grow_tree(
                floor,
                zone,
                40,
                stream,
                |at, way, _| if is_on_ring(at, way) { 200 } else { 1 },
            );
            // The nearest one is whole, so that the light well can be walked round.
            open_walls(floor, zone, Squares::from(middle).grown(2), is_on_ring);
        }
        Character::Columns | Character::Flooded | Character::Collapsed => {
            grow_tree(floor, zone, 6, stream, |_, way, heading| if way == heading { 5 } else { 2 });
        }
    }
    let (grid, count) = (floor.grid().squares(), floor.grid().count());
    if floor.character() == Character::Columns {
        for _ in 0..count.div_ceil(80) {
            let [columns, rows] = [(); 2].map(|()| stream.between(4, 7));
            let [column, row] = [columns, rows].map(|size| stream.between(0, grid.max.row - size));
            open_walls(
                floor,
                zone,
                Squares::sized(Square::new(column, row), columns, rows),
                |_, _| true,
            );
        }
    } else if floor.character() == Character::Collapsed {
        open_walls(floor, zone, grid, |_, _| stream.chance(1, 16));
    }
}

/// A spanning tree by the growing-tree algorithm. It presses on from the newest square, by the weights
/// of the ways on, and one time in `branching` from an old one.
fn grow_tree(
    floor: &mut FloorLayout,
    zone: &Part,
    branching: u32,
    stream: &mut Stream,
    weight: impl Fn(Square, Facing, Facing) -> u32,
) {
    // With a border, so that every square has four neighbours.
    let stride = floor.grid().size + 2;
    let index = |at: Square| ((at.row + 1) * stride + at.column + 1) as usize;
    let mut is_waiting = vec![false; (stride * stride) as usize];
    for square in floor.grid().squares().iter() {
        is_waiting[index(square)] = floor.zone(square) == Some(zone.number);
    }
    is_waiting[index(zone.doorway.0)] = false;

    let mut growing = vec![zone.doorway];
    while let Some(newest) = growing.len().checked_sub(1) {
        let from = match stream.below(branching * growing.len() as u32) as usize {
            old if old < newest => old,
            _ => newest,
        };
        let (square, heading) = growing[from];
        let here = index(square);
        let is_open = [here - stride as usize, here + 1, here + stride as usize, here - 1]
            .map(|next| is_waiting[next]);
        let weights = Facing::ALL
            .map(|way| (way, u32::from(is_open[way as usize]) * weight(square, way, heading)));
        if weights.iter().filter(|(_, weight)| *weight > 0).count() <= 1 {
            growing.remove(from);
        }
        if let Some(way) = stream.by_weight(weights.into_iter()) {
            floor.connect(square, way);
            is_waiting[index(square.toward(way))] = false;
            growing.push((square.toward(way), way));
        }
    }
}

/// Opens those walls that `opens` picks, of the ones within both a zone and a rectangle.
fn open_walls(
    floor: &mut FloorLayout,
    zone: &Part,
    squares: Squares,
    mut opens: impl FnMut(Square, Facing) -> bool,
) {
    for at in squares.iter() {
        for way in [Facing::East, Facing::South] {
            let is_within =
                |square| squares.contains(square) && floor.zone(square) == Some(zone.number);
            if is_within(at) && is_within(at.toward(way)) && opens(at, way) {
                floor.connect(at, way);
            }
        }
    }
}

pub(super) fn open_loops(site: &Site, floor: &mut FloorLayout) {
    let share = Share::new(site.settings.maze.loop_share);
    let stream = &mut site.floor_stream("loops", floor.floor());
    for square in floor.dead_ends().collect::<Vec<_>>() {
        if floor.exits(square).count() == 1 && share.happens(stream) {
            let leads_on = |way| {
                !floor.is_open(square, way) && floor.zone(square.toward(way)) == floor.zone(square)
            };
            if let Some(way) =
                stream.by_weight(Facing::ALL.map(|way| (way, leads_on(way).into())).into_iter())
            {
                floor.connect(square, way);
            }
        }
    }
}

/// Floods one half of a floor, or strews it with rubble. The gallery stays clear, and so does each
/// square that is reserved or that a hole drops into.
pub(super) fn weather(site: &Site, above: Option<&FloorLayout>, floor: &mut FloorLayout) {
    let (stream, middle) = (&mut site.floor_stream("weather", floor.floor()), site.grid.middle());
    let kind = match floor.character() {
        Character::Flooded => SquareKind::Flooded,
        Character::Collapsed => SquareKind::Rubble,
        _ => return,
    };
    let tilt = [stream.one_of(&[-2, -1, 1, 2]), stream.between(-2, 2)];
    for square in site.grid.squares().iter() {
        let is_taken = match kind {
            SquareKind::Flooded => {
                (square.column - middle.column) * tilt[0] + (square.row - middle.row) * tilt[1] > -3
            }
            _ => floor.exits(square).count() <= 2 && stream.chance(1, 2),
        };
        let over = above.and_then(|above| above.kind(square));
        if is_taken
            && floor.is_corridor(square)
            && !floor.is_reserved(square)
            && !matches!(over, Some(SquareKind::Pit | SquareKind::CrackedSlab))
        {
            floor.assign(square, kind);
        }
    }
}
