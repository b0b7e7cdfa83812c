//! Contract: a settings file gives a game its rules, or an error that names the line.

use tomb_game::{tomb_plan::*, *};
use tomb_io::{Difficulty, GameReader, SettingsReader, game_toml};

const FILE: &str = r#"
[maze]
floors = 5

[[bands]]
floors = [0, 2]
creatures = { "mygame:wasp" = 3, nest = 1 }

[[bands]]
density = 9
creatures = { brute = 1 }

[nests]
offspring = "mygame:wasp"

[player]
may_retry = false
kit = { spear = 1, torch = 4 }

[creatures."mygame:wasp"]
hit_points = 5
behaviour = "blob"
model = "toad"
loot = { spear = 0.5 }

[creatures.brute]
behaviour = "kamikaze"
size = [1.8, 2.5]
fuse = 2.6

[items.spear]
title = "The Long Thorn"
reach = 8
look = "sword"
"#;

fn read(text: &str) -> Result<(Settings, Rules), String> {
    let read = GameReader::new().text("my.toml", text).and_then(GameReader::finish);
    read.map_err(|error| error.to_string())
}

fn hash(rules: Rules) -> u64 {
    Game::new(Plan::new(1, &Preset::Tiny.settings()).unwrap(), rules).unwrap().state_hash()
}

#[test]
fn a_file_makes_creatures_items_and_bands_in_any_order() {
    let (settings, rules) = read(FILE).unwrap();
    let (wasp, bands) = (&rules.creatures["mygame:wasp"], &rules.spawns.bands);
    assert_eq!(
        (settings.maze.floors, wasp.hit_points, wasp.model.as_deref()),
        (5, Some(5), Some("toad"))
    );
    assert_eq!((bands.len(), &bands[0].floors, &*bands[0].entries[1].kind), (2, &(0..=2), "nest"));
    assert_eq!(
        (bands[1].density, bands[1].entries[0].width, bands[1].entries[0].height),
        (9, 2, 3)
    );
    assert_eq!(
        (&*rules.items["spear"].title, rules.items["spear"].tool.unwrap().reach),
        ("The Long Thorn", 8.0)
    );

    let shouted =
        FILE.replace("hit_points", "Hit-Points").replace("brute", "Brute").replace("= 5", "= '5'");
    let shouted =
        shouted.replacen("[[bands]]", "[[Bands]]", 1).replace("false", "no").replace('\n', "\r\n");
    assert_eq!(hash(read(&shouted).unwrap().1), hash(rules));
}

#[test]
fn what_is_printed_reads_back_as_the_same_game() {
    // A combining accent, a no-break space and quotes.
    let odd = "items.sword.title = 'E\u{301}p\u{e9}e\u{a0}\"2\"'";
    for text in ["", FILE, "bands = []", "stalkers.enabled = false\nslabs.warning = 0", odd] {
        let (settings, rules) = read(text).unwrap();
        let printed = game_toml(&settings, &rules);
        let again = read(&printed).unwrap();
        assert_eq!((&again.0, hash(again.1)), (&settings, hash(rules)), "{text}");
        // A program that wants only the tomb takes the same file.
        assert_eq!(SettingsReader::new().text("a", &printed).unwrap().finish(), Ok(settings));
    }
    let error = SettingsReader::new().assign("player.may_fly=no").unwrap_err().to_string();
    assert!(error.contains("is a rule of the game"), "{error}");
}

#[test]
fn an_assignment_changes_one_key_or_one_entry_of_a_table() {
    let pairs = "stalkers.enabled=off stalkers.patience=5 stalkers.enabled=on player.kit.bomb=3 player.kit.torch=1 \
        creatures.my:bat2.behaviour=blob nests.offspring=my:bat2 bands.1.creatures.my:bat2=7 items.sword.title=Sting";
    let reader = pairs.split_whitespace().try_fold(GameReader::new(), GameReader::assign);
    let (_, rules) = reader.unwrap().finish().unwrap();
    assert_eq!(rules.kit, [("torch".into(), 1), ("bomb".into(), 3)]);
    assert_eq!((&*rules.nests.offspring, rules.spawns.bands[1].entries[2].weight), ("my:bat2", 7));
    assert_eq!(
        (rules.stalkers.unwrap().patience.as_secs(), &*rules.items["sword"].title),
        (5, "Sting")
    );
}

#[test]
fn each_fault_names_its_line_and_its_cause() {
    for (text, line, cause) in [
        ("[creatures.blob]\nhit_points = 0", 2, "takes a whole number from 1 to 1000000, not 0"),
        ("[creatures.blob]\nhit_points = 1.000", 2, "may mean 1 or 1000"),
        ("[creatures.blob]\nrest = '0,5'", 2, "a number has a comma"),
        (
            "[creatures.blob]\nhit_ponts = 9",
            2,
            "the nearest valid key is `creatures.blob.hit_points`",
        ),
        (
            "[creature.blob]\nhit_points = 9",
            2,
            "the nearest valid key is `creatures.blob.hit_points`",
        ),
        ("[creatures.blub]\nhit_points = 9", 2, "a new one needs `creatures.blub.behaviour`"),
        ("[creatures.bat]\nbehaviour = 'blob'\nfuse = 1", 3, "unknown key `creatures.bat.fuse`"),
        ("[creatures.bat]\n\nbehaviour = 'bird'", 3, "no kind of creature named `bird`"),
        ("[creatures.bat]", 1, "a new one needs `creatures.bat.behaviour`"),
        ("[creatures.blob]\nmodel = 'tod'", 2, "the nearest is `toad`"),
        ("[creatures.blob]\nsize = [3, 3]", 2, "but a nest finds room"),
        ("[creatures.blob]\nloot = { glod = 1 }", 2, "no material or item named `glod`"),
        ("[creatures.blob]\nmarker = 'altar'", 2, "no kind of marker named `altar`"),
        ("[items.swrod]\ndamage = 9", 2, "a new one needs `items.swrod.look`"),
        ("[items.axe]\nlook = 'axe'", 2, "unknown look `axe`"),
        ("[items.'é']\nlook = 'sword'", 2, "cannot name an item"),
        ("[player]\njump_speed = 11", 2, "The audit assumes"),
        ("[player]\nrun_speed = 7\nwalk_speed = 2", 3, "The audit's leaps"),
        ("[player]\nrun_speed = 5\nwalk_speed = 6", 2, "is less than `player.walk_speed`"),
        ("[player]\nkit = { torch = 1, Torch = 2 }", 2, "different names"),
        ("[player]\nmay_fly = no\nMay-Fly = no", 3, "given twice, first on line 2"),
        ("[nests]\ncap = 1\noffspring = 'wasp'", 3, "no kind of creature named `wasp`"),
        ("[nests]\n\ninterval = 0.5", 3, "`swell_time` is 1.2s"),
        (
            "[[bands]]\ncreatures = { blob = 1 }\n[[bands]]\ncreatures = { bat = 1 }",
            4,
            "named `bat`",
        ),
        ("[[bands]]\ncreatures = { blob = 1 }\nfloors = [4, 2]", 3, "floors.end()"),
        ("\n[[bands]]\ndensity = 4", 2, "a band needs `creatures`"),
        ("[bands.9]\ndensity = 4", 2, "unknown key `bands.9.density`"),
        ("\ngame.gold = 'sword'", 2, "named `sword`"),
        ("\nplayer = 5", 2, "unknown key `player`"),
    ] {
        let error = read(text).map(drop).unwrap_err();
        assert!(
            error.starts_with(&format!("my.toml:{line}: ")) && error.contains(cause),
            "{text}\n{error}"
        );
    }
}

#[test]
fn a_file_tunes_a_kind_of_the_host_by_its_own_parameters() {
    let (mut rules, mut kind) = (Rules::default(), kinds::Blob::kind());
    kind.name = "Giant Rat".into();
    kind.parameters.push(Parameter::new("greed", 1.0, [0.0, 9.0], "How much it steals."));
    rules.kinds.push(kind);
    let text = "nests.offspring = 'giant rat'\n[creatures.giant_rat]\ngreed = 4";
    let reader = GameReader::starting_from(Settings::default(), rules).text("a", text);
    let (_, rules) = reader.unwrap().finish().unwrap();
    assert_eq!(rules.kind(&rules.nests.offspring).unwrap().parameters.last().unwrap().value, 4.0);
}

#[test]
fn normal_is_the_default_and_undoes_the_other_difficulties() {
    for first in [Difficulty::Easy, Difficulty::Hard] {
        let reader = GameReader::new().text("first", first.toml()).unwrap();
        assert!(reader.clone().finish().unwrap().1.differences(&Rules::default()).len() > 15);
        let (_, rules) =
            reader.text("normal", Difficulty::Normal.toml()).unwrap().finish().unwrap();
        assert_eq!(hash(rules), hash(Rules::default()));
    }
}
