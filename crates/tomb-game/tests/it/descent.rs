//! Contract: a player who follows a path gets from the start through the caverns to the vault's
//! door, and back out.

use tomb_core::*;
use tomb_game::*;
use tomb_nav::{NavGraph, PathOutcome, Pathfinder};
use tomb_plan::Settings;

use crate::rig::*;

fn walk_to(rig: &mut Rig, graph: &NavGraph, goal: IVec3) {
    let path = Pathfinder::new().find(graph, graph.cell_at(rig.player().feet()), goal, u32::MAX);
    assert_eq!(path.outcome, PathOutcome::Reached);
    for waypoint in path.waypoints {
        let arrived = rig.steer_to(waypoint.point, waypoint.kind);
        assert!(arrived, "stuck at {} short of {waypoint:?}", rig.player().feet());
    }
}

#[test]
fn a_player_walks_down_every_floor_and_back() {
    for (seed, facing) in (0..).zip(Facing::ALL) {
        let mut settings = Settings::default();
        settings.maze.corridor_width = [3, 2, 4, 6][seed as usize];
        (settings.monument.facing, settings.traps.share) = (facing, 0.0);
        settings.monument.base_position = IVec3::new(333_333, -20, -333_333) * seed;
        let mut rig = Rig::new(seed as u64, &settings);
        rig.open_gates();
        let bounds = rig.game.plan().bounds();
        let mut graph =
            NavGraph::new(Body::STANDARD, rig.game.world().origin(), bounds.grown([32, 0, 32]))
                .unwrap();
        graph.bake(rig.game.world(), u32::MAX);

        let start = rig.game.world().cell_at(rig.player().feet());
        let door = rig.game.world().centre_of(rig.game.plan().entrance().at);
        assert!(rig.player().gaze().ahead().dot((door - rig.player().feet()).normalize()) > 0.99);
        for kind in [
            MarkerKind::PlankBridge,
            MarkerKind::Lava,
            MarkerKind::StoneBridge,
            MarkerKind::VaultDoor,
        ] {
            let place = rig.game.plan().markers_of(kind).last().unwrap().at;
            walk_to(&mut rig, &graph, place);
        }

        let floors = rig.events.iter().filter_map(|event| match event {
            Event::ChangedFloor { floor, .. } => floor.map(|floor| floor.0),
            _ => None,
        });
        assert_eq!(floors.collect::<Vec<_>>(), [0, 1, 2, 3, 4, 5]);
        walk_to(&mut rig, &graph, start);
        let arrivals =
            rig.events.iter().filter(|&&event| event == Event::ReachedBurialChamber(rig.id));
        assert_eq!((arrivals.count(), rig.player().floor()), (1, None));
        assert_eq!(rig.player().hit_points(), Player::HIT_POINTS);
        assert!(rig.longest_fall() < 3.01);
    }
}

#[test]
fn a_player_who_misses_the_gap_swims_out_and_can_climb_a_vine() {
    let mut rig = Rig::new(7, &Settings::default());
    let plan = rig.game.plan().clone();
    let mut graph = NavGraph::new(Body::STANDARD, IVec3::ZERO, plan.bounds()).unwrap();
    graph.bake(rig.game.world(), u32::MAX);
    let brink = plan.markers_of(MarkerKind::PlankBridge).next().unwrap();
    rig.game.teleport(rig.id, rig.game.world().centre_of(brink.at), brink.facing.into());
    rig.hold(150, |input| input.forward = 0.3);
    assert!(rig.player().is_swimming());
    walk_to(&mut rig, &graph, brink.at);
    assert_eq!((rig.longest_fall() < 3.01, rig.player().floor()), (true, Some(brink.floor)));

    let is_grounded = |vine: &&Marker| plan.material_at(vine.at - IVec3::Y).kind.blocks_bodies();
    let vine = plan.markers_of(MarkerKind::Vine).filter(is_grounded).last().unwrap();
    rig.game.teleport(rig.id, rig.game.world().centre_of(vine.at), vine.facing.into());
    rig.hold(180, |input| input.up = 1.0);
    assert!(rig.player().is_climbing() && rig.player().feet().y > vine.at.y as f32 + 6.0);
}
