//! Contract: the rooms of a settings file reach the plan, its file and the game, and a wrong one is
//! refused with the file, the line and the cause.

use std::fs;

use serde_json::{Value, json};
use tomb_audit::{Brief, Voxels};
use tomb_core::{Facing, Look, MarkerKind, Pattern};
use tomb_game::{Game, Rules};
use tomb_io::{SettingsReader, plan_from_bytes, settings_toml};
use tomb_plan::{Plan, Settings};

use crate::{plan_file::fixture, uses::written, vox_writer::Vox};

pub(crate) fn shipped(changes: &str) -> Settings {
    let assignments: Vec<_> = changes.split_whitespace().map(String::from).collect();
    SettingsReader::read(Some(&fixture("rooms.toml")), &assignments).unwrap()
}

/// 5 by 7 and 4 high, of index 1. A doorway of 2 is in the south, and a voxel of 3 on the floor.
fn cell(gap: Option<[u8; 3]>) -> Vox {
    let cells = (0..140).map(|n| [n % 5, n / 5 % 7, n / 35]).filter(|&it| Some(it) != gap);
    let index = |at: [u8; 3]| match at {
        [2, 0, 1..=2] => Some(2),
        [1, 5, 1] => Some(3),
        [1..=3, 1..=5, 1..=3] => None,
        _ => Some(1),
    };
    let voxels: Vec<_> = cells.filter_map(|at @ [x, y, z]| Some([x, y, z, index(at)?])).collect();
    Vox::default().model([5, 7, 4], &voxels).palette(&[[10, 20, 30], [255, 0, 255], [0, 255, 0]])
}

fn read(map: &Vox, toml: &str) -> Result<Settings, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("rooms")).unwrap();
    fs::write(folder.path().join("rooms/cell.vox"), map.bytes()).unwrap();
    let file = folder.path().join("my.toml");
    fs::write(&file, toml).unwrap();
    let prefix = format!("{}/", folder.path().display());
    SettingsReader::read(Some(&file), &[]).map_err(|error| error.to_string().replace(&prefix, ""))
}

const CELL: &str = "[[rooms]]\nfile = \"rooms/cell.vox\"\ndoorways = [2]\n";

#[test]
fn a_table_gives_every_field() {
    let rest = "name = 'Cell'\nfloors = [1, 2]\nweight = 3\nleast = 4\nmost = 5\n\
        materials = { 1 = { name = 'my:ice', like = 'faience' } }\n\
        markers = { 3 = { name = 'my:bell', facing = 'north', reachable = false } }";
    let room = read(&cell(None), &format!("{CELL}{rest}")).unwrap().rooms.remove(0);
    assert_eq!(
        (&*room.name, room.floors, room.weight, room.least, room.most),
        ("Cell", 1..=2, 3, 4, 5)
    );
    assert_eq!(room.doorways, [tomb_core::CellBox::new([2, 1, 0], [3, 3, 1])]);
    let [marker] = room.markers[..] else { panic!() };
    assert_eq!(marker.kind, MarkerKind::Point("my:bell".parse().unwrap()));
    assert_eq!((marker.at.to_array(), marker.facing), ([1, 1, -5], Some(Facing::North)));
    let ice = &room.map.materials()[room.map.block_at([0; 3])];
    assert_eq!(
        (&*ice.name, ice.colour, ice.look),
        ("my:ice", [10, 20, 30], Look::Block(Pattern::Tiles))
    );
}

#[test]
fn a_table_means_the_same_however_it_is_typed() {
    let meant =
        read(&cell(None), &format!("{CELL}floors = [2, 2]\nmarkers.3 = 'my:altar'")).unwrap();
    assert_eq!(meant.rooms[0].name, "cell");
    assert!(meant.rooms[0].map.materials().id("vox:0a141e").is_some());
    for typed in [
        "[Rooms]\nFile = 'rooms\\cell.vox'\ndoorways = '#FF00FF'\nfloors = '2'\nmarkers.3 = 'My:Altar'",
        "rooms = [{ file = 'rooms/cell.vox', doorways = 2.0, floors = 2, markers = { '00ff00' = 'my:altar' } }]",
    ] {
        assert_eq!(read(&cell(None), typed).as_ref(), Ok(&meant), "{typed}");
    }
}

#[test]
fn tables_belong_together_in_any_letter_case() {
    let clean =
        ["a", "b", "c"].map(|it| format!("{CELL}name = '{it}'\n[rooms.materials]\n1 = 'gold'\n"));
    let meant = read(&cell(None), &clean.concat()).unwrap();
    let [a, b, c] = clean;
    let typed = [a.replace("[rooms.m", "[ Rooms.M"), b.replace("[[rooms", "[[ROOMS"), c];
    assert_eq!(read(&cell(None), &typed.concat()), Ok(meant));
}

#[test]
fn instances_cannot_pile_up_in_a_room() {
    let piled = (0..12).fold(cell(None), |vox, id| vox.group(id, &[id + 1; 2])).shape(12, 0);
    let error = read(&piled, CELL).unwrap_err();
    assert!(error.starts_with("my.toml:2: the map has 393216 voxels, counting each"), "{error}");
}

#[test]
fn a_wrong_table_names_its_line_and_the_cause() {
    for (rest, expected) in [
        ("wieght = 3", "4: unknown key `wieght`; valid here are `file`,"),
        ("least = -1", "4: `least` takes 0 or more, not -1"),
        ("floors = [1, 2, 3]", "4: `floors` takes a floor or [first, last]"),
        ("floors = [3, 1]", "1: the room `cell`: its first floor, 3, is after its last, 1"),
        ("least = 200", "1: the room `cell`: 200 are required on floors 0 to 5"),
        ("materials.1 = 'golt'", "4: unknown material `golt`; the nearest is `gold`"),
        ("materials.1 = { name = 'ice' }", "4: `name` takes a name with a prefix"),
        ("materials.2 = 'gold'", "3: the colour `2` is in `materials` too"),
        ("markers.2 = 'my:altar'", "4: `2` is given twice, first on line 3"),
        (
            "markers.'#ff00ff' = 'my:altar'",
            "4: the colour `#ff00ff` already stands for something else",
        ),
        ("markers.9 = 'my:altar'", "4: no voxel of the room has the colour `9`"),
        ("markers.3 = 'altar'", "4: unknown marker `altar`; a marker of your own is named like"),
        ("markers.3 = { name = 'my:altar', face = 'east' }", "4: unknown key `face`"),
        (
            "markers.3 = 'vault'",
            "1: the room `cell`: at [1, 5, 1], a room cannot have a `vault` marker",
        ),
        ("[rooms.markers]\n#00ff00 = 'my:altar'", "5: put the colour in quotes"),
        (CELL, "4: the room `cell`: another room has the same name"),
        (
            "[[rooms]]\nfile = 'rooms/cell.vox'",
            "4: name the colour that the doorways are filled with",
        ),
        ("[[rooms]]\ndoorways = 2\nfile = 'lost.vox'", "6: lost.vox: cannot read the file"),
        (
            "[[room]]\nfile = 'rooms/cell.vox'",
            "4: `room` is not a setting; a settings file names each",
        ),
    ] {
        let error = read(&cell(None), &format!("{CELL}{rest}")).unwrap_err();
        assert!(error.starts_with(&format!("my.toml:{expected}")), "{error}");
    }
}

#[test]
fn a_cell_is_named_as_the_model_editor_shows_it_however_the_object_is_turned() {
    for rotation in ["4", "17", "20", "33", "52"] {
        let map = cell(Some([4, 3, 2])).transform(0, 1, &[("_r", rotation), ("_t", "40 -7 9")]);
        assert_eq!(
            read(&map.shape(1, 0), CELL).unwrap_err(),
            "my.toml:1: the room `cell`: at [4, 3, 2], the room is open to the outside, and there is \
             no doorway (in model coordinates, with z up)"
        );
    }
}

#[test]
fn printed_settings_do_not_lose_their_rooms_unseen() {
    let printed = settings_toml(&shipped(""));
    assert!(printed.contains("# The room `lotus-court` cannot be printed"));
    assert!(read(&cell(None), &printed).unwrap_err().contains("name the room's file"));
}

#[test]
fn the_shipped_rooms_can_be_played_at_every_corridor_width() {
    for (width, facing) in (2..=6).zip(Facing::ALL.into_iter().cycle()) {
        let changes =
            format!("maze.floors=4 maze.corridor_width={width} monument.facing={}", facing.name());
        let plan = Plan::new(width, &shipped(&changes)).unwrap();
        let nests = tomb_game::nests(&plan, &Rules::default()).unwrap();
        let plan = plan.with_markers(nests);
        let voxels = Voxels::carve(plan.blueprint()).unwrap();
        assert_eq!(tomb_audit::audit(&voxels, &Brief::new(0, plan.markers())), []);
    }
}

#[test]
fn the_rooms_reach_the_plan_file_the_summaries_and_the_game() {
    let plan =
        Plan::new(7, &shipped("maze.floors=4 monument.facing=west desert.enabled=false")).unwrap();
    let bytes = written(&plan);
    assert!(plan_from_bytes("plan.json", &bytes).unwrap() == plan);
    assert!(!String::from_utf8(bytes).unwrap().contains(".vox"));

    let judge = plan.markers_named("mygame:judge").next().unwrap();
    let hall = plan.placed_room_at(judge.at).unwrap();
    assert_eq!((&*hall.name, hall.facing), ("hall-of-judgement", judge.facing));
    let info: Value = tomb_io::info_json(&plan).parse().unwrap();
    let (at, facing) = (judge.at.to_array(), judge.facing.step().to_array());
    let marker = json!({ "kind": "mygame:judge", "at": at, "facing": facing, "floor": 3 });
    assert!(info["markers"].as_array().unwrap().contains(&marker));
    let bounds = json!({ "min": hall.bounds.min.to_array(), "max": hall.bounds.max.to_array() });
    let room = json!({ "name": hall.name, "bounds": bounds, "facing": facing, "floor": 3 });
    assert!(info["placed_rooms"].as_array().unwrap().contains(&room));
    assert!(tomb_io::info_text(&plan).contains(": hall-of-judgement\n"));

    let court = plan.placed_rooms().iter().find(|room| room.name == "lotus-court").unwrap();
    let mut cells = court.bounds.cells();
    let green = cells.find(|&cell| plan.material_at(cell).name == "mygame:malachite").unwrap();
    let mut game = Game::new(plan, Rules::default()).unwrap();
    game.join();
    game.step(&[]);
    assert_eq!(game.world().material_at(green).name, "mygame:malachite");
    let mut save = Vec::new();
    tomb_io::write_save(&game.snapshot(), &mut save).unwrap();
    assert!(tomb_io::save_from_bytes("save", &save).unwrap() == game.snapshot());
}
