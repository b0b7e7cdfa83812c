use std::{sync::Arc, time::Duration};

use tomb_combat::{Attacker, BlastSettings, BodyId, BodySettings, Combat};
use tomb_core::{CellBox, Vec3};
use tomb_plan::Plan;
use tomb_voxel::{World, WorldEvent};

use crate::{
    Actor, Bomb, Event, Item, ItemSettings, Rules, Stack,
    creatures::{Birth, Kinds, Spacing},
    player::tool,
    rules::pieces::Piles,
    world::{navigation::Navigation, space::walls},
};

/// Cells around each player that are kept carved, so that the creatures there are quick.
const ACTIVE_RANGE: i32 = 44;

/// All that players and creatures act on.
#[derive(Debug)]
pub(crate) struct Arena {
    pub(crate) plan: Plan,
    pub(crate) world: World,
    pub(crate) combat: Combat<Actor>,
    pub(crate) rules: Arc<Rules>,
    /// Those of the rules.
    pub(crate) kinds: Kinds,
    pub(crate) bombs: Vec<Bomb>,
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

    pub(crate) fn item_settings(&self, item: Item) -> Option<&ItemSettings> {
        let has_name = !matches!(item, Item::Custom(_));
        self.rules.items.get(item.name(self.world.materials())).filter(|_| has_name)
    }

    /// Values out of range leave their part out.
    pub(crate) fn explode(
        &mut self,
        centre: Vec3,
        blast: &BlastSettings,
        attacker: Option<BodyId>,
        crater: f32,
        power: u16,
    ) {
        let Self { world, combat, .. } = self;
        combat.blast(centre, blast, attacker.map(Attacker::Body), &walls(world)).ok();
        let before = world.events().len();
        world.crater(centre, crater, power).ok();
        for index in before..world.events().len() {
            if let WorldEvent::Destroyed { cell, .. } = world.events()[index] {
                tool::drop_what_hung_on(world, cell);
            }
        }
    }

    /// Changes a body's settings. It gains the hit points that its maximum gains.
    pub(crate) fn retune_body(&mut self, id: BodyId, change: impl FnOnce(&mut BodySettings)) {
        let Some(old) = self.combat.body(id).map(|body| body.settings) else { return };
        let mut new = old;
        change(&mut new);
        self.combat.configure_body(id, &new).ok();
        self.combat.heal(id, new.max_hit_points.saturating_sub(old.max_hit_points)).ok();
    }

    pub(crate) fn load_around(&mut self, point: Vec3) {
        self.world.load(CellBox::cell(self.world.cell_at(point)).grown([ACTIVE_RANGE; 3]));
    }
}
