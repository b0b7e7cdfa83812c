//! Which cell a chaser goes to next.

use tomb_core::{Digest, IVec3, Move, MoveKind, Vec3};

use super::{MAX_CLAIM, is_free, point_of};
use crate::{
    Turn,
    arena::Arena,
    creatures::spacing::{union, way_out},
    world::navigation::window::walker,
};

/// Metres of walking from a player within which it makes no long moves, and waits for its turn.
const CLOSE: f32 = 3.0;

/// Why it would go to a cell, the best reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    /// A few cells straight at a player, where the ground is open and level.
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

/// `ahead` is the way that it faces.
pub(super) fn next_cell(turn: &mut Turn, from: IVec3, ahead: Vec3, hunts: bool) -> Option<IVec3> {
    let own = turn.aabb();
    if turn.others_in(own).next().is_some() {
        return least_crowded(turn, from);
    }
    let mut choices = hunts.then(|| choices(turn, from, ahead))??;
    choices.sort_by_key(|choice| choice.map(|choice| choice.0));
    let is_open = |&(reason, cell): &(Reason, IVec3)| {
        let end = turn.feet().move_towards(point_of(turn, cell), MAX_CLAIM);
        let swept = union(own, turn.box_at(end));
        // A slanting line is wider than the cells that it passes over.
        turn.creatures_in(swept).next().is_none()
            && (reason != Reason::ShortCut || is_free(turn, swept))
    };
    choices.into_iter().flatten().find(is_open).map(|choice| choice.1)
}

fn choices(turn: &mut Turn, from: IVec3, ahead: Vec3) -> Option<Choices> {
    let (feet, nearest, body) = (turn.feet(), turn.nearest_player()?, walker(turn.standing.size));
    // It mostly waits, as those in front mostly move on.
    let is_restless = turn.lot().is_multiple_of(16);
    let Arena { navigation, world, prey, .. } = &mut *turn.arena;
    let (graph, field) = navigation.ways_at(body, feet, Some(nearest), world)?.to(prey);
    let (here, mut choices) = (field.distance(from)?, Choices::default());

    let heading = (nearest - feet).with_y(0.0).normalize_or_zero();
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
