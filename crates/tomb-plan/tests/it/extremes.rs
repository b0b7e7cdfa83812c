//! Extreme, empty and foreign values get the documented answer, and no panic or hang.

use tomb_core::*;
use tomb_plan::*;

const ENDS: [i32; 5] = [i32::MIN, -(1 << 28), 9000, (1 << 28) - 1, i32::MAX];

/// All far from any tomb at zero.
fn cells() -> impl Iterator<Item = IVec3> {
    ENDS.into_iter().flat_map(|n| [[n; 3], [n, 1, 1], [1, n, 1]]).map(IVec3::from)
}

fn boxes() -> impl Iterator<Item = CellBox> {
    cells().flat_map(|min| cells().map(move |max| CellBox::new(min, max)))
}

fn small() -> Settings {
    let mut it = Settings::default();
    (it.monument.base_size, it.maze.floors, it.desert.tiles) = (64, 1, 3);
    (it.caverns.enabled, it.lake.enabled, it.lava.enabled) = (false, false, false);
    it
}

fn tomb() -> Plan {
    Plan::new(7, &small()).unwrap()
}

fn hut(corner: IVec3) -> Result<AuthoredRoom, RoomError> {
    let table = materials();
    let [outside, inside, doorway] = [([0; 3], [5; 3]), ([1; 3], [4; 3]), ([2, 1, 4], [3, 3, 5])]
        .map(|(min, max)| CellBox::new(min, max));
    let walls = outside.cells().filter(|&at| !inside.contains(at) && !doorway.contains(at));
    let voxels = walls.map(|at| (at.saturating_add(corner), table.id("paving").unwrap()));
    let mut room = AuthoredRoom::from_voxels("hut", &table, voxels)?;
    room.doorways.push(doorway.moved(corner));
    Ok(room)
}

#[test]
fn any_square_is_off_the_grid() {
    let plan = tomb();
    let (floor, grid) = (&plan.floors()[0], plan.floors()[0].grid());
    for square in ENDS.into_iter().flat_map(|column| ENDS.map(|row| Square::new(column, row))) {
        assert_eq!((floor.kind(square), floor.exits(square).next()), (None, None));
        assert!(!grid.cells(square).meets(plan.bounds()));
        assert!(
            !floor.room_bounds(&Room::new(RoomKind::Crypt, square.into())).meets(plan.bounds())
        );
        for way in Facing::ALL {
            let stairs = Stairs::new(square, way);
            assert!(!floor.is_open(stairs.head(), way) && !grid.squares().contains(stairs.foot()));
        }
    }
}

#[test]
fn squares_with_no_columns_end_at_once() {
    for column in -999..999 {
        let squares =
            Squares { min: Square::new(column, i32::MIN), max: Square::new(-999, i32::MAX) };
        assert_eq!(std::hint::black_box(squares).iter().collect::<Vec<_>>(), []);
    }
}

#[test]
fn far_cells_are_in_no_part_of_a_tomb_or_its_desert() {
    let far =
        cells().map(|at| Marker::new(MarkerKind::Entrance, at, Facing::East, Floor(u16::MAX)));
    let plan = tomb().with_markers(far);
    assert_eq!(plan.entrance(), tomb().entrance());
    assert!(matches!(plan.with_foundation(|_, _| 0), Err(FoundationError::Parts(_))));
    let desert = Desert::around(&plan).unwrap();
    for cell in cells() {
        assert_eq!((plan.floor_at(cell), plan.placed_room_at(cell)), (None, None));
        assert_eq!(plan.material_at(cell).kind, MaterialKind::Untouched);
        assert_eq!(plan.floors()[0].grid().square_at(cell).is_some(), cell.x == 1);
        assert_eq!(desert.ground_at(cell), 0);
        for &kind in PropKind::ALL {
            let prop = Prop::new(kind, cell, Facing::East);
            assert!(!desert.has_room_for(prop) && prop.footprint().volume() <= 49);
            let near = Prop::new(kind, [0; 3], Facing::East);
            assert!(Prop::blueprint([0; 3], [near, prop]).is_err());
            assert_eq!(Prop::blueprint(cell, [near]).is_ok(), CellBox::SPACE.contains(cell));
        }
    }
}

#[test]
fn every_setting_refuses_wild_numbers() {
    let mut settings = small();
    for number in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e30, -1e7, -1e-320] {
        for setting in Setting::ALL {
            for value in [Value::Number(number), Value::List(vec![Value::Number(number); 3])] {
                let error = setting.set(&mut settings, value).unwrap_err();
                assert!(error.to_string().contains(error.keys()[0]));
            }
        }
        let mut wild = small();
        wild.maze.loop_share = number;
        assert_eq!(Plan::new(7, &wild).unwrap_err().keys(), ["maze.loop_share"]);
    }
    assert_eq!(settings, small());
    (settings.maze.corridor_width, settings.desert.dune_weight) = (u32::MAX, u32::MAX);
    settings.monument.base_position = IVec3::MIN;
    assert!(settings.validate().is_err() && Setting::find("").is_none());
}

#[test]
fn parts_with_far_cells_or_boxes_are_refused() {
    let plan = tomb();
    let desert = Desert::around(&plan).unwrap();
    let refused = |change: &dyn Fn(&mut PlanParts)| {
        let mut parts = plan.parts().clone();
        change(&mut parts);
        Plan::from_parts(parts).unwrap_err().part().to_owned()
    };
    for it in boxes() {
        assert_eq!(refused(&|parts| parts.depths = it), "depths");
        assert_eq!(refused(&|parts| parts.features[0].bounds = it), "features[0]");
        assert_eq!(refused(&|parts| parts.wall_anchors[0].at = it.min), "wall_anchors[0]");
        let mut parts = desert.parts().clone();
        parts.bounds = it;
        assert_eq!(Desert::from_parts(parts, &plan).unwrap_err().part(), "bounds");

        let stairs = Stairs::new(Square::new(it.min.x, it.min.y), Facing::West);
        let mut parts = FloorParts::new(Floor(u16::MAX), stairs, stairs);
        (parts.corner, parts.size, parts.corridor_width) = (it.min, it.max.x, it.max.y);
        assert!(FloorLayout::from_parts(parts).is_err());
    }
}

#[test]
fn a_tomb_with_its_entrance_anywhere_gets_a_desert_and_a_foundation() {
    let plan = tomb();
    let CellBox { min, max } = plan.bounds().grown([32; 3]);
    for (at, facing) in [(min, Facing::South), (min, Facing::West), (max - 1, Facing::North)] {
        let mut parts = plan.parts().clone();
        parts.markers.insert(0, Marker::new(MarkerKind::Entrance, at, facing, Floor(0)));
        let odd = Plan::from_parts(parts).unwrap();
        assert_eq!(Desert::around(&odd).unwrap().tiles().len(), 9);
        assert_eq!(odd.with_foundation(|_, _| -9).unwrap().approach().unwrap().at.y, -9);
    }
}

#[test]
fn ground_at_any_height_is_refused() {
    let plan = tomb();
    for height in ENDS {
        let everywhere = plan.with_foundation(|_, _| height);
        assert!(matches!(everywhere, Err(FoundationError::NoApproach { .. })));
        let behind = plan.with_foundation(|_, z| if z < 0 { height } else { 0 });
        assert!(matches!(behind, Err(FoundationError::GroundOutOfReach { .. })));
    }
}

#[test]
fn a_level_anywhere_in_space_is_placed_and_far_spawns_are_refused() {
    let (table, settings) = (materials(), small());
    let paving = table.id("paving").unwrap();
    for cell in cells() {
        let made = Level::from_voxels(&table, [(cell, paving)]);
        assert_eq!(made.is_ok(), CellBox::SPACE.contains(cell));
        assert!(Level::from_voxels(&Materials::new(), [(cell, paving)]).is_err());
        let Ok(mut level) = made else { continue };
        assert_eq!(level.kind_at(IVec3::MIN), MaterialKind::Solid);
        level.player_spawns.push(PlayerSpawn::new(cell - IVec3::X * cell.x.signum()));
        assert_eq!(Plan::from_level(7, &settings, &level).unwrap().bounds(), CellBox::cell([0; 3]));
        for far in [IVec3::MIN, IVec3::MAX] {
            level.portal_spawns = vec![far];
            assert!(matches!(level.validate(), Err(LevelError::PortalSpawn { .. })));
        }
    }
    assert_eq!(Level::from_voxels(&table, []), Err(LevelError::Empty));
}

#[test]
fn a_room_drawn_anywhere_in_space_is_built_alike() {
    let built = |corner| {
        let mut settings = Settings::default();
        settings.rooms.push(hut(corner).ok()?);
        (settings.rooms[0].least, settings.rooms[0].most) = (1, 1);
        Some(Plan::new(7, &settings).unwrap().placed_rooms().to_vec())
    };
    let at_home = built(IVec3::ZERO).unwrap();
    for far in [(1 << 28) - 13, 8 - (1 << 28)] {
        assert_eq!(built(IVec3::splat(far)).as_ref(), Some(&at_home));
    }
    assert_eq!((built(IVec3::MIN), built(IVec3::MAX)), (None, None));
}

#[test]
fn a_room_with_a_far_or_empty_doorway_or_marker_is_refused() {
    let hut = hut(IVec3::ZERO).unwrap();
    let bare = AuthoredRoom::from_voxels("bare", &materials(), []).unwrap();
    for (mut room, doorway) in
        boxes().flat_map(|cuboid| [(hut.clone(), cuboid), (bare.clone(), cuboid)])
    {
        room.doorways = vec![doorway];
        assert!(room.validate().is_err());
    }
    for cell in cells() {
        let mut room = hut.clone();
        room.markers.push(RoomMarker::new(MarkerKind::Trap, cell));
        assert!(room.validate().is_err());
    }
}
