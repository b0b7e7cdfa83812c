use std::time::Duration;

use tomb_combat::Combat;
use tomb_core::{CellBox, Vec3};
use tomb_plan::Plan;
use tomb_voxel::World;

use crate::{
    Actor, Event, Item, Rules, Stack,
    creatures::{Birth, Spacing},
    rules::pieces::Piles,
    world::navigation::Navigation,
};

/// Cells around each player that are kept carved, so that the creatures there are quick.
const ACTIVE_RANGE: i32 = 44;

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
