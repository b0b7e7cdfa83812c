use std::time::Duration;

use tomb_combat::{Combat, Walls};
use tomb_core::{CellBox, IVec3, Vec3};
use tomb_plan::Plan;
use tomb_voxel::World;

use crate::{
    CreatureId, Event, Item, LoadError, PlayerId, Reader, Rules, Saved, Writer,
    creature::{Birth, Spacing},
    navigation::Navigation,
    pieces::{Piles, Stack},
};

/// Cells around each player that are kept carved, so that the creatures there are quick.
const ACTIVE_RANGE: i32 = 44;

/// Whose body it is, in the game's [`Combat`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Actor {
    /// A player.
    Player(PlayerId),
    /// A creature.
    Creature(CreatureId),
    /// One that you added, with your own number.
    Custom(u64),
}

impl Actor {
    /// The [team](tomb_combat::BodySettings::teams) bit of the players.
    pub const PLAYERS: u32 = 1;
    /// The team bit of all that is against them.
    pub const FOES: u32 = 2;
}

impl Saved for Actor {
    fn save(&self, out: &mut Writer) {
        match self {
            Self::Player(id) => out.put(&0_u8).put(id),
            Self::Creature(id) => out.put(&1_u8).put(id),
            Self::Custom(number) => out.put(&2_u8).put(number),
        };
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        match from.take::<u8>()? {
            0 => from.take().map(Self::Player),
            1 => from.take().map(Self::Creature),
            2 => from.take().map(Self::Custom),
            _ => Err(LoadError::damaged("a body is of no known sort")),
        }
    }
}

/// All that players and creatures act on.
#[derive(Debug)]
pub(crate) struct Arena {
    pub(crate) plan: Plan,
    pub(crate) world: World,
    pub(crate) combat: Combat<Actor>,
    pub(crate) rules: Rules,
    pub(crate) navigation: Navigation,
    pub(crate) piles: Piles<Item>,
    /// What the door takes.
    pub(crate) gold: Item,
    /// The feet of the players who are not defeated.
    pub(crate) prey: Vec<Vec3>,
    pub(crate) spacing: Spacing,
    pub(crate) births: Vec<Birth>,
    pub(crate) events: Vec<Event>,
    pub(crate) steps: u64,
}

impl Arena {
    pub(crate) fn drop_items(&mut self, stack: Stack<Item>, point: Vec3, wait: Duration) {
        if stack.count > 0 {
            self.piles.add(stack, point, wait);
            self.events.push(Event::Dropped { stack, point });
        }
    }

    pub(crate) fn load_around(&mut self, point: Vec3) {
        self.world.load(CellBox::cell(self.world.cell_at(point)).grown([ACTIVE_RANGE; 3]));
    }
}

/// The middle of the soles of a body that stands in a cell.
pub(crate) fn soles_in(world: &World, cell: IVec3) -> Vec3 {
    world.centre_of(cell) - Vec3::Y * 0.5
}

/// The blocks that stop bolts and blasts.
pub(crate) fn walls(world: &World) -> impl Walls {
    |from: Vec3, direction: Vec3, reach: f32| {
        world.raycast(from, direction, reach).map(|hit| (hit.distance, ()))
    }
}
