//! The measurements that all passes share.
//!
//! Passes work in the tomb's own frame: the base position is the origin, and the entrance faces
//! south. [`Frame`] carries their results into the world.

use tomb_core::{CellBox, Facing, Floor, Seed, Stream, glam::ivec3};

use super::{draw::Draw, frame::Frame};
use crate::{
    Age, BurialDesign, Design, Form, Gatehouse, Grid, HallDesign, Settings, Square, Squares,
    Stairs, VaultDesign, maze::grid::WALL,
};

/// Layers from one floor to the next: the longest fall that never kills, so pits are fair.
pub(crate) const STOREY: i32 = 8;
/// Layers from the last floor down to the burial chamber's.
pub(crate) const BURIAL_DROP: i32 = 14;
/// Layers of stone under the burial chamber.
const FOOTING: i32 = 6;
/// Cells of stone around the maze: one for a niche and one behind it.
const MARGIN: i32 = 2;
/// The light well, a ring of corridor, and a ring two squares wide for rooms and stairs.
const LEAST_SQUARES: i32 = 9;
/// Squares across the smallest maze whose halls may be wider than they are long.
const WIDE_HALL_SQUARES: i32 = 17;
/// Cells across the smallest cavern: enough for two landings, a beach and a gap over deep water.
const LEAST_CAVERN: i32 = 21;
/// Squares from the maze's middle line to the nearest that a cavern may claim.
pub(crate) const CAVERN_CLEARANCE: i32 = 3;

/// Layers that a pointed monument may rise, which leaves a plan room for its capstone.
const TALLEST: u32 = 800;

pub(crate) fn steepest_slope(base_size: u32) -> u32 {
    200 * TALLEST / base_size
}

/// Squares across the smallest cavern.
pub(crate) fn least_cavern_squares(pitch: i32) -> i32 {
    (LEAST_CAVERN + WALL + pitch - 1) / pitch
}

pub(crate) fn least_base_size(corridor_width: u32, with_caverns: bool) -> u32 {
    let pitch = corridor_width as i32 + WALL;
    let around_caverns = 2 * (CAVERN_CLEARANCE + least_cavern_squares(pitch)) + 1;
    base_size_for(if with_caverns { around_caverns } else { LEAST_SQUARES }, pitch)
}

pub(crate) fn base_size_for(squares: i32, pitch: i32) -> u32 {
    (squares * pitch - WALL + 2 * MARGIN) as u32
}

/// An odd count puts a square, and so the shaft, in the middle.
pub(crate) fn squares_across(base_size: i32, pitch: i32) -> i32 {
    ((base_size - 2 * MARGIN + WALL) / pitch - 1) | 1
}

pub(crate) struct Site<'a> {
    seed: &'a Seed,
    pub(crate) settings: &'a Settings,
    pub(crate) design: Design,
    /// The maze's grid, at ground level.
    pub(crate) grid: Grid,
    /// The first layer of the monument.
    pub(crate) base: CellBox,
    /// The light shaft's cells at ground level.
    pub(crate) shaft: CellBox,
}

impl<'a> Site<'a> {
    /// The settings must be valid.
    pub(crate) fn new(seed: &'a Seed, settings: &'a Settings) -> Self {
        let base_size = settings.monument.base_size as i32;
        let corridor_width = settings.maze.corridor_width as i32;
        let pitch = corridor_width + WALL;
        let size = squares_across(base_size, pitch);
        let start = -(corridor_width / 2) - size / 2 * pitch;
        let grid = Grid { corner: ivec3(start, 0, start), size, corridor_width };
        let base = CellBox::sized(ivec3(-1, 0, -1) * (base_size / 2), [base_size, 1, base_size]);
        let (design, shaft) =
            (draw_design(seed, settings), grid.cells(grid.middle()).grown([1, 0, 1]));
        Self { seed, settings, design, grid, base, shaft }
    }

    pub(crate) fn stream(&self, pass: &str) -> Stream {
        self.seed.stream(pass)
    }

    pub(crate) fn numbered_stream(&self, pass: &str, number: u64) -> Stream {
        self.seed.numbered_stream(pass, number)
    }

    pub(crate) fn floor_stream(&self, pass: &str, floor: Floor) -> Stream {
        self.numbered_stream(pass, floor.0.into())
    }

    pub(crate) fn last_floor(&self) -> Floor {
        Floor(self.settings.maze.floors as u16 - 1)
    }

    pub(crate) fn grid_of(&self, floor: Floor) -> Grid {
        self.grid.at_level(-STOREY * (i32::from(floor.0) + 1))
    }

    pub(crate) fn burial_level(&self) -> i32 {
        self.grid_of(self.last_floor()).level() - BURIAL_DROP
    }

    /// The buried mass: all that is under the base.
    pub(crate) fn mass(&self) -> CellBox {
        self.base.layers(self.burial_level() - FOOTING, 0)
    }

    /// The tops of the second and the third stratum. Each of the three has a third of the floors.
    pub(crate) fn strata_tops(&self) -> [i32; 2] {
        [1, 2].map(|thirds| -2 - STOREY * self.settings.maze.floors as i32 * thirds / 3)
    }

    /// The cells of the tomb's axis, one corridor wide, between two distances south of the middle.
    pub(crate) fn axis(&self, from: i32, to: i32, level: i32) -> CellBox {
        let lane = self.grid.at_level(level).cells(self.grid.middle());
        CellBox::new(lane.min.with_z(from), lane.max.with_z(to))
    }

    pub(crate) fn light_well(&self) -> Squares {
        Squares::from(self.grid.middle()).grown(1)
    }

    /// The squares of the entrance hall, above the maze.
    pub(crate) fn entrance_hall(&self) -> Squares {
        self.widened_hall("hall width", self.design.entrance_hall == HallDesign::Corbelled)
    }

    /// The squares of the burial chamber, below the maze.
    pub(crate) fn burial_chamber(&self) -> Squares {
        self.widened_hall("burial width", self.design.burial_chamber == BurialDesign::Corbelled)
    }

    fn widened_hall(&self, pass: &str, may_be_narrow: bool) -> Squares {
        let mut squares = self.great_hall();
        let least = -i32::from(may_be_narrow && self.grid.size > LEAST_SQUARES);
        let by = self.stream(pass).between(least, i32::from(self.grid.size >= WIDE_HALL_SQUARES));
        (squares.min.column, squares.max.column) =
            (squares.min.column - by, squares.max.column + by);
        squares
    }

    /// The square hall. Its rows are those of both halls, whatever their width.
    fn great_hall(&self) -> Squares {
        self.light_well().grown(i32::from(self.grid.size > LEAST_SQUARES))
    }

    /// From behind the entrance hall down to floor 0.
    pub(crate) fn first_stairs(&self) -> Stairs {
        let flight = Square::new(self.grid.middle().column, self.great_hall().min.row - 2);
        Stairs { flight, down: Facing::North }
    }

    /// From the last floor down into the front of the burial chamber.
    pub(crate) fn last_stairs(&self) -> Stairs {
        let flight = Square::new(self.grid.middle().column, self.great_hall().max.row + 1);
        Stairs { flight, down: Facing::North }
    }

    pub(crate) fn placement(&self) -> Frame {
        let monument = &self.settings.monument;
        Frame::new(monument.base_position, monument.facing)
    }
}

/// Each choice is drawn even if it is set, so that setting one moves no other.
fn draw_design(seed: &Seed, settings: &Settings) -> Design {
    use Gatehouse::*;
    let (stream, monument) = (&mut seed.stream("design"), &settings.monument);
    let form = monument.form.unwrap_or(stream.one_of(Form::ALL));
    let gatehouses: &[_] = match form {
        Form::Stepped => &[Winged, Portico, Pylon],
        Form::Smooth | Form::Bent => &[Winged, Porch, Portico],
        Form::Steep => &[Pylon],
        Form::Ziggurat | Form::Temple => &[Porch],
    };
    Design {
        form,
        gatehouse: monument.gatehouse.unwrap_or(stream.one_of(gatehouses)),
        age: monument.age.unwrap_or(stream.one_of(Age::ALL)),
        entrance_hall: settings.halls.entrance.unwrap_or(stream.one_of(HallDesign::ALL)),
        burial_chamber: settings.halls.burial.unwrap_or(stream.one_of(BurialDesign::ALL)),
        vault: settings.vault.design.unwrap_or(stream.one_of(VaultDesign::ALL)),
    }
}
