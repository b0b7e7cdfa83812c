//! Where furniture may go, and the pieces that several rooms share.

use tomb_core::{CellBox, Facing, Floor, IVec3, MaterialId};

use super::{Mason, Measure};
use crate::{Grid, Square, Squares, grid::WALL};

/// An open space that covers a rectangle of squares.
///
/// Doorways are in line with the squares. Furniture stays in the [bays](Self::bays), which are not,
/// or in the [middle](Self::middle). That leaves a free lane all round, one cell from the walls, so
/// no furniture can block a way through.
pub(super) struct Chamber {
    pub(super) space: CellBox,
    pub(super) floor: Floor,
    grid: Grid,
    squares: Squares,
}

/// A floor cell against a wall, between two squares.
#[derive(Clone, Copy)]
pub(super) struct Bay {
    pub(super) at: IVec3,
    pub(super) inward: Facing,
}

impl Bay {
    /// The cell of the wall behind, for a niche.
    pub(super) fn behind(self) -> IVec3 {
        self.at - self.inward.step()
    }

    /// The cells to the left and the right, which are still clear of any doorway.
    pub(super) fn flanks(self) -> [IVec3; 2] {
        [1, 3].map(|quarters| self.at + self.inward.turned(quarters).step())
    }
}

impl Chamber {
    pub(super) fn new(grid: Grid, squares: Squares, height: i32, floor: Floor) -> Self {
        Self { space: grid.cells(squares).courses(0, height), floor, grid, squares }
    }

    pub(super) fn height(&self) -> i32 {
        self.space.size().y
    }

    /// The floor cells inside the free lane.
    pub(super) fn middle(&self) -> CellBox {
        self.space.widened(-2).courses(0, 1)
    }

    /// The floor cells at the middle of each crossing between four squares.
    pub(super) fn piers(&self) -> Vec<IVec3> {
        let crossings = Squares { min: self.squares.min, max: self.squares.grown(-1).max };
        let beyond = |square| (self.grid.cells(square).max + WALL / 2).with_y(self.space.min.y);
        crossings.iter().map(beyond).collect()
    }

    pub(super) fn bays(&self) -> Vec<Bay> {
        let bay = |(square, wall): (Square, Facing)| {
            let along = wall.turned(1);
            let corner = self.grid.cells(square).side(wall).side(along).min;
            let at = corner + along.step() * (1 + WALL / 2);
            self.squares.contains(square.toward(along)).then(|| Bay { at, inward: wall.opposite() })
        };
        self.squares.rim().filter_map(bay).collect()
    }

    /// Hollows the space out, and offers the walls that have no doorway for torches.
    pub(super) fn excavate(
        &self,
        walls: &[MaterialId],
        has_doorway: impl Fn(Square, Facing) -> bool,
        mason: &mut Mason,
    ) {
        debug_assert_eq!(walls.len() as i32, self.height());
        mason.excavate(self.space, walls);
        for (square, wall) in self.squares.rim().filter(|&(at, wall)| !has_doorway(at, wall)) {
            mason.sconce(self.grid.cells(square), wall, self.floor, true);
        }
    }

    /// A column from floor to ceiling, with a spreading capital.
    pub(super) fn column(&self, foot: IVec3, mason: &mut Mason) {
        let top = self.height();
        self.post(foot, mason);
        mason.place_round(
            CellBox::cell(foot).widened(1).courses(top - 1, top),
            mason.palette.frieze,
        );
    }

    /// A column that is one cell thick all the way up.
    fn post(&self, foot: IVec3, mason: &mut Mason) {
        let (p, top) = (mason.palette, self.height());
        let shaft = CellBox::cell(foot);
        mason.place(shaft.courses(0, 1), p.granite);
        mason.place(shaft.courses(1, top - 2), p.column);
        mason.place(shaft.courses(top - 2, top - 1), p.faience);
        mason.place(shaft.courses(top - 1, top), p.frieze);
    }

    /// A kerb round the hole of the light shaft, with a post at each corner. A capital would
    /// jut into the shaft, and strand whoever fell on it.
    pub(super) fn wellhead(&self, shaft: CellBox, mason: &mut Mason) {
        let kerb = shaft.widened(1).layers(self.space.min.y, self.space.min.y + 1);
        for side in Facing::ALL {
            mason.place(kerb.side(side), mason.palette.limestone);
        }
        kerb.corners().into_iter().for_each(|corner| self.post(corner, mason));
    }
}

/// A statue on a plinth, in a recess lined with `lining`.
pub(super) fn statue_niche(bay: Bay, lining: MaterialId, mason: &mut Mason) {
    let niche = CellBox::cell(bay.behind()).courses(1, 4);
    mason.lay(niche.moved(-bay.inward.step()), lining);
    mason.hollow(niche);
    mason.put(niche.min, mason.palette.statue);
}
