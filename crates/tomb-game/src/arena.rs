use tomb_combat::{Combat, Walls};
use tomb_core::Vec3;
use tomb_plan::Plan;
use tomb_voxel::World;

use crate::{Event, PlayerId};

/// Whose body it is, in the game's [`Combat`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Actor {
    /// A player.
    Player(PlayerId),
    /// One that you added, with your own number.
    Custom(u64),
}

impl Actor {
    /// The [team](tomb_combat::BodySettings::teams) bit of the players.
    pub const PLAYERS: u32 = 1;
    /// The team bit of all that is against them.
    pub const FOES: u32 = 2;
}

/// All that the players act on.
#[derive(Debug)]
pub(crate) struct Arena {
    pub(crate) plan: Plan,
    pub(crate) world: World,
    pub(crate) combat: Combat<Actor>,
    pub(crate) events: Vec<Event>,
}

/// The blocks that stop bolts and blasts.
pub(crate) fn walls(world: &World) -> impl Walls {
    |from: Vec3, direction: Vec3, reach: f32| {
        world.raycast(from, direction, reach).map(|hit| (hit.distance, ()))
    }
}
