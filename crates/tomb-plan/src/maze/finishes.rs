//! What the corridors of each [`Character`] look like.

use tomb_core::{CellBox, Facing, IVec3, MaterialId, Stream};

use super::{grid::WALL, layout::ROOM_HEIGHT};
use crate::{
    Character, FloorLayout, Square, SquareKind, Squares,
    build::{Builder, Draw, Measure, Palette, Site},
};

pub(super) struct Finish {
    pub(super) paving: MaterialId,
    height: i32,
    /// The courses that are not the bare stone of the stratum: from, up to, and what they are.
    lining: Vec<(i32, i32, MaterialId)>,
}

impl Finish {
    pub(super) fn of(character: Character, p: Palette) -> Self {
        let (paving, height, lining) = match character {
            Character::Winding => (p.paving, 4, Vec::new()),
            Character::Catacombs => {
                (p.shingle, 3, vec![(0, 1, p.rock), (1, 2, p.limestone), (2, 4, p.rock)])
            }
            Character::Rings => (p.limestone, 4, vec![(0, 2, p.ochre), (2, 5, p.limestone)]),
            Character::Columns => (p.paving, 4, vec![(0, 1, p.granite)]),
            Character::Flooded => (p.paving, 4, vec![(-1, 1, p.moss), (1, 2, p.faience)]),
            Character::Collapsed => (p.gravel, 4, Vec::new()),
        };
        Self { paving, height, lining }
    }

    pub(super) fn excavate(&self, run: CellBox, builder: &mut Builder) {
        for &(from, to, material) in &self.lining {
            builder.lay(run.widened(1).courses(from, to), material);
        }
        builder.hollow(run.courses(0, self.height));
    }
}

pub(super) fn furnish(site: &Site, floor: &FloorLayout, finish: &Finish, builder: &mut Builder) {
    let stream = &mut site.floor_stream("corridor furniture", floor.floor());
    match floor.character() {
        Character::Catacombs => niches(floor, stream, builder),
        Character::Columns => halls(floor, stream, builder),
        Character::Flooded => {
            builder.pave(floor.grid().cells(floor.grid().squares()), finish.paving);
            water(floor, builder);
        }
        Character::Collapsed => rubble(floor, finish.height, stream, builder),
        Character::Winding | Character::Rings => {}
    }
}

/// Along the walls between two corridors, clear of the places for torches and traps.
fn niches(floor: &FloorLayout, stream: &mut Stream, builder: &mut Builder) {
    let (p, grid) = (builder.palette, floor.grid());
    let mut contents =
        [p.lamp, p.urn, p.stones, MaterialId::AIR].map(|material| (material, Vec::new()));
    for square in floor.squares_of(SquareKind::Corridor) {
        for way in Facing::ALL {
            let is_thick = matches!(
                floor.kind(square.toward(way)),
                None | Some(SquareKind::Corridor | SquareKind::Gallery)
            );
            if is_thick && !floor.is_open(square, way) {
                let wall = grid.cells(square).side(way).moved(way.step() + IVec3::Y);
                let ends = [wall.min, wall.max - 1].into_iter().filter(|&end| end != wall.centre());
                for end in ends {
                    let index = stream.by_weight((0..).zip([1, 12, 3, 4])).unwrap_or(0);
                    contents[index].1.push(CellBox::cell(end));
                }
            }
        }
    }
    contents
        .into_iter()
        .for_each(|(material, cells)| builder.place_all(cells.into_iter(), material));
}

/// Wherever four squares are all joined, the pier between them becomes a column under a higher ceiling.
fn halls(floor: &FloorLayout, stream: &mut Stream, builder: &mut Builder) {
    let (p, grid) = (builder.palette, floor.grid());
    let is_hall = |four: Squares| {
        let last = four.grown(-1).max;
        [Facing::East, Facing::South]
            .iter()
            .all(|&way| floor.is_open(four.min, way) && floor.is_open(last, way.opposite()))
            && four.iter().all(|square| {
                matches!(floor.kind(square), Some(SquareKind::Corridor | SquareKind::Gallery))
                    && !floor.is_reserved(square)
            })
    };
    for four in grid
        .squares()
        .iter()
        .map(|corner| Squares::sized(corner, 2, 2))
        .filter(|&four| is_hall(four))
    {
        let space = grid.cells(four).courses(0, ROOM_HEIGHT);
        builder.lay(space.widened(1).courses(1, ROOM_HEIGHT - 1), p.glyphs);
        builder.lay(space.widened(1).courses(ROOM_HEIGHT - 1, ROOM_HEIGHT), p.frieze);
        builder.roof(space, p.stars);
        builder.hollow(space);

        let foot = CellBox::cell((grid.cells(four.min).max + WALL / 2).with_y(grid.level()));
        let is_on_route = |square: Square| floor.kind(square) == Some(SquareKind::Gallery);
        builder.place(foot.widened(1), p.granite);
        if stream.chance(1, 2) {
            builder.brazier(
                stream.one_of(&foot.widened(1).corners()) + IVec3::Y,
                Facing::South,
                floor.floor(),
            );
        }
        for arm in [[1, 0, 0], [0, 0, 1]] {
            builder.place(foot.grown(arm).courses(1, ROOM_HEIGHT - 1), p.column);
            builder.place(
                foot.grown(arm).courses(3, 4),
                if four.iter().any(is_on_route) { p.gold } else { p.faience },
            );
        }
        builder.place(foot.widened(1).courses(ROOM_HEIGHT - 1, ROOM_HEIGHT), p.frieze);
    }
}

/// One cell deep, like a cistern. Its bed is the ceiling of the floor below.
fn water(floor: &FloorLayout, builder: &mut Builder) {
    let (grid, mut wet) = (floor.grid(), Vec::new());
    for square in floor.squares_of(SquareKind::Flooded) {
        let onward = [Facing::East, Facing::South].into_iter().filter(|&way| {
            floor.is_open(square, way)
                && floor.kind(square.toward(way)) == Some(SquareKind::Flooded)
        });
        wet.push(grid.cells(square));
        wet.extend(onward.map(|way| grid.cells(square).union(grid.cells(square.toward(way)))));
    }
    builder.place_all(wet.into_iter().map(|cells| cells.courses(-1, 0)), builder.palette.water);
}

/// Blocks that are one step high, under the holes that they fell from. A dead end has a higher heap.
fn rubble(floor: &FloorLayout, height: i32, stream: &mut Stream, builder: &mut Builder) {
    let (p, mut holes, mut blocks, mut stones) =
        (builder.palette, Vec::new(), Vec::new(), Vec::new());
    for square in floor.squares_of(SquareKind::Rubble) {
        let cells = floor.grid().cells(square);
        let corner = CellBox::cell(stream.one_of(&cells.corners()));
        let heap = corner.widened(1).intersection(cells);
        holes.extend([heap.courses(height, height + 1), corner.courses(height, ROOM_HEIGHT)]);
        stones.extend(heap.cells().filter(|_| stream.chance(1, 2)).map(CellBox::cell));
        blocks.extend([corner, CellBox::cell(stream.one_of(&heap.corners()))]);
        if let [way] = floor.exits(square).collect::<Vec<_>>()[..] {
            let back = cells.side(way.opposite());
            blocks.extend([back, CellBox::cell(back.min).courses(0, 2)]);
        }
    }
    builder.hollow_all(holes.into_iter());
    builder.place_all(stones.into_iter(), p.stones);
    builder.place_all(blocks.into_iter(), p.boulder);
}
