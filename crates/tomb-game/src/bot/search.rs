//! Finding a route, a slice in each step. Unlike a path of the walk graph, it keeps to the middle
//! of a passage and may dig and build.

use std::{cmp::Reverse, collections::BinaryHeap};

use hashbrown::{HashMap, HashSet};
use tomb_core::{Body, CellBox, Facing, IVec3, Move, MoveKind};

use super::{
    digging::Work,
    goal::Goal,
    route::{Leg, Means},
    scene::Scene,
};

/// The effort of one step and of a whole search, in cells. One that may be dug from counts as more,
/// and so does one that the walk graph does not cover.
const SLICE: u32 = 2000;
const LIMIT: u32 = 2_000_000;
const DIGGING: u32 = 8;
const UNCOVERED: u32 = 20;
/// Work is considered in and next to the patches, of 4 cells a side, that have been edited.
const PATCH_SHIFT: i32 = 2;
/// Cells around the start in which a desperate search considers work too, and the longest fall that
/// it takes there.
const SURROUNDINGS: i32 = 12;
const MAX_FALL: u16 = 6;
/// Metres that are added for a cell beside a wall or an edge, and for each failure in one.
const CRAMPED: f32 = 0.6;
const SHUNNED: f32 = 25.0;
/// Metres that a route takes for each metre as the crow flies, so that open sand is soon crossed.
const WINDING: f32 = 1.15;

pub(super) enum Found {
    NotYet,
    Route(Vec<Leg>),
    Nothing,
}

#[derive(Debug)]
struct Visit {
    cell: IVec3,
    before: u32,
    means: Means,
    cost: f32,
    is_closed: bool,
}

#[derive(Debug)]
pub(super) struct Search {
    goal: Goal,
    patches: HashSet<IVec3>,
    /// Whether this is the second try, which may also dig round a gate.
    is_desperate: bool,
    bounds: CellBox,
    visits: Vec<Visit>,
    places: HashMap<IVec3, u32>,
    /// By the bits of a positive estimate, which sort as it does, and then by age.
    open: BinaryHeap<Reverse<(u32, u32)>>,
    spent: u32,
}

impl Search {
    pub(super) fn new(scene: Scene, start: IVec3, goal: Goal) -> Self {
        // As it was built, a tomb needs no work.
        let mut edited: Vec<_> =
            scene.world.edits().iter().map(|edit| patch(scene, edit.0)).collect();
        edited.dedup();
        let around = edited.into_iter().flat_map(|edit| CellBox::cell(edit).grown([1; 3]).cells());
        Self::begin(scene, start, goal, around.collect())
    }

    fn begin(scene: Scene, start: IVec3, goal: Goal, patches: HashSet<IVec3>) -> Self {
        let known = scene.game.graph().bounds().union(scene.game.plan().bounds());
        let first =
            Visit { cell: start, before: 0, means: Means::Stroll, cost: 0.0, is_closed: false };
        Self {
            goal,
            patches,
            is_desperate: false,
            bounds: known.union(CellBox::cell(start).grown([SURROUNDINGS; 3])),
            visits: vec![first],
            places: [(start, 0)].into_iter().collect(),
            open: [Reverse((0, 0))].into(),
            spent: 0,
        }
    }

    /// `shunned` has a cell once for each time that the bot has failed to get into it.
    pub(super) fn advance(&mut self, scene: Scene, shunned: &[IVec3]) -> Found {
        let (pause, mut moves) = (self.spent + SLICE, Vec::new());
        while self.spent < pause {
            let Some(Reverse((_, index))) = self.open.pop().filter(|_| self.spent < LIMIT) else {
                if self.is_desperate {
                    return Found::Nothing;
                }
                let (start, mut patches) = (self.visits[0].cell, std::mem::take(&mut self.patches));
                let shut = scene
                    .game
                    .gates()
                    .filter(|it| !it.is_open)
                    .map(|it| patch(scene, it.gate.front()));
                patches.extend(shut.flat_map(|patch| CellBox::cell(patch).grown([1; 3]).cells()));
                *self =
                    Self { is_desperate: true, ..Self::begin(scene, start, self.goal, patches) };
                break;
            };
            let Visit { cell, is_closed, .. } = &mut self.visits[index as usize];
            let cell = *cell;
            if std::mem::replace(is_closed, true) || !self.bounds.contains(cell) {
                continue;
            }
            if self.goal.is_met(scene, cell) && !shunned.contains(&cell) {
                return Found::Route(self.legs_to(index));
            }
            self.spent += if scene.game.graph().bounds().contains(cell) { 1 } else { UNCOVERED };
            moves.clear();
            moves.extend(scene.moves_from(cell));
            self.offer_moves(scene, index, &moves, shunned);
            if self.is_desperate_at(cell) || self.patches.contains(&patch(scene, cell)) {
                self.spent += DIGGING;
                self.offer_work(scene, index, &moves, shunned);
            }
        }
        Found::NotYet
    }

    fn is_desperate_at(&self, cell: IVec3) -> bool {
        self.is_desperate && (cell - self.visits[0].cell).abs().max_element() <= SURROUNDINGS
    }

    fn offer_moves(&mut self, scene: Scene, index: u32, moves: &[Move], shunned: &[IVec3]) {
        let is_easy =
            |other: &&Move| other.kind != MoveKind::Leap && (other.to.y - other.from.y).abs() <= 1;
        let toll = if moves.iter().filter(is_easy).count() < 4 { CRAMPED } else { 0.0 };
        for (place, step) in moves.iter().enumerate() {
            let span = (step.to - step.from).abs();
            let (means, cost) = match step.kind {
                MoveKind::Walk => (Means::Stroll, 1.0),
                MoveKind::Step | MoveKind::Drop if span.y == 1 => (Means::Stroll, 1.5),
                MoveKind::Leap => (Means::Leap, 8.0),
                MoveKind::Swim => (Means::Careful, 3.0),
                _ => (Means::Careful, 3.0 + span.y as f32),
            };
            self.offer(index, step.to, means, cost + toll, shunned);
            let is_walk =
                |other: &&Move| step.kind == MoveKind::Walk && other.kind == MoveKind::Walk;
            for other in moves[..place].iter().filter(is_walk) {
                let corner = step.to + other.to - step.from;
                if corner != step.from && scene.is_dry(corner) {
                    self.offer(index, corner, Means::Stroll, 1.42 + toll, shunned);
                }
            }
        }
    }

    fn offer_work(&mut self, scene: Scene, index: u32, moves: &[Move], shunned: &[IVec3]) {
        let from = self.visits[index as usize].cell;
        for beside in Facing::ALL.map(|way| from + way.step()) {
            for to in [beside, beside + IVec3::Y, beside - IVec3::Y] {
                if moves.iter().all(|step| step.to != to)
                    && let Some(work) = Work::between(scene, from, to)
                {
                    self.offer(index, to, Means::Work, work.cost(scene), shunned);
                }
            }
            if self.is_desperate_at(from)
                && Body::STANDARD.fits(scene.world, beside)
                && let (to, Some(_)) = Body::STANDARD.fall(scene.world, beside, MAX_FALL)
            {
                self.offer(index, to, Means::Fall, 60.0 * (from.y - to.y) as f32 + 3.0, shunned);
            }
        }
    }

    fn offer(&mut self, before: u32, cell: IVec3, means: Means, cost: f32, shunned: &[IVec3]) {
        let failures = shunned.iter().filter(|&&failed| failed == cell).count();
        let cost = self.visits[before as usize].cost + cost + (SHUNNED + cost) * failures as f32;
        let visit = Visit { cell, before, means, cost, is_closed: false };
        let index = *self.places.entry(cell).or_insert(self.visits.len() as u32);
        match self.visits.get_mut(index as usize) {
            Some(known) if known.is_closed || known.cost <= cost => return,
            Some(known) => *known = visit,
            None => self.visits.push(visit),
        }
        let estimate = cost + WINDING * self.goal.remoteness(cell);
        self.open.push(Reverse((estimate.to_bits(), index)));
    }

    /// The first leg leads to the middle of the start.
    fn legs_to(&self, end: u32) -> Vec<Leg> {
        let visit = |index: u32| &self.visits[index as usize];
        let back =
            std::iter::successors(Some(end), |&index| (index > 0).then(|| visit(index).before));
        let leg =
            |end: &Visit| Leg { from: visit(end.before).cell, to: end.cell, means: end.means };
        let mut legs: Vec<_> = back.map(visit).map(leg).collect();
        legs.reverse();
        legs
    }
}

fn patch(scene: Scene, cell: IVec3) -> IVec3 {
    (cell - scene.world.origin()) >> PATCH_SHIFT
}
