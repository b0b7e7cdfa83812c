//! Contract: the small queries agree with looking at every cell.

use proptest::prelude::*;
use tomb_core::*;
use tomb_nav::*;

use crate::worlds::*;

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn nearest_and_clear_agree_with_looking_at_every_cell(seed: u64, body in any_body()) {
        let mut world = Jumble::new(seed);
        let origin = world.bounds.centre();
        let mut graph = NavGraph::new(body, origin, world.bounds).unwrap();
        graph.bake(&world, u32::MAX);
        let solids: Vec<_> = world.bounds.cells().filter(|&cell| world.kind_at(cell).blocks_bodies()).collect();
        for _ in 0..100 {
            let point = Vec3::from([(); 3].map(|()| world.stream.between(-2600, 2600) as f32 / 100.0));
            let radius = world.stream.between(1, 400) as f32 / 101.0;
            let distance = |cell| graph.point_of(cell).distance_squared(point);
            let nearest = graph.walkable_cells().map(distance).min_by(f32::total_cmp).filter(|&it| it <= radius * radius);
            assert_eq!(graph.nearest_walkable(point, radius).map(distance), nearest);

            let gap = |&cell: &IVec3| (((cell - origin).as_vec3() + 0.5 - point).abs() - 0.5).max(Vec3::ZERO).length();
            assert_eq!(graph.is_clear(&world, point, radius), solids.iter().all(|cell| gap(cell) >= radius));
        }
        assert!(graph.walkable_cells().all(|cell| graph.cell_at(graph.point_of(cell)) == cell));
    }

    #[test]
    fn a_line_of_walk_is_one_on_which_the_body_touches_no_post(seed: u64, width in 0.2_f32..2.0) {
        let stream = &mut Seed::from(seed).stream("posts");
        let posts: Vec<_> = (0..25).map(|_| CellBox::sized([stream.between(0, 39), 0, stream.between(0, 39)], [1, 9, 1])).collect();
        let mut body = Body::STANDARD;
        body.width = width;
        let graph = baked(body, &yard(&posts), CellBox::sized([0; 3], [40, 2, 40]));
        let cells: Vec<_> = graph.walkable_cells().collect();
        for _ in 0..300 {
            let [from, to] = [(); 2].map(|()| *stream.pick(&cells).unwrap());
            let points = (0..=2000).map(|n| graph.point_of(from).lerp(graph.point_of(to), n as f32 / 2000.0));
            let gaps = points.flat_map(|at| posts.iter().map(move |post| (post.min.as_vec3() + 0.5 - at).with_y(0.0).abs().max_element()));
            let clearance = gaps.fold(f32::MAX, f32::min) - 0.5 - width / 2.0;
            if !(-0.001..0.05).contains(&clearance) {
                assert_eq!(graph.line_of_walk(from, to), clearance > 0.0, "from {from} to {to}");
            }
        }
    }
}

#[test]
fn a_line_of_walk_takes_steps_but_no_ledge_or_low_ceiling() {
    let walks = |walls: &[CellBox], height| {
        let graph = baked(Body::STANDARD, &yard(walls), CellBox::sized([0; 3], [20; 3]));
        let (low, high) = ([1, 0, 2], [12, height, 7]);
        assert_eq!(graph.line_of_walk(low, high), graph.line_of_walk(high, low));
        graph.line_of_walk(low, high)
    };
    let terrace = |from, height| CellBox::new([from, 0, 0], [20, height, 20]);
    assert!(walks(&[terrace(5, 1), terrace(8, 2)], 2));
    assert!(!walks(&[terrace(5, 2)], 2));
    assert!(!walks(&[terrace(5, 1), CellBox::new([0, 2, 0], [5, 3, 20])], 1));
    assert!(!walks(&[CellBox::new([9, 4, 0], [20, 5, 20])], 5), "the goal is on another floor");
}

#[test]
fn absurd_points_and_radii_find_nothing() {
    let world = yard(&[]);
    let graph = baked(Body::STANDARD, &world, CellBox::sized([0; 3], [20; 3]));
    for (point, radius) in
        [(Vec3::NAN, 1.0), (Vec3::INFINITY, 1.0), (Vec3::Y * 9.0, f32::NAN), (Vec3::Y * 9.0, -20.0)]
    {
        assert_eq!(
            (graph.nearest_walkable(point, radius), graph.is_clear(&world, point, radius)),
            (None, false)
        );
    }
    assert_eq!(graph.nearest_walkable([-500.0, 9.0, 0.0], f32::INFINITY), Some(IVec3::ZERO));
    assert!(!graph.is_clear(&world, Vec3::Y * 1e3, f32::INFINITY));
    assert_eq!(FlowField::new().build(&graph, &[IVec3::ZERO, IVec3::MIN], f32::NAN), 1);
}
