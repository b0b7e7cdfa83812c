//! Contract: a player who only walks gets from the start to the burial chamber, and back out.

use std::collections::{BTreeMap, VecDeque};

use tomb_core::*;
use tomb_game::*;
use tomb_plan::Settings;

use crate::rig::*;

/// A shortest way by safe moves, without leaps.
fn path(game: &Game, from: IVec3, to: IVec3) -> Vec<IVec3> {
    let within = game.plan().bounds().union(CellBox::cell(from)).union(CellBox::cell(to));
    let (mut came_from, mut queue) = (BTreeMap::new(), VecDeque::from([from]));
    while !came_from.contains_key(&to.to_array()) {
        let cell = queue.pop_front().expect("there is a way");
        for step in Body::STANDARD.safe_moves(game.world(), cell) {
            if step.kind != MoveKind::Leap && within.contains(step.to) {
                came_from.entry(step.to.to_array()).or_insert_with(|| {
                    queue.push_back(step.to);
                    cell
                });
            }
        }
    }
    let back = |&cell: &IVec3| (cell != from).then(|| came_from[&cell.to_array()]);
    let mut path: Vec<_> = std::iter::successors(Some(to), back).collect();
    path.reverse();
    path
}

fn walk_to(rig: &mut Rig, goal: IVec3) {
    let start = rig.game.world().cell_at(rig.player().feet());
    for cell in path(&rig.game, start, goal) {
        let target = rig.game.world().centre_of(cell) - Vec3::Y * 0.5;
        for tries in 0.. {
            let gap = target - rig.player().feet();
            if gap.length() < 0.2 {
                break;
            }
            assert!(tries < 120, "stuck at {} on the way to {cell}", rig.player().feet());
            rig.hold(1, |input| {
                (input.gaze, input.forward) =
                    (Some(Gaze::along(gap)), 2.0 * gap.with_y(0.0).length())
            });
        }
    }
}

#[test]
fn a_player_walks_down_every_floor_and_back() {
    for (seed, facing) in (0..).zip(Facing::ALL) {
        let mut settings = Settings::default();
        settings.maze.corridor_width = [3, 2, 4, 6][seed as usize];
        settings.monument.facing = facing;
        settings.monument.base_position = IVec3::new(333_333, -20, -333_333) * seed;
        let mut rig = Rig::new(seed as u64, &settings);
        let bounds = rig.game.plan().bounds();
        rig.game.world_mut().load(bounds.grown([32; 3]));

        let start = rig.game.world().cell_at(rig.player().feet());
        let door = rig.game.world().centre_of(rig.game.plan().entrance().at);
        assert!(rig.player().gaze().ahead().dot((door - rig.player().feet()).normalize()) > 0.99);
        let chamber = rig.game.plan().markers_of(MarkerKind::BurialChamber).next().unwrap().at;
        walk_to(&mut rig, chamber);

        let floors = rig.events.iter().filter_map(|event| match event {
            Event::ChangedFloor { floor, .. } => floor.map(|floor| floor.0),
            _ => None,
        });
        assert_eq!(floors.collect::<Vec<_>>(), [0, 1, 2, 3, 4, 5]);
        walk_to(&mut rig, start);
        let arrivals =
            rig.events.iter().filter(|&&event| event == Event::ReachedBurialChamber(rig.id));
        assert_eq!((arrivals.count(), rig.player().floor()), (1, None));
        assert!(
            rig.events
                .iter()
                .all(|event| !matches!(event, Event::Landed { fall, .. } if *fall > 3.01))
        );
    }
}
