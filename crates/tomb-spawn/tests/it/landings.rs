//! From a portal to the walk graph.

use std::collections::HashMap;

use tomb_spawn::{
    Hindrance::*,
    LandingState::*,
    tomb_core::{MaterialKind::*, *},
    tomb_nav::NavGraph,
    *,
};

use crate::worlds::*;

const YARD: CellBox = CellBox { min: IVec3::new(-16, -8, -16), max: IVec3::new(16, 16, 16) };

fn baked(terrain: &impl Terrain, bounds: CellBox) -> NavGraph {
    let mut graph = NavGraph::without_paths(Body::STANDARD, [0; 3], bounds).unwrap();
    graph.bake(terrain, u32::MAX);
    graph
}

/// How a drop over cell zero ends, in one long tick.
fn outcome(boxes: &[(CellBox, MaterialKind)]) -> LandingState {
    let terrain = plain_with(boxes);
    let (settings, graph) = (LandingSettings::default(), baked(&terrain, YARD));
    Landing::new([0.5, 30.0, 0.5]).tick(millis(60_000), &settings, &terrain, &graph)
}

fn block(min: [i32; 3], max: [i32; 3]) -> (CellBox, MaterialKind) {
    (CellBox::new(min, max), Solid)
}

#[test]
fn an_enemy_falls_under_gravity_and_snaps_only_once_it_is_down() {
    // Contract: it does not navigate from mid-air, though a footing is in range.
    let (settings, graph) = (LandingSettings::default(), baked(&plain, YARD));
    let mut landing = Landing::new([0.3, 17.1, 0.9]);
    for _ in 0..50 {
        assert_eq!(landing.tick(FRAME, &settings, &plain, &graph), Falling);
    }
    assert!(landing.feet.abs_diff_eq(Vec3::new(0.3, 0.1, 0.9), 1e-3), "{landing:?}");
    assert_eq!(landing.tick(FRAME, &settings, &plain, &graph), Navigating(IVec3::ZERO));
    assert_eq!(landing.feet, Vec3::new(0.5, 0.0, 0.5));
    assert_eq!(landing.tick(millis(60_000), &settings, &|_| Air, &graph), Navigating(IVec3::ZERO));
}

#[test]
fn walls_need_clearance_and_single_steps_do_not() {
    // Contract: 0.8 m rules out the cells beside a wall, corners included.
    assert_eq!(outcome(&[block([1, 0, -9], [9, 1, 9])]), Navigating(IVec3::ZERO));
    assert_eq!(outcome(&[block([1, 0, -9], [2, 2, 9])]), Navigating(IVec3::NEG_X));
    assert_eq!(outcome(&[block([1, 0, 1], [2, 2, 2])]), Navigating(IVec3::NEG_Z));
}

#[test]
fn a_long_tick_stops_at_a_thin_roof_and_at_water() {
    // Contract: nothing is fallen through.
    assert_eq!(outcome(&[block([-9, 9, -9], [9, 10, 9])]), Navigating(IVec3::Y * 10));
    assert_eq!(
        outcome(&[(CellBox::new([-9, -7, -9], [9, 0, 9]), Water)]),
        Navigating(IVec3::NEG_Y)
    );
}

#[test]
fn it_leaves_the_top_of_a_prop_if_the_ground_is_within_four_metres() {
    // Contract: it is never left to navigate where it cannot get away.
    let pillar = |height| outcome(&[block([0; 3], [1, height, 1])]);
    assert_eq!(pillar(3), Navigating(IVec3::Y * 3), "it can drop from there unhurt");
    assert_eq!(pillar(4), Recycled(Marooned));
    let slab = (CellBox::new([0; 3], [1, 3, 1]), Crumbling);
    assert_eq!(outcome(&[slab]), Navigating(IVec3::new(0, 0, -2)));
    assert_eq!(outcome(&[block([-3, 0, -3], [4, 6, 4])]), Recycled(Marooned));
}

#[test]
fn one_that_finds_no_footing_says_why_and_is_recycled() {
    // Contract: it does not pass through a wall, and it does not stay stuck.
    let shaft = (CellBox::new([0, 0, 0], [1, 9, 1]), Air);
    assert_eq!(outcome(&[block([-1, 0, -1], [2, 9, 2]), shaft]), Recycled(NoClearance));
    let cracked = (CellBox::cell([0, -1, 0]), Crumbling);
    assert_eq!(outcome(&[block([-1, 0, -1], [2, 9, 2]), shaft, cracked]), Recycled(WalledOff));
    assert_eq!(outcome(&[(CellBox::new([-4, -1, -4], [5, 0, 5]), Crumbling)]), Recycled(NoFooting));
    let edge = outcome(&[(CellBox::new([-4, -1, -4], [4, 0, 5]), Crumbling)]);
    assert_eq!(edge, Navigating(IVec3::X * 4));
    assert_eq!(outcome(&[(CellBox::new([0, -9000, 0], [1; 3]), Air)]), Recycled(NoGround));
}

#[test]
fn it_waits_for_the_graph_and_does_not_trust_a_stale_one() {
    // Contract: a search goes on until its patience is out.
    let settings = LandingSettings::default();
    let unbaked = NavGraph::new(Body::STANDARD, [0; 3], YARD).unwrap();
    let mut landing = Landing::new([0.5, 3.0, 0.5]);
    assert_eq!(landing.tick(millis(5999), &settings, &plain, &unbaked), Searching(NoFooting));
    assert_eq!({ landing }.tick(millis(1), &settings, &plain, &unbaked), Recycled(NoFooting));
    let lava = [(CellBox::cell([0; 3]), Lava)];
    let state = landing.tick(millis(1), &settings, &plain_with(&lava), &baked(&plain, YARD));
    assert_eq!(state, Navigating(IVec3::NEG_Z));
}

#[test]
fn of_1000_drops_over_rough_ground_with_props_98_percent_navigate_within_5_seconds() {
    // Contract: that, and none stays stuck. Portals hang anywhere, over props too.
    let area = CellBox::new([-64, -8, -64], [64, 16, 64]);
    let props = [(2, [2, 2]), (3, [3, 3]), (7, [1, 1]), (1, [3, 5]), (2, [7, 7])]
        .map(|(height, footprint)| PropEntry::new(height, 1, footprint).with_foundation(2));
    let mut scatter = Scatter::new(1, area, ScatterSettings::new(props, 150)).unwrap();
    scatter.run(&dunes, |_| true, u32::MAX);
    assert_eq!(scatter.placed().len(), 150);
    let tops: HashMap<_, _> = (scatter.placed().iter())
        .flat_map(|prop| prop.footprint.cells().map(|at| (at.with_y(0), at.y + prop.kind)))
        .collect();
    let terrain = |cell: IVec3| match tops.get(&cell.with_y(0)) {
        Some(&top) if cell.y < top => Solid,
        _ => dunes(cell),
    };

    let (seed, graph, settings) =
        (Seed::from(1), baked(&terrain, area), LandingSettings::default());
    let (mut stream, mut navigating, mut moved) = (seed.stream("portals"), 0, 0);
    for serial in 0..1000 {
        let mut portal =
            Portal::new([stream.between(-60, 60), 18, stream.between(-60, 60)], serial);
        let players = [portal.at.as_vec3().with_y(5.0)];
        let scene = Scene::new(&seed, [0; 3], &terrain, &players);
        let drops = portal.tick(millis(8000), &PortalSettings::new(()), &scene, 0);
        let mut landing = Landing::new(drops[0].point);
        for _ in 0..300 {
            landing.tick(FRAME, &settings, &terrain, &graph);
        }
        match landing.state {
            Navigating(cell) => {
                assert!(!Body::STANDARD.safe_moves(&terrain, cell).is_empty());
                let head = CellBox::cell(cell + IVec3::Y).grown([1, 0, 1]);
                assert!(head.cells().all(|cell| terrain(cell) != Solid));
                navigating += u32::from(landing.age <= millis(5000));
                moved += u32::from(cell.with_y(18) != portal.at);
            }
            state => assert!(matches!(state, Recycled(_)), "stuck: {landing:?}"),
        }
    }
    println!("{navigating} navigate, {moved} of them from another column");
    assert!(navigating >= 980 && moved >= 50);
}
