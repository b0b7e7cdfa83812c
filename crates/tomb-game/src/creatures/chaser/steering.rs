//! Which cell a chaser goes to next.

use tomb_core::{Digest, IVec3, Move, MoveKind, Vec3};
use tomb_nav::{FlowField, NavGraph};

use super::{Journey, MAX_CLAIM, is_free, point_of};
use crate::{
    Turn,
    arena::Arena,
    creatures::spacing::{union, way_out},
    world::navigation::window::walker,
};

/// Metres of walking from its target within which it makes no long moves, and waits for its turn.
const CLOSE: f32 = 3.0;

/// Where it wants to go.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    Rest,
    Players,
    Away,
    Point(Vec3),
}

/// Why it would go to a cell, the best reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    /// A few cells straight at its target, where the ground is open and level.
    ShortCut,
    /// The move that gets nearer in the straightest line.
    Forward,
    /// On round those who are in the way, after a step aside.
    Round,
    Nearer,
    Aside,
}

/// The short cut, and each move from a cell.
type Choices = [Option<(Reason, IVec3)>; 11];

/// `ahead` is the way that it faces. The error says why it stays.
pub(super) fn next_cell(
    turn: &mut Turn,
    from: IVec3,
    ahead: Vec3,
    aim: Aim,
) -> Result<IVec3, Journey> {
    let own = turn.aabb();
    if turn.others_in(own).next().is_some() {
        return least_crowded(turn, from).ok_or(Journey::Going);
    }
    let mut choices = choices(turn, from, ahead, aim)?;
    choices.sort_by_key(|choice| choice.map(|choice| choice.0));
    let is_open = |&(reason, cell): &(Reason, IVec3)| {
        let end = turn.feet().move_towards(point_of(turn, cell), MAX_CLAIM);
        let swept = union(own, turn.box_at(end));
        // A slanting line is wider than the cells that it passes over.
        turn.creatures_in(swept).next().is_none()
            && (reason != Reason::ShortCut || is_free(turn, swept))
    };
    choices.into_iter().flatten().find(is_open).map(|choice| choice.1).ok_or(Journey::Going)
}

fn choices(turn: &mut Turn, from: IVec3, ahead: Vec3, aim: Aim) -> Result<Choices, Journey> {
    let target = match aim {
        Aim::Rest => return Err(Journey::Arrived),
        Aim::Players | Aim::Away => turn.nearest_player().ok_or(Journey::Arrived)?,
        Aim::Point(point) => point,
    };
    let (feet, body) = (turn.feet(), walker(turn.standing.size));
    if let Aim::Point(point) = aim
        && point.distance(feet) < 1.2 + body.width
        && turn.others_in(turn.box_at(point)).next().is_some()
    {
        return Err(Journey::Arrived);
    }
    // It mostly waits, as those in front mostly move on.
    let is_restless = turn.lot().is_multiple_of(16);
    let Arena { navigation, world, prey, .. } = &mut *turn.arena;
    let routes = navigation.ways_at(body, feet, Some(target), world).ok_or(Journey::NoWay)?;
    let (graph, field) = match aim {
        Aim::Point(point) => routes.between(from, point),
        _ => routes.to(prey),
    };
    match (aim, field.distance(from)) {
        (Aim::Away, Some(here)) => away(graph, field, from, here, feet - target),
        (Aim::Away, None) | (_, Some(0.0)) => Err(Journey::Arrived),
        (_, Some(_)) => {
            toward(graph, field, from, [ahead, target - feet], is_restless).ok_or(Journey::NoWay)
        }
        (_, None) => Err(Journey::NoWay),
    }
}

/// Each move to where the way to the players is longer, the straightest first.
fn away(
    graph: &NavGraph,
    field: &FlowField,
    from: IVec3,
    here: f32,
    outward: Vec3,
) -> Result<Choices, Journey> {
    let is_farther = |step: &Move| field.distance(step.to).is_none_or(|there| there > here);
    let merit = |step: &Move| (step.to - from).as_vec3().normalize_or_zero().dot(outward);
    let moves = || graph.moves_from(from).filter(is_farther);
    let best = moves().max_by(|a, b| merit(a).total_cmp(&merit(b))).ok_or(Journey::NoWay)?;
    let mut choices = Choices::default();
    for (choice, step) in choices.iter_mut().zip(moves()) {
        *choice = Some((if step == best { Reason::Forward } else { Reason::Nearer }, step.to));
    }
    Ok(choices)
}

fn toward(
    graph: &NavGraph,
    field: &FlowField,
    from: IVec3,
    [ahead, to_target]: [Vec3; 2],
    is_restless: bool,
) -> Option<Choices> {
    let (feet, here, mut choices) =
        (graph.point_of(from), field.distance(from)?, Choices::default());
    let heading = to_target.with_y(0.0).normalize_or_zero();
    let line = [1.0, 2.0, 3.0].map(|metres| graph.cell_at(feet + heading * metres));
    let gains = field.distance(line[2]).is_some_and(|there| there >= CLOSE && here - there >= 2.0);
    let is_open = gains
        && line.iter().all(|&cell| graph.is_walkable(cell))
        && graph.line_of_walk(from, line[2]);
    choices[0] = is_open.then_some((Reason::ShortCut, line[2]));

    let way = |step: &Move| (step.to - from).as_vec3().normalize_or_zero();
    let is_nearer = |step: &Move| field.distance(step.to).is_some_and(|there| there < here);
    // After a step aside, the straightest way may be straight back.
    let merit = |step: &Move| way(step).dot(heading) - 2.0 * f32::from(way(step).dot(ahead) < -0.9);
    let forward =
        graph.moves_from(from).filter(is_nearer).max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
    for (choice, step) in choices[1..].iter_mut().zip(graph.moves_from(from)) {
        let is_aside =
            here > CLOSE && step.kind == MoveKind::Walk && way(&step).dot(way(&forward)) == 0.0;
        let reason = if step == forward {
            Some(Reason::Forward)
        } else if !is_restless {
            None
        } else if is_aside && way(&step).dot(ahead) > 0.9 {
            Some(Reason::Round)
        } else if is_nearer(&step) {
            Some(Reason::Nearer)
        } else {
            is_aside.then_some(Reason::Aside)
        };
        *choice = reason.map(|why| (why, step.to));
    }
    Some(choices)
}

/// The neighbour in which it overlaps the others least. It does not leap or drop to get there.
fn least_crowded(turn: &Turn, from: IVec3) -> Option<IVec3> {
    let moves = walker(turn.standing.size).safe_moves(turn.world(), from);
    let near =
        moves.into_iter().map(|step| step.to).filter(|to| (to - from).abs().max_element() == 1);
    near.min_by_key(|&cell| {
        let there = turn.box_at(point_of(turn, cell));
        let depths = turn.others_in(there).map(|other| way_out(there, other, Vec3::ZERO).length());
        // Whole cells, so that in a crush the lot decides and the crowd spreads.
        let depth = depths.fold(0.0, f32::max).ceil() as u32;
        (depth, Digest::default().number(turn.lot()).cell(cell - from).finish())
    })
}
