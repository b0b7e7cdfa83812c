//! Refuses what wasm's 4 GiB cannot hold. To run out in the middle would abort, and end the module.

use std::hint::black_box;

use tomb_embed::tomb_plan::{Plan, Settings};

use crate::failure::{Failure, Fallible};

/// The most bytes that one step takes, from measured peaks: for any tomb, and for each cell of its bounds
/// in the audit.
const FIXED: u64 = 48 << 20;
const PER_CELL: u64 = 5;
/// For each column of each floor in a `.glb`, and what the densest rooms and the densest torches each add.
const PER_COLUMN: f64 = 600.0;
const PER_DENSE_COLUMN: f64 = 900.0;
/// For each stroke of an authored level, which may be one voxel with six faces.
const PER_STROKE: u64 = 2000;
/// While a plan file is read, for each of its bytes.
const PER_FILE_BYTE: u64 = 8;
const ADDRESSES: u64 = 1 << 32;
const PIECE: u64 = 16 << 20;

fn step(settings: &Settings, cells: u64) -> u64 {
    let Settings { monument, maze, lights, .. } = settings;
    let columns = f64::from(monument.base_size.pow(2) * maze.floors);
    let torches = lights.torch_density / f64::from(lights.torch_spacing.max(1));
    let per_column = PER_COLUMN + PER_DENSE_COLUMN * (maze.room_density + torches);
    FIXED + PER_CELL * cells.min(ADDRESSES) + (per_column * columns) as u64
}

fn step_of(plan: &Plan) -> u64 {
    let strokes = if plan.is_level() { plan.blueprint().strokes().len() } else { 0 };
    step(plan.settings(), plan.bounds().volume()) + PER_STROKE * strokes as u64
}

/// A tomb also keeps its plan, its scene and its walk graphs.
fn whole(step: u64) -> u64 {
    step + step / 2
}

pub(crate) fn admit_settings(settings: &Settings) -> Fallible {
    let [base, slope, floors] =
        [settings.monument.base_size, settings.monument.slope, settings.maze.floors].map(u64::from);
    // A slope that the seed draws stays under 240 cells, or is the gentlest. The depths are under the floors.
    let rise = if slope == 0 { (base * 2 / 3).max(240) } else { base * slope / 200 };
    let cells = (base + 48).pow(2) * (rise + 8 * floors + 48);
    let what = format!("a tomb whose `monument.base_size` is {base} and `maze.floors` is {floors}");
    admit(&what, whole(step(settings, cells)), &["monument.base_size", "maze.floors"])
}

pub(crate) fn admit_files(bytes: u64) -> Fallible {
    admit("this plan file", PER_FILE_BYTE * bytes, &[])
}

pub(crate) fn admit_plan(plan: &Plan) -> Fallible {
    admit("this plan", whole(step_of(plan)), &[])
}

/// Other tombs may have filled the memory since this one was admitted.
pub(crate) fn admit_step(plan: &Plan) -> Fallible {
    admit("the work on this tomb", step_of(plan), &[])
}

/// Reserves the bytes and gives them back. They are never touched, so that costs almost nothing.
fn admit(what: &str, bytes: u64, keys: &[&str]) -> Fallible {
    let piece = |_| {
        let mut piece = Vec::<u8>::new();
        piece.try_reserve_exact(PIECE as usize).ok().map(|()| black_box(piece))
    };
    let cure = if bytes >= ADDRESSES {
        "wasm has 4096; make it smaller, or use the `tomb` command"
    } else if (0..bytes.div_ceil(PIECE)).map(piece).collect::<Option<Vec<_>>>().is_none() {
        "so much is not free; make it smaller, or `free` the tombs that you are done with"
    } else {
        return Ok(());
    };
    let reason =
        format!("{what} is too large: it may need {} MiB of memory, and {cure}", bytes >> 20);
    Err(Failure::new(reason, keys))
}
