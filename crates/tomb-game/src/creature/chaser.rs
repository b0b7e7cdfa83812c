use tomb_core::{IVec3, Vec3};
use tomb_spawn::{Landing, LandingState};

use crate::{Appearance, LoadError, Newborn, Reader, Saved, Turn, Writer};

/// Metres a second.
const TOP_SPEED: f32 = 100.0;

/// The legs of a [`Creature`](crate::Creature) that hunts the players by the standard body's safe
/// moves, from up to 64 m of walking. Keep one in your creature, and save it with the rest.
///
/// Where it has no footing it falls and looks for one, as [`Rules::landing`](crate::Rules::landing)
/// says. If it finds none, its creature vanishes.
#[derive(Clone, Debug)]
pub struct Chaser {
    gait: Gait,
    ahead: Vec3,
    walked: f32,
}

#[derive(Clone, Copy, Debug)]
enum Gait {
    /// With its navigation off.
    Landing(Landing),
    /// On its way to the soles' place in a cell, or at rest there.
    Going(Vec3),
}

impl Chaser {
    /// One that stands where its creature is made.
    pub fn new(newborn: &Newborn) -> Self {
        let ahead = newborn.facing.step().as_vec3();
        Self { gait: Gait::Going(newborn.feet), ahead, walked: 0.0 }
    }

    /// One that starts with a fall, as out of a portal.
    pub fn falling(newborn: &Newborn) -> Self {
        Self { gait: Gait::Landing(Landing::new(newborn.feet)), ..Self::new(newborn) }
    }

    /// Whether it has a footing.
    pub fn is_grounded(&self) -> bool {
        matches!(self.gait, Gait::Going(_))
    }

    /// Moves its creature toward the nearest player, at 0 to 100 metres a second.
    pub fn chase(&mut self, turn: &mut Turn, speed: f32) {
        self.advance(turn, speed, true);
    }

    /// Brings its creature to rest in the cell that it is heading for.
    pub fn halt(&mut self, turn: &mut Turn, speed: f32) {
        self.advance(turn, speed, false);
    }

    /// A model that faces the way that it goes, and swings its limbs.
    pub fn appearance<'a>(&self, model: &'a str) -> Appearance<'a> {
        Appearance { walked: self.walked, ..Appearance::new(model, self.ahead) }
    }

    fn advance(&mut self, turn: &mut Turn, speed: f32, hunts: bool) {
        self.gait = match self.gait {
            Gait::Landing(mut landing) => {
                let state =
                    landing.tick(turn.delta(), &turn.rules().landing, turn.world(), turn.graph());
                turn.move_to(landing.feet);
                match state {
                    LandingState::Navigating(_) => Gait::Going(landing.feet),
                    LandingState::Recycled(_) => return turn.vanish(),
                    _ => Gait::Landing(landing),
                }
            }
            Gait::Going(point) => {
                let stride = speed.clamp(0.0, TOP_SPEED) * turn.seconds();
                self.go(turn, turn.graph().cell_at(point), stride, hunts)
            }
        };
    }

    /// Goes on toward `cell`, and from there toward the players if it hunts.
    fn go(&mut self, turn: &mut Turn, mut cell: IVec3, mut stride: f32, hunts: bool) -> Gait {
        if !turn.graph().is_walkable(cell) {
            // A blast has taken the ground away.
            return Gait::Landing(Landing::new(turn.feet()));
        }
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
            match hunts.then(|| onward(turn, cell)).flatten() {
                Some(next) => cell = next,
                None => break,
            }
        }
        Gait::Going(turn.graph().point_of(cell))
    }
}

/// The next cell toward the players: a few cells straight at one where the ground is open and
/// level, and otherwise the next move of the shortest way.
fn onward(turn: &mut Turn, from: IVec3) -> Option<IVec3> {
    let feet = turn.feet();
    if feet != turn.graph().point_of(from) {
        return None;
    }
    let heading = (turn.nearest_player()? - feet).with_y(0.0).normalize_or_zero();
    let (graph, field) = turn.ways_to_players();
    let ahead = [1.0, 2.0, 3.0].map(|metres| graph.cell_at(feet + heading * metres));
    let gain = field.distance(from).zip(field.distance(ahead[2])).map(|(here, there)| here - there);
    let is_open =
        ahead.iter().all(|&cell| graph.is_walkable(cell)) && graph.line_of_walk(from, ahead[2]);
    if is_open && gain >= Some(2.0) {
        Some(ahead[2])
    } else {
        field.next_move(from).map(|step| step.to)
    }
}

impl Saved for Chaser {
    fn save(&self, out: &mut Writer) {
        match &self.gait {
            // Whether it falls or searches, its next tick finds out again.
            Gait::Landing(it) => out.put(&0_u8).put(&it.feet).put(&it.speed).put(&it.age),
            Gait::Going(point) => out.put(&1_u8).put(point),
        };
        out.put(&self.ahead).put(&self.walked);
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        let gait = match from.take::<u8>()? {
            0 => {
                let mut landing = Landing::new(from.take::<Vec3>()?);
                (landing.speed, landing.age) = (from.take()?, from.take()?);
                Gait::Landing(landing)
            }
            1 => Gait::Going(from.take()?),
            _ => return Err(LoadError::damaged("it neither walks nor falls")),
        };
        Ok(Self { gait, ahead: from.take()?, walked: from.take()? })
    }
}
