//! Paths and flow fields, beside the pathfinding and fast_paths crates on the same moves at the same costs.

use std::{collections::HashMap, rc::Rc};

use fast_paths::{FastGraph, InputGraph};
use pathfinding::prelude::{astar, dijkstra_all};
use tomb_core::{IVec3, Move, MoveKind};
use tomb_nav::{FlowField, NavGraph, Path, Pathfinder};

use crate::{
    Sides,
    subject::{Subject, graph_of},
};

const PATHS: usize = 16;

/// The graph as the peer likes it best: numbered cells, and all their moves in one array.
struct Numbered {
    cells: Vec<IVec3>,
    numbers: HashMap<IVec3, u32>,
    starts: Vec<u32>,
    /// The other end of each move, and its cost in half metres.
    moves: Vec<(u32, u32)>,
}

impl Numbered {
    fn new<I>(graph: &NavGraph, moves_at: impl Fn(IVec3) -> I) -> Self
    where
        I: Iterator<Item = Move>,
    {
        let cells: Vec<_> = graph.walkable_cells().collect();
        let numbers: HashMap<_, _> = cells.iter().copied().zip(0..).collect();
        let (mut starts, mut moves) = (vec![0], Vec::new());
        for &cell in &cells {
            moves.extend(
                moves_at(cell).map(|step| (numbers[&(step.from + step.to - cell)], cost(step))),
            );
            starts.push(moves.len() as u32);
        }
        Self { cells, numbers, starts, moves }
    }

    fn moves_at(&self, number: u32) -> impl Iterator<Item = (u32, u32)> + use<'_> {
        let [first, end] = [number, number + 1].map(|it| self.starts[it as usize] as usize);
        self.moves[first..end].iter().copied()
    }

    /// A contraction hierarchy, which must be made anew after any edit.
    fn contracted(&self) -> FastGraph {
        let mut input = InputGraph::new();
        for from in 0..self.cells.len() {
            for (to, cost) in self.moves_at(from as u32) {
                input.add_edge(from, to as usize, cost as usize);
            }
        }
        input.freeze();
        fast_paths::prepare(&input)
    }

    fn path(&self, [from, to]: [u32; 2]) -> (Vec<u32>, u32) {
        let goal = self.cells[to as usize];
        let estimate = |&at: &u32| least_cost(self.cells[at as usize], goal);
        astar(&from, |&at| self.moves_at(at), estimate, |&at| at == to).expect("a tomb is playable")
    }
}

fn least_cost(from: IVec3, to: IVec3) -> u32 {
    (to - from).abs().dot(IVec3::new(2, 1, 2)) as u32
}

/// As `Path::cost` documents it.
fn cost(step: Move) -> u32 {
    match step.kind {
        MoveKind::Swim => 3,
        MoveKind::Climb => 4,
        MoveKind::Leap => least_cost(step.from, step.to) + 2,
        _ => least_cost(step.from, step.to),
    }
}

/// Both sides give the way cell by cell.
pub(crate) fn path(subject: &Rc<Subject>) -> Sides {
    paths_by(subject, Pathfinder::find_unsmoothed)
}

/// A yardstick: we smooth the way as well.
pub(crate) fn smooth_path(subject: &Rc<Subject>) -> Sides {
    paths_by(subject, Pathfinder::find)
}

/// `path`, beside a peer that takes long to prepare and cannot be repaired.
pub(crate) fn static_path(subject: &Rc<Subject>) -> Sides {
    let numbered = Numbered::new(&subject.graph, |cell| subject.graph.moves_from(cell));
    let (hierarchy, ends) = (numbered.contracted(), subject.descents(PATHS));
    let numbers: Vec<_> = ends.iter().map(|ends| ends.map(|end| numbered.numbers[&end])).collect();
    let mut calculator = fast_paths::create_calculator(&hierarchy);
    let mut find = move |[from, to]: [u32; 2]| {
        calculator.calc_path(&hierarchy, from as usize, to as usize).expect("a tomb is playable")
    };
    for &ends in &numbers {
        assert_eq!(find(ends).get_weight(), numbered.path(ends).1 as usize);
    }
    let peer = move || numbers.iter().map(|&ends| find(ends).get_nodes().len()).sum();
    Sides { run_peer: Box::new(peer), ..path(subject) }
}

/// What `static_path` needs first. We start from the blocks, and the peer from our moves.
pub(crate) fn preparation(subject: &Rc<Subject>) -> Sides {
    let numbered = Numbered::new(&subject.graph, |cell| subject.graph.moves_from(cell));
    let subject = subject.clone();
    let ours = move || graph_of(&subject.world, subject.plan.bounds()).progress().done as usize;
    Sides::new(ours, move || numbered.contracted().get_num_nodes())
}

fn paths_by(
    subject: &Subject,
    find: fn(&mut Pathfinder, &NavGraph, IVec3, IVec3, u32) -> Path,
) -> Sides {
    let (graph, ends) = (subject.graph.clone(), subject.descents(PATHS));
    let numbered = Numbered::new(&graph, |cell| graph.moves_from(cell));
    let numbers: Vec<_> = ends.iter().map(|ends| ends.map(|end| numbered.numbers[&end])).collect();
    let mut pathfinder = Pathfinder::new();
    let ratios = ends.iter().zip(&numbers).map(|(&[from, to], &numbers)| {
        let path = find(&mut pathfinder, &graph, from, to, u32::MAX);
        let ratio = 2.0 * path.cost() / numbered.path(numbers).1 as f32;
        assert!(
            path.moves.last().is_some_and(|step| step.to == to) && (1.0..1.03).contains(&ratio)
        );
        ratio
    });
    assert!(ratios.sum::<f32>() < 1.02 * PATHS as f32, "the paths are too long on average");
    let ours = move || {
        ends.iter()
            .map(|&[from, to]| find(&mut pathfinder, &graph, from, to, u32::MAX).moves.len())
            .sum()
    };
    let peer = move || numbers.iter().map(|&ends| numbered.path(ends).0.len()).sum();
    Sides { items: PATHS as u32, ..Sides::new(ours, peer) }
}

pub(crate) fn flow(subject: &Rc<Subject>) -> Sides {
    let (graph, [_, goal]) = (subject.graph.clone(), subject.descents(1)[0]);
    let numbered = Numbered::new(&graph, |cell| graph.moves_into(cell));
    let (mut field, start) = (FlowField::new(), numbered.numbers[&goal]);
    let expected = dijkstra_all(&start, |&at| numbered.moves_at(at));
    assert_eq!(field.build(&graph, &[goal], f32::INFINITY), expected.len() + 1);
    for (&at, &(_, cost)) in &expected {
        assert_eq!(field.distance(numbered.cells[at as usize]), Some(cost as f32 / 2.0));
    }
    let ours = move || field.build(&graph, &[goal], f32::INFINITY);
    Sides::new(ours, move || dijkstra_all(&start, |&at| numbered.moves_at(at)).len())
}
