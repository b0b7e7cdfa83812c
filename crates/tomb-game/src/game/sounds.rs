//! What a step sounds like.

use tomb_combat::{Cause, CombatEvent};
use tomb_core::{CellBox, Vec3};
use tomb_plan::GateKind;
use tomb_voxel::WorldEvent;

use super::Game;
use crate::{
    Event, Player,
    pieces::{Offering, SlabEvent},
};

/// Something to be heard.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound<'a> {
    /// Which sound. `tomb-art` makes all that our rules and creatures name.
    pub name: &'a str,
    /// Where it comes from.
    pub point: Vec3,
}

impl Game {
    /// The sound of each of the last step's [events](Self::events) that has one.
    pub fn sounds(&self) -> impl Iterator<Item = Sound<'_>> {
        let sounds = self.events().iter().filter_map(|event| self.sound_of(event));
        sounds.map(|(name, point)| Sound { name, point })
    }

    fn sound_of<'a>(&'a self, event: &'a Event) -> Option<(&'a str, Vec3)> {
        let at = |cell| self.world().centre_of(cell);
        let amid = |cells: CellBox| at(cells.centre());
        let door = || self.plan().vault_door().map(amid);
        Some(match *event {
            Event::Sounded { ref name, point } => (name.as_str(), point),
            Event::Stepped { point, .. } => ("step", point),
            Event::Landed { point, fall, .. } => (if fall > 2.0 { "thud" } else { "step" }, point),
            Event::Swung { point, .. } => ("swing", point),
            Event::Used { item, point, .. } => match self.item_settings(item)? {
                it if it.bomb.is_some() => ("fuse", point),
                it if it.heals > 0 => ("drink", point),
                _ => return None,
            },
            Event::Built { cell, .. } => ("thud", at(cell)),
            Event::Mined { cell, .. } => ("break", at(cell)),
            Event::PickedUp { player, .. } => ("pickup", self.player(player).map(Player::eye)?),
            Event::Won(player) => ("win", self.player(player).map(Player::eye)?),
            Event::World(WorldEvent::Damaged { cell, .. }) => ("chip", at(cell)),
            Event::World(WorldEvent::Cratered { centre, .. }) => ("blast", centre),
            Event::Slab(SlabEvent::Cracked(cells)) => ("crack", amid(cells)),
            Event::Slab(SlabEvent::Fell(cells)) => ("collapse", amid(cells)),
            Event::Offered { answer: Offering::Accepted { .. }, .. } => ("door", door()?),
            Event::Offered { .. } => ("thud", door()?),
            Event::DoorOpened => ("win", door()?),
            Event::Visited { gate, need, .. } => {
                let gate = &self.plan().gates()[gate];
                (if gate.kind == GateKind::KeyDoor { "key" } else { "lever" }, at(gate.needs[need]))
            }
            Event::GateOpened(gate) => ("gate", amid(self.plan().gates()[gate].bounds)),
            Event::ContainerOpened(number) => ("lid", at(self.plan().containers()[number].at)),
            Event::Combat(CombatEvent::Damaged { point, cause, .. }) if cause != Cause::Blast => {
                ("blow", point)
            }
            Event::Combat(CombatEvent::TrapWarned { position, .. }) => ("tell", position),
            Event::Combat(CombatEvent::TrapFired { position, sound, .. }) => {
                let sounds = &self.rules().sounds;
                let own = sound.and_then(|number| sounds.own.get(number as usize));
                (own.unwrap_or(&sounds.trap), position)
            }
            _ => return None,
        })
    }
}
