//! Bands, and where they put things.

use tomb_spawn::{
    tomb_core::{MaterialKind::*, *},
    *,
};

use crate::worlds::*;

const AREA: CellBox = CellBox { min: IVec3::new(-48, -16, -32), max: IVec3::new(32, 32, 16) };

fn find(seed: u64, settings: &SpawnSettings<u8>) -> Vec<Spot<u8>> {
    SpotFinder::new(seed, [0; 3], settings).unwrap().in_box(&warren, storey, AREA).unwrap()
}

fn chunk_of(cell: IVec3) -> IVec3 {
    cell.div_euclid(IVec3::splat(CHUNK_SIZE))
}

/// The rule, one cell at a time.
fn has_room(feet: IVec3, width: i32, height: i32) -> bool {
    CellBox::new([-1, -1, -1], [width + 1, height, width + 1]).cells().all(|offset| {
        let outside = [offset.x, offset.z].iter().filter(|n| !(0..width).contains(n)).count();
        match (outside, offset.y, warren(feet + offset)) {
            (0, -1, kind) => kind == Solid,
            (0, _, kind) => kind == Air,
            (1, 0.., kind) => kind == Air || kind == Decor,
            _ => true,
        }
    })
}

/// For a body one cell wide.
fn may_hold(feet: IVec3, height: i32) -> bool {
    chunk_of(feet + IVec3::new(1, 0, 1)) == chunk_of(feet) && has_room(feet, 1, height)
}

#[test]
fn at_full_density_the_spots_fill_the_cells_with_floor_headroom_and_four_sides() {
    // Contract: the bulk search agrees with the plain rule, across chunk borders too. A band for
    // each floor keeps the ceiling out of it.
    let band = |floor| Band::new(floor..=floor, [Entry::new(0, 1).with_size(1, 3)], 10_000, 256);
    let spots = find(1, &SpawnSettings::new((0..11).map(band).collect::<Vec<_>>()));
    let expected: Vec<_> =
        AREA.cells().filter(|&cell| storey(cell).is_some() && may_hold(cell, 3)).collect();
    assert!(expected.len() > 4000);
    let taken: std::collections::HashSet<_> = spots.iter().map(|spot| spot.at).collect();
    assert!(taken.iter().all(|&cell| may_hold(cell, 3)));
    for cell in expected {
        let nearby = CellBox::cell(cell).grown([1, 2, 1]).cells();
        let around = nearby.filter(|cell| taken.contains(cell)).count();
        assert!(
            if taken.contains(&cell) { around == 1 } else { around > 0 },
            "{around} around {cell}"
        );
    }
    assert!(spots.iter().all(|spot| Some(spot.floor) == storey(spot.at)));
}

#[test]
fn big_bodies_have_room_and_never_overlap() {
    // Contract: a big creature is not in a wall, over lava, or in another.
    let spots = find(2, &one_band(Entry::new(0, 1).with_size(2, 3), 10_000, 256));
    let mut cells = std::collections::HashSet::new();
    assert!(spots.len() > 500);
    for spot in spots {
        assert!(has_room(spot.at, 2, 3), "{spot:?}");
        assert!(CellBox::sized(spot.at, [2, 3, 2]).cells().all(|cell| cells.insert(cell)));
        assert_eq!(spot.point, spot.at.as_vec3() + Vec3::new(1.0, 0.0, 1.0));
    }
}

#[test]
fn spots_depend_on_the_seed_and_not_on_order_or_origin() {
    // Contract: a seed means one thing.
    let settings = one_band(Entry::new(0, 1), 300, 5);
    let (whole, shift) = (find(3, &settings), IVec3::new(100_000_003, -77, -5));
    assert_ne!(whole, find(4, &settings));

    let finder = SpotFinder::new(3, shift, &settings).unwrap();
    let mut chunks: Vec<_> = CellBox::new(chunk_of(AREA.min), chunk_of(AREA.max)).cells().collect();
    Seed::from(0).stream("order").shuffle(&mut chunks);
    let in_chunk =
        |chunk| finder.in_chunk(&|at| warren(at - shift), |at| storey(at - shift), chunk);
    let mut pieces: Vec<_> = chunks.into_iter().flat_map(in_chunk).collect();
    pieces.iter_mut().for_each(|spot| spot.at -= shift);
    pieces.sort_by_key(|spot| AREA.index_of(spot.at));
    assert_eq!(pieces, whole);

    let part = CellBox::new([-21, -3, -9], [7, 12, 3]);
    pieces.retain(|spot| part.contains(spot.at));
    let finder = SpotFinder::new(3, [0; 3], &settings).unwrap();
    assert_eq!(finder.in_box(&warren, storey, part).unwrap(), pieces);
}

#[test]
fn a_band_keeps_to_its_floors_weights_and_density() {
    // Contract: each number of a band means what it says.
    let entries = [Entry::new(0, 3), Entry::new(1, 0), Entry::new(2, 1)];
    let settings = SpawnSettings::new([Band::new(2..=4, entries, 200, 256)]);
    let spots: Vec<_> = (0..40).flat_map(|seed| find(seed, &settings)).collect();
    let floors: std::collections::BTreeSet<_> = spots.iter().map(|spot| spot.floor.0).collect();
    assert_eq!(Vec::from_iter(floors), [2, 3, 4]);

    let is_in_band = |cell| storey(cell).is_some_and(|floor| (2..=4).contains(&floor.0));
    let roomy = AREA.cells().filter(|&cell| is_in_band(cell) && may_hold(cell, 2)).count();
    let share =
        |kind| spots.iter().filter(|spot| spot.kind == kind).count() as f32 / (40 * roomy) as f32;
    // About 8% are drawn next to another, and left out.
    assert!((share(0) - 0.0138).abs() < 0.001, "{}", share(0));
    assert!((share(2) - 0.0046).abs() < 0.0005, "{}", share(2));
    assert_eq!(share(1), 0.0);
}

#[test]
fn the_ceiling_is_per_band_and_chunk_and_favours_no_corner() {
    // Contract: overlapping bands each fill their own ceiling.
    let band = |kind, ceiling| Band::new(0..=0, [Entry::new(kind, 1)], 10_000, ceiling);
    let settings = SpawnSettings::new([band(0, 3), band(1, 30)]);
    let spots =
        SpotFinder::new(6, [0; 3], &settings).unwrap().in_chunk(&plain, top_floor, [2, 0, -1]);
    assert_eq!([0, 1].map(|kind| spots.iter().filter(|spot| spot.kind == kind).count()), [3, 30]);
    assert!(spots.iter().filter(|spot| spot.at.z >= -8).count() > 10);
}

#[test]
fn the_default_bands_cover_every_floor_and_get_harder() {
    // Contract: both kinds grow more common with depth.
    let bands = SpawnSettings::<&str>::default().bands;
    let rate = |band: &Band<_>, entry: usize| {
        band.density * band.entries[entry].weight
            / band.entries.iter().map(|entry| entry.weight).sum::<u32>()
    };
    assert!(
        (0..64).all(|floor| bands.iter().filter(|band| band.floors.contains(&floor)).count() == 1)
    );
    for [above, below] in bands.array_windows() {
        assert!(above.floors.end() < below.floors.start() && above.ceiling <= below.ceiling);
        assert!(rate(above, 0) < rate(below, 0) && rate(above, 1) < rate(below, 1));
    }
}

#[test]
fn default_tombs_are_populated() {
    // Contract: the defaults suit the default tombs, whose floors differ in area from seed to seed.
    const TOMBS: usize = 8;
    let spots = (0..TOMBS as u64).flat_map(|seed| {
        let plan = tomb_plan::Plan::new(seed, &Default::default()).unwrap();
        let mut world = tomb_voxel::World::new(IVec3::ZERO);
        world.add_generator(plan.blueprint().clone()).unwrap();
        let finder = SpotFinder::<&str>::new(seed, [0; 3], &Default::default()).unwrap();
        finder.in_box(&world, |cell| plan.floor_at(cell), plan.bounds()).unwrap()
    });
    let (nests, blobs): (Vec<_>, Vec<_>) = spots.partition(|spot| spot.kind == "nest");
    assert!((40..=70).contains(&(nests.len() / TOMBS)), "{} nests", nests.len());
    assert!((60..=120).contains(&(blobs.len() / TOMBS)), "{} blobs", blobs.len());
    assert!(nests.iter().filter(|nest| nest.floor == Floor(0)).count() >= 5 * TOMBS);
}

#[test]
fn a_seed_gives_the_spots_that_it_always_has() {
    // Contract: a change to the draws is a change to every saved game, so it must be deliberate.
    let spots = find(8, &one_band(Entry::new(0, 1), 100, 4));
    let mut digest = Digest::default();
    spots.iter().fold(&mut digest, |digest, spot| digest.cell(spot.at).text(spot.facing.name()));
    assert_eq!(digest.finish(), 10_781_153_307_516_479_689);
}
