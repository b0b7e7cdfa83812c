use std::time::Duration;

use tomb_combat::BlastSettings;
use tomb_core::{Body, IVec3, Vec3};
use tomb_spawn::{Landing, LandingState};

use crate::{Appearance, Creature, Kind, LoadError, Newborn, Reader, Turn, Writer};

const SIZE: [f32; 2] = [Body::STANDARD.width, Body::STANDARD.height];
const BLAST: BlastSettings = BlastSettings::new(55, 4.5);
/// The radius of its crater, and the hardest block that it breaks.
const CRATER: f32 = 2.6;
const POWER: u16 = 40;
/// Metres within which it sees a player, and senses one through walls.
const SIGHT: f32 = 36.0;
const HEARING: f32 = 8.0;
/// Metres from a player at which it lights its fuse.
const CLOSE: f32 = 2.5;
const FUSE: Duration = Duration::from_millis(1200);
/// Metres a second: a little slower than a walk.
const SPEED: f32 = 4.0;

/// Drops out of a portal, waits until it notices a player, and chases them over the walk graph. Once
/// close, it stands still and blinks faster and faster until it explodes. Defeated, it just falls.
#[derive(Debug)]
pub struct Kamikaze {
    doing: Doing,
    is_alert: bool,
    ahead: Vec3,
    walked: f32,
}

#[derive(Debug)]
enum Doing {
    /// With its navigation off.
    Landing(Landing),
    /// On its way to the soles' place in a cell, or at rest there.
    Going(Vec3),
    /// The time for which its fuse has burnt.
    Burning(Duration),
}

impl Kamikaze {
    /// The kind named `kamikaze`.
    pub fn kind() -> Kind {
        let create = |newborn: &Newborn| {
            Self::born(newborn, Doing::Landing(Landing::new(newborn.feet)), false)
        };
        Kind::new("kamikaze", SIZE, create, Self::load)
    }

    /// The kind named `stalker`: one that starts on the ground, and knows where the players are.
    pub fn stalker() -> Kind {
        let create = |newborn: &Newborn| Self::born(newborn, Doing::Going(newborn.feet), true);
        Kind::new("stalker", SIZE, create, Self::load)
    }

    fn born(newborn: &Newborn, doing: Doing, is_alert: bool) -> Box<dyn Creature> {
        Box::new(Self { doing, is_alert, ahead: newborn.facing.step().as_vec3(), walked: 0.0 })
    }

    fn load(from: &mut Reader) -> Result<Box<dyn Creature>, LoadError> {
        let doing = match from.take::<u8>()? {
            0 => {
                let mut landing = Landing::new(from.take::<Vec3>()?);
                (landing.speed, landing.age) = (from.take()?, from.take()?);
                Doing::Landing(landing)
            }
            1 => Doing::Going(from.take()?),
            2 => Doing::Burning(from.take()?),
            _ => return Err(LoadError::damaged("it is doing nothing known")),
        };
        let (is_alert, ahead, walked) = (from.take()?, from.take()?, from.take()?);
        Ok(Box::new(Self { doing, is_alert, ahead, walked }))
    }

    /// Goes on toward `cell`, and from there toward the players. Returns what it does next.
    fn go(&mut self, turn: &mut Turn, mut cell: IVec3) -> Doing {
        let chest = |player: Vec3| player + Vec3::Y * 1.2;
        let within = |range: f32, needs_sight: bool| {
            let mut near =
                turn.players().iter().filter(|player| player.distance(turn.feet()) < range);
            near.any(|&player| !needs_sight || turn.can_see(chest(player)))
        };
        if within(CLOSE, true) {
            return Doing::Burning(Duration::ZERO);
        }
        self.is_alert = self.is_alert || within(HEARING, false) || within(SIGHT, true);
        if !turn.graph().is_walkable(cell) {
            // A blast has taken the ground away.
            return Doing::Landing(Landing::new(turn.feet()));
        }
        let mut stride = SPEED * turn.seconds();
        while stride > 0.0 {
            let (feet, target) = (turn.feet(), turn.graph().point_of(cell));
            let level = feet.move_towards(target.with_y(feet.y), stride);
            // It rises before it gets to a step, and sinks only once it is off one.
            let is_over = level.with_y(target.y).distance(target) < 0.4;
            let height = if target.y > feet.y || is_over { target.y } else { feet.y };
            turn.move_to(level.move_towards(level.with_y(height), 3.0 * stride));
            self.ahead = (level - feet).normalize_or(self.ahead);
            self.walked += level.distance(feet);
            stride -= level.distance(feet);
            match self.onward(turn, cell) {
                Some(next) => cell = next,
                None => break,
            }
        }
        Doing::Going(turn.graph().point_of(cell))
    }

    /// The next cell toward the players: a few cells straight at one where the ground is open and
    /// level, and otherwise the next move of the shortest way.
    fn onward(&self, turn: &mut Turn, from: IVec3) -> Option<IVec3> {
        let feet = turn.feet();
        if !self.is_alert || feet != turn.graph().point_of(from) {
            return None;
        }
        let heading = (turn.nearest_player()? - feet).with_y(0.0).normalize_or_zero();
        let (graph, field) = turn.ways_to_players();
        let ahead = [1.0, 2.0, 3.0].map(|metres| graph.cell_at(feet + heading * metres));
        let gain =
            field.distance(from).zip(field.distance(ahead[2])).map(|(here, there)| here - there);
        let is_open =
            ahead.iter().all(|&cell| graph.is_walkable(cell)) && graph.line_of_walk(from, ahead[2]);
        if is_open && gain >= Some(2.0) {
            Some(ahead[2])
        } else {
            field.next_move(from).map(|step| step.to)
        }
    }
}

impl Creature for Kamikaze {
    fn tick(&mut self, turn: &mut Turn) {
        if turn.is_defeated() {
            return;
        }
        self.doing = match self.doing {
            Doing::Landing(mut landing) => {
                let state =
                    landing.tick(turn.delta(), &turn.rules().landing, turn.world(), turn.graph());
                turn.move_to(landing.feet);
                match state {
                    LandingState::Navigating(_) => Doing::Going(landing.feet),
                    LandingState::Recycled(_) => return turn.vanish(),
                    _ => Doing::Landing(landing),
                }
            }
            Doing::Going(point) => self.go(turn, turn.graph().cell_at(point)),
            Doing::Burning(burnt) if burnt + turn.delta() >= FUSE => {
                return turn.explode(&BLAST, CRATER, POWER);
            }
            Doing::Burning(burnt) => Doing::Burning(burnt + turn.delta()),
        };
    }

    fn hit_points(&self) -> Option<u32> {
        Some(40)
    }

    fn appearance(&self) -> Appearance<'_> {
        let mut look = Appearance::new("kamikaze", self.ahead);
        (look.walked, look.glow) = (self.walked, if self.is_alert { 0.15 } else { 0.0 });
        if let Doing::Burning(burnt) = self.doing {
            // From two and a half blinks a second to ten.
            let share = burnt.div_duration_f32(FUSE);
            look.glow = f32::from((3.0 * share + 4.5 * share * share).fract() < 0.5);
            look.stretch = [1.0 + 0.3 * share, 1.0 + 0.05 * share];
        }
        look
    }

    fn save(&self, out: &mut Writer) {
        match &self.doing {
            // Whether it falls or searches, its next tick finds out again.
            Doing::Landing(it) => out.put(&0_u8).put(&it.feet).put(&it.speed).put(&it.age),
            Doing::Going(point) => out.put(&1_u8).put(point),
            Doing::Burning(burnt) => out.put(&2_u8).put(burnt),
        };
        out.put(&self.is_alert).put(&self.ahead).put(&self.walked);
    }
}
