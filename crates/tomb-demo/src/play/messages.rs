//! What the player is told of the game's events, and for how long.

use tomb_game::{
    Actor, Event, Item, Objective,
    pieces::{Offering, SlabEvent, Stack},
    tomb_combat::{Cause, CombatEvent},
};
use tomb_plan::GateKind;

use crate::scene::Scene;

const MOST_LINES: usize = 3;
const GAIN_SECONDS: f32 = 2.5;
const FADE_SECONDS: f32 = 0.4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tone {
    /// The quest has moved on.
    Herald,
    Warning,
    /// The viewer has done something.
    Note,
    /// The viewer could not do something.
    Trouble,
}

/// Each line and gain is kept with the seconds that it has left.
#[derive(Default)]
pub(crate) struct Messages {
    lines: Vec<(Tone, String, f32)>,
    gains: Vec<(Stack<Item>, f32)>,
    pain: f32,
    objective: Option<Objective>,
    /// The latest line, even after it has faded.
    pub(crate) latest: String,
    pub(crate) last_harm: Option<Cause>,
    /// The step at which the game was won, until the player has seen enough of that.
    pub(crate) victory: Option<u64>,
}

impl Messages {
    /// A line replaces the last of its tone, except that notes gather.
    pub(crate) fn tell(&mut self, tone: Tone, text: impl Into<String>) {
        let seconds = match tone {
            Tone::Warning => 3.0,
            Tone::Herald | Tone::Note => 5.0,
            Tone::Trouble => 12.0,
        };
        self.latest = text.into();
        self.lines
            .retain(|(old, text, _)| *text != self.latest && (*old != tone || tone == Tone::Note));
        self.lines.push((tone, self.latest.clone(), seconds));
        self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
    }

    /// Each with its opacity.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (Tone, &str, f32)> {
        self.lines.iter().map(|(tone, text, left)| (*tone, &**text, opacity(*left)))
    }

    /// The newest first, each with its opacity.
    pub(crate) fn gains(&self) -> impl Iterator<Item = (Stack<Item>, f32)> {
        self.gains.iter().rev().take(MOST_LINES).map(|&(stack, left)| (stack, opacity(left)))
    }

    /// From 1 right after the player was hurt, down to 0.
    pub(crate) fn pain(&self) -> f32 {
        self.pain
    }

    pub(super) fn age(&mut self, seconds: f32) {
        let lasts = |left: &mut f32| {
            *left -= seconds;
            *left > 0.0
        };
        self.lines.retain_mut(|(.., left)| lasts(left));
        self.gains.retain_mut(|(_, left)| lasts(left));
        self.pain = (self.pain - 2.0 * seconds).max(0.0);
    }

    /// Takes in the step that the game has just made, as one player sees it.
    pub(super) fn follow(&mut self, scene: &Scene) {
        let (game, player) = (&scene.game, scene.player());
        game.events().iter().for_each(|&event| self.hear(event, scene));
        let objective = game.objective(player.id());
        let before = std::mem::replace(&mut self.objective, objective);
        if let (Some(Objective::MineGold { .. }), Some(Objective::PayTribute)) = (before, objective)
        {
            self.tell(Tone::Herald, format!("You have {} enough for the door", scene.tribute()));
        }
    }

    fn hear(&mut self, event: Event, scene: &Scene) {
        let (game, me) = (&scene.game, scene.player());
        let is_stalker = |kind: &str| game.rules().stalkers.iter().any(|it| it.kind == kind);
        match event {
            Event::Combat(CombatEvent::Damaged { tag, cause, .. })
                if tag == Actor::Player(me.id()) =>
            {
                (self.pain, self.last_harm) = (1.0, Some(cause));
            }
            Event::Mined { player, material, .. } if player == me.id() => {
                self.gain(Stack { item: Item::Block(material), count: 1 });
            }
            Event::PickedUp { player, stack, .. } if player == me.id() => self.gain(stack),
            Event::Offered { player, answer: Offering::Refused { missing }, .. }
                if player == me.id() =>
            {
                self.tell(
                    Tone::Warning,
                    format!("The door wants {missing} more {}", scene.tribute()),
                );
            }
            Event::Offered { answer: Offering::Accepted { paid }, .. } => {
                self.tell(Tone::Herald, format!("The door accepts {paid} {}", scene.tribute()));
            }
            Event::Slab(SlabEvent::Cracked(cells))
                if cells.grown([2; 3]).contains(game.world().cell_at(me.feet())) =>
            {
                self.tell(Tone::Warning, "The floor gives way!");
            }
            Event::Spawned { kind, feet, .. }
                if is_stalker(&kind) && feet.distance(me.feet()) < 30.0 =>
            {
                self.tell(Tone::Warning, "Something hunts you. Move on!");
            }
            Event::Visited { gate, .. } => {
                let Some(state) = game.gate(gate) else { return };
                let missing = state.missing().count();
                match state.gate.sign {
                    Some(sign) => {
                        self.tell(Tone::Herald, format!("A key with a {} is yours", sign.name()))
                    }
                    None if missing > 0 => {
                        self.tell(Tone::Herald, format!("The plate sinks: {missing} more"))
                    }
                    None => {}
                }
            }
            Event::GateOpened(gate) => self.tell(
                Tone::Herald,
                match game.plan().gates()[gate].kind {
                    GateKind::KeyDoor => "The door opens",
                    GateKind::BarredDoor => "The bar lifts: a short cut",
                    GateKind::SecretWall => "You have found a secret",
                    _ if game.plan().gates()[gate].required => {
                        "The gate on the way down grinds open"
                    }
                    _ => "Somewhere, bars sink before a treasure",
                },
            ),
            Event::ReachedBurialChamber(player) if player == me.id() => {
                self.tell(Tone::Herald, "You have found the burial chamber");
            }
            Event::Joined(player) if player != me.id() => {
                self.tell(Tone::Note, "A player has joined")
            }
            Event::Left(_) => self.tell(Tone::Note, "A player has left"),
            Event::Won(_) => self.victory = Some(game.steps()),
            _ => {}
        }
    }

    fn gain(&mut self, mut stack: Stack<Item>) {
        let earlier = self.gains.extract_if(.., |(gain, _)| gain.item == stack.item);
        stack.count += earlier.map(|(gain, _)| gain.count).sum::<u32>();
        self.gains.push((stack, GAIN_SECONDS));
    }
}

fn opacity(seconds_left: f32) -> f32 {
    (seconds_left / FADE_SECONDS).min(1.0)
}
