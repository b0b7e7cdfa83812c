//! The plan's arrow traps.

use std::{collections::BTreeMap, time::Duration};

use tomb_combat::{TrapId, TrapSettings};
use tomb_core::{MarkerKind, Vec3};
use tomb_voxel::WorldEvent;

use crate::{Actor, arena::Arena};

/// Metres by which a slit is below the middle of its block: 1.35 m over the floor.
const SLIT_DROP: f32 = 0.15;

/// Each trap by the block that holds it.
#[derive(Debug)]
pub(crate) struct Traps(BTreeMap<[i32; 3], TrapId>);

impl Traps {
    pub(crate) fn set(Arena { plan, rules, world, combat, .. }: &mut Arena) -> Self {
        let (wanted, mut settings) = (&plan.settings().traps, TrapSettings::default());
        settings.interval = Duration::from_millis((wanted.interval * 1000.0).round() as u64);
        settings.tell = settings.tell.min(settings.interval / 3);
        (settings.bolt.damage, settings.bolt.hurts) = (wanted.damage, Actor::PLAYERS);
        let traps =
            plan.markers_of(MarkerKind::Trap).filter(|_| !rules.peaceful).filter_map(|marker| {
                let out = marker.facing.step();
                let slit = world.centre_of(marker.at) - out.as_vec3() / 2.0 - Vec3::Y * SLIT_DROP;
                let trap = combat.add_trap(slit, out.as_vec3(), &settings).ok()?;
                Some(((marker.at - out).to_array(), trap))
            });
        Self(traps.collect())
    }

    /// A trap does not outlast its block.
    pub(crate) fn follow_edits(&mut self, Arena { world, combat, .. }: &mut Arena) {
        for event in world.events() {
            if let WorldEvent::Destroyed { cell, .. } | WorldEvent::Placed { cell, .. } = event
                && let Some(trap) = self.0.remove(&cell.to_array())
            {
                combat.remove_trap(trap);
            }
        }
    }
}
