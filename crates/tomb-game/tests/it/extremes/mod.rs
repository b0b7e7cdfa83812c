//! Contract: no call panics or hangs, whatever it is given, and what it leaves can be saved and
//! loaded.

mod hosting;
mod own_creature;
mod pieces;

use tomb_core::*;
use tomb_game::*;
use tomb_plan::Plan;

use crate::rig::small;

const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
/// Each is more than a thousand kilometres.
const HUGE: [f32; 6] = [f32::MAX, f32::MIN, 1e30, 9e8, -9e8, 2e6];
const FAR_CELLS: [IVec3; 4] =
    [IVec3::MIN, IVec3::MAX, IVec3::new(i32::MIN, 0, i32::MAX), CellBox::SPACE.max];

fn reals() -> impl Iterator<Item = f32> {
    NOT_FINITE.into_iter().chain(HUGE).chain([0.0, 1e-40, -1.0])
}

fn plan() -> Plan {
    Plan::new(1, &small()).unwrap()
}

#[track_caller]
fn assert_loads(game: &Game) {
    let loader = Loader::resume(game.snapshot(), game.rules().clone()).unwrap();
    assert_eq!(loader.finish().state_hash(), game.state_hash());
}
