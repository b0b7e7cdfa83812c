//! The game's rules, one at a time.
//!
//! None of these knows the [`Game`](crate::Game) or another piece. They see blocks through
//! [`Terrain`](tomb_core::Terrain) and change none, so each works in a world of your own. To replace
//! one within the game, switch it off in the [`Rules`](crate::Rules) and act on the events yourself.
//!
//! Cells are in world space, and points are relative to the `origin` that you pass.

mod door;
mod exploration;
mod inventory;
mod piles;
mod slabs;
mod vitals;

pub use door::{Offering, OfferingDoor};
pub use exploration::Exploration;
pub use inventory::{Inventory, Slot, Stack, Transfer};
pub use piles::{Pile, Piles};
pub use slabs::{SlabEvent, Slabs};
use tomb_core::{IVec3, Vec3};
pub use vitals::{VitalChange, VitalSettings, Vitals};

fn cell_at(origin: IVec3, point: Vec3) -> IVec3 {
    // Kept where a few steps to any side cannot overflow.
    let space = tomb_core::CellBox::SPACE;
    point.floor().as_ivec3().saturating_add(origin).clamp(space.min, space.max - 1)
}
