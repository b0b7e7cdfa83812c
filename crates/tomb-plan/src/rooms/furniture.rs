//! Where furniture may go, and the pieces that several rooms share.

use tomb_core::{CellBox, Facing, Floor, IVec3, MarkerKind, MaterialId};

use crate::{
    ContainerKind, Grid, Square, Squares,
    build::{Builder, Frame, Measure},
    maze::grid::WALL,
};

/// An open space that covers a rectangle of squares.
///
/// Doorways are in line with the squares. Furniture stays in the [bays](Self::bays), which are not,
/// or in the [middle](Self::middle). That leaves a free lane all round, one cell from the walls, so
/// no furniture can block a way through.
pub(crate) struct Chamber {
    pub(crate) space: CellBox,
    pub(crate) floor: Floor,
    grid: Grid,
    squares: Squares,
}

/// A floor cell against a wall, between two squares.
#[derive(Clone, Copy)]
pub(crate) struct Bay {
    pub(crate) at: IVec3,
    pub(crate) inward: Facing,
}

impl Bay {
    /// The cell of the wall behind, for a niche.
    pub(crate) fn behind(self) -> IVec3 {
        self.at - self.inward.step()
    }

    /// The cells to the left and the right, which are still clear of any doorway.
    pub(crate) fn flanks(self) -> [IVec3; 2] {
        [1, 3].map(|quarters| self.at + self.inward.turned(quarters).step())
    }
}

impl Chamber {
    pub(crate) fn new(grid: Grid, squares: Squares, height: i32, floor: Floor) -> Self {
        Self { space: grid.cells(squares).courses(0, height), floor, grid, squares }
    }

    pub(crate) fn height(&self) -> i32 {
        self.space.size().y
    }

    /// The floor cells inside the free lane.
    pub(crate) fn middle(&self) -> CellBox {
        self.space.widened(-2).courses(0, 1)
    }

    /// The floor cells at the middle of each crossing between four squares.
    pub(crate) fn piers(&self) -> Vec<IVec3> {
        let crossings = Squares { min: self.squares.min, max: self.squares.grown(-1).max };
        let beyond = |square| (self.grid.cells(square).max + WALL / 2).with_y(self.space.min.y);
        crossings.iter().map(beyond).collect()
    }

    pub(crate) fn bays(&self) -> Vec<Bay> {
        let bay = |(square, wall): (Square, Facing)| {
            let along = wall.turned(1);
            let corner = self.grid.cells(square).side(wall).side(along).min;
            let at = corner + along.step() * (1 + WALL / 2);
            self.squares.contains(square.toward(along)).then(|| Bay { at, inward: wall.opposite() })
        };
        self.squares.rim().filter_map(bay).collect()
    }

    /// Hollows the space out, and offers the walls that have no doorway for torches.
    pub(crate) fn excavate(
        &self,
        walls: &[MaterialId],
        has_doorway: impl Fn(Square, Facing) -> bool,
        builder: &mut Builder,
    ) {
        debug_assert_eq!(walls.len() as i32, self.height());
        builder.excavate(self.space, walls);
        for (square, wall) in self.squares.rim().filter(|&(at, wall)| !has_doorway(at, wall)) {
            builder.sconce(self.grid.cells(square), wall, self.floor, true);
        }
    }

    /// Marks it as a room.
    pub(crate) fn mark(&self, builder: &mut Builder) {
        let [at, _] = places_in_lane(self.space);
        builder.mark(MarkerKind::Room, at, Facing::East, self.floor);
    }

    pub(crate) fn chest(&self, bay: Bay, builder: &mut Builder) {
        builder.container(ContainerKind::Chest, bay.at, bay.at + bay.inward.step(), self.floor);
    }

    /// A container in a corner that has no doorway. There are fewer doorways than corners.
    pub(super) fn stow(
        &self,
        kind: ContainerKind,
        has_doorway: impl Fn(Square, Facing) -> bool,
        builder: &mut Builder,
    ) {
        use Facing::*;
        let corners = [[North, East], [South, East], [South, West], [North, West]].into_iter();
        let cells = corners.map(|walls| (self.space.side(walls[0]).side(walls[1]).min, walls));
        let is_closed = |&(at, walls): &(IVec3, [Facing; 2])| {
            self.grid
                .square_at(at)
                .is_some_and(|square| !walls.iter().any(|&wall| has_doorway(square, wall)))
        };
        for (at, [back, _]) in cells.filter(is_closed).take(1) {
            builder.container(kind, at, at - back.step(), self.floor);
        }
    }

    /// A column from floor to ceiling, with a spreading capital.
    pub(crate) fn column(&self, foot: IVec3, builder: &mut Builder) {
        let top = self.height();
        self.post(foot, builder);
        builder.place_round(
            CellBox::cell(foot).widened(1).courses(top - 1, top),
            builder.palette.frieze,
        );
    }

    /// A column that is one cell thick all the way up.
    pub(super) fn post(&self, foot: IVec3, builder: &mut Builder) {
        let (p, top) = (builder.palette, self.height());
        let shaft = CellBox::cell(foot);
        builder.place(shaft.courses(0, 1), p.granite);
        builder.place(shaft.courses(1, top - 2), p.column);
        builder.place(shaft.courses(top - 2, top - 1), p.faience);
        builder.place(shaft.courses(top - 1, top), p.frieze);
    }

    /// A kerb round the hole of the light shaft, with a post at each corner. A capital would
    /// jut into the shaft, and strand whoever fell on it.
    pub(crate) fn wellhead(&self, shaft: CellBox, builder: &mut Builder) {
        let kerb = shaft.widened(1).layers(self.space.min.y, self.space.min.y + 1);
        for side in Facing::ALL {
            builder.place(kerb.side(side), builder.palette.limestone);
        }
        kerb.corners().into_iter().for_each(|corner| self.post(corner, builder));
    }
}

/// The cells of a chamber's lane for its marker and for a need. No vine hangs in them.
pub(crate) fn places_in_lane(space: CellBox) -> [IVec3; 2] {
    [Facing::West, Facing::East].map(|side| space.widened(-1).courses(0, 1).side(side).centre())
}

/// A statue on a plinth, in a recess lined with `lining`.
pub(crate) fn statue_niche(bay: Bay, lining: MaterialId, builder: &mut Builder) {
    let niche = CellBox::cell(bay.behind()).courses(1, 4);
    builder.lay(niche.moved(-bay.inward.step()), lining);
    builder.hollow(niche);
    builder.put(niche.min, builder.palette.statue);
}

/// The cells of an area that lie `pitch` apart, as a centred pattern of things that each take up `size`.
pub(crate) fn lattice(area: CellBox, pitch: IVec3, size: IVec3) -> impl Iterator<Item = IVec3> {
    let spare = area.size() - size;
    let places = CellBox::sized(IVec3::ZERO, spare.div_euclid(pitch) + 1);
    places.cells().map(move |place| area.min + spare % pitch / 2 + place * pitch)
}

/// Water one cell deep in place of some floor, lined with tiles.
pub(crate) fn pool(area: CellBox, builder: &mut Builder) {
    builder.lay(area.widened(1).courses(-2, 0), builder.palette.faience);
    builder.place(area.courses(-1, 0), builder.palette.water);
}

/// A seated king 8 layers high, in the middle of an area, if that has room for him.
pub(crate) fn colossus(
    area: CellBox,
    facing: Facing,
    stone: MaterialId,
    floor: Floor,
    builder: &mut Builder,
) {
    let (p, frame) = (builder.palette, Frame::new(area.centre(), facing));
    // Each part from its middle line out: half its width, its layers, and its back and front.
    let parts = [
        ([0, 2], [0, 1], [-2, 2], p.limestone),
        ([0, 2], [1, 3], [-2, 0], p.lapis),
        ([0, 1], [3, 6], [-2, 0], stone),
        ([1, 1], [1, 3], [0, 1], stone),
        ([1, 1], [1, 2], [1, 2], stone),
        ([0, 1], [3, 4], [-1, 1], p.gold),
        ([2, 2], [3, 6], [-2, -1], stone),
        ([2, 2], [1, 4], [0, 1], stone),
        ([2, 2], [3, 4], [-1, 0], stone),
        ([0, 1], [5, 6], [-1, 0], p.frieze),
        ([0, 1], [6, 8], [-2, -1], p.sarcophagus),
        ([0, 0], [6, 8], [-1, 0], p.gold),
    ];
    if area.widened(1).encloses(frame.cells(CellBox::new([-2, 0, -2], [3, 1, 2]))) {
        for ([inner, outer], [bottom, top], [back, front], material) in parts {
            for [from, to] in [[inner, outer], [-outer, -inner]] {
                builder.place(
                    frame.cells(CellBox::new([from, bottom, back], [to + 1, top, front])),
                    material,
                );
            }
        }
        // Without a fire in each hand, his head would be lost in the dark.
        for x in [-2, 2] {
            builder.brazier(frame.cell(IVec3::new(x, 4, 0)), facing, floor);
        }
    }
}
