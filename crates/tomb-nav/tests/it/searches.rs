//! Contract: paths and flow fields agree with a plain search over single cells.

use proptest::prelude::*;
use tomb_core::*;
use tomb_nav::*;

use crate::worlds::*;

fn assert_joined_up(path: &Path, graph: &NavGraph, from: IVec3) -> IVec3 {
    assert_eq!(path.first_blocked(graph), None);
    assert_eq!(
        path.waypoints.last().map(|waypoint| waypoint.cell),
        path.moves.last().map(|step| step.to)
    );
    assert_eq!(path.cost() * 1000.0, path.moves.iter().copied().map(price).sum::<u32>() as f32);
    path.moves.iter().fold(from, |at, step| {
        assert!(graph.moves_from(at).any(|it| it == *step), "{step:?} does not follow {at}");
        step.to
    })
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn a_path_is_found_exactly_when_the_plain_rules_give_one(seed: u64, body in any_body()) {
        let mut world = Jumble::new(seed);
        let (graph, mut pathfinder) = (baked(body, &world, world.bounds), Pathfinder::new());
        let cells: Vec<_> = graph.walkable_cells().collect();
        for _ in 0..6 {
            let from = *world.stream.pick(&cells).unwrap();
            let moves = |cell| body.safe_moves(&world, cell).into_iter().filter(|step| world.bounds.contains(step.to));
            let reachable = cheapest(&[from], |cell| moves(cell).map(|step| (step.to, 1)));
            let near = cells.iter().filter(|cell| cell.distance_squared(from) < 9);
            for &to in (0..60).map(|_| world.stream.pick(&cells).unwrap()).chain(near) {
                let path = pathfinder.find(&graph, from, to, u32::MAX);
                let expected = if reachable.contains_key(&to) { (PathOutcome::Reached, to) } else { (PathOutcome::Unreachable, from) };
                assert_eq!((path.outcome, assert_joined_up(&path, &graph, from)), expected, "from {from} to {to}");
                let unsmoothed = pathfinder.find_unsmoothed(&graph, from, to, u32::MAX);
                assert!(unsmoothed.moves == path.moves && unsmoothed.first_blocked(&graph).is_none());
                assert!(unsmoothed.waypoints.iter().map(|waypoint| waypoint.cell).eq(path.moves.iter().map(|step| step.to)));
            }
        }
    }

    #[test]
    fn a_flow_field_leads_by_the_cheapest_way_from_all_within_its_range(seed: u64, body in any_body(), range in 0_u32..90) {
        let mut world = Jumble::new(seed);
        let (graph, mut field) = (baked(body, &world, world.bounds), FlowField::new());
        let cells: Vec<_> = graph.walkable_cells().collect();
        for _ in 0..2 {
            let goals = [(); 2].map(|()| *world.stream.pick(&cells).unwrap());
            let mut costs = cheapest(&goals, |cell| graph.moves_into(cell).map(|step| (step.from, price(step))));
            costs.retain(|_, cost| *cost <= 1000 * range);
            assert_eq!(field.build(&graph, &goals, range as f32), costs.len());
            for &cell in &cells {
                assert_eq!(field.distance(cell), costs.get(&cell).map(|&cost| cost as f32 / 1000.0));
                let step = field.next_move(cell);
                assert!(step.is_none_or(|step| graph.moves_from(cell).any(|it| it == step)));
                assert_eq!(step.map(|step| costs[&step.to] + price(step)), costs.get(&cell).copied().filter(|&cost| cost > 0));
            }
        }
    }
}

/// A row of chunks has more cells here than a neighbour's number can be told from in 15 bits.
#[test]
fn a_flow_field_crosses_a_very_wide_graph_and_follows_its_repairs() {
    let (bounds, wall) =
        (CellBox::sized([0; 3], [1200, 2, 32]), [CellBox::sized([590, 0, 16], [21, 2, 1])]);
    let (mut graph, mut field) = (baked(Body::STANDARD, &yard(&[]), bounds), FlowField::new());
    for (walls, across) in [(&[][..], 2.0), (&wall, 24.0), (&[], 2.0)] {
        graph.changed(wall[0]);
        graph.bake(&yard(walls), u32::MAX);
        let covered = field.build(&graph, &[IVec3::new(600, 0, 15)], f32::INFINITY);
        assert_eq!(covered, graph.walkable_cells().count());
        let distances = [[600, 0, 17], [0, 0, 31]].map(|cell| field.distance(cell));
        assert_eq!(distances, [Some(across), Some(616.0)]);
    }
}

/// The mean, over pairs of cells, of a path's cost against the cheapest, and of its smoothed length
/// against the shortest by moves to eight sides.
fn mean_excess(graph: &NavGraph, cells: &[IVec3]) -> [f32; 2] {
    let (stream, mut pathfinder) = (&mut Seed::from(1).stream("ends"), Pathfinder::new());
    let mut ratios = Vec::new();
    for _ in 0..4 {
        let from = *stream.pick(cells).unwrap();
        let costs =
            cheapest(&[from], |cell| graph.moves_from(cell).map(|step| (step.to, price(step))));
        let lengths = cheapest(&[from], |cell| {
            let diagonals = Facing::ALL.map(|way| cell + way.step() + way.turned(1).step());
            let clear = diagonals.into_iter().filter(move |&to| graph.line_of_walk(cell, to));
            let ends = graph.moves_from(cell).map(|step| step.to).chain(clear);
            ends.map(move |to| (to, ((to - cell).as_vec3().length() * 1000.0) as u32))
        });
        for &to in
            (0..100).filter_map(|_| stream.pick(cells)).filter(|&to| costs.get(to) > Some(&0))
        {
            let path = pathfinder.find(graph, from, to, u32::MAX);
            assert_eq!(assert_joined_up(&path, graph, from), to);
            let onward = path.waypoints.iter().map(|waypoint| waypoint.point);
            let points: Vec<_> = [graph.point_of(from)].into_iter().chain(onward).collect();
            let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
            ratios.push([
                1000.0 * path.cost() / costs[&to] as f32,
                1000.0 * length / lengths[&to] as f32,
            ]);
        }
    }
    assert!(ratios.len() > 100 && ratios.iter().all(|[cost, _]| *cost >= 1.0));
    let means =
        [0, 1].map(|n| ratios.iter().map(|ratio| ratio[n]).sum::<f32>() / ratios.len() as f32);
    println!("over {} paths, cost and length are {means:?} of the least", ratios.len());
    means
}

#[test]
fn paths_through_a_tomb_are_within_five_percent_of_the_shortest() {
    let (_, _, graph) = tomb(7);
    let inside: Vec<_> = graph.walkable_cells().filter(|cell| cell.y <= 0).collect();
    assert!(mean_excess(&graph, &inside).iter().all(|&ratio| ratio < 1.05));
}

#[test]
fn paths_among_boulders_are_within_five_percent_of_the_shortest() {
    let stream = &mut Seed::from(1).stream("boulders");
    let mut boulder = |_| {
        CellBox::sized(
            [stream.between(0, 99), 0, stream.between(0, 99)],
            [stream.between(1, 7), 9, stream.between(1, 7)],
        )
    };
    let boulders: Vec<_> = (0..70).map(&mut boulder).collect();
    let graph = baked(Body::STANDARD, &yard(&boulders), CellBox::sized([0; 3], [100, 2, 100]));
    let excess = mean_excess(&graph, &graph.walkable_cells().collect::<Vec<_>>());
    assert!(excess.iter().all(|&ratio| ratio < 1.05));
}

#[test]
fn a_path_over_open_ground_is_one_straight_line() {
    let graph = baked(Body::STANDARD, &yard(&[]), CellBox::sized([0; 3], [100, 2, 100]));
    for (from, to) in [([15, 0, 1], [16, 0, 1]), ([3, 0, 90], [97, 0, 14])] {
        let path = Pathfinder::new().find(&graph, from, to, u32::MAX);
        let way = &path.waypoints[..];
        assert!(matches!(way, [only] if only.cell == IVec3::from(to)), "{way:?}");
    }
}

#[test]
fn a_search_keeps_to_its_budget_and_gets_nearer_with_more() {
    let (plan, _, graph) = tomb(7);
    let (from, to) =
        (plan.entrance().at, plan.markers_of(MarkerKind::BurialChamber).next().unwrap().at);
    let mut pathfinder = Pathfinder::new();
    let whole = pathfinder.find(&graph, from, to, u32::MAX);
    println!("the way to the burial chamber takes {} exits", whole.work);
    assert_eq!(pathfinder.find(&graph, from, to, whole.work), whole);
    let remainders = [0, 10, whole.work / 3, whole.work - 1].map(|budget| {
        let path = pathfinder.find(&graph, from, to, budget);
        assert_eq!((path.outcome, path.work), (PathOutcome::Partial, budget));
        (assert_joined_up(&path, &graph, from) - to).abs().dot(IVec3::new(2, 1, 2))
    });
    assert!(
        remainders.is_sorted_by(|a, b| a >= b) && remainders[3] < remainders[0] / 4,
        "{remainders:?}"
    );
}

#[test]
fn an_unreachable_goal_takes_no_more_work_than_a_reachable_one() {
    let (plan, mut world, mut graph) = tomb(7);
    let (from, to) =
        (plan.entrance().at, plan.markers_of(MarkerKind::BurialChamber).next().unwrap().at);
    let mut pathfinder = Pathfinder::new();
    let reachable = pathfinder.find(&graph, from, to, u32::MAX).work;

    // A sealed pocket beside the start, in a tomb that is otherwise all open to it.
    let pocket = from + IVec3::new(6, 0, -4);
    [pocket, pocket + IVec3::Y]
        .into_iter()
        .for_each(|cell| world.place(cell, MaterialId::AIR).unwrap());
    // And the tomb cut in half.
    let (floor, rock) = (&plan.floors()[2], world.materials().id("rock").unwrap());
    let slab = plan.bounds().layers(floor.grid().level() - 2, floor.grid().level());
    slab.cells().for_each(|cell| world.place(cell, rock).unwrap());
    [CellBox::sized(pocket, [1, 2, 1]), slab].into_iter().for_each(|cells| graph.changed(cells));
    graph.bake(&world, u32::MAX);

    for (from, to, most) in
        [(from, pocket, 4), (pocket, from, 4), (from, to, reachable), (to, from, reachable)]
    {
        let path = pathfinder.find(&graph, from, to, u32::MAX);
        assert!(
            path.outcome == PathOutcome::Unreachable && path.work <= most,
            "{path:?} against {most}"
        );
    }
}

#[test]
fn a_search_says_why_it_has_no_whole_answer() {
    let (bounds, mut pathfinder) = (CellBox::sized([0; 3], [64, 4, 16]), Pathfinder::new());
    let mut graph = NavGraph::new(Body::STANDARD, IVec3::ZERO, bounds).unwrap();
    graph.bake(&yard(&[]), 2);
    let early = pathfinder.find(&graph, [0; 3], [60, 0, 0], u32::MAX);
    assert!(early.outcome == PathOutcome::Partial && early.moves.last().unwrap().to.x > 30);
    graph.bake(&yard(&[]), 2);
    let mut outcome = |graph, from, to| pathfinder.find(graph, from, to, u32::MAX).outcome;
    assert_eq!(outcome(&graph, [0, 1, 0], [0; 3]), PathOutcome::StartNotWalkable);
    assert_eq!(outcome(&graph, [0; 3], [0, 1, 0]), PathOutcome::GoalNotWalkable);
    assert_eq!(outcome(&graph, [0; 3], [0; 3]), PathOutcome::Reached);

    let mut lean = NavGraph::without_paths(Body::STANDARD, IVec3::ZERO, bounds).unwrap();
    lean.bake(&yard(&[]), 4);
    assert_eq!(outcome(&lean, [0; 3], [60, 0, 0]), PathOutcome::Partial);
}

#[test]
fn no_descent_of_a_tomb_costs_three_percent_more_than_the_cheapest() {
    let (_, _, graph) = tomb(7);
    let on = |y| graph.walkable_cells().filter(|cell| cell.y == y).collect::<Vec<_>>();
    let (top, bottom, stream) = (on(-8), on(-48), &mut Seed::from(1).stream("descents"));
    let mut ratios = Vec::new();
    for from in [(); 4].map(|()| *stream.pick(&top).unwrap()) {
        let costs =
            cheapest(&[from], |cell| graph.moves_from(cell).map(|step| (step.to, price(step))));
        for to in (0..100).filter_map(|_| stream.pick(&bottom)) {
            let path = Pathfinder::new().find_unsmoothed(&graph, from, *to, u32::MAX);
            ratios.extend(costs.get(to).map(|&least| 1000.0 * path.cost() / least as f32));
        }
    }
    assert!(
        ratios.len() > 100 && ratios.iter().all(|ratio| (1.0..1.03).contains(ratio)),
        "{ratios:.3?}"
    );
}
