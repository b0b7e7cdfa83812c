//! The passages of one floor, and the holes in them.

use tomb_core::{Facing, MaterialId};

use super::finishes::{self, Finish};
use crate::{
    FloorLayout, Square, SquareKind,
    build::{Builder, Measure, Palette, STOREY, Site},
};

pub(crate) const CORRIDOR_HEIGHT: i32 = 4;

/// The walls of a gallery, from the floor up. The gold is within a pickaxe's reach.
pub(crate) fn gallery_walls(p: Palette) -> [MaterialId; 5] {
    [p.granite, p.glyphs, p.glyphs, p.gold, p.frieze]
}

pub(crate) fn corridors(site: &Site, floor: &FloorLayout, builder: &mut Builder) {
    let (grid, finish) = (floor.grid(), Finish::of(floor.character(), builder.palette));
    builder.pave(grid.cells(grid.squares()), finish.paving);
    straight_runs(floor, &finish, builder);
    finishes::furnish(site, floor, &finish, builder);
    gallery(floor, builder);
    for square in grid.squares().iter() {
        use SquareKind::*;
        let cells = grid.cells(square);
        match floor.kind(square) {
            Some(Pit) => builder.hollow(cells.courses(-STOREY, 0)),
            Some(CrackedSlab) => {
                builder.hollow(cells.courses(-STOREY, -1));
                builder.pave(cells, builder.palette.cracked_slab);
            }
            Some(kind @ (Corridor | Gallery | Flooded | Rubble)) => {
                let open = floor.sides(square);
                let is_straight =
                    open == [true, false, true, false] || open == [false, true, false, true];
                for wall in Facing::ALL.into_iter().filter(|&way| !open[way as usize]) {
                    let sconce = builder.sconce(cells, wall, floor.floor(), kind == Gallery);
                    // Whoever comes down the stairs, or starts again there, has to be safe.
                    sconce.can_shoot = is_straight
                        && matches!(kind, Corridor | Gallery)
                        && square != floor.stairs_up().foot();
                }
            }
            _ => {}
        }
    }
}

/// Hollows each straight run of joined squares at once. Flights, caverns and authored rooms dig
/// their own way.
fn straight_runs(floor: &FloorLayout, finish: &Finish, builder: &mut Builder) {
    let grid = floor.grid();
    let apart = [SquareKind::Stairs, SquareKind::Cavern, SquareKind::AuthoredRoom].map(Some);
    let level = |square| !apart.contains(&floor.kind(square));
    let joined = |at: Square, way| floor.is_open(at, way) && level(at) && level(at.toward(way));
    for start in grid.squares().iter() {
        for way in [Facing::East, Facing::South] {
            if joined(start, way) && !joined(start, way.opposite()) {
                let mut end = start;
                while joined(end, way) {
                    end = end.toward(way);
                }
                finish.excavate(grid.cells(start).union(grid.cells(end)), builder);
            }
        }
    }
}

/// Dresses the route between the stairs. Rooms on it see to themselves.
fn gallery(floor: &FloorLayout, builder: &mut Builder) {
    let (grid, p) = (floor.grid(), builder.palette);
    let walls = gallery_walls(p);
    let in_gallery = |square: &Square| floor.kind(*square) == Some(SquareKind::Gallery);
    let route = floor.route();
    for (index, square) in route.iter().enumerate().filter(|(_, square)| in_gallery(square)) {
        let next = route.get(index + 1).filter(|next| in_gallery(next)).unwrap_or(square);
        let stretch = grid.cells(*square).union(grid.cells(*next));
        builder.excavate(stretch, &walls);
        builder.roof(stretch.courses(0, walls.len() as i32), p.stars);
    }
}
