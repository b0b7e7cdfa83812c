//! Arrow traps that are set in walls.

use std::{collections::BTreeSet, time::Duration};

use tomb_combat::{Combat, CombatError, TrapId, TrapSettings};
use tomb_core::{Facing, IVec3, MarkerKind, Vec3};
use tomb_voxel::World;

use crate::{Actor, LoadError, Reader, Saved, Writer, arena::Arena, world::limits::markers_near};

/// Metres by which a slit is below the middle of its block: 1.35 m over the floor.
const SLIT_DROP: f32 = 0.15;

/// Each trap, after the block that holds it. A block can hold several.
#[derive(Debug, Default)]
pub(crate) struct Traps(BTreeSet<([i32; 3], TrapId)>);

impl Traps {
    pub(crate) fn set(Arena { plan, rules, world, combat, .. }: &mut Arena) -> Self {
        let (wanted, mut settings) = (&plan.settings().traps, TrapSettings::default());
        settings.interval = Duration::from_millis((wanted.interval * 1000.0).round() as u64);
        settings.tell = settings.tell.min(settings.interval / 3);
        (settings.bolt.damage, settings.bolt.hurts) = (wanted.damage, Actor::PLAYERS);
        let mut traps = Self::default();
        for marker in markers_near(plan, MarkerKind::Trap).filter(|_| !rules.peaceful) {
            traps.mount(marker.at, marker.facing, &settings, world, combat).ok();
        }
        traps
    }

    /// Sets one in the block behind a cell.
    pub(crate) fn mount(
        &mut self,
        at: IVec3,
        facing: Facing,
        settings: &TrapSettings,
        world: &World,
        combat: &mut Combat<Actor>,
    ) -> Result<TrapId, CombatError> {
        let out = facing.step();
        let slit = world.centre_of(at) - out.as_vec3() / 2.0 - Vec3::Y * SLIT_DROP;
        let trap = combat.add_trap(slit, out.as_vec3(), settings)?;
        self.0.insert(((at - out).to_array(), trap));
        Ok(trap)
    }

    /// A trap does not outlast its block.
    pub(crate) fn lose_block(&mut self, cell: IVec3, combat: &mut Combat<Actor>) {
        let [first, last] = [0, u64::MAX].map(|bits| (cell.to_array(), TrapId::from_bits(bits)));
        for (_, trap) in self.0.extract_if(first..=last, |_| true) {
            combat.remove_trap(trap);
        }
    }
}

impl Saved for Traps {
    fn save(&self, out: &mut Writer) {
        out.list(self.0.iter(), |(cell, trap), out| _ = out.put(&IVec3::from(*cell)).put(trap));
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        let traps: Vec<(IVec3, TrapId)> = from.take()?;
        Ok(Self(traps.into_iter().map(|(cell, trap)| (cell.into(), trap)).collect()))
    }
}
