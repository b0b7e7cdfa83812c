mod falling;
mod steering;

use std::time::Duration;

use steering::Aim;
use tomb_core::{IVec3, Vec3};
use tomb_spawn::Landing;
use tomb_voxel::Aabb;

use super::{Appearance, spacing::meet};
use crate::{
    LoadError, Newborn, Reader, Saved, Turn, Writer,
    world::{limits::is_confined, navigation::window::walker},
};

/// Metres a second.
const TOP_SPEED: f32 = 100.0;
/// Metres between the places at which a move is checked against the blocks.
const STRIDE: f32 = 0.25;
/// Metres of its way that it keeps the others out of. Only a drop into water is longer.
pub(crate) const MAX_CLAIM: f32 = 16.0;

/// The time until it looks again for a way to a point that had none.
const SEARCH_AGAIN: Duration = Duration::from_millis(500);

/// The legs of a [`Creature`](crate::Creature) that chases, flees, patrols or goes to a point, by the
/// standard body's safe moves. Keep one in your creature, and save it with the rest.
///
/// It goes only where its kind's size fits, and waits if there is no such way. It stops short of
/// players and of other creatures, and makes way for any that it overlaps.
///
/// Where it has no footing it falls and looks for one, as [`Rules::landing`](crate::Rules::landing)
/// says. If it finds none it stays where it is, unless its kind
/// [is recycled](crate::CreatureKind::is_recycled).
#[derive(Clone, Debug)]
pub struct Chaser {
    gait: Gait,
    ahead: Vec3,
    walked: f32,
    /// The place in its patrol that it heads for.
    post: u32,
    /// The point that it last found no way to, and the time until it looks again.
    barred: Option<(Vec3, Duration)>,
}

/// How a [`Chaser`] has fared in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Journey {
    /// It walks, falls, or waits for others to pass.
    Going,
    /// It stands in the point's cell or, if someone else does, beside it. One that flees is safe.
    Arrived,
    /// No way leads there, or one that flees is cornered.
    NoWay,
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
        Self { gait: Gait::Going(newborn.feet), ahead, walked: 0.0, post: 0, barred: None }
    }

    /// One that starts with a fall, as out of a portal.
    pub fn falling(newborn: &Newborn) -> Self {
        Self { gait: Gait::Landing(Landing::new(newborn.feet)), ..Self::new(newborn) }
    }

    /// Whether it has a footing.
    pub fn is_grounded(&self) -> bool {
        matches!(self.gait, Gait::Going(_))
    }

    /// Moves its creature toward the nearest player within 64 m of walking, at 0 to 100 metres a
    /// second.
    pub fn chase(&mut self, turn: &mut Turn, speed: f32) {
        self.advance(turn, speed, Aim::Players);
    }

    /// Moves its creature to where the way to the players is longer.
    pub fn flee(&mut self, turn: &mut Turn, speed: f32) -> Journey {
        self.advance(turn, speed, Aim::Away)
    }

    /// Moves its creature toward a point on the ground within 128 m of walking.
    pub fn go_to(&mut self, turn: &mut Turn, point: Vec3, speed: f32) -> Journey {
        let left =
            self.barred.filter(|it| it.0 == point).and_then(|it| it.1.checked_sub(turn.delta()));
        if left.is_some() || !point.is_finite() {
            self.barred = left.map(|left| (point, left));
            self.halt(turn, speed);
            return Journey::NoWay;
        }
        let journey = self.advance(turn, speed, Aim::Point(point));
        self.barred =
            (journey == Journey::NoWay && is_confined(point)).then_some((point, SEARCH_AGAIN));
        journey
    }

    /// Moves its creature from one point to the next, and round again. It passes over any that it
    /// cannot get to.
    pub fn patrol(&mut self, turn: &mut Turn, points: &[Vec3], speed: f32) {
        let Some(post) = self.post.checked_rem(points.len() as u32) else {
            return self.halt(turn, speed);
        };
        let is_done = self.go_to(turn, points[post as usize], speed) != Journey::Going;
        self.post = post + u32::from(is_done);
    }

    /// Turns it toward a point, as when it stands and takes aim.
    pub fn face(&mut self, turn: &Turn, point: Vec3) {
        self.ahead = (point - turn.feet()).with_y(0.0).normalize_or(self.ahead);
    }

    /// Brings its creature to rest in the cell that it is heading for.
    pub fn halt(&mut self, turn: &mut Turn, speed: f32) {
        self.advance(turn, speed, Aim::Rest);
    }

    /// A model that faces the way that it goes, and swings its limbs.
    pub fn appearance<'a>(&self, model: &'a str) -> Appearance<'a> {
        Appearance { walked: self.walked, ..Appearance::new(model, self.ahead) }
    }

    fn advance(&mut self, turn: &mut Turn, speed: f32, aim: Aim) -> Journey {
        let (stride, mut journey) = (speed.clamp(0.0, TOP_SPEED) * turn.seconds(), Journey::Going);
        if let Gait::Going(point) = self.gait {
            let going = self.go(turn, cell_at(turn, point), stride, aim);
            journey = going.map_or(journey, |going| going.1);
            self.gait =
                going.map_or(Gait::Landing(Landing::new(turn.feet())), |it| Gait::Going(it.0));
        }
        if let Gait::Landing(landing) = &mut self.gait
            && falling::land(landing, turn)
        {
            self.gait = Gait::Going(turn.feet());
        }
        if let Gait::Going(point) = self.gait {
            turn.standing.claim =
                Some(point).filter(|claim| claim.distance(turn.feet()) <= MAX_CLAIM);
        }
        journey
    }

    /// Goes on toward `cell`, and from there as it aims to. Returns where it then
    /// heads for, or `None` if an edit has taken the ground or the room away.
    fn go(
        &mut self,
        turn: &mut Turn,
        mut cell: IVec3,
        mut left: f32,
        aim: Aim,
    ) -> Option<(Vec3, Journey)> {
        walker(turn.standing.size).footing(turn.world(), cell)?;
        if left.is_nan() || left <= 0.0 {
            return is_free(turn, turn.aabb()).then(|| (point_of(turn, cell), Journey::Going));
        }
        while left > 0.0 {
            if turn.feet() == point_of(turn, cell) {
                match steering::next_cell(turn, cell, self.ahead, aim) {
                    Ok(next) => cell = next,
                    Err(journey) => return Some((point_of(turn, cell), journey)),
                }
            }
            let (feet, stride) = (turn.feet(), left.min(STRIDE));
            let to = stride_toward(turn, point_of(turn, cell), stride)?;
            let own = turn.aabb();
            if turn.players_in(turn.box_at(to)).any(|player| !meet(player, own)) {
                break;
            }
            turn.move_to(to);
            let level = (to - feet).with_y(0.0);
            self.ahead = level.normalize_or(self.ahead);
            self.walked += level.length();
            left -=
                if to == point_of(turn, cell) { level.length().max(stride / 4.0) } else { stride };
        }
        Some((point_of(turn, cell), Journey::Going))
    }
}

/// The next place on the way to a point that is clear of the blocks, if there is one.
fn stride_toward(turn: &Turn, target: Vec3, stride: f32) -> Option<Vec3> {
    let feet = turn.feet();
    let level = feet.move_towards(target.with_y(feet.y), stride);
    // It rises before it gets to a step, and sinks only once it is off one.
    let is_over = level.with_y(target.y).distance(target) < 0.4;
    let height = if target.y > feet.y || is_over { target.y } else { feet.y };
    let both = level.move_towards(level.with_y(height), 3.0 * stride);
    // Far from the origin, a short stride may be lost in rounding.
    let moves = [level, feet.with_y(both.y)].into_iter().filter(|&to| to != feet);
    [both].into_iter().chain(moves).find(|&to| is_free(turn, turn.box_at(to)))
}

/// Whether a box is clear of the blocks, but for rounding.
fn is_free(turn: &Turn, Aabb { min, max }: Aabb) -> bool {
    let margin = ((max - min) / 4.0).min(Vec3::splat(0.001));
    !turn.world().obstructs(Aabb { min: min + margin, max: max - margin })
}

/// From the middle of the lowest cell of a creature's body to the middle of its soles.
fn to_soles(turn: &Turn) -> Vec3 {
    (walker(turn.standing.size).cells().with_y(0).as_vec3() - 1.0) / 2.0
}

/// As [`NavGraph::point_of`](tomb_nav::NavGraph::point_of), also where there is no graph.
fn point_of(turn: &Turn, cell: IVec3) -> Vec3 {
    turn.world().centre_of(cell) + to_soles(turn)
}

fn cell_at(turn: &Turn, feet: Vec3) -> IVec3 {
    turn.world().cell_at(feet - to_soles(turn) - Vec3::Y * 0.49)
}

impl Saved for Chaser {
    fn save(&self, out: &mut Writer) {
        match &self.gait {
            // Whether it falls or searches, its next tick finds out again.
            Gait::Landing(landing) => {
                out.put(&0_u8).put(&landing.feet).put(&landing.speed).put(&landing.age)
            }
            Gait::Going(point) => out.put(&1_u8).put(point),
        };
        out.put(&self.ahead).put(&self.walked).put(&self.post).put(&self.barred);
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
        let (ahead, walked) = from.take()?;
        let (post, barred) = from.since(2, Reader::take)?;
        Ok(Self { gait, ahead, walked, post, barred })
    }
}
