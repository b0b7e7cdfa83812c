//! Contract: a tomb has all that it promises, and its layout describes its voxels.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use tomb_core::*;
use tomb_plan::*;
use tomb_voxel::{Light, World};

use crate::tombs::*;

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn the_layout_describes_the_voxels(seed: u64, settings in any_settings()) {
        let plan = Plan::new(seed, &settings).unwrap();
        let voxels = Voxels::carve(&plan);
        assert_eq!(plan.floors().len(), settings.maze.floors as usize);
        for floor in plan.floors() {
            let grid = floor.grid();
            for square in grid.squares().iter() {
                let (cells, kind) = (grid.cells(square), floor.kind(square).unwrap());
                assert_eq!(cells.size().x, settings.maze.corridor_width as i32);
                assert_eq!((grid.square_at(cells.min), grid.square_at(cells.max - 1)), (Some(square), Some(square)));
                // A dome or a bed belongs to the floor of its cavern.
                assert!(kind == SquareKind::Rock || plan.floor_at(cells.min) == Some(floor.floor()));
                let under = voxels.kind_at(cells.min - IVec3::Y);
                match kind {
                    SquareKind::Corridor | SquareKind::Gallery | SquareKind::Rubble => assert_eq!(under, MaterialKind::Solid),
                    SquareKind::Flooded => assert_eq!(under, MaterialKind::Water),
                    SquareKind::Pit => assert_eq!(under, MaterialKind::Air),
                    SquareKind::CrackedSlab => assert_eq!(under, MaterialKind::Crumbling),
                    _ => continue,
                }
                if matches!(kind, SquareKind::Pit | SquareKind::CrackedSlab) {
                    let fall = (2..).take_while(|depth| !voxels.kind_at(cells.min - IVec3::Y * depth).blocks_bodies());
                    assert_eq!(fall.last(), Some(8), "{kind:?} at {}", cells.min);
                }
                for way in Facing::ALL {
                    let doorway = cells.centre() + way.step() * (cells.size().x / 2 + 1) + 2 * IVec3::Y;
                    let to_flight = floor.kind(square.toward(way)) == Some(SquareKind::Stairs);
                    let kind = voxels.kind_at(doorway);
 assert!(to_flight || floor.is_open(square, way) != (kind.blocks_bodies() && kind != MaterialKind::Gate));
                }
            }
            for room in floor.rooms() {
                assert!(room.squares.iter().all(|square| floor.kind(square) == Some(SquareKind::Room)));
                let marked = |marker: &&Marker| floor.room_bounds(room).contains(marker.at);
                assert_eq!(plan.markers_of(MarkerKind::Room).filter(marked).count(), 1);
            }
            let route = floor.route();
            assert_eq!([route[0], route[route.len() - 1]], [floor.stairs_up().foot(), floor.stairs_down().head()]);
            assert!(route.windows(2).all(|pair| floor.exits(pair[0]).any(|way| pair[0].toward(way) == pair[1])));
        }
        assert!(plan.floors().windows(2).all(|pair| pair[0].stairs_down() == pair[1].stairs_up()));
        for marker in plan.markers().iter().filter(|marker| marker.kind.is_destination()) {
            assert_eq!(plan.floor_at(marker.at), Some(marker.floor));
        }
    }

    #[test]
    fn torches_keep_their_spacing_and_density(seed: u64, settings in any_settings()) {
        let plan = Plan::new(seed, &settings).unwrap();
        let (anchors, lights) = (plan.wall_anchors(), &settings.lights);
        for (n, a) in anchors.iter().enumerate() {
            let mut same_floor = anchors[..n].iter().filter(|b| b.floor == a.floor);
            assert!(same_floor.all(|b| a.at.distance_squared(b.at) >= lights.torch_spacing.pow(2) as i32));
        }
        let lit: Vec<_> = anchors.iter().filter(|anchor| anchor.lit).map(|anchor| (anchor.at, anchor.facing)).collect();
        assert!((lit.len() as f64 - lights.torch_density * anchors.iter().filter(|anchor| !anchor.trapped).count() as f64).abs() < 1.5);
        assert_eq!(plan.markers_of(MarkerKind::Torch).map(|marker| (marker.at, marker.facing)).collect::<Vec<_>>(), lit);
    }

    #[test]
    fn traps_take_the_place_of_torches_and_shoot_across_at_a_wall(seed: u64, settings in any_settings()) {
        let plan = Plan::new(seed, &settings).unwrap();
        let trapped = plan.wall_anchors().iter().filter(|anchor| anchor.trapped);
        let traps: Vec<_> = plan.markers_of(MarkerKind::Trap).collect();
        assert!(trapped.map(|it| (it.at - IVec3::Y, it.facing, it.lit)).eq(traps.iter().map(|trap| (trap.at, trap.facing, false))));
        for trap in &traps {
            let line = (-1..=settings.maze.corridor_width as i32).map(|n| plan.material_at(trap.at + trap.facing.step() * n));
            let line: Vec<_> = line.collect();
            let [slit, between @ .., opposite] = &line[..] else { panic!() };
            assert_eq!((&*slit.name, opposite.kind), ("arrow_slit", MaterialKind::Solid));
            assert!(between.iter().all(|it| it.name == "air"), "{trap:?}");
            let floor = &plan.floors()[usize::from(trap.floor.0)];
            assert_eq!(trap.at.y, floor.grid().level() + 1);
            assert_ne!(floor.grid().square_at(trap.at), Some(floor.stairs_up().foot()));
        }
        let all = Plan::new(seed, &changed(&settings, |it| it.traps.share = 1.0)).unwrap();
        assert!(traps.iter().all(|trap| all.markers().contains(trap)));
        let wanted = settings.traps.share * all.markers_of(MarkerKind::Trap).count() as f64;
        assert!((traps.len() as f64 - wanted).abs() < 1.001);
    }

    #[test]
    fn daylight_reaches_the_sarcophagus_undimmed(seed: u64, settings in any_settings()) {
        let plan = Plan::new(seed, &settings).unwrap();
        let (mut world, mut light) = (World::new(settings.monument.base_position), Light::new());
        world.add_generator(plan.blueprint().clone()).unwrap();
        let lid = settings.monument.base_position.with_y(plan.burial_chamber().min.y + 2);
        light.build(&world, CellBox::cell(lid));
        assert_eq!(light.at(&world, lid).unwrap().sky, 15);
        assert_eq!(plan.material_at(lid - IVec3::Y).name, "sarcophagus");
        assert_eq!(plan.shaft().max.y, plan.bounds().max.y);
    }
}

#[test]
fn default_floors_have_loops_dead_ends_holes_and_braziers_and_default_tombs_every_kind_of_room() {
    for plan in (0..40).map(default_tomb) {
        let kinds = plan.floors().iter().flat_map(|floor| floor.rooms()).map(|room| room.kind);
        assert!(kinds.collect::<BTreeSet<_>>().iter().eq(RoomKind::ALL), "seed {}", plan.seed());
        for floor in plan.floors() {
            let is_passage = |&square: &Square| {
                use SquareKind::*;
                matches!(floor.kind(square), Some(Corridor | Gallery | Flooded | Rubble))
            };
            let passages: Vec<_> = floor.grid().squares().iter().filter(is_passage).collect();
            let joins = |&square: &Square| {
                floor.exits(square).filter(|&way| is_passage(&square.toward(way))).count()
            };
            assert!(passages.iter().map(joins).sum::<usize>() / 2 >= passages.len(), "no loop");
            assert!(passages.iter().any(|&square| floor.exits(square).count() == 1), "no dead end");

            let at_junction = |brazier: &&Marker| {
                let square = floor.grid().square_at(brazier.at).filter(is_passage);
                brazier.at.y == floor.grid().level()
                    && square.is_some_and(|it| floor.exits(it).count() >= 3)
            };
            // None stands in water.
            let least = if floor.character() == Character::Flooded { 1 } else { 4 };
            assert!(plan.markers_of(MarkerKind::Brazier).filter(at_junction).count() >= least);
        }
        // Holes have to lead from behind one gate to before the next, which leaves some floors none.
        let ungated = Plan::new(
            plan.seed().clone(),
            &changed(plan.settings(), |it| it.gates.enabled = false),
        )
        .unwrap();
        for hole in [SquareKind::Pit, SquareKind::CrackedSlab] {
            let has_one = |floor: &FloorLayout| floor.squares_of(hole).next().is_some();
            assert!(ungated.floors().iter().map(has_one).eq([true, true, true, true, true, false]));
            assert!(
                plan.floors().iter().filter(|floor| has_one(floor)).count() >= 3,
                "seed {}",
                plan.seed()
            );
        }
    }
}

#[test]
fn each_kind_of_room_is_made_of_different_things() {
    let plan = default_tomb(7);
    let mut contents = BTreeMap::<_, BTreeSet<_>>::new();
    for (floor, room) in
        plan.floors().iter().flat_map(|floor| floor.rooms().iter().map(move |room| (floor, room)))
    {
        let cells = floor.room_bounds(room).grown([1; 3]).cells();
        let names = cells.map(|cell| plan.material_at(cell).name.as_str());
        contents.entry(room.kind).or_default().extend(names);
    }
    use RoomKind::*;
    for (sign, kinds) in [
        ("mummy", &[Crypt, EmbalmingRoom][..]),
        ("coins", &[Treasury]),
        ("water", &[Cistern, Atrium]),
        ("fronds", &[Garden]),
        ("skull", &[Ossuary]),
        ("pyramidion", &[Atrium]),
        ("sarcophagus", &[ThroneRoom, ColossusHall]),
        ("coffin", &[Crypt, StatueGallery, EmbalmingRoom, Ossuary]),
    ] {
        let signed = contents.iter().filter(|(_, names)| names.contains(sign));
        assert_eq!(signed.map(|(&kind, _)| kind).collect::<Vec<_>>(), kinds, "{sign}");
    }
    for (kind, sign) in [
        (PillaredHall, "column"),
        (Shrine, "spirit_flame"),
        (StatueGallery, "statue"),
        (Archive, "urn"),
    ] {
        assert!(contents[&kind].contains(sign), "{kind:?}");
    }
    assert_eq!(contents.values().collect::<BTreeSet<_>>().len(), RoomKind::ALL.len());
}

#[test]
fn the_mass_lies_in_strata() {
    let plan = default_tomb(7);
    let mut strata: Vec<_> =
        (-68..0).rev().map(|y| plan.material_at([-64, y, -64]).name.as_str()).collect();
    strata.dedup();
    assert_eq!(strata, ["sandstone", "rock", "granite"]);
    assert_eq!(plan.floor_at([-65, -9, 0]), None);
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn every_seed_has_the_required_kinds_of_room_and_no_banned_one(seed: u64, settings in any_settings()) {
        let plan = Plan::new(seed, &settings).unwrap();
        for &kind in &RoomKind::ALL[1..] {
            let count = plan.floors().iter().flat_map(|floor| floor.rooms()).filter(|room| room.kind == kind).count() as u32;
            let (least, is_drawn) = (settings.required_rooms[kind], settings.room_weights[kind] > 0);
            assert!(count == least || count > least && is_drawn, "{count} of {kind:?}");
        }
    }
}

#[test]
fn a_kind_of_room_comes_as_often_as_its_weight() {
    let settings = changed(&Settings::default(), |it| it.room_weights[RoomKind::Garden] = 56);
    let plans: Vec<_> = (0..20).map(|seed| Plan::new(seed, &settings).unwrap()).collect();
    let rooms = plans.iter().flat_map(Plan::floors).flat_map(|floor| &floor.rooms()[1..]);
    let percent =
        100 * rooms.clone().filter(|room| room.kind == RoomKind::Garden).count() / rooms.count();
    assert!((45..=55).contains(&percent), "{percent}");
}

#[test]
fn as_many_rooms_of_two_storeys_as_are_accepted_are_built_with_their_balconies() {
    let mut settings = Settings::default();
    (settings.maze.room_density, settings.required_rooms[RoomKind::Atrium]) = (0.0, 64);
    let Err(SettingsError::TooManyRequiredRooms { fitting: fitting @ 3.., .. }) =
        settings.validate()
    else {
        panic!()
    };
    settings.required_rooms[RoomKind::Atrium] = fitting;
    // A balcony from which a jump would skip a gate has no doorway.
    settings.gates.enabled = false;
    for plan in (0..40).map(|seed| Plan::new(seed, &settings).unwrap()) {
        let balconies = plan.links().into_iter().filter(|link| link.kind == LinkKind::Balcony);
        assert_eq!(balconies.count() as u32, fitting);
    }
}
