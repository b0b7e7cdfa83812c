//! Creatures and nests.

use smallvec::SmallVec;
use tomb_core::Vec3;

use super::{
    intent::{Hands, Intent},
    scene::{HALF_WIDTH, Scene},
};
use crate::{Actor, CreatureId, Doing, player::tool};

/// Metres within which it watches a creature that it sees, and slows down for one that it does not.
const WATCHFUL: f32 = 7.5;
/// Metres from a blob at which its blast is all but spent.
const SAFE: f32 = 3.1;
/// The same for a boss that rears up, which is the tell of a blow to all around it.
const SAFE_FROM_BOSS: f32 = 5.6;
/// Metres by which another must be nearer to draw the gaze away.
const LOYALTY: f32 = 1.0;

#[derive(Clone, Copy)]
struct Foe {
    id: CreatureId,
    middle: Vec3,
    /// Metres from the player's body to its middle.
    gap: f32,
    /// Where a swing can get at it.
    weak_spot: Option<Vec3>,
    is_stationary: bool,
    /// Whether it explodes when it is defeated.
    is_volatile: bool,
    is_rearing: bool,
}

#[derive(Debug, Default)]
pub(super) struct Fight {
    target: Option<CreatureId>,
}

impl Fight {
    /// Changes what the bot would do if it were alone.
    pub(super) fn react(&mut self, scene: Scene, mut intent: Intent) -> Intent {
        let foes = foes(scene);
        intent.run &= foes.iter().all(|foe| foe.is_stationary);
        let eye = scene.player.eye();
        let urgency = |foe: &Foe| {
            let loyalty = if Some(foe.id) == self.target { LOYALTY } else { 0.0 };
            foe.gap - loyalty + if foe.is_stationary { WATCHFUL } else { 0.0 }
        };
        // What is out of reach does not keep it from its work.
        let range = if intent.hands == Hands::Idle { WATCHFUL } else { scene.reach() };
        let seen = foes.iter().filter_map(|foe| Some((foe, foe.weak_spot?)));
        let chosen = seen
            .filter(|(foe, spot)| {
                spot.distance(eye) < if foe.is_stationary { scene.reach() } else { range }
            })
            .min_by(|a, b| urgency(a.0).total_cmp(&urgency(b.0)).then(a.0.id.cmp(&b.0.id)));
        self.target = chosen.map(|(foe, _)| foe.id);
        let Some((foe, spot)) = chosen else { return intent };

        let was_busy = intent.hands != Hands::Idle;
        intent = Intent { doing: Doing::Fighting, ..intent }.using(Hands::Fight, spot);
        if intent.is_committed {
            return intent;
        }
        if was_busy || spot.distance(eye) < scene.reach() {
            (intent.way, intent.up) = (Vec3::ZERO, 0.0);
        }
        if !foe.is_stationary
            && foe.gap < SAFE
            && let Some(way) = retreat(scene, &foes)
        {
            (intent.way, intent.run) = (way, true);
            intent.hands = if foe.is_volatile { Hands::Ready } else { Hands::Fight };
        }
        if let Some(boss) = foes.iter().find(|foe| foe.is_rearing && foe.gap < SAFE_FROM_BOSS)
            && let Some(way) = escape(scene, boss.middle)
        {
            (intent.way, intent.run) = (way, true);
        }
        intent
    }
}

fn foes(scene: Scene) -> SmallVec<[Foe; 8]> {
    let (feet, eye) = (scene.feet(), scene.player.eye());
    let bodies = scene.game.combat().bodies_within(WATCHFUL, feet);
    let bodies = bodies.filter(|body| (body.position.y - feet.y).abs() < 5.0);
    let creatures = bodies.filter_map(|body| match body.tag {
        Actor::Creature(id) => scene.game.creature(id),
        _ => None,
    });
    let foes = creatures.map(|creature| {
        let [width, height] = creature.size;
        let middle = creature.feet + Vec3::Y * height / 2.0;
        let spine = feet.with_y(middle.y.clamp(feet.y + HALF_WIDTH, feet.y + 1.5));
        let is_exposed = |&point: &Vec3| {
            let way = (point.distance(eye) - width * 0.8).max(0.0);
            tool::block_in_reach(scene.world, eye, point - eye, way).is_none()
        };
        // The gaze lags, so it leads what moves.
        let lead = (creature.velocity - scene.player.velocity()).with_y(0.0) * 0.05;
        let spots = [middle, middle + Vec3::Y * height * 0.35];
        let kind = scene.game.arena.kinds.get(creature.kind).ok();
        Foe {
            id: creature.id,
            middle,
            gap: middle.distance(spine) - HALF_WIDTH,
            weak_spot: spots.into_iter().find(is_exposed).map(|spot| spot + lead),
            is_stationary: kind.is_some_and(|kind| kind.is_stationary),
            is_volatile: kind.is_some_and(|kind| kind.is_volatile),
            is_rearing: kind
                .is_some_and(|kind| kind.is_boss && creature.appearance.stretch[1] > 1.0),
        }
    });
    let mut foes: SmallVec<[Foe; 8]> = foes.collect();
    foes.sort_by_key(|foe| foe.id);
    foes
}

/// The way over safe ground that gains most room, if any does.
fn retreat(scene: Scene, foes: &[Foe]) -> Option<Vec3> {
    let room = |point: Vec3| {
        let gaps =
            foes.iter().filter(|foe| !foe.is_stationary).map(|foe| foe.middle.distance(point));
        gaps.fold(f32::MAX, f32::min)
    };
    let (feet, drift) = (scene.feet(), scene.player.velocity());
    let gains = ways().filter_map(|way| {
        let gain = room(feet + way) - room(feet);
        let is_good =
            gain > 0.5 && scene.walk_ends_on(feet + way * 1.2, HALF_WIDTH - 0.01).is_some();
        is_good.then_some((way, gain + 0.03 * way.dot(drift)))
    });
    gains.max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
}

/// The straight run that ends farthest from a point. Out of a corner, that may lead past it.
fn escape(scene: Scene, danger: Vec3) -> Option<Vec3> {
    let runs =
        ways().flat_map(|way| [1.5, 3.0, 4.5].map(|metres| (way, scene.feet() + way * metres)));
    let open = runs.filter(|&(_, end)| scene.walk_ends_on(end, HALF_WIDTH - 0.01).is_some());
    let merit =
        |&(way, end): &(Vec3, Vec3)| end.distance(danger) + 0.05 * way.dot(scene.player.velocity());
    open.max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|best| best.0)
}

/// The eight along the ground.
fn ways() -> impl Iterator<Item = Vec3> {
    let ways = (-1..=1).flat_map(|x| (-1..=1).map(move |z| Vec3::new(x as f32, 0.0, z as f32)));
    ways.filter_map(Vec3::try_normalize)
}
