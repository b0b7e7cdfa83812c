//! Contract: near agents tick every frame, and far ones evenly and never later than a stride.

use std::collections::BTreeMap;

use proptest::prelude::*;
use tomb_agents::*;

use crate::scenes::*;

fn far_crowd(agents: usize, far_stride: u32) -> (Scheduler, Vec<AgentId>) {
    let mut scheduler = Scheduler::new(settings(|it| it.far_stride = far_stride)).unwrap();
    let ids = (0..agents).map(|_| scheduler.add((), Placement::default()).unwrap()).collect();
    (scheduler, ids)
}

proptest! {
    #![proptest_config(cases(100))]

    /// In a steady crowd each far agent ticks once a stride, and frames differ by one agent at most.
    #[test]
    fn far_agents_are_spread_evenly(agents in 0..200_usize, stride in 1..20_u32) {
        let (mut scheduler, ids) = far_crowd(agents, stride);
        for round in 0..3 {
            let frames: Vec<_> = (0..stride).map(|_| frame(&mut scheduler, NOBODY)).collect();
            assert!(frames.iter().all(|frame| frame.len().abs_diff(agents / stride as usize) <= 1));
            assert!(frames.iter().flatten().map(|due| due.id).eq(ids.iter().copied()));
            assert!(round == 0 || frames.iter().flatten().all(|due| due.delta == FRAME * stride));
        }
    }

    /// However the crowd grows and shrinks, nobody ticks twice in a frame or waits more than a stride.
    #[test]
    fn no_far_agent_is_late(seed: u64, stride in 1..12_u32) {
        let (mut dice, (mut scheduler, ids)) = (Dice::new(seed), far_crowd(100, stride));
        let mut last_ticks: BTreeMap<_, _> = ids.into_iter().map(|id| (id, 0)).collect();
        for now in 1..60 {
            for due in frame(&mut scheduler, NOBODY) {
                assert!(last_ticks.insert(due.id, now) < Some(now));
            }
            assert!(last_ticks.values().all(|last| now - last < stride));
            let odds = dice.pick(&[2, 10, 1000]);
            last_ticks.retain(|&id, _| !(dice.one_in(odds) && scheduler.remove(id).is_ok()));
            for _ in 0..dice.pick(&[0, 0, 3, 80]) {
                last_ticks.insert(scheduler.add((), Placement::default()).unwrap(), now);
            }
        }
    }

    /// A player at exactly the range makes an agent near, wherever rounding puts the two.
    #[test]
    fn the_edge_of_the_range_is_exact(seed: u64) {
        let mut dice = Dice::new(seed);
        let range = 2.0 + dice.point(100.0).x.abs();
        let mut scheduler = Scheduler::new(settings(|it| it.near_range = range)).unwrap();
        let id = scheduler.add((), Placement::default()).unwrap();
        for _ in 0..300 {
            // Multiples of the range are where a grid is likely to have its borders.
            let lattice = (dice.point(1.0) * dice.pick(&[2.0, 30.0, 1e6])).round() * range;
            let agent = lattice.map(dice.pick(&[f32::next_down, f32::next_up, |it| it]));
            let player = lattice + dice.pick(&Vec3::AXES) * dice.pick(&[-range, range]);
            scheduler.set_position(id, agent).unwrap();
            frame(&mut scheduler, &[player]);
            let is_near = agent.distance_squared(player) <= range * range;
            assert_eq!(scheduler.status(id).unwrap().is_near, is_near, "{agent} from {player}");
        }
    }
}

/// When all the survivors of a removal tick in the same frame, a stride later they are even again.
#[test]
fn removals_leave_no_lump() {
    for kept in 0..8 {
        let (mut scheduler, _) = far_crowd(6400, 8);
        let frames: Vec<_> = (0..8).map(|_| frame(&mut scheduler, NOBODY)).collect();
        for (_, dues) in frames.iter().enumerate().filter(|&(index, _)| index != kept) {
            dues.iter().for_each(|due| assert!(scheduler.remove(due.id).is_ok()));
        }
        let counts: Vec<_> = (0..24).map(|_| frame(&mut scheduler, NOBODY).len()).collect();
        assert_eq!(counts[8..], [100; 16]);
    }
}

/// An agent ticks in the very frame in which a player arrives, with all its time and fresh light.
#[test]
fn a_teleport_wakes_an_agent_at_once() {
    let mut scheduler = Scheduler::default();
    let id = scheduler.add((), Placement::at([900.0, 0.0, 0.0]).with_active_range(100.0)).unwrap();
    let both = &[Vec3::ZERO, Vec3::new(1000.0, 0.0, 0.0)];
    let mut play = |players| {
        let dues = frame(&mut scheduler, players);
        (dues.first().map(|due| (due.delta, due.is_near, due.lighting)), changes(&scheduler))
    };
    assert_eq!([play(AT_ZERO), play(AT_ZERO)], [(None, vec![]), (None, vec![])]);
    assert_eq!(
        play(both),
        (Some((FRAME * 3, true, Lighting::Refresh)), vec![(id, Change::CameNear)])
    );
    assert_eq!(play(both), (Some((FRAME, true, Lighting::Sample)), vec![]));
    assert_eq!(play(NOBODY), (None, vec![(id, Change::WentFar)]));
    let next = (0..7).find_map(|_| play(NOBODY).0);
    assert_eq!(next, Some((FRAME * 4, false, Lighting::Suspended)));
}

/// Time that is owed at a disable comes with the next tick, and the time in between never does.
#[test]
fn a_disabled_agent_keeps_what_it_is_owed() {
    let (mut scheduler, ids) = far_crowd(1, 8);
    (0..3).for_each(|_| assert_eq!(frame(&mut scheduler, NOBODY), []));
    scheduler.set_enabled(ids[0], false).unwrap();
    (0..20).for_each(|_| assert_eq!(frame(&mut scheduler, AT_ZERO), []));
    assert_eq!(scheduler.stats().disabled, 1);
    scheduler.set_enabled(ids[0], true).unwrap();
    assert_eq!(frame(&mut scheduler, AT_ZERO)[0].delta, FRAME * 4);
    frame(&mut scheduler, NOBODY);
    assert_eq!(scheduler.remove(ids[0]).unwrap().owed, FRAME);
}
