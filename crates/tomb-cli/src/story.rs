//! A game's events, told in words.

use tomb_game::{
    Actor, Event, Game, Item, Player, PlayerId, Stack,
    kinds::Guardian,
    pieces::{Offering, SlabEvent},
    tomb_combat::{Cause, CombatEvent},
    tomb_core::{Floor, MarkerKind, Vec3},
};

/// Metres from a sight at which it is told of.
const NEAR: f32 = 6.0;
const SIGHTS: [(MarkerKind, &str); 5] = [
    (MarkerKind::Lake, "comes to an underground lake"),
    (MarkerKind::PlankBridge, "comes to the gap in the plank bridge"),
    (MarkerKind::Lava, "picks a way past the lava"),
    (MarkerKind::StoneBridge, "crosses the river"),
    (MarkerKind::VaultDoor, "stands before the vault"),
];

pub(crate) struct Story {
    /// What has yet to be printed.
    text: String,
    deepest: Option<Floor>,
    /// The sights that no player has come to.
    unseen: Vec<(Vec3, &'static str)>,
    has_the_gold: bool,
}

impl Story {
    pub(crate) fn of(game: &Game) -> Self {
        let (plan, seed) = (game.plan(), game.plan().seed());
        let text = match (plan.floors().len(), plan.tribute()) {
            (0, _) => format!("A level, with seed {seed:#}.\n"),
            (floors, 0) => format!("The tomb of seed {seed:#}: {floors} floors.\n"),
            (floors, gold) => format!(
                "The tomb of seed {seed:#}: {floors} floors, and a door that asks for {gold} gold.\n"
            ),
        };
        let deepest = game.players().iter().filter_map(Player::floor).max();
        let sights = SIGHTS.into_iter().flat_map(|(kind, deed)| {
            plan.markers_of(kind).map(move |marker| (game.world().centre_of(marker.at), deed))
        });
        Self { text, deepest, unseen: sights.collect(), has_the_gold: false }
    }

    /// The lines for the step that was just made.
    pub(crate) fn tell(&mut self, game: &Game) -> String {
        for &event in game.events() {
            if let Some((who, deed)) = self.deed(game, event) {
                self.line(game, who, &deed);
            }
        }
        let sighting = |&(at, deed): &(Vec3, &'static str)| {
            let player = game.players().iter().find(|player| player.feet().distance(at) < NEAR)?;
            game.steps().is_multiple_of(20).then_some((player.id(), deed))
        };
        while let Some((player, deed)) = self.unseen.iter().find_map(sighting) {
            self.unseen.retain(|sight| sight.1 != deed);
            self.line(game, Some(player), deed);
        }
        std::mem::take(&mut self.text)
    }

    fn line(&mut self, game: &Game, who: Option<PlayerId>, deed: &str) {
        let seconds = game.steps() / u64::from(Game::STEPS_PER_SECOND);
        let name = match who.map(|id| game.players().iter().position(|player| player.id() == id)) {
            Some(Some(place)) if game.players().len() > 1 => format!("Explorer {} ", place + 1),
            Some(_) => "The explorer ".into(),
            None => String::new(),
        };
        self.text += &format!("{:3}:{:02}  {name}{deed}.\n", seconds / 60, seconds % 60);
    }

    fn deed(&mut self, game: &Game, event: Event) -> Option<(Option<PlayerId>, String)> {
        let by = |player, deed: String| Some((Some(player), deed));
        match event {
            Event::ChangedFloor { player, floor, .. } if floor > self.deepest => {
                self.deepest = floor;
                let last = game.plan().floors().len() - 1;
                let deed = match floor?.0 {
                    0 => "enters the tomb".into(),
                    floor if usize::from(floor) == last => {
                        format!("reaches floor {floor}, the last")
                    }
                    floor => format!("reaches floor {floor}"),
                };
                by(player, deed)
            }
            Event::Mined { player, material, .. } => self.gold(game, player, Item::Block(material)),
            Event::PickedUp { player, stack: Stack { item: Item::Named(name), .. }, .. } => {
                by(player, format!("finds a {name}"))
            }
            Event::Used { player, item: Item::Named(name), .. } => {
                by(player, format!("uses a {name}"))
            }
            Event::PickedUp { player, stack, .. } => self.gold(game, player, stack.item),
            Event::ReachedBurialChamber(player) => by(player, "finds the burial chamber".into()),
            Event::Offered { player, answer: Offering::Accepted { paid }, .. } => {
                by(player, format!("pays the door {paid} gold"))
            }
            Event::Offered { player, answer: Offering::Refused { missing }, .. } => {
                by(player, format!("strikes the door, {missing} gold short"))
            }
            Event::Visited { player, gate, .. } => {
                let gate = &game.plan().gates()[gate];
                by(
                    player,
                    match (gate.need_kind(), gate.sign) {
                        (_, Some(sign)) => format!("takes a key with a {}", sign.name()),
                        (MarkerKind::Lever, _) => "pulls a lever".into(),
                        (MarkerKind::Plate, _) => "treads on a plate".into(),
                        _ => return None,
                    },
                )
            }
            Event::GateOpened(gate) => Some((
                None,
                format!("A {} opens", game.plan().gates()[gate].kind.name().replace('_', " ")),
            )),
            Event::DoorOpened => Some((None, "The door dissolves".into())),
            Event::Slab(SlabEvent::Fell(_)) => Some((None, "A cracked slab gives way".into())),
            Event::Won(player) => by(player, "takes the treasure".into()),
            Event::Retried(player) => by(player, "tries again".into()),
            Event::Combat(CombatEvent::Damaged {
                tag: Actor::Player(player),
                cause,
                remaining,
                ..
            }) => {
                let how = match cause {
                    Cause::Bolt(Guardian::BOLT) => "is hit by a bolt",
                    Cause::Bolt(_) => "is hit by an arrow",
                    Cause::Blast => "is caught in a blast",
                    Cause::Fall => "falls hard",
                    Cause::Lava => "is burnt by lava",
                    _ => "is hurt",
                };
                match remaining {
                    0 => by(player, format!("{how}, and dies")),
                    _ => by(player, format!("{how}: life {remaining}")),
                }
            }
            Event::Combat(CombatEvent::Defeated {
                tag: Actor::Creature(id),
                attacker,
                cause: Cause::Melee,
                ..
            }) => {
                let body = |player: &&Player| {
                    attacker == Some(tomb_game::tomb_combat::Attacker::Body(player.body()))
                };
                let player = game.players().iter().find(body)?.id();
                // Its last tick may have come in this very step.
                let vanished = game.events().iter().find_map(|event| match event {
                    Event::Vanished { creature, kind, .. } if *creature == id => Some(&**kind),
                    _ => None,
                });
                let kind = game.creature(id).map(|creature| creature.kind).or(vanished)?;
                let verb = if kind == "nest" { "breaks" } else { "strikes down" };
                by(player, format!("{verb} a {kind}"))
            }
            _ => None,
        }
    }

    fn gold(
        &mut self,
        game: &Game,
        player: PlayerId,
        got: Item,
    ) -> Option<(Option<PlayerId>, String)> {
        let (held, wanted) = (game.player(player)?.inventory().count(got), game.door()?.tribute());
        let is_news = got == game.gold() && held >= wanted && !self.has_the_gold;
        self.has_the_gold |= is_news;
        is_news.then(|| (Some(player), format!("has mined the tribute: {held} gold")))
    }
}
