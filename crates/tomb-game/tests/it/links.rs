//! Contract: the controller can make every move in the walk graph, so a path is never a fiction.

use std::collections::BTreeMap;

use tomb_core::*;
use tomb_game::*;
use tomb_nav::{NavGraph, PathOutcome, Pathfinder};

use crate::rig::*;

/// A random jumble of blocks, pools, vines and cracked slabs, with its graph.
fn jumble(seed: u64, clutter: u32) -> (Rig, NavGraph) {
    let mut rig = Rig::new(1, &small());
    let stream = &mut Seed::from(seed).stream("jumble");
    let yard = CellBox::sized(YARD, [20, 14, 20]);
    for _ in 0..clutter {
        let (name, most) = *stream
            .pick(&[
                ("rock", [5, 3, 5]),
                ("rock", [5, 1, 5]),
                ("rock", [4, 1, 4]),
                ("rock", [1, 4, 1]),
                ("air", [2, 4, 2]),
                ("water", [3, 3, 3]),
                ("vine", [1, 7, 1]),
                ("cracked_slab", [2, 1, 2]),
            ])
            .unwrap();
        let height = stream.between(0, 9).min(stream.between(0, 9));
        let corner = YARD + IVec3::new(stream.between(0, 19), height, stream.between(0, 19));
        let cells = CellBox::sized(corner, most.map(|most| stream.between(1, most)));
        cells.intersection(yard).cells().for_each(|cell| rig.place(cell, name));
    }
    let mut graph = NavGraph::new(Body::STANDARD, IVec3::ZERO, yard).unwrap();
    graph.bake(rig.game.world(), u32::MAX);
    (rig, graph)
}

fn stand_at(rig: &mut Rig, graph: &NavGraph, cell: IVec3) {
    rig.game.teleport(rig.id, graph.point_of(cell) + Vec3::Y * 0.004, Gaze::default());
    rig.hold(1, |_| {});
    rig.events.clear();
}

#[test]
fn the_controller_makes_every_move_of_every_kind_unhurt() {
    speeds().iter().for_each(|speeds| make_every_move(speeds));
}

fn make_every_move(speeds: &[(&str, f64)]) {
    let mut made = BTreeMap::new();
    for seed in 0..20 {
        let (mut rig, graph) = jumble(seed, 130);
        rig.retune(speeds);
        for step in graph.walkable_cells().flat_map(|cell| graph.moves_from(cell)) {
            stand_at(&mut rig, &graph, step.from);
            let arrived = rig.steer_to(graph.point_of(step.to), step.kind);
            assert!(
                arrived,
                "in jumble {seed} at {speeds:?}, {step:?} ended at {}",
                rig.player().feet()
            );
            assert!(rig.longest_fall() < 3.5, "{step:?} hurt");
            *made.entry(step.kind).or_insert(0) += 1;
        }
    }
    assert!(made.len() == 6 && made.values().all(|&count| count > 200), "{made:?}");
}

#[test]
fn the_controller_follows_smoothed_paths() {
    let (mut pathfinder, mut followed) = (Pathfinder::new(), 0);
    for seed in 0..20 {
        let (mut rig, graph) = jumble(seed, 20 + 5 * seed as u32);
        let (cells, stream) =
            (graph.walkable_cells().collect::<Vec<_>>(), &mut Seed::from(seed).stream("ends"));
        for _ in 0..40 {
            let [from, to] = [(); 2].map(|()| *stream.pick(&cells).unwrap());
            let path = pathfinder.find(&graph, from, to, u32::MAX);
            stand_at(&mut rig, &graph, from);
            for waypoint in &path.waypoints {
                let (arrived, feet) =
                    (rig.steer_to(waypoint.point, waypoint.kind), rig.player().feet());
                assert!(
                    arrived,
                    "in jumble {seed}, stuck at {feet} short of {waypoint:?} in {path:?}"
                );
            }
            followed += u32::from(path.outcome == PathOutcome::Reached);
        }
    }
    assert!(followed > 400);
}
