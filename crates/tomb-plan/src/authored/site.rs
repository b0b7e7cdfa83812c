use tomb_core::{CellBox, Facing, Floor, IVec3};

use super::Template;
use crate::{
    FloorLayout, Grid, SquareKind, Squares,
    build::{Frame, Measure, Site},
    maze::grid::WALL,
};

/// The squares of an authored room. They keep off the rim, so a corridor runs all round them.
#[derive(Clone, Copy)]
pub(crate) struct RoomSite {
    /// Its place in the settings' list.
    pub(crate) room: usize,
    pub(crate) floor: Floor,
    pub(crate) squares: Squares,
    /// Quarter turns clockwise.
    pub(crate) quarters: u8,
    pub(crate) is_tall: bool,
    pub(crate) is_on_route: bool,
}

impl RoomSite {
    pub(crate) fn reaches(&self, floor: Floor) -> bool {
        floor == self.floor || self.is_tall && floor.0 + 1 == self.floor.0
    }

    pub(crate) fn claim(&self, floors: &mut [FloorLayout]) {
        let reached = floors.iter_mut().filter(|layout| self.reaches(layout.floor()));
        reached.for_each(|layout| layout.assign_all(self.squares, SquareKind::AuthoredRoom));
    }

    pub(crate) fn sides_with_doorways(&self, template: &Template) -> impl Iterator<Item = Facing> {
        template.sides_with_doorways().map(|side| side.turned(self.quarters))
    }

    /// Carries the room to the middle of its squares.
    pub(crate) fn frame(&self, template: &Template, grid: &Grid) -> Frame {
        let turn = Frame { origin: IVec3::ZERO, quarters: self.quarters };
        let (turned, space) = (turn.cells(template.bounds), grid.cells(self.squares));
        let corner = space.min + (space.size() - turned.size()) / 2;
        Frame { origin: (corner - turned.min).with_y(grid.level() - template.sill), ..turn }
    }

    /// For each doorway, the passage that leads straight out to the corridor, and the way out.
    pub(crate) fn passages(&self, template: &Template, grid: &Grid) -> Vec<(CellBox, Facing)> {
        let (frame, walls) = (self.frame(template, grid), grid.cells(self.squares).widened(WALL));
        let passage = |&(threshold, out): &(CellBox, Facing)| {
            let (threshold, out) = (frame.cells(threshold), frame.facing(out));
            let length = (walls.side(out).min - threshold.min) * out.step().abs();
            (threshold.union(threshold.moved(length)), out)
        };
        template.thresholds.iter().map(passage).collect()
    }

    /// Opens the squares that each passage comes out at. A doorway can be anywhere in its wall, so
    /// where a passage meets the wall between two squares, that wall is opened too.
    pub(crate) fn join(&self, site: &Site, template: &Template, layout: &mut FloorLayout) {
        if !self.reaches(layout.floor()) {
            return;
        }
        let grid = *layout.grid();
        layout.connect_within(self.squares);
        let passages = self.passages(template, &site.grid_of(self.floor)).into_iter();
        for (passage, out) in passages.filter(|(passage, _)| passage.min.y == grid.level()) {
            let mouth = passage.side(out).moved(out.step());
            for (inner, _) in self.squares.rim().filter(|&(_, way)| way == out) {
                let outer = inner.toward(out);
                let is_nearest = grid.square_at(mouth.centre()) == Some(outer);
                if is_nearest || grid.cells(outer).meets(mouth) {
                    layout.connect(inner, out);
                }
                for along in [out.turned(1), out.turned(3)] {
                    let between = grid.cells(outer).side(along).moved(along.step());
                    if between.union(between.moved(along.step() * (WALL - 1))).meets(mouth) {
                        layout.connect(outer, along);
                    }
                }
            }
        }
    }
}
