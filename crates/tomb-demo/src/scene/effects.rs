//! Explosions, breakages and swings, which the viewer remembers for as long as it shows them.

use std::collections::HashMap;

use tomb_core::{CellBox, IVec3, MaterialId, Vec3};
use tomb_game::{
    Actor, Event, Game, PlayerId,
    pieces::{OfferingDoor, SlabEvent},
    tomb_combat::CombatEvent,
};
use tomb_voxel::WorldEvent;

#[derive(Clone, Copy)]
pub(crate) enum EffectKind {
    /// A creature was hit.
    Sparks(Vec3),
    /// With the radius of its fireball.
    Blast(Vec3, f32),
    /// A block was mined.
    Chips(Vec3, MaterialId),
    /// A slab fell.
    Collapse(CellBox),
    /// The gate at this place in the plan's list opened.
    Gate(usize),
    /// These blocks of the door dissolved, or a key or the treasure was taken from here.
    Glitter(CellBox),
}

#[derive(Clone, Copy)]
pub(crate) struct Effect {
    pub(crate) kind: EffectKind,
    pub(crate) step: u64,
}

impl Effect {
    /// How long it lasts.
    pub(crate) fn steps(&self) -> u64 {
        match self.kind {
            EffectKind::Glitter(_) => 130,
            EffectKind::Gate(_) => 80,
            _ => 54,
        }
    }
}

pub(crate) struct Effects {
    pub(crate) recent: Vec<Effect>,
    /// The step of each player's last swing.
    pub(crate) swings: HashMap<PlayerId, u64>,
    /// What stood of the door and the treasure a step ago.
    door: CellBox,
    treasure: Option<IVec3>,
}

impl Effects {
    pub(crate) fn new(game: &Game) -> Self {
        let (door, treasure) = (standing_door(game), game.treasure());
        Self { recent: Vec::new(), swings: HashMap::new(), door, treasure }
    }

    /// Takes in the step that the game has just made.
    pub(crate) fn follow(&mut self, game: &Game) {
        let step = game.steps();
        self.recent.retain(|effect| step < effect.step + effect.steps());
        self.swings.retain(|&id, _| game.player(id).is_some());
        for event in game.events() {
            if let Event::Swung { player, .. } | Event::Built { player, .. } = *event {
                self.swings.insert(player, step);
            }
            self.recent.extend(kind_of(game, event).map(|kind| Effect { kind, step }));
        }
        let (before, now) = (self.door, standing_door(game));
        if before != now {
            let gone = before.layers(before.min.y + now.size().y, before.max.y);
            self.recent.push(Effect { kind: EffectKind::Glitter(gone), step });
            self.door = now;
        }
        if let Some(cell) = self.treasure.take_if(|_| game.treasure().is_none()) {
            let figure = CellBox::sized(cell, [1, 3, 1]);
            self.recent.push(Effect { kind: EffectKind::Glitter(figure), step });
        }
    }
}

fn standing_door(game: &Game) -> CellBox {
    game.door().filter(|door| !door.is_open()).map_or(CellBox::EMPTY, OfferingDoor::standing)
}

fn kind_of(game: &Game, event: &Event) -> Option<EffectKind> {
    Some(match *event {
        Event::World(WorldEvent::Cratered { centre, radius, .. }) => {
            EffectKind::Blast(centre, radius)
        }
        Event::Combat(CombatEvent::Damaged { tag: Actor::Creature(_), point, .. }) => {
            EffectKind::Sparks(point)
        }
        Event::Mined { cell, material, .. } => {
            EffectKind::Chips(game.world().centre_of(cell), material)
        }
        Event::Sounded { name, point, .. } if name.as_str() == "slam" => {
            EffectKind::Blast(point, 2.0)
        }
        Event::GateOpened(gate) => EffectKind::Gate(gate),
        Event::Visited { gate, need, .. } if game.plan().gates()[gate].sign.is_some() => {
            EffectKind::Glitter(CellBox::cell(game.plan().gates()[gate].needs[need] + IVec3::Y))
        }
        Event::Slab(SlabEvent::Fell(cells)) => EffectKind::Collapse(cells),
        _ => return None,
    })
}
