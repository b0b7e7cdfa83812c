//! The spawner's queue.

use std::cell::Cell;

use tomb_spawn::{
    tomb_core::{MaterialKind::*, *},
    *,
};

use crate::worlds::*;

const BOUNDS: CellBox = CellBox { min: IVec3::new(-90, -2, -40), max: IVec3::new(90, 5, 40) };

fn spawner(change: impl FnOnce(&mut SpawnSettings<u8>)) -> Spawner<u8> {
    let mut settings = one_band(Entry::new(0, 1), 200, 256);
    settings.cap = u32::MAX;
    change(&mut settings);
    Spawner::new(1, [0; 3], BOUNDS, settings).unwrap()
}

fn all_spots(keep: impl Fn(&Spot<u8>) -> bool) -> Vec<SpawnEvent<u8>> {
    let finder = SpotFinder::new(1, [0; 3], spawner(|_| {}).settings()).unwrap();
    let spots = finder.in_box(&plain, top_floor, BOUNDS).unwrap();
    spots.into_iter().filter(keep).map(SpawnEvent::Landed).collect()
}

fn at(event: &SpawnEvent<u8>) -> IVec3 {
    let (SpawnEvent::Landed(spot) | SpawnEvent::Closed(spot)) = event else { unreachable!() };
    spot.at
}

/// Runs until all that can land has, and sorts the events by cell.
fn settle(spawner: &mut Spawner<u8>, now: &impl Terrain, players: &[Vec3]) -> Vec<SpawnEvent<u8>> {
    let mut events = Vec::new();
    for _ in 0..60 {
        spawner.search(&plain, top_floor, players);
        events.extend_from_slice(spawner.land(now, players, 0));
    }
    events.sort_by_key(|event| BOUNDS.index_of(at(event)));
    events
}

#[test]
fn spots_land_between_the_distances_of_all_players_and_the_rest_are_kept() {
    // Contract: a spot that is too near or too far is used once the players have moved.
    let is_due = |players: &[Vec3], spot: &Spot<u8>| {
        players.iter().all(|player| player.distance(spot.point) >= 12.0)
            && players.iter().any(|player| player.distance(spot.point) <= 40.0)
    };
    let first =
        [Vec3::new(-48.1, 0.0, 15.9), Vec3::new(-30.0, 0.0, 0.0), Vec3::new(64.0, 0.0, 0.0)];
    let then = [Vec3::new(-5.0, 0.0, 0.0)];
    let mut spawner = spawner(|_| {});
    assert_eq!(settle(&mut spawner, &plain, &[]), []);
    assert_eq!(settle(&mut spawner, &plain, &[Vec3::NAN]), []);
    assert_eq!(settle(&mut spawner, &plain, &first), all_spots(|spot| is_due(&first, spot)));
    let kept = all_spots(|spot| is_due(&then, spot) && !is_due(&first, spot));
    assert!(kept.iter().any(|event| at(event).as_vec3().distance(first[1]) < 11.0));
    assert_eq!(settle(&mut spawner, &plain, &then), kept);
}

#[test]
fn a_reloaded_chunk_neither_doubles_nor_revives() {
    // Contract: each spot lands once, however often its chunk is asked for.
    let mut spawner = spawner(|settings| settings.max_distance = None);
    assert_eq!(settle(&mut spawner, &plain, &[Vec3::ZERO]), []);
    spawner.request(CellBox::SPACE);
    spawner.request(BOUNDS);
    assert_eq!(settle(&mut spawner, &plain, &[]), all_spots(|_| true));
    spawner.request(BOUNDS);
    assert_eq!(settle(&mut spawner, &plain, &[]), []);
}

#[test]
fn an_edit_closes_its_spot_and_changes_no_other() {
    // Contract: spots are checked again before they land.
    let mut expected = all_spots(|_| true);
    let offsets = [(IVec3::NEG_Y, Air), (IVec3::Y, Solid), (IVec3::X, Solid), (IVec3::ZERO, Water)];
    let mut edits = Vec::new();
    for (event, (offset, kind)) in expected.iter_mut().step_by(40).zip(offsets) {
        edits.push((CellBox::cell(at(event) + offset), kind));
        let SpawnEvent::Landed(spot) = event.clone() else { unreachable!() };
        *event = SpawnEvent::Closed(spot);
    }
    let mut spawner = spawner(|settings| settings.max_distance = None);
    spawner.request(BOUNDS);
    assert_eq!(settle(&mut spawner, &plain_with(&edits), &[]), expected);
}

#[test]
fn the_cap_and_the_budgets_bound_each_call() {
    // Contract: the level does not fill without limit, and no call stalls a frame.
    let mut spawner = spawner(|it| (it.cap, it.search_budget, it.land_budget) = (10, 3, 7));
    let reads = Cell::new(0);
    let counted = |cell| {
        reads.set(reads.get() + 1);
        plain(cell)
    };
    let progress = spawner.search(&counted, top_floor, &[Vec3::splat(1.0)]);
    assert_eq!((progress.done, reads.get()), (3, 3 * 18 * 18 * 18));
    assert!(spawner.waiting().any(|spot| CellBox::sized([0; 3], [16; 3]).contains(spot.at)));

    while !spawner.search(&plain, top_floor, &[Vec3::ZERO]).is_done() {}
    let (waiting, overhead) = (spawner.waiting().len(), [Vec3::Y * 13.0]);
    let landed = [0, 6, 10, 99].map(|alive| spawner.land(&plain, &overhead, alive).len());
    assert_eq!((landed, spawner.waiting().len()), ([7, 4, 0, 0], waiting - 11));
}

#[test]
fn a_restored_spawner_goes_on_as_if_it_had_never_stopped() {
    // Contract: a snapshot is the whole state, at any step.
    let (mut straight, mut hashes) = (spawner(|it| it.search_budget = 2), Vec::new());
    let mut resumed = straight.clone();
    for step in 0..80 {
        let players = [Vec3::X * (step as f32 * 2.0 - 80.0), Vec3::Z * 30.0];
        let words = resumed.snapshot();
        resumed = spawner(|it| it.search_budget = 2);
        resumed.search(&plain, top_floor, &players);
        resumed.restore(&words).unwrap();
        let [a, b] = [&mut straight, &mut resumed].map(|spawner| {
            spawner.search(&plain, top_floor, &players);
            (spawner.land(&plain, &players, 0).to_vec(), spawner.snapshot())
        });
        assert_eq!(a, b);
        hashes.push(a.1);
    }
    hashes.dedup();
    assert!(hashes.len() > 40);
}

#[test]
fn a_damaged_snapshot_is_refused_and_changes_nothing() {
    // Contract: no snapshot causes a panic, or makes a spot land twice.
    let mut spawner = spawner(|_| {});
    spawner.search(&plain, top_floor, &[Vec3::ZERO]);
    let words = spawner.snapshot();
    let mut doubled = words.clone();
    doubled[words.len() - 2] = words[words.len() - 4];
    let cut = (0..words.len()).map(|length| words[..length].to_vec());
    let spoiled = (1..words.len()).map(|n| [&words[..n], &[u64::MAX], &words[n + 1..]].concat());
    for damaged in cut.chain(spoiled).chain([doubled, [&words[..], &[0]].concat()]) {
        assert_eq!(spawner.restore(&damaged), Err(SpawnError::DamagedSnapshot));
    }
    assert_eq!(spawner.restore(&[2]), Err(SpawnError::NewerSnapshot(2)));
    assert_eq!(spawner.snapshot(), words);
}

#[test]
fn a_version_1_snapshot_opens() {
    // Contract: old saves keep their meaning.
    let mut spawner = spawner(|_| {});
    spawner.restore(&[1, 1, 72, 0, 1, 2 * 180 * 80 + 180 + 3, 1 << 16 | 5]).unwrap();
    let spot = spawner.waiting().next().unwrap();
    assert_eq!(
        (spot.at, spot.facing, spot.floor),
        (IVec3::new(-87, 0, -39), Facing::East, Floor(5))
    );
}

#[test]
fn new_bands_fill_only_the_chunks_where_nothing_has_landed() {
    let (mut spawner, west) = (spawner(|_| {}), [Vec3::new(-60.0, 0.0, 0.0)]);
    let landed = settle(&mut spawner, &plain, &west);
    let mut settings = one_band(Entry::new(1, 1), 300, 256);
    settings.bands[0].entries.push(Entry::new(0, 1));
    (settings.cap, settings.min_distance, settings.max_distance) = (u32::MAX, 0.0, Some(256.0));
    spawner.set_settings(settings.clone(), &plain, top_floor).unwrap();
    spawner.restore(&spawner.snapshot()).unwrap();

    let chunk = |cell: IVec3| cell >> CHUNK_SIZE.ilog2();
    let is_used = |spot: &Spot<u8>| landed.iter().any(|event| chunk(at(event)) == chunk(spot.at));
    let finder = SpotFinder::new(1, [0; 3], &settings).unwrap();
    let new =
        finder.in_box(&plain, top_floor, BOUNDS).unwrap().into_iter().filter(|it| !is_used(it));
    let mut expected = all_spots(is_used);
    expected.retain(|event| !landed.contains(event));
    assert!(!expected.is_empty());
    expected.extend(new.map(SpawnEvent::Landed));
    expected.sort_by_key(|event| BOUNDS.index_of(at(event)));
    assert_eq!(settle(&mut spawner, &plain, &west), expected);
}
