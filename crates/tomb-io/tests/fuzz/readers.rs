//! A source of cases for each reader.

use std::{fs, path::PathBuf};

use serde_json::Value;
use tempfile::TempDir;
use tomb_core::Stream;
use tomb_io::{GameReader, SettingsReader};
use tomb_plan::{Plan, Settings};

use crate::{bytes, games::Games, images, json, maps, toml, uses};

/// Goes on to use what was accepted.
pub(crate) type Use = Box<dyn FnOnce(&mut Stream)>;
pub(crate) type Outcome = Result<Use, Box<dyn std::error::Error>>;
pub(crate) type Read = Box<dyn FnOnce() -> Outcome>;

pub(crate) trait Reader {
    /// Damages a file. Gives the damage in words, and the reading of the file.
    fn case(&mut self, stream: &mut Stream) -> (String, Read);
}

type Start = fn() -> Box<dyn Reader>;

pub(crate) const READERS: [(&str, Start); 8] = [
    ("settings", || Folder::of(tomb_io::settings_toml(&Settings::default()), &[], read_settings)),
    ("rules", || {
        let all = tomb_io::game_toml(&Settings::default(), &Default::default());
        Folder::of(all[all.find("[game]").unwrap()..].to_owned(), &[], read_rules)
    }),
    ("level", || Folder::of(text_of("temple-court.toml"), &["temple-court.vox"], read_level)),
    ("room", || Folder::of(text_of("rooms.toml"), &ROOMS, read_settings)),
    ("theme", || {
        Folder::of(text_of("theme/dusk.toml").replace("\"egypt", "\"jungle"), &ART, read_theme)
    }),
    ("plan", || Box::new(Plans(plans().iter().map(json_of).collect()))),
    ("save", || Box::new(Games::saves())),
    ("replay", || Box::new(Games::replays())),
];

const ROOMS: [&str; 2] = ["rooms/lotus-court.vox", "rooms/hall-of-judgement.vox"];

const ART: [&str; 3] = ["theme/tiles.png", "theme/lantern.vox", "theme/arch.vox"];

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../fixtures", name].iter().collect()
}

fn text_of(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

/// A tomb with every feature and with authored rooms and a theme, the smallest tomb, and a level.
pub(crate) fn plans() -> [Plan; 3] {
    let tomb = |file: Option<PathBuf>, changes: &str| {
        let changes: Vec<_> = changes.split_whitespace().map(String::from).collect();
        Plan::new(1, &SettingsReader::read(file.as_deref(), &changes).unwrap()).unwrap()
    };
    let smallest = "monument.base_size=46 maze.corridor_width=2 maze.floors=1 desert.enabled=false \
        caverns.enabled=false lake.enabled=false lava.enabled=false";
    let level = tomb_io::read_level(fixture("temple-court.toml")).unwrap();
    [
        tomb(Some(fixture("rooms.toml")), "monument.base_size=96 maze.floors=4 desert.tiles=3")
            .with_theme(tomb_io::read_theme(fixture("theme/dusk.toml")).unwrap())
            .unwrap(),
        tomb(None, smallest),
        Plan::from_level(3, &Settings::default(), &level).unwrap(),
    ]
}

/// Mostly one blow, since each makes a refusal likelier. Gives what they say of themselves.
pub(crate) fn blows(stream: &mut Stream, mut strike: impl FnMut(&mut Stream) -> String) -> String {
    let count = *stream.pick(&[1, 1, 1, 2, 2, 4]).unwrap();
    (0..count).map(|_| strike(stream)).collect::<Vec<_>>().join("; ")
}

pub(crate) fn damage_bytes(file: &mut Vec<u8>, stream: &mut Stream) -> String {
    let way = stream.below(bytes::WAYS);
    format!("way {way} at byte {}", bytes::damage(file, way, stream))
}

/// A TOML file and the files that it names.
struct Folder {
    folder: TempDir,
    toml: String,
    maps: Vec<(&'static str, Vec<u8>)>,
    read: fn(PathBuf) -> Outcome,
}

impl Folder {
    fn of(toml: String, maps: &[&'static str], read: fn(PathBuf) -> Outcome) -> Box<dyn Reader> {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("rooms")).unwrap();
        let maps = maps.iter().map(|&name| (name, fs::read(fixture(name)).unwrap())).collect();
        Box::new(Self { folder, toml, maps, read })
    }
}

impl Reader for Folder {
    fn case(&mut self, stream: &mut Stream) -> (String, Read) {
        let (mut text, mut maps) = (self.toml.clone(), self.maps.clone());
        let mut damage = blows(stream, |stream| {
            let index = stream.below(2 * maps.len() as u32) as usize;
            match maps.get_mut(index) {
                Some((name, image)) if name.ends_with(".png") => {
                    format!("{name}: {}", images::damage(image, stream))
                }
                Some((name, map)) => format!("{name}: {}", maps::damage(map, stream)),
                None => toml::damage(&mut text, stream),
            }
        });
        let mut file = toml::saved(&text, stream);
        if stream.chance(1, 16) {
            damage += &format!("; {}", damage_bytes(&mut file, stream));
        }
        for (name, bytes) in maps.into_iter().chain([("my.toml", file)]) {
            fs::write(self.folder.path().join(name.trim_start_matches("theme/")), bytes).unwrap();
        }
        let (read, path) = (self.read, self.folder.path().join("my.toml"));
        (damage, Box::new(move || read(path)))
    }
}

fn read_settings(path: PathBuf) -> Outcome {
    let settings = SettingsReader::read(Some(&path), &[])?;
    Ok(Box::new(move |_| uses::use_settings(&settings)))
}

/// Valid rules give a game, and are printed as rules that give the same.
fn read_rules(path: PathBuf) -> Outcome {
    let (settings, rules) = GameReader::new().file(path)?.finish()?;
    Ok(Box::new(move |_| {
        let again = GameReader::new().text("again", &tomb_io::game_toml(&settings, &rules));
        assert_eq!(again.unwrap().finish().unwrap().1.differences(&rules), [""; 0]);
        let plan = Plan::new(1, &tomb_plan::Preset::Tiny.settings()).unwrap();
        // Only the plan says whether there is a material with a prefix.
        let Ok(mut game) = tomb_game::Game::new(plan, rules) else { return };
        game.join();
        for kind in ["blob", "stalker", "guardian", "nest"] {
            game.spawn(kind, game.players()[0].feet() + 3.0).unwrap();
        }
        (0..300).for_each(|_| _ = game.step(&[]));
        assert_eq!(
            tomb_game::Game::restore(game.snapshot(), Default::default()).unwrap().state_hash(),
            game.state_hash()
        );
    }))
}

fn read_theme(path: PathBuf) -> Outcome {
    let mut settings = tomb_plan::Preset::Tiny.settings();
    (settings.theme, settings.desert.enabled, settings.desert.tiles) =
        (tomb_io::read_theme(path)?, true, 3);
    Ok(Box::new(move |stream| uses::use_plan(Plan::new(1, &settings).unwrap(), stream)))
}

fn read_level(path: PathBuf) -> Outcome {
    let level = tomb_io::read_level(path)?;
    Ok(Box::new(move |stream| {
        uses::use_plan(Plan::from_level(1, &Settings::default(), &level).unwrap(), stream);
    }))
}

struct Plans(Vec<Value>);

fn json_of(plan: &Plan) -> Value {
    serde_json::from_slice(&uses::written(plan)).unwrap()
}

impl Reader for Plans {
    fn case(&mut self, stream: &mut Stream) -> (String, Read) {
        let mut json = stream.pick(&self.0).unwrap().clone();
        let mut damage = blows(stream, |stream| match stream.chance(1, 32) {
            true => json::damage(&mut json["version"], stream),
            false => json::damage_or_graft(&mut json["plan"], stream),
        });
        let mut file = serde_json::to_vec(&json).unwrap();
        if stream.chance(1, 16) {
            damage += &format!("; {}", damage_bytes(&mut file, stream));
        }
        let read = move || {
            let plan = tomb_io::plan_from_bytes("plan.json", &file)?;
            Ok(Box::new(|stream: &mut _| uses::use_plan(plan, stream)) as Use)
        };
        (damage, Box::new(read))
    }
}
