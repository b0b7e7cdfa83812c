//! Shortest ways through one floor, by breadth-first search.

use std::collections::VecDeque;

use tomb_core::Facing;

use crate::{FloorLayout, Grid, Square, SquareKind};

/// A shortest way to a square.
#[derive(Clone, Copy, Default)]
pub(crate) struct Way {
    /// In squares.
    pub(crate) length: u32,
    /// How many of those have been walked before.
    pub(crate) repeated: u32,
    /// How many rooms it enters that have not.
    pub(crate) rooms: u32,
    /// Its last step. A start has none.
    last: Option<Facing>,
}

pub(crate) struct Distances {
    grid: Grid,
    ways: Vec<Option<Way>>,
}

impl Distances {
    /// From the nearest of the starts, through open walls and the squares that `may_enter` allows.
    /// `walked` is by [index](Grid::index), and may be empty.
    pub(crate) fn over(
        floor: &FloorLayout,
        starts: impl IntoIterator<Item = Square>,
        may_enter: impl Fn(Square) -> bool,
        walked: &[bool],
    ) -> Self {
        let (grid, is_room) = (*floor.grid(), |at| floor.kind(at) == Some(SquareKind::Room));
        let mut ways = vec![None; grid.count()];
        let mut open = VecDeque::from_iter(starts.into_iter().map(|start| (start, Way::default())));
        while let Some((square, way)) = open.pop_front() {
            let Some(index) = grid.index(square).filter(|&index| ways[index].is_none()) else {
                continue;
            };
            ways[index] = Some(way);
            for step in floor.exits(square) {
                let next = square.toward(step);
                if let Some(index) =
                    grid.index(next).filter(|&it| ways[it].is_none() && may_enter(next))
                {
                    let is_walked = walked.get(index) == Some(&true);
                    let repeated = way.repeated + u32::from(is_walked);
                    let rooms =
                        way.rooms + u32::from(!is_walked && is_room(next) && !is_room(square));
                    open.push_back((
                        next,
                        Way { length: way.length + 1, repeated, rooms, last: Some(step) },
                    ));
                }
            }
        }
        Self { grid, ways }
    }

    pub(crate) fn to(&self, square: Square) -> Option<Way> {
        self.ways[self.grid.index(square)?]
    }

    /// The squares from this one back to a start.
    pub(crate) fn back_from(&self, square: Square) -> impl Iterator<Item = Square> {
        let back = |&square: &Square| Some(square.toward(self.to(square)?.last?.opposite()));
        std::iter::successors(Some(square), back)
    }
}
