//! Contract: a level file means what its author saw in the editor, and its errors name file, line
//! and cause.

use std::fs;

use tomb_core::{Facing, Floor, IVec3, Marker, MarkerKind};
use tomb_io::ReadError;
use tomb_plan::{Level, Plan, PlayerSpawn, Settings};

use crate::vox_writer::Vox;

/// A floor of 12 by 12 in index 1, but for indices 2, 3 and 4 at the start of its first row.
fn yard() -> Vox {
    let index = |x, y| if y == 0 && x < 3 { x + 2 } else { 1 };
    let voxels: Vec<_> = (0..144).map(|n| [n % 12, n / 12, 0, index(n % 12, n / 12)]).collect();
    let colours = [[10, 20, 30], [0xab; 3], [0xab; 3], [1, 2, 3]];
    Vox::default().model([12, 12, 4], &voxels).palette(&colours)
}

/// The map is at `maps/yard.vox`, from the level file.
fn read_with(map: &Vox, toml: &str) -> Result<Level, ReadError> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    fs::write(folder.path().join("maps/yard.vox"), map.bytes()).unwrap();
    fs::write(folder.path().join("level.toml"), toml).unwrap();
    tomb_io::read_level(folder.path().join("level.toml"))
}

/// `rest` starts on line 2.
fn read(map: &Vox, rest: &str) -> Result<Level, ReadError> {
    read_with(map, &format!("map = 'maps/yard.vox'\n{rest}"))
}

fn first_row(level: &Level) -> [&str; 4] {
    [0, 1, 2, 3].map(|x| &*level.map.materials()[level.map.block_at([x, 0, 0])].name)
}

#[test]
fn an_index_wins_over_a_colour_and_other_colours_stay() {
    let level =
        read(&yard(), "[materials]\n2 = 'gold'\n'#ABABAB' = 'Cracked slab'\n4 = 'untouched'");
    assert_eq!(first_row(&level.unwrap()), ["gold", "cracked_slab", "untouched", "vox:0a141e"]);
}

#[test]
fn an_index_is_the_one_shown_after_colours_were_dragged_about() {
    let order: Vec<_> = [4, 1, 2, 3].into_iter().chain(5..=255).chain([0]).collect();
    let level = read(&yard().chunk("IMAP", &order), "materials.1 = 'gold'").unwrap();
    assert_eq!(first_row(&level), ["vox:ababab", "vox:ababab", "gold", "vox:0a141e"]);
}

#[test]
fn points_are_in_the_model_of_a_lone_object_and_otherwise_in_the_world() {
    let turned = yard().transform(1, 2, &[("_r", "17"), ("_t", "100 0 2")]).shape(2, 0);
    let one = turned.clone().group(0, &[1]);
    let two = turned.transform(3, 2, &[("_t", "112 0 2")]).group(0, &[1, 3]);
    for (map, toml) in [
        (&one, "players.spawns = [[2, 0, 0]]\nportals.spawns = [[2, 0, 5]]"),
        (&one, "players.spawns = [[2, 0, 1]]\nportals.spawns = [{ at = [2, 0, 5] }]"),
        (
            &one,
            "coordinates = 'world'\nplayers.spawns = [[105, -4, 1]]\nportals.spawns = [[105, -4, 5]]",
        ),
        (&two, "players.spawns = [[105, -4, 0]]\nportals.spawns = [[105, -4, 5]]"),
    ] {
        let level = read(map, toml).unwrap();
        assert_eq!(level.map.materials()[level.map.block_at([105, 0, 4])].name, "vox:010203");
        assert_eq!(level.player_spawns, [PlayerSpawn::new([105, 1, 4])], "{toml}");
        assert_eq!(level.portal_spawns, [IVec3::new(105, 5, 4)], "{toml}");
    }
    assert!(read(&two, "coordinates = 'model'").unwrap_err().to_string().contains("this has 2"));
}

#[test]
fn what_is_left_out_is_found_as_for_a_bare_map() {
    let bare = tomb_io::level_from_vox("yard.vox", &yard().bytes()).unwrap();
    assert_eq!((&read(&yard(), "").unwrap(), bare.portal_spawns.len()), (&bare, 4));
    assert_eq!(read(&yard(), "portals.spawns = []").unwrap().portal_spawns, []);
}

#[test]
fn a_file_is_taken_as_people_type_it() {
    let typed = "\u{feff}Version = \"1\"\r\nMAP = 'maps\\yard.vox'\r\n[[Players.Spawns]]\r\n\
        At = [3.0, \"4\", 1]\r\nFacing = \u{201c}East\u{201d}\r\n[portals]\r\npick = 2.0\r\n";
    let level = read_with(&yard(), typed).unwrap();
    assert_eq!(level.player_spawns, [PlayerSpawn::new([3, 1, -4]).with_facing(Facing::East)]);
    assert_eq!(level.portal_count, Some(2));
}

#[test]
fn a_path_is_taken_letter_for_letter_or_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let (inner, name) =
        (folder.path().join("mes cartes é"), "n°\u{a0}1 \u{201c}a\u{2212}b\u{201d} #2.vox");
    fs::create_dir(&inner).unwrap();
    fs::write(folder.path().join(name), yard().bytes()).unwrap();
    let read = |toml: &[u8]| {
        fs::write(inner.join("cour.toml"), toml).unwrap();
        tomb_io::read_level(inner.join("cour.toml"))
    };
    let meant = tomb_io::level_from_vox("yard.vox", &yard().bytes());
    for toml in [format!("map = \"../{name}\""), format!("map = '..\\{name}'")] {
        assert_eq!(read(toml.as_bytes()), meant, "{toml}");
    }
    for (toml, cause) in [
        (&b"map = 'caf\xe9.vox'"[..], "is not UTF-8 or UTF-16"),
        (br#"map = "maps\temple.vox""#, "write `/` in a path"),
        (br#"map = "maps\yard.vox""#, "write `/` in a path"),
        (br#"map = "C:\Users\me.vox""#, "write `/` in a path"),
        (b"map = ''", "takes the path of a .vox file"),
    ] {
        let error = read(toml).unwrap_err();
        assert!(error.to_string().contains(cause) && !error.is_io(), "{error}");
        assert_eq!(error.line(), Some(1));
    }
}

#[test]
fn a_material_of_your_own_is_found_as_it_was_spelled() {
    let level = read(&yard(), "materials = { 2.name = 'My:Thin-Ice', 3 = 'My:Thin-Ice' }").unwrap();
    assert_eq!(first_row(&level)[..2], ["My:Thin-Ice"; 2]);
}

#[test]
fn an_error_names_the_line_and_the_cause() {
    for (rest, line, cause) in [
        ("novelty = 1\nversion = 3", 3, "reads versions 1 to 2 of level files, not 3"),
        ("depth = 2", 2, "cannot sink by 2: it is only 1 high"),
        ("portals.pick = 1.000", 2, "`pick` is 1.000, which may mean 1 or 1000"),
        ("[player]", 2, "unknown key `player`; valid here are `version`, `map`"),
        ("MAP = 'x'", 2, "`MAP` is given twice, first on line 1"),
        ("[materials]\n1 = 'sandston'", 3, "the nearest is `sandstone`"),
        ("[materials]\n0 = 'gold'", 3, "from 1 to 255"),
        ("[materials]\n1 = 'gold'\n01 = 'rock'", 4, "given twice, first on line 3"),
        ("[materials]\n'#ababac' = 'gold'", 3, "the nearest colour is `#ababab`"),
        ("[materials]\n#ababab = 'gold'", 3, "put the colour in quotes"),
        ("players.spawns = []", 2, "no player spawn point"),
        ("players.spawns = [1, 2, 1]", 2, "points of three whole numbers"),
        ("players.spawns = [[1, 2, 1.5]]", 2, "points of three whole numbers"),
        ("players.spawns = [{ at = [1, 2, 1], facing = 'up' }]", 2, "\"north\", \"east\""),
        ("players.spawns = [\n[1, 2, 1],\n[1, 1, 2],\n]", 4, "[1, 1, 2] has no solid block under"),
        ("players.spawns = [[1, 2, 1], [268435456, 0, 0]]", 2, "more than 3 cells outside"),
        ("portals.spawns = [[1, 2, 0]]", 2, "[1, 2, 0] is blocked (in model coordinates"),
        ("[portals]\nspawns = [[1, 2, 4]]\npick = 2", 4, "cannot pick 2 portals from 1"),
        (
            "materials.1.name = \"my:\\u001b[2J\"",
            2,
            "is \"my: [2J\", which has a control character",
        ),
        ("portals.pick = -1", 2, "takes 0 or more, not -1"),
    ] {
        let error = read(&yard(), rest).unwrap_err();
        let text = error.to_string();
        assert!(text.contains(&format!("level.toml:{line}: ")) && text.contains(cause), "{text}");
        assert!(!error.is_io());
    }
    assert!(read_with(&yard(), "").unwrap_err().to_string().contains("name the map"));
    let missing = read_with(&yard(), "\nmap = 'gone.vox'").unwrap_err();
    assert!(missing.is_io() && missing.to_string().contains("gone.vox: cannot read"));
    assert_eq!(missing.line(), Some(2));
}

#[test]
fn spawn_points_and_added_nests_show_in_every_summary() {
    let level =
        read(&yard(), "players.spawns = [[1, 1, 1]]\nportals.spawns = [[9, 9, 4]]").unwrap();
    let level = Plan::from_level(1, &Settings::default(), &level).unwrap();
    let lines = "player        at [-5, 1, 4] facing east\nportal        at [3, 4, -4]\n";
    assert!(tomb_io::info_text(&level).ends_with(lines), "{}", tomb_io::info_text(&level));
    let pixels = |plan: &Plan, colour| {
        tomb_io::preview(plan).pixels().iter().filter(|&&pixel| pixel == colour).count()
    };
    let (swatch, [player, portal, nest]) =
        (12 * 12, [[60, 240, 100], [200, 70, 255], [190, 255, 0]]);
    assert!(pixels(&level, player) > 3 * swatch && pixels(&level, portal) > 3 * swatch);

    for plan in [level, Plan::new(1, &Settings::default()).unwrap()] {
        assert_eq!(pixels(&plan, nest), 0);
        let at = plan.entrance().at + IVec3::X * 3;
        let plan = plan.with_markers([Marker::new(MarkerKind::Nest, at, Facing::North, Floor(0))]);
        assert!(pixels(&plan, nest) > swatch);
        assert!(tomb_io::info_json(&plan).contains(r#"{"kind":"nest""#));
        assert!(tomb_io::info_text(&plan).lines().last().unwrap().starts_with("nest "));
    }
}
