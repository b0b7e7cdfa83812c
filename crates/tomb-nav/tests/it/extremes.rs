//! Contract: no call panics or hangs, whatever cell, box, point or number it is given.

use tomb_core::*;
use tomb_nav::*;

use crate::worlds::*;

const YARD: CellBox = CellBox { min: IVec3::ZERO, max: IVec3::splat(20) };
const FAR_CELLS: [IVec3; 5] = [
    IVec3::MIN,
    IVec3::MAX,
    IVec3::new(i32::MIN, 0, i32::MAX),
    IVec3::new(0, i32::MAX, 0),
    CellBox::SPACE.max,
];
const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
const HUGE: [f32; 6] = [f32::MAX, f32::MIN, 1e30, -1e30, 2e9, -2e9];
const EMPTY_BOXES: [CellBox; 4] = [
    CellBox::EMPTY,
    CellBox { min: IVec3::MAX, max: IVec3::MIN },
    CellBox { min: IVec3::MIN, max: IVec3::MIN },
    CellBox { min: IVec3::new(0, 9, 0), max: IVec3::new(9, i32::MIN, 9) },
];

fn flat() -> NavGraph {
    baked(Body::STANDARD, &yard(&[]), YARD)
}

#[test]
fn a_far_cell_is_on_no_graph_path_or_field() {
    let (graph, mut finder, mut field) = (flat(), Pathfinder::new(), FlowField::new());
    for far in FAR_CELLS {
        assert!(NavGraph::new(Body::STANDARD, far, YARD).is_err());
        assert!(NavGraph::without_paths(Body::STANDARD, far, YARD).is_err());
        assert!(!graph.is_walkable(far) && graph.point_of(far).is_finite());
        assert_eq!(graph.moves_from(far).chain(graph.moves_into(far)).count(), 0);
        assert!(!graph.line_of_walk(far, [0; 3]) && !graph.line_of_walk([0; 3], far));
        assert_eq!(finder.find(&graph, far, !far, u32::MAX).outcome, PathOutcome::StartNotWalkable);
        let path = finder.find_unsmoothed(&graph, [0; 3], far, u32::MAX);
        assert_eq!(path.outcome, PathOutcome::GoalNotWalkable);
        assert_eq!(field.build(&graph, &[far], f32::INFINITY), 0);
        assert_eq!(field.build(&graph, &[far, IVec3::ZERO], f32::INFINITY), 400);
        assert_eq!((field.next_move(far), field.distance(far)), (None, None));
    }
}

#[test]
fn an_empty_box_holds_nothing_and_changes_nothing() {
    let mut graph = flat();
    for cells in EMPTY_BOXES {
        graph.changed(cells);
        assert!(graph.progress().is_done());
        let mut empty = baked(Body::STANDARD, &yard(&[]), cells);
        empty.changed(CellBox::new(IVec3::MIN, IVec3::MAX));
        assert_eq!(empty.bake(&yard(&[]), 0).share(), 1.0);
        assert_eq!(empty.nearest_walkable(Vec3::ZERO, f32::INFINITY), None);
        assert_eq!(FlowField::new().build(&empty, &FAR_CELLS, 9.0), 0);
    }
}

#[test]
fn a_point_beyond_space_is_near_no_cell_and_never_clear() {
    let (graph, open) = (flat(), |_| MaterialKind::Air);
    for real in NOT_FINITE.into_iter().chain(HUGE) {
        for point in [Vec3::splat(real), Vec3::new(1.0, real, 1.0)] {
            for radius in [0.0, 1e-40, NavGraph::MAX_CLEARANCE, f32::MAX, f32::INFINITY] {
                assert_eq!(graph.nearest_walkable(point, radius), None, "{point} {radius}");
                assert!(!graph.is_clear(&open, point, radius), "{point} {radius}");
            }
            assert!(real.is_nan() || !YARD.contains(graph.cell_at(point)));
        }
    }
    assert_eq!(graph.cell_at(Vec3::NAN), IVec3::ZERO);
}

#[test]
fn a_range_or_a_budget_may_be_any_number() {
    let (graph, mut field) = (flat(), FlowField::new());
    for range in NOT_FINITE.into_iter().chain(HUGE).chain([0.0, 1e-40, -1.0]) {
        let covered = field.build(&graph, &[IVec3::ZERO; 3], range);
        assert_eq!(covered, if range > 1.0 { 400 } else { 1 }, "{range}");
    }
    let find = |budget| Pathfinder::new().find(&graph, [0; 3], [19, 0, 19], budget).outcome;
    assert_eq!([0, u32::MAX].map(find), [PathOutcome::Partial, PathOutcome::Reached]);
}

#[test]
fn a_path_or_a_progress_may_be_filled_with_anything() {
    let graph = flat();
    for far in FAR_CELLS {
        let mut path = Pathfinder::new().find(&graph, [0; 3], [19, 0, 19], 99);
        path.waypoints[0].cell = far;
        path.moves = [MoveKind::Walk, MoveKind::Leap].map(|it| Move::new(it, !far, far)).into();
        assert!((1e8..1e11).contains(&path.cost()), "{far}");
        assert_eq!(path.first_blocked(&graph), Some(0));
    }
    let mut progress = Progress::new(u32::MAX, 0);
    progress.done = u32::MAX;
    assert_eq!((progress.is_done(), progress.share()), (true, 1.0));
}

#[test]
fn the_largest_and_the_smallest_body_walk_in_each_corner_of_space() {
    let [mut giant, mut speck] = [Body::STANDARD; 2];
    (giant.width, giant.height, giant.step, giant.drop, giant.leap) = (4.0, 8.0, 4, u16::MAX, 8);
    (speck.width, speck.height, speck.step, speck.drop, speck.leap) = (1e-37, 1e-37, 0, 0, 0);
    for (body, corner) in [giant, speck]
        .into_iter()
        .flat_map(|body| [CellBox::SPACE.min, CellBox::SPACE.max - 20].map(|it| (body, it)))
    {
        let floor = |cell: IVec3| yard(&[]).kind_at(cell - corner);
        let mut graph = NavGraph::new(body, !corner, YARD.moved(corner)).unwrap();
        assert!(graph.bake(&floor, u32::MAX).is_done());
        let goal = corner + IVec3::new(19, 0, 19);
        let path = Pathfinder::new().find(&graph, corner, goal, u32::MAX);
        assert_eq!((path.cost(), path.first_blocked(&graph)), (38.0, None));
    }
}

#[test]
fn a_pathfinder_and_a_field_go_from_graph_to_graph_and_through_a_repair() {
    let mut jumble = Jumble::new(1);
    let large = baked(Body::STANDARD, &jumble, jumble.bounds);
    let mut half_repaired = large.clone();
    (0..40).for_each(|_| half_repaired.changed(jumble.edit()));
    assert!(!half_repaired.bake(&jumble, 9).is_done());
    let unbaked = NavGraph::new(Body::STANDARD, [0; 3], YARD).unwrap();
    let mut pathless = NavGraph::without_paths(Body::STANDARD, [0; 3], YARD).unwrap();
    pathless.bake(&yard(&[]), u32::MAX);

    let (mut finder, mut field) = (Pathfinder::new(), FlowField::new());
    let ends: Vec<_> = large.walkable_cells().step_by(900).chain([IVec3::ZERO]).collect();
    for graph in [&large, &flat(), &half_repaired, &unbaked, &pathless, &large] {
        let mut fresh = FlowField::new();
        assert_eq!(field.build(graph, &ends, 30.0), fresh.build(graph, &ends, 30.0));
        assert!(large.walkable_cells().all(|cell| field.next_move(cell) == fresh.next_move(cell)));
        for (&from, &to) in ends.iter().zip(ends.iter().rev()).chain(ends.iter().zip(&ends)) {
            let path = finder.find(graph, from, to, u32::MAX);
            assert_eq!(path, Pathfinder::new().find(graph, from, to, u32::MAX));
        }
    }
}
