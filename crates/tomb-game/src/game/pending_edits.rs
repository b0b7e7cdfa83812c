//! What follows from edits, whoever made them.

use std::time::Duration;

use tomb_core::IVec3;
use tomb_voxel::WorldEvent;

use super::{containers::Containers, traps::Traps};
use crate::{Item, Stack, arena::Arena, save::record};

/// What is still to follow. Between steps that comes from a host's edits, and is part of the state.
#[derive(Clone, Debug, Default)]
pub(crate) struct PendingEdits {
    replaced: Vec<IVec3>,
    blasted_gold: Vec<IVec3>,
}

record!(PendingEdits { replaced, blasted_gold });

impl PendingEdits {
    pub(crate) fn note_edits(&mut self, arena: &Arena) {
        let events = arena.world.events();
        for (index, event) in events.iter().enumerate() {
            match *event {
                WorldEvent::Destroyed { cell, .. } | WorldEvent::Placed { cell, .. } => {
                    self.replaced.push(cell);
                }
                WorldEvent::Cratered { destroyed, .. } => {
                    let rubble = &events[index.saturating_sub(destroyed as usize)..index];
                    self.blasted_gold.extend(rubble.iter().filter_map(|event| match *event {
                        WorldEvent::Destroyed { cell, material, .. } => {
                            (Item::Block(material) == arena.gold).then_some(cell)
                        }
                        _ => None,
                    }));
                }
                _ => {}
            }
        }
    }

    /// Acts on the world's events, and passes them on.
    pub(crate) fn settle(
        &mut self,
        traps: &mut Traps,
        containers: &mut Containers,
        arena: &mut Arena,
    ) {
        self.note_edits(arena);
        let Arena { world, navigation, events, .. } = arena;
        navigation.follow_edits(world);
        events.extend(world.events().iter().copied().map(crate::Event::World));
        world.clear_events();
        for cell in self.replaced.drain(..) {
            traps.lose_block(cell, &mut arena.combat);
            containers.lose_block(cell, arena);
        }
        for cell in self.blasted_gold.drain(..) {
            let stack = Stack { item: arena.gold, count: 1 };
            arena.drop_items(stack, arena.world.centre_of(cell), Duration::ZERO);
        }
    }
}
