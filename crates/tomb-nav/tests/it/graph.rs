//! Contract: the graph holds exactly the body's safe moves, however it was baked and repaired.

use std::{cell::Cell, collections::HashSet};

use proptest::prelude::*;
use tomb_core::*;
use tomb_nav::*;

use crate::worlds::*;

proptest! {
    #![proptest_config(cases(32))]

    #[test]
    fn the_graph_holds_exactly_the_safe_moves(seed: u64, body in any_body()) {
        let world = Jumble::new(seed);
        let graph = baked(body, &world, world.bounds);
        let (mut all, mut arriving) = (HashSet::new(), Vec::new());
        for cell in world.bounds.cells() {
            assert_eq!(graph.is_walkable(cell), body.footing(&world, cell).is_some(), "at {cell}");
            let expected: HashSet<_> = body.safe_moves(&world, cell).into_iter().filter(|step| world.bounds.contains(step.to)).collect();
            assert_eq!(graph.moves_from(cell).count(), expected.len(), "from {cell}");
            assert_eq!(graph.moves_from(cell).collect::<HashSet<_>>(), expected);
            arriving.extend(graph.moves_into(cell).inspect(|step| assert_eq!(step.to, cell)));
            all.extend(expected);
        }
        assert!(arriving.len() == all.len() && all == arriving.into_iter().collect());
    }

    #[test]
    fn a_repaired_graph_equals_a_fresh_one(seed: u64, body in any_body()) {
        let mut world = Jumble::new(seed);
        let mut graph = NavGraph::new(body, IVec3::ZERO, world.bounds).unwrap();
        let (mut pathfinder, mut field) = (Pathfinder::new(), FlowField::new());
        for _ in 0..12 {
            // Edits come in the middle of bakes, and searches in the middle of both.
            for _ in 0..world.stream.between(1, 3) {
                graph.changed(world.edit());
                let budget = world.stream.below(8);
                graph.bake(&world, budget);
                let cells: Vec<_> = graph.walkable_cells().collect();
                if let [Some(&from), Some(&to)] = [(); 2].map(|()| world.stream.pick(&cells)) {
                    let outcome = pathfinder.find(&graph, from, to, u32::MAX).outcome;
                    assert!(graph.progress().is_done() || outcome != PathOutcome::Unreachable);
                    field.build(&graph, &[to], f32::INFINITY);
                    let chased = std::iter::successors(Some(from), |&cell| field.next_move(cell).map(|step| step.to));
                    assert_eq!(chased.last() == Some(to), field.distance(from).is_some());
                }
            }
            graph.bake(&world, u32::MAX);
            let fresh = baked(body, &world, world.bounds);
            assert!(graph == fresh);
            // The links between chunks are numbered in the order of baking, and show only in answers.
            let cells: Vec<_> = graph.walkable_cells().collect();
            let to = *world.stream.pick(&cells).unwrap();
            for &from in (0..20).filter_map(|_| world.stream.pick(&cells)) {
                assert_eq!(pathfinder.find(&graph, from, to, u32::MAX), pathfinder.find(&fresh, from, to, u32::MAX));
            }
            let mut expected = FlowField::new();
            assert_eq!(field.build(&graph, &[to], 40.0), expected.build(&fresh, &[to], 40.0));
            assert!(cells.iter().all(|&cell| (field.distance(cell), field.next_move(cell)) == (expected.distance(cell), expected.next_move(cell))));
        }
    }
}

#[test]
fn a_bake_keeps_to_its_budget_and_reports_its_progress() {
    let (bounds, reads) = (CellBox::sized([0; 3], [80, 16, 32]), Cell::new(CellBox::EMPTY));
    let watched = |cell: IVec3| {
        reads.set(reads.get().union(CellBox::cell(cell)));
        yard(&[]).kind_at(cell)
    };
    let mut graph = NavGraph::new(Body::STANDARD, IVec3::ZERO, bounds).unwrap();
    assert_eq!((graph.bake(&watched, 0).share(), reads.get()), (0.0, CellBox::EMPTY));
    assert_eq!(graph.bake(&watched, 1).share(), 0.1);
    assert!(reads.get().size().max_element() < 32 && graph.walkable_cells().count() == 256);
    let steps =
        [(); 3].map(|()| graph.bake(&watched, 4)).map(|it| (it.done, it.total, it.is_done()));
    assert_eq!(steps, [(5, 10, false), (9, 10, false), (10, 10, true)]);
}

#[test]
fn an_edit_repairs_only_the_chunks_that_it_touches() {
    let mut graph = baked(Body::STANDARD, &yard(&[]), CellBox::sized([0; 3], [160, 64, 160]));
    for (cell, chunks) in
        [([40, 0, 40], 1), ([48, 0, 40], 2), ([48, 0, 48], 4), ([40, 40, 40], 1), ([900, 0, 0], 0)]
    {
        graph.changed(CellBox::cell(cell));
        assert_eq!(graph.bake(&yard(&[]), u32::MAX).done, chunks, "for {cell:?}");
    }
}

#[test]
fn a_long_drop_comes_and_goes_with_the_water_far_below() {
    let (tower, pool) = ([CellBox::sized([0; 3], [4, 200, 4])], IVec3::new(4, 0, 1));
    let flooded =
        |cell| if cell == pool { MaterialKind::Water } else { yard(&tower).kind_at(cell) };
    let mut graph = baked(Body::STANDARD, &yard(&tower), CellBox::sized([0; 3], [9, 210, 9]));
    let dives = |graph: &NavGraph| graph.moves_from([3, 200, 1]).any(|step| step.to == pool);
    assert!(!dives(&graph));
    graph.changed(CellBox::cell(pool));
    graph.bake(&flooded, u32::MAX);
    assert!(dives(&graph));
    graph.changed(CellBox::cell(pool));
    graph.bake(&yard(&tower), u32::MAX);
    assert!(!dives(&graph));
}

#[test]
fn agents_keep_walking_through_a_repair_and_learn_where_it_cut_their_path() {
    let (plan, mut world, mut graph) = tomb(7);
    let (from, to) =
        (plan.entrance().at, plan.markers_of(MarkerKind::BurialChamber).next().unwrap().at);
    let (mut pathfinder, mut field) = (Pathfinder::new(), FlowField::new());
    let path = pathfinder.find(&graph, from, to, u32::MAX);
    field.build(&graph, &[to], f32::INFINITY);
    assert_eq!(path.first_blocked(&graph), None);

    // On level floor, where a crater leaves nothing to stand on.
    let is_level = |&index: &usize| path.waypoints[index].cell.y == plan.floors()[3].grid().level();
    let middle = (0..path.waypoints.len()).filter(is_level).nth(3).unwrap();
    graph.changed(world.crater(path.waypoints[middle].point, 3.0, u16::MAX).unwrap());
    let stale = pathfinder.find(&graph, from, to, u32::MAX);
    assert_eq!(stale.waypoints, path.waypoints, "until the repair, the old chunks answer");
    graph.bake(&world, u32::MAX);
    assert!(graph == baked(Body::STANDARD, &world, plan.bounds()));
    assert!(
        path.first_blocked(&graph).is_some_and(|blocked| (middle - 2..=middle).contains(&blocked))
    );
    let chased =
        std::iter::successors(Some(from), |&cell| field.next_move(cell).map(|step| step.to));
    assert_eq!(chased.last(), Some(to));
}

#[test]
fn absurd_graphs_are_refused_with_the_limit() {
    let refusal = |body, bounds| NavGraph::new(body, IVec3::ZERO, bounds).unwrap_err().to_string();
    assert!(refusal(Body::STANDARD, CellBox::SPACE).ends_with("the limit is 2097152"));
    assert!(refusal(Body::STANDARD, CellBox::cell(IVec3::MIN)).contains("cells from zero"));
    let mut flat = Body::STANDARD;
    flat.height = 0.0;
    assert!(refusal(flat, CellBox::EMPTY).contains("`height` is 0"));

    let mut graph = baked(Body::STANDARD, &yard(&[]), CellBox::sized([0; 3], [20; 3]));
    graph.changed(CellBox::new(IVec3::MIN, IVec3::MAX));
    assert_eq!(graph.progress().total, 8);
    assert!(!graph.is_walkable(IVec3::MIN) && !graph.line_of_walk([0; 3], IVec3::MAX));
    assert_eq!(
        Pathfinder::new().find(&graph, [0; 3], IVec3::MIN, 9).outcome,
        PathOutcome::GoalNotWalkable
    );
    assert_eq!(baked(Body::STANDARD, &yard(&[]), CellBox::EMPTY).walkable_cells().count(), 0);
}
