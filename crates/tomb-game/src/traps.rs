//! The plan's arrow traps.

use std::{collections::BTreeMap, time::Duration};

use tomb_combat::{Combat, TrapId, TrapSettings};
use tomb_core::{IVec3, MarkerKind, Vec3};

use crate::{Actor, LoadError, Reader, Saved, Writer, arena::Arena, limits::markers_near};

/// Metres by which a slit is below the middle of its block: 1.35 m over the floor.
const SLIT_DROP: f32 = 0.15;

/// Each trap by the block that holds it.
#[derive(Debug, Default)]
pub(crate) struct Traps(BTreeMap<[i32; 3], TrapId>);

impl Traps {
    pub(crate) fn set(Arena { plan, rules, world, combat, .. }: &mut Arena) -> Self {
        let (wanted, mut settings) = (&plan.settings().traps, TrapSettings::default());
        settings.interval = Duration::from_millis((wanted.interval * 1000.0).round() as u64);
        settings.tell = settings.tell.min(settings.interval / 3);
        (settings.bolt.damage, settings.bolt.hurts) = (wanted.damage, Actor::PLAYERS);
        let traps =
            markers_near(plan, MarkerKind::Trap).filter(|_| !rules.peaceful).filter_map(|marker| {
                let out = marker.facing.step();
                let slit = world.centre_of(marker.at) - out.as_vec3() / 2.0 - Vec3::Y * SLIT_DROP;
                let trap = combat.add_trap(slit, out.as_vec3(), &settings).ok()?;
                Some(((marker.at - out).to_array(), trap))
            });
        Self(traps.collect())
    }

    /// A trap does not outlast its block.
    pub(crate) fn lose_block(&mut self, cell: IVec3, combat: &mut Combat<Actor>) {
        self.0.remove(&cell.to_array()).and_then(|trap| combat.remove_trap(trap));
    }
}

impl Saved for Traps {
    fn save(&self, out: &mut Writer) {
        out.list(self.0.iter(), |(&cell, trap), out| _ = out.put(&IVec3::from(cell)).put(trap));
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        let traps: Vec<(IVec3, TrapId)> = from.take()?;
        Ok(Self(traps.into_iter().map(|(cell, trap)| (cell.into(), trap)).collect()))
    }
}
