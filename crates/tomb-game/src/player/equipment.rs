//! What the rules make of the items that a player carries.

use std::time::Duration;

use super::Player;
use crate::{Item, ItemSettings, Stack, Tool, arena::Arena};

/// The rules' tools, kept with a player so that a host needs no more than the player to ask.
#[derive(Clone, Debug, Default)]
pub(super) struct Tools {
    hand: Tool,
    by_item: Vec<(Item, Tool)>,
}

impl Player {
    /// What a swing would be made with.
    pub fn tool(&self) -> Tool {
        self.held().map_or(self.tools.hand, |stack| self.tool_of(stack.item))
    }

    pub(crate) fn tool_of(&self, item: Item) -> Tool {
        let found = self.tools.by_item.iter().find(|tool| tool.0 == item);
        found.map_or(self.tools.hand, |tool| tool.1)
    }

    pub(super) fn take_tools(&mut self, arena: &Arena) {
        let by_item = items(arena).filter_map(|(item, it)| Some((item, it.tool?))).collect();
        self.tools = Tools { hand: arena.rules.hand(), by_item };
    }

    /// Takes the tools and the stack sizes from the rules, and drops what then no longer fits.
    pub(crate) fn equip(&mut self, arena: &mut Arena) {
        self.take_tools(arena);
        let limits = items(arena)
            .map(|(item, it)| (item, it.stack))
            .filter(|it| it.1 != ItemSettings::STACK);
        for stack in self.inventory.set_limits(limits) {
            arena.drop_items(stack, self.feet(), Duration::ZERO);
        }
    }

    pub(super) fn take_kit(&mut self, arena: &mut Arena) {
        let rules = arena.rules.clone();
        let item = |name| rules.item(name, arena.world.materials()).ok();
        let kit = rules.kit.iter().filter_map(|(name, count)| Some((item(name)?, *count)));
        for (item, count) in Vec::from_iter([(Item::Pickaxe, 1)].into_iter().chain(kit)) {
            let count = self.inventory.add(item, count.into());
            arena.drop_items(Stack { item, count }, self.feet(), Duration::ZERO);
        }
    }
}

fn items(Arena { rules, world, .. }: &Arena) -> impl Iterator<Item = (Item, &ItemSettings)> {
    rules
        .items
        .iter()
        .filter_map(|(name, it)| Some((rules.item(name, world.materials()).ok()?, it)))
}
