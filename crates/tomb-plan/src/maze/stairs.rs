use tomb_core::{CellBox, Facing, Floor, MarkerKind};

use super::{corridors::gallery_walls, grid::WALL};
use crate::{
    FloorLayout,
    build::{Builder, Measure, STOREY},
};

/// The flight that arrives on this floor.
pub(crate) fn stairs_into(floor: &FloorLayout, builder: &mut Builder) {
    let (grid, stairs) = (floor.grid(), floor.stairs_up());
    let head = grid.cells(stairs.head()).moved([0, STOREY, 0]);
    let above = Floor(floor.floor().0.saturating_sub(1));
    staircase(head, stairs.down, grid.pitch() + WALL, STOREY, above, builder);
}

/// Steps that leave one side of `head` and descend a layer with each cell until they are `drop`
/// layers down, then run level to `length` cells. The length is at least `drop - 1`.
pub(crate) fn staircase(
    head: CellBox,
    down: Facing,
    length: i32,
    drop: i32,
    floor: Floor,
    builder: &mut Builder,
) {
    let p = builder.palette;
    let walls = gallery_walls(p);
    let across = down.turned(1).step().abs();
    for distance in 1..=length {
        let tread = head.side(down).moved((down.step() * distance).with_y(-distance.min(drop)));
        for (layer, material) in (0..).zip(walls) {
            builder.lay(tread.grown(across).courses(layer, layer + 1), material);
        }
        let space = tread.courses(0, walls.len() as i32);
        builder.hollow(space);
        builder.pave(space, p.limestone);
        if distance == WALL + 1 {
            builder.sconce(tread, down.turned(1), floor, true);
        }
    }
    builder.mark(MarkerKind::Stairs, head.centre(), down, floor);
}
