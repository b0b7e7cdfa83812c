//! Contract: work follows the agents concerned, not the crowd. It is counted, never timed.

use tomb_agents::*;

use crate::scenes::*;

const CROWD: u64 = 20_000;

/// A crowd on a plain, `reach` each way, of which a frame owes a thousandth a turn.
fn plain(
    reach: f32,
    active_range: f32,
    change: impl FnOnce(&mut AgentSettings),
) -> (Scheduler, Vec<AgentId>) {
    let mut settings = settings(change);
    settings.far_stride = 1000;
    let (mut scheduler, mut dice) = (Scheduler::new(settings).unwrap(), Dice::new(1));
    let placements = (0..CROWD).map(|_| Placement::at(dice.point(reach).with_y(1.0)));
    let ids = placements
        .map(|placement| scheduler.add((), placement.with_active_range(active_range)).unwrap())
        .collect();
    frame(&mut scheduler, AT_ZERO);
    (scheduler, ids)
}

/// The agents and the buckets that an action visits.
fn work(scheduler: &mut Scheduler, action: impl FnOnce(&mut Scheduler)) -> (u64, u64) {
    let before = scheduler.stats();
    action(scheduler);
    let after = scheduler.stats();
    (after.agents_visited - before.agents_visited, after.buckets_visited - before.buckets_visited)
}

/// Holds frames with a walking player to a few visits for each turn, and so many grids' searches.
fn assert_frames_are_cheap(scheduler: &mut Scheduler, visits_per_turn: u64, grids: u64) {
    for step in 0..20 {
        let mut turns = 0;
        let (agents, buckets) =
            work(scheduler, |it| turns = frame(it, &[Vec3::X * step as f32]).len() as u64);
        assert!(turns > 0 && turns < CROWD / 100, "{turns} turns");
        assert!(
            (turns..=turns * visits_per_turn).contains(&agents),
            "{agents} visits for {turns} turns"
        );
        assert!((1..=125 * grids).contains(&buckets), "{buckets} buckets");
    }
}

/// Far agents that are not due cost nothing.
#[test]
fn a_frame_visits_few_more_agents_than_it_ticks() {
    assert_frames_are_cheap(&mut plain(500.0, 0.0, |_| {}).0, 4, 1);
}

/// A few agents that heed the whole world don't widen the search for the rest.
#[test]
fn huge_active_ranges_cost_only_themselves() {
    let (mut scheduler, ids) = plain(500.0, 0.0, |_| {});
    for (&id, range) in ids.iter().zip([1e4, 1e4, 1e9]) {
        scheduler.set_active_range(id, range).unwrap();
    }
    assert_frames_are_cheap(&mut scheduler, 4, 3);
    assert!(ids[..3].iter().all(|&id| scheduler.status(id).unwrap().is_near));
}

/// Nor is a whole crowd with ranges of its own walked.
#[test]
fn an_active_range_for_everyone_is_still_local() {
    assert_frames_are_cheap(&mut plain(800.0, 60.0, |_| {}).0, 5, 1);
}

/// A near range of a million buckets takes no more look-ups than one of a single bucket.
#[test]
fn the_search_does_not_depend_on_the_bucket_size() {
    let (mut scheduler, _) = plain(1.25e7, 0.0, |it| (it.near_range, it.bucket_size) = (1e6, 1.0));
    assert_frames_are_cheap(&mut scheduler, 4, 1);
}

/// Removed and disabled agents cost later frames nothing, nor does a range that nobody has any more.
#[test]
fn those_who_left_cost_nothing() {
    let (mut scheduler, ids) = plain(500.0, 0.0, |_| {});
    scheduler.set_active_range(ids[0], 1e6).unwrap();
    for pair in ids[..ids.len() - 100].chunks(2) {
        scheduler.remove(pair[0]).unwrap();
        scheduler.set_enabled(pair[1], false).unwrap();
    }
    for _ in 0..20 {
        let (agents, buckets) = work(&mut scheduler, |it| drop(frame(it, AT_ZERO)));
        assert!(agents <= 200 && buckets <= 125, "{agents} agents and {buckets} buckets");
    }
}

/// A notice walks the bodies that touch its chunk and no others, and a repeated one walks none.
#[test]
fn a_notice_walks_its_own_chunk_alone() {
    let (mut scheduler, ids) = plain(200.0, 0.0, |_| {});
    ids.iter().for_each(|&id| scheduler.set_half_extent(id, [0.9; 3]).unwrap());
    let touches = |at: Vec3| [at.x + 32.0, at.z - 64.0].iter().all(|it| (-0.9..32.9).contains(it));
    let touching = ids.iter().filter(|&&id| touches(scheduler.position(id).unwrap())).count();
    assert_eq!(work(&mut scheduler, |it| it.set_occluded([-1, 0, 2], true)).0, touching as u64);
    assert_eq!(work(&mut scheduler, |it| it.set_occluded([-1, 0, 2], true)), (0, 0));
}

/// An agent changes buckets when it crosses a chunk's border, and at no other move.
#[test]
fn only_a_border_rebuckets() {
    let mut scheduler = Scheduler::default();
    let id = scheduler.add((), Placement::at([-40.0, 0.0, 0.0])).unwrap();
    let before = scheduler.stats().rebucketed;
    for x in -400..400 {
        scheduler.set_position(id, [x as f32 / 10.0, 0.0, 0.0]).unwrap();
        frame(&mut scheduler, AT_ZERO);
    }
    assert_eq!(scheduler.stats().rebucketed - before, 3);
}
