//! Following a route.

use tomb_core::{Body, IVec3, Vec3};

use super::{
    digging::Work,
    intent::Intent,
    scene::{HALF_WIDTH, Scene, TO_EYE},
};
use crate::Doing;

/// Legs ahead that it checks for damage, cuts corners to, and looks at.
const FORESIGHT: usize = 8;
/// The half width that a short cut must have room for. It is kept while the body itself fits.
const ELBOW_ROOM: f32 = 0.46;
/// Metres from the middle of a block at which a leap takes off.
const BRINK: f32 = 0.55;
/// The least metres a second at which it does.
const RUN_UP: f32 = 3.0;
/// The slope by which the gaze is under its way, and the most that it follows.
const STOOP: f32 = 0.04;
const STEEPEST: f32 = 0.7;
/// Steps after which a leg has failed, without work and with it.
const PATIENCE: [u32; 2] = [150, 900];

/// How a leg is made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Means {
    /// On level ground or by a single step, so that corners may be cut.
    Stroll,
    /// Any other safe move but a leap, from the middle of one cell to the middle of the next.
    Careful,
    Leap,
    /// A drop that hurts.
    Fall,
    Work,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub(super) from: IVec3,
    pub(super) to: IVec3,
    pub(super) means: Means,
}

impl Leg {
    fn is_sound(&self, scene: Scene) -> bool {
        let Self { from, to, means } = *self;
        let span = (to - from).abs();
        match means {
            Means::Work => Work::between(scene, from, to).is_some(),
            Means::Fall => Body::STANDARD.footing(scene.world, to).is_some(),
            // A slant, or the leg that starts a route.
            Means::Stroll if span.x == span.z => [to, to.with_x(from.x), to.with_z(from.z)]
                .iter()
                .all(|&cell| scene.is_walkable(cell)),
            _ => scene.moves_from(from).any(|step| step.to == to),
        }
    }
}

pub(super) enum Progress {
    Going(Intent),
    Arrived,
    /// The blocks have changed, or the player is somewhere else.
    Lost,
    /// The player could not get into this cell.
    Failed(IVec3),
}

#[derive(Debug)]
pub(super) struct Route {
    legs: Vec<Leg>,
    /// The first leg that is not done, and the one whose end it heads for.
    next: usize,
    aim: usize,
    /// Steps spent on the next leg.
    tries: u32,
}

impl Route {
    pub(super) fn new(legs: Vec<Leg>) -> Self {
        Self { legs, next: 0, aim: 0, tries: 0 }
    }

    /// Takes back a step in which the bot did something else.
    pub(super) fn excuse(&mut self) {
        self.tries = self.tries.saturating_sub(1);
    }

    pub(super) fn follow(&mut self, scene: Scene, doing: Doing) -> Progress {
        self.tick_off(scene);
        let Some(&leg) = self.legs.get(self.next) else { return Progress::Arrived };
        if scene.is_settled() {
            let ahead = self.legs[self.next + 1..].iter().take(FORESIGHT);
            // What lies beyond some work cannot be judged until that is done.
            let mut judged =
                ahead.take_while(|later| ![leg.means, later.means].contains(&Means::Work));
            if !leg.is_sound(scene) || !judged.all(|later| later.is_sound(scene)) {
                return Progress::Lost;
            }
            self.cut_corners(scene);
            let lacks_run_up = is_on_brink(scene, leg) && scene.player.velocity().length() < RUN_UP;
            if lacks_run_up || self.aim == self.next && has_strayed(scene, leg) {
                return Progress::Lost;
            }
        }
        self.tries += 1;
        if self.tries > PATIENCE[usize::from(leg.means == Means::Work)] && scene.is_settled() {
            return Progress::Failed(leg.to);
        }
        let work = (leg.means == Means::Work).then(|| Work::between(scene, leg.from, leg.to));
        let work = work.flatten().and_then(|work| work.next(scene));
        Progress::Going(work.unwrap_or_else(|| self.steer(scene, leg, doing)))
    }

    fn tick_off(&mut self, scene: Scene) {
        while let Some(leg) = self.legs.get(self.next) {
            let gap = |leg: &Leg| scene.soles(leg.to) - scene.feet();
            let after = self.legs.get(self.next + 1);
            let is_done = match after {
                Some(after) if self.next < self.aim => gap(after).length() <= gap(leg).length(),
                _ => {
                    let is_easy = |leg: &Leg| matches!(leg.means, Means::Stroll | Means::Careful);
                    let slack = if after.is_some_and(is_easy) { 0.3 } else { 0.15 };
                    scene.is_settled()
                        && gap(leg).with_y(0.0).length() < slack
                        && (-0.18..0.01).contains(&gap(leg).y)
                }
            };
            if !is_done {
                break;
            }
            (self.next, self.tries) = (self.next + 1, 0);
        }
        self.aim = self.aim.max(self.next);
    }

    fn cut_corners(&mut self, scene: Scene) {
        let is_straight = |leg: &Leg, half_width| {
            leg.means == Means::Stroll
                && scene.walk_ends_on(scene.soles(leg.to), half_width) == Some(leg.to.y)
        };
        if self.aim > self.next && !is_straight(&self.legs[self.aim], HALF_WIDTH) {
            self.aim = self.next;
        }
        while self.aim < self.next + FORESIGHT
            && self.legs[self.aim].means == Means::Stroll
            && self.legs.get(self.aim + 1).is_some_and(|leg| is_straight(leg, ELBOW_ROOM))
        {
            self.aim += 1;
        }
    }

    fn steer(&self, scene: Scene, leg: Leg, doing: Doing) -> Intent {
        let target = scene.soles(self.legs[self.aim].to);
        let mut intent = Intent::toward(scene, target, doing);
        let gap = (target - scene.feet()).with_y(0.0);
        if leg.to.y != leg.from.y && gap.length() > 0.3 {
            // In water or vines, it keeps its height until it is off the ledge or onto the step.
            intent.up = Intent::toward(scene, scene.soles(leg.from), doing).up;
        }
        if leg.means == Means::Leap {
            (intent.doing, intent.is_committed) = (Doing::Leaping, true);
            intent.jump = is_on_brink(scene, leg);
        }
        let faces_it = gap.normalize_or_zero().dot(scene.player.gaze().ahead()) > 0.6;
        let goes_on = self.legs.get(self.aim + 1).is_some_and(|leg| leg.means == Means::Stroll);
        intent.run = leg.means == Means::Stroll && (goes_on || gap.length() > 1.5) && faces_it;
        intent.is_committed |= !scene.is_settled();
        intent.look_at = self.outlook(scene);
        intent
    }

    /// The farthest of the coming cells that is in sight, unless that is too near to give a heading.
    fn outlook(&self, scene: Scene) -> Option<Vec3> {
        let eye = scene.player.eye();
        let coming = self.legs[self.next..].iter().take(FORESIGHT + 1).rev();
        let mut points = coming.map(|leg| scene.soles(leg.to) + TO_EYE);
        let way = points.find(|&point| scene.is_open(eye, point))? - eye;
        let level = way.with_y(0.0).length();
        let slope = (way.y / level - STOOP).clamp(-STEEPEST, STEEPEST);
        (level > 0.8).then(|| eye + way.with_y(slope * level))
    }
}

fn is_on_brink(scene: Scene, leg: Leg) -> bool {
    let gone = (scene.feet() - scene.soles(leg.from)).with_y(0.0).length();
    leg.means == Means::Leap && (BRINK..1.0).contains(&gone)
}

fn has_strayed(scene: Scene, leg: Leg) -> bool {
    let (from, to) = (scene.soles(leg.from), scene.soles(leg.to));
    let nearest = scene.feet().clamp(from.min(to), from.max(to));
    let slack = if leg.means == Means::Leap { 0.35 } else { 0.95 };
    (nearest - scene.feet()).abs().cmpgt(Vec3::new(slack, 1.1, slack)).any()
}
