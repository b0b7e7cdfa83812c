//! Contract: settings are read as they were meant, or refused with the file, the line and the cause.

use tomb_core::{Facing, IVec3};
use tomb_io::{SettingsReader, settings_toml};
use tomb_plan::Settings;

const CLEAN: &str = "[monument]\nbase_position = [5, -6, 7]\nfacing = \"west\"\n\n[maze]\nfloors = 5 # deep\nloop_share = 0.5\n";

fn meant() -> Settings {
    let mut settings = Settings::default();
    (settings.monument.base_position, settings.monument.facing) =
        (IVec3::new(5, -6, 7), Facing::West);
    (settings.maze.floors, settings.maze.loop_share) = (5, 0.5);
    settings
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Settings, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mes réglages.toml");
    std::fs::write(&path, bytes).unwrap();
    let settings = SettingsReader::read(Some(&path), &[]);
    settings.map_err(|error| error.to_string().replace(&*path.to_string_lossy(), "FILE"))
}

#[test]
fn the_printed_settings_read_back() {
    for settings in [Settings::default(), meant()] {
        assert_eq!(read(settings_toml(&settings)), Ok(settings));
    }
    assert_eq!(read(""), Ok(Settings::default()));
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let variants: [Vec<u8>; 6] = [
        CLEAN.into(),
        CLEAN.replace('\n', "\r").into(),
        [CLEAN.as_bytes(), b"# caf\xe9\n"].concat(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
    ];
    for bytes in variants {
        assert_eq!(read(&bytes), Ok(meant()), "{bytes:?}");
    }
    let error = read(utf16(CLEAN, u16::to_le_bytes)).unwrap_err().to_string();
    assert!(error.contains("UTF-16 with a byte-order mark"), "{error}");
}

#[test]
fn a_file_means_the_same_however_it_was_typed() {
    let swaps = [
        ("_", "-"),
        ("= 5", "= 5.0"),
        ("= 5", "= \"5\""),
        ("= 5", "= 0x5"),
        ("0.5", "'0.5'"),
        ("-6", "\"-6\""),
        ("-6", "\u{2212}6"),
        (" = ", "\u{a0}=\u{a0}"),
        ("\"west\"", "\u{201c}West\u{201d}"),
        ("\"west\"", "\u{2018}west\u{2019}"),
        ("\"west\"", "\"west\u{201d}"),
        ("\"west\"", "West # \"bare"),
        ("-6", "\"\u{2212}6\""),
        ("[maze]\nfloors = 5 # deep\n", "[Maze]\nfloors = 5\n[maze]\n"),
    ];
    for (clean, typed) in swaps {
        assert_eq!(read(CLEAN.replace(clean, typed)), Ok(meant()), "with {typed}");
    }
    assert_eq!(read(CLEAN.to_uppercase()), Ok(meant()));
}

#[test]
fn a_bad_file_gets_its_name_the_line_and_the_cause() {
    let cases = [
        (
            "[maze]\n\nflors = 3",
            "FILE:3: unknown key `maze.flors`; the nearest valid key is `maze.floors`",
        ),
        (
            "[mase]\nfloors = 3",
            "FILE:2: unknown key `mase.floors`; the nearest valid key is `maze.floors`",
        ),
        (
            "[maze]\ntorch_spacing = 3",
            "FILE:2: unknown key `maze.torch_spacing`; the nearest valid key is `lights.torch_spacing`",
        ),
        (
            "corridor = 3",
            "FILE:1: unknown key `corridor`; the nearest valid key is `maze.corridor_width`",
        ),
        ("\n[monumnt]", "FILE:2: unknown key `monumnt`; the nearest valid key is `monument."),
        ("seed = 3", "FILE:1: `seed` is not a setting; give the seed with `--seed`"),
        (
            "[maze]\nfloors = 65",
            "FILE:2: `maze.floors` is 65, but must be a whole number from 1 to 64",
        ),
        ("[maze]\nfloors = 2.5", "FILE:2: `maze.floors` is 2.5, but must be a whole number"),
        ("[maze]\nfloors = true", "FILE:2: `maze.floors` is true, but must be a whole number"),
        ("[lake]\nbridge = 2", "FILE:2: `lake.bridge` is 2, but must be true or false"),
        ("\n[caverns]\nenabled = false", "FILE:3: `caverns.enabled` is false, but the lake and"),
        ("[maze]\nfloors = 1e300", "FILE:2: `maze.floors` is 1e300, but"),
        ("[maze]\nloop_share = nan", "FILE:2: `maze.loop_share` is NaN, but"),
        ("[maze]\nloop_share = \"0,5\"", "FILE:2: `maze.loop_share` is \"0,5\", but"),
        (
            "[maze]\nloop_share = '0,5'",
            "FILE:2: `maze.loop_share` is \"0,5\", but must be a number from 0 to 1: a number has a comma",
        ),
        ("[maze]\nloop_share = 0,5", "FILE:2: a number has a comma"),
        (
            "[monument]\nbase_position = [1, 2]",
            "FILE:2: `monument.base_position` is [1, 2], but must be [x, y, z]",
        ),
        ("[monument]\nbase_position = { x = 1 }", "FILE:2: `monument.base_position` is"),
        (
            "[maze]\nfloors = 2\nfloors = 3",
            "FILE:3: this key or section is given twice, in `floors = 3`",
        ),
        ("[maze]\nfloors = 2\nFloors = 2", "FILE:3: `maze.floors` is given twice, first on line 2"),
        ("[maze\nfloors = 2", "FILE:1: "),
        (
            "[maze]\ncorridor_width = 6\n[monument]\nbase_size = 60",
            "FILE:4: `monument.base_size` is 60, but caverns need at least 118",
        ),
    ];
    for (text, expected) in cases {
        let message = read(text).unwrap_err();
        assert!(message.starts_with(expected), "{message}");
    }
    assert_eq!(
        read(vec![b'#'; 2 << 20]),
        Err("FILE: the file is over 1 MiB, the limit for settings".into())
    );
    assert!(read(format!("a = {}", "[".repeat(100_000))).unwrap_err().len() < 300);
}

#[test]
fn assignments_override_the_file_and_are_checked_together() {
    let assign = |pairs: &[&str]| {
        let file = SettingsReader::new().text("file", CLEAN)?;
        pairs.iter().try_fold(file, |reader, pair| reader.assign(pair))?.finish()
    };
    let settings =
        assign(&["monument.base_size=86", "Maze.Corridor-Width = 2", "monument.facing=north"])
            .unwrap();
    assert_eq!(
        (settings.monument.base_size, settings.monument.facing, settings.maze.floors),
        (86, Facing::North, 5)
    );
    let message = |pair| assign(&[pair]).unwrap_err().to_string();
    assert!(message("maze.floors").starts_with("--set maze.floors: expected KEY=VALUE"));
    assert!(message("maze.floors=").starts_with("--set maze.floors=: `maze.floors` is \"\", but"));
    assert!(message("floors=3").ends_with("the nearest valid key is `maze.floors`"));
}

#[test]
fn a_switch_takes_the_words_that_people_use() {
    for (words, on) in
        [(["true", "True", "\"yes\"", "ON"], true), (["false", "\"False\"", "no", "off"], false)]
    {
        for word in words {
            let reader = SettingsReader::new().assign(&format!("river.enabled={word}")).unwrap();
            assert_eq!(reader.finish().unwrap().river.enabled, on, "{word}");
            let file =
                read(format!("river = {{ enabled = {word} }}\nvault.sealed={word}")).unwrap();
            assert_eq!([file.river.enabled, file.vault.sealed], [on; 2], "{word}");
        }
    }
}

#[test]
fn a_point_that_may_separate_thousands_is_refused_only_where_both_readings_would_do() {
    let assigned =
        |pair: &str| SettingsReader::read(None, &[pair.into()]).map_err(|it| it.to_string());
    for pair in
        ["desert.props=1.000", "desert.props='1.000'", "monument.base_position=[0, 0, 1.000]"]
    {
        for refusal in [assigned(pair), read(pair)].map(Result::unwrap_err) {
            assert!(refusal.contains("is 1.000, which may mean 1 or 1000"), "{refusal}");
        }
    }
    for (typed, meant) in [
        ("desert.props=1.0", "desert.props=1"),
        ("desert.props=1.0000", "desert.props=1"),
        ("maze.floors=5.000", "maze.floors=5"),
        ("maze.loop_share=1.000", "maze.loop_share=1"),
        ("traps.interval=1.500", "traps.interval=1.5"),
    ] {
        assert_eq!(assigned(typed).unwrap(), assigned(meant).unwrap());
    }
}

#[test]
fn a_table_of_loot_is_replaced_by_a_file_and_changed_by_an_entry() {
    let file =
        "[loot]\nurn = { Coins = 2, fire-pot = \"0.5\" }\n\n[loot.chest]\n\"mygame:gem\" = 3\n";
    let reader = SettingsReader::new().text("my.toml", file).unwrap();
    let loot = reader.clone().assign("loot.urn.coins=7").unwrap().finish().unwrap().loot;
    assert_eq!(loot.urn, [("coins".to_owned(), 7.0), ("fire_pot".to_owned(), 0.5)].into());
    assert_eq!(loot.chest, [("mygame:gem".to_owned(), 3.0)].into());
    let error = reader.assign("loot.chest.bomb=-1").unwrap_err().to_string();
    assert!(error.contains("`loot.chest`") && error.contains("from 0 to 1000"), "{error}");
}
