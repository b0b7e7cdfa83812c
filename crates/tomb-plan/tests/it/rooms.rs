//! Contract: any rooms that the settings accept are built as they were drawn, as often as asked, in
//! a tomb that can be played.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tomb_audit::{Brief, audit};
use tomb_core::*;
use tomb_plan::*;

use crate::{random_rooms::*, tombs::*};

/// Random settings with up to three random rooms, of which as many are required as will be accepted.
pub(crate) fn crowded(number: u64, changes: u32) -> Settings {
    let (mut settings, stream) = (random_settings(number), &mut Seed::from(number).stream("rooms"));
    for name in ["a", "b", "c"].into_iter().take(stream.between(1, 3) as usize) {
        let mut room = random_room(name, stream.between(5, 20), changes, stream);
        let first = stream.below(settings.maze.floors) as u16;
        room.floors = first..=first + 1 + stream.below(8) as u16;
        room.least = [0, 1, 3, 80][stream.below(4) as usize];
        (room.weight, room.most) = (stream.below(3) * 50, room.least + stream.below(12));
        room.on_route = stream.chance(1, 3);
        room.on_route &= room.validate().is_ok();
        settings.rooms.push(room);
    }
    while let Err(error) = settings.validate() {
        match error {
            SettingsError::Room { error: RoomError::TooWideForMaze { least_base, .. }, .. } => {
                let smaller = changed(&settings, |it| it.monument.base_size = least_base - 1);
                assert!(smaller.validate().is_err());
                settings.monument.base_size = least_base;
            }
            SettingsError::Room { index, error: RoomError::NoSpace { fitting, .. }, .. } => {
                let room = &mut settings.rooms[index];
                (room.least, room.on_route) = (fitting, room.on_route && fitting > 0);
            }
            SettingsError::Room { error: RoomError::NoSuchFloor { .. }, .. } => {
                settings.maze.floors += 1
            }
            SettingsError::TooManyRequiredRooms { key, fitting, .. } => Setting::find(key)
                .unwrap()
                .set(&mut settings, Value::Number(fitting.into()))
                .unwrap(),
            SettingsError::TooTall { most, .. } => settings.monument.slope = most,
            other => panic!("{other}"),
        }
    }
    settings
}

/// Where a cell of a room has got to.
fn carried(cell: IVec3, room: &AuthoredRoom, placed: &PlacedRoom) -> IVec3 {
    let own = room.doorways.iter().fold(room.map.bounds(), |all, &it| all.union(it));
    // From the middle, and doubled to keep it whole.
    let offset = 2 * cell + 1 - own.min - own.max;
    let (south, east) = (placed.facing.step(), placed.facing.turned(3).step());
    let turned = east * offset.x + IVec3::Y * offset.y + south * offset.z;
    (turned + placed.bounds.min + placed.bounds.max - 1) / 2
}

fn assert_built_as_drawn(plan: &Plan, placed: &PlacedRoom) {
    let room = plan.settings().rooms.iter().find(|room| room.name == placed.name).unwrap();
    let level = plan.floors()[usize::from(placed.floor.0)].grid().level();
    assert_eq!(carried(room.doorways[0].min, room, placed).y, level);
    for cell in room.map.bounds().cells() {
        let (drawn, at) =
            (&room.map.materials()[room.map.block_at(cell)], carried(cell, room, placed));
        match drawn.kind {
            MaterialKind::Untouched => {}
            // Rooms that lie one over the other share a layer.
            kind if [level - 2, level + 6, level + 14].contains(&at.y) => {
                assert_eq!(plan.material_at(at).kind, kind)
            }
            _ => assert_eq!(plan.material_at(at), drawn, "at {at}"),
        }
    }
    for marker in &room.markers {
        let at = carried(marker.at, room, placed);
        let floor = Floor(placed.floor.0 - u16::from(at.y >= level + 7));
        assert!(
            plan.markers_of(marker.kind).any(|marker| marker.at == at && marker.floor == floor)
        );
    }
    let holds = |marker: &&Marker| plan.placed_room_at(marker.at) == Some(placed);
    assert_eq!(plan.markers_of(MarkerKind::Room).filter(holds).count(), 1);
}

fn assert_counts(plan: &Plan) {
    for room in &plan.settings().rooms {
        let copies: Vec<_> = plan.placed_rooms().iter().filter(|it| it.name == room.name).collect();
        let least = room.least.max(room.on_route.into());
        let most = if room.weight == 0 { least } else { room.most };
        assert!((least..=most).contains(&(copies.len() as u32)), "{}", room.name);
        assert!(copies.iter().all(|copy| room.floors.contains(&copy.floor.0)));
    }
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn a_tomb_with_any_accepted_rooms_can_be_played(seed: u64, number: u64) {
        let plan = Plan::new(seed, &crowded(number, 60)).unwrap();
        let mut brief = Brief::new(plan.settings().monument.base_position.y, plan.markers());
        brief.tribute = 64;
        assert_eq!(audit(&tomb_audit::Voxels::carve(plan.blueprint()).unwrap(), &brief), []);
        plan.placed_rooms().iter().for_each(|placed| assert_built_as_drawn(&plan, placed));
        assert_counts(&plan);
        plan.parts().validate().unwrap();
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn every_seed_has_the_required_rooms_apart_and_off_the_gallery(seed: u64, number: u64) {
        let plan = Plan::new(seed, &crowded(number, 0)).unwrap();
        assert_counts(&plan);
        for placed in plan.placed_rooms() {
            let floor = &plan.floors()[usize::from(placed.floor.0)];
            let meets = |other: &&PlacedRoom| other.floor == placed.floor && other.bounds.meets(placed.bounds);
            assert_eq!(plan.placed_rooms().iter().filter(meets).count(), 1);
            let is_covered = |&square: &Square| floor.grid().cells(square).meets(placed.bounds);
            let mut covered = floor.grid().squares().iter().filter(is_covered);
            assert!(covered.all(|square| floor.kind(square) == Some(SquareKind::AuthoredRoom)));
        }
        for floor in plan.floors() {
            assert_eq!(floor.route().last(), Some(&floor.stairs_down().head()));
            let passed = floor.route().iter().filter(|&&square| floor.kind(square) == Some(SquareKind::AuthoredRoom));
            for room in passed.filter_map(|&square| plan.placed_room_at(floor.grid().cells(square).centre())) {
                assert!(plan.settings().rooms.iter().any(|own| own.name == room.name && own.on_route));
            }
        }
    }
}

fn with_a_cell(change: impl FnOnce(&mut AuthoredRoom)) -> Settings {
    let draft = Draft::new([9, 4, 7], 1).with_doorway(CellBox::new([2, 0, 6], [4, 3, 7]));
    let mut room = draft.with_marker(altar(), [6, 0, 2]).room("cell");
    change(&mut room);
    changed(&Settings::default(), |settings| settings.rooms.push(room))
}

#[test]
fn a_required_room_comes_on_all_its_floors_and_turned_every_way_with_its_markers() {
    let settings = with_a_cell(|room| {
        (room.least, room.weight, room.floors) = (1, 0, 2..=4);
        room.markers[0].facing = Some(Facing::West);
    });
    let (mut floors, mut facings) = (BTreeSet::new(), BTreeSet::new());
    for plan in (0..20).map(|seed| Plan::new(seed, &settings).unwrap()) {
        let [placed] = plan.placed_rooms() else { panic!() };
        let marker = plan.markers_named("mygame:altar").next().unwrap();
        assert_eq!(marker.facing, placed.facing.turned(1));
        floors.insert(placed.floor.0);
        facings.insert(placed.facing);
    }
    assert_eq!((floors, facings), ([2, 3, 4].into(), Facing::ALL.into()));
}

#[test]
fn the_weight_is_a_share_of_the_rooms() {
    for (weight, percent) in [(0, 0..=0), (20, 18..=32), (180, 68..=82)] {
        let (settings, mut counts) = (with_a_cell(|room| room.weight = weight), [0, 0]);
        for plan in (0..6).map(|seed| Plan::new(seed, &settings).unwrap()) {
            counts[0] += plan.placed_rooms().len();
            counts[1] += plan.floors().iter().map(|floor| floor.rooms().len() - 1).sum::<usize>();
        }
        assert!(percent.contains(&(100 * counts[0] / (counts[0] + counts[1]))), "{counts:?}");
    }
}

/// Whether safe moves, and drops of a whole storey, lead from the first stairs to the burial chamber.
fn can_descend(plan: &Plan, without: CellBox) -> bool {
    let (voxels, mut body) = (Voxels::carve(plan), Body::STANDARD);
    // The shaft is capped, every gate is open, and every slab has fallen.
    let terrain = |cell| match voxels.kind_at(cell) {
        _ if without.contains(cell) || plan.shaft().contains(cell) => MaterialKind::Solid,
        MaterialKind::Crumbling | MaterialKind::Gate => MaterialKind::Air,
        MaterialKind::Untouched => MaterialKind::Solid,
        kind => kind,
    };
    body.drop = 10;
    let (mut seen, mut open) = (std::collections::HashSet::new(), vec![plan.entrance().at]);
    while let Some(cell) = open.pop() {
        open.extend(
            body.safe_moves(&terrain, cell)
                .into_iter()
                .map(|step| step.to)
                .filter(|&to| seen.insert(to)),
        );
    }
    seen.contains(&plan.markers_of(MarkerKind::BurialChamber).next().unwrap().at)
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn no_way_down_passes_by_a_room_on_the_route(seed: u64, settings in any_settings(), side in 0..3_usize) {
        let exits = [([2, 0, 0], [4, 3, 1]), ([0, 0, 1], [1, 3, 3]), ([4, 0, 2], [5, 2, 4])];
        let draft = Draft::new([5, 4, 5], 1).with_doorway(CellBox::new([1, 0, 4], [3, 3, 5]));
        let mut room = draft.with_doorway(CellBox::new(exits[side].0, exits[side].1)).room("toll");
        (room.on_route, room.weight, room.least) = (true, 0, settings.maze.floors.min(2));
        let mut settings = changed(&settings, |it| (it.rooms, it.required_rooms) = (vec![room], PerRoomKind::default()));
        if let Err(SettingsError::Room { error: RoomError::TooWideForMaze { least_base, .. }, .. }) = settings.validate() {
            settings.monument.base_size = least_base;
        }
        let plan = Plan::new(seed, &settings).unwrap();
        assert_eq!(plan.placed_rooms().len() as u32, settings.rooms[0].least);
        assert!(can_descend(&plan, CellBox::EMPTY));
        assert!(plan.placed_rooms().iter().all(|room| !can_descend(&plan, room.bounds)));
    }
}

#[test]
fn a_room_of_two_storeys_opens_on_to_both_floors() {
    let draft = Draft::new([11, 13, 11], 1).with(CellBox::new([1, 7, 1], [10, 8, 4]), "granite");
    let draft = draft
        .with_doorway(CellBox::new([4, 0, 10], [7, 3, 11]))
        .with_doorway(CellBox::new([4, 8, 0], [6, 11, 1]));
    let mut room = draft.with_marker(altar(), [2, 8, 2]).room("nave");
    (room.least, room.most) = (2, 2);
    let settings =
        changed(&Settings::default(), |it| (it.rooms, it.maze.room_density) = (vec![room], 0.0));
    for plan in (0..4).map(|seed| Plan::new(seed, &settings).unwrap()) {
        let brief = Brief::new(0, plan.markers());
        assert_eq!(audit(&tomb_audit::Voxels::carve(plan.blueprint()).unwrap(), &brief), []);
        let links = plan.links().into_iter().filter(|link| link.kind == LinkKind::Balcony);
        assert_eq!(
            links.map(|link| link.bounds).collect::<Vec<_>>(),
            plan.placed_rooms().iter().map(|room| room.bounds).collect::<Vec<_>>()
        );
        for altar in plan.markers_named("mygame:altar") {
            assert_eq!(altar.floor.0 + 1, plan.placed_room_at(altar.at).unwrap().floor.0);
        }
    }
}

#[test]
fn a_room_that_is_never_built_moves_nothing() {
    let plan = Plan::new(7, &with_a_cell(|room| room.most = 0)).unwrap();
    assert!(plan.blueprint().strokes() == default_tomb(7).blueprint().strokes());
}

#[test]
fn what_lies_outside_a_round_room_is_stone_and_what_is_sealed_in_it_is_air() {
    let corner = CellBox::new([0, -1, 0], [3, 4, 3]);
    let draft = Draft::new([11, 4, 11], 1).with_doorway(CellBox::new([4, 0, 10], [6, 3, 11]));
    let draft = draft
        .with(corner, "rock")
        .with(corner.moved([-1, 0, -1]).intersection(corner), "untouched");
    let cyst = CellBox::cell([7, 1, 3]);
    let mut room = draft.with(cyst.grown([1; 3]), "rock").with(cyst, "untouched").room("round");
    (room.least, room.most) = (1, 1);
    let plan =
        Plan::new(1, &changed(&Settings::default(), |it| it.rooms.push(room.clone()))).unwrap();
    let kinds = [[1, 1, 1], [7, 1, 3], [5, 3, 5], [5, 4, 5]]
        .map(|cell| plan.material_at(carried(cell.into(), &room, &plan.placed_rooms()[0])).kind);
    use MaterialKind::{Air, Solid};
    assert_eq!(kinds, [Solid, Air, Air, Solid]);
}
