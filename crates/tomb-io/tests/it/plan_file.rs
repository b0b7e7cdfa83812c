//! Contract: a plan file gives back the plan that was written, in this release and every later one,
//! and a bad one is refused with the cause and the place.

use std::{fs, io::ErrorKind, path::PathBuf};

use serde_json::{Value, json};
use tomb_core::{CellBox, Facing, Floor, IVec3, Marker, MarkerKind, Seed};
use tomb_io::{SettingsReader, plan_from_bytes, read_plan, write_plan};
use tomb_plan::{Desert, Plan, Setting, Settings};

use crate::uses::written;

const SMALL: &str = "monument.base_size=46 maze.corridor_width=2 maze.floors=1 \
    caverns.enabled=false lake.enabled=false lava.enabled=false";

pub(crate) fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../fixtures", name].iter().collect()
}

pub(crate) fn json_of(name: &str) -> Value {
    serde_json::from_slice(&fs::read(fixture(name)).unwrap()).unwrap()
}

pub(crate) fn temple_court() -> Plan {
    let level = tomb_io::read_level(fixture("temple-court.toml")).unwrap();
    Plan::from_level(3, &settings("monument.base_position=[5,-40,9000]"), &level).unwrap()
}

fn settings(changes: &str) -> Settings {
    let assignments: Vec<_> = changes.split_whitespace().map(String::from).collect();
    SettingsReader::read(None, &assignments).unwrap()
}

fn assert_comes_back(plan: &Plan) {
    assert!(plan_from_bytes("plan.json", &written(plan)).unwrap() == *plan, "{}", plan.seed());
}

fn read(json: &Value) -> Result<Plan, String> {
    plan_from_bytes("plan.json", json.to_string().as_bytes()).map_err(|error| error.to_string())
}

/// Nothing rewrites these files. If this fails, mend the code.
#[test]
fn the_version_1_plan_carves_its_hash() {
    let plan = read_plan(fixture("plan-v1.json")).unwrap();
    let hash = tomb_voxel::voxel_hash(plan.blueprint(), plan.bounds());
    assert_eq!(format!("{hash:016x}\n"), fs::read_to_string(fixture("plan-v1.hash")).unwrap());
    let shapes =
        plan.blueprint().strokes().iter().map(|stroke| std::mem::discriminant(&stroke.shape));
    assert_eq!(shapes.collect::<std::collections::HashSet<_>>().len(), 4);
}

#[test]
fn a_tomb_comes_back_with_its_foundation() {
    let plan = Plan::new(1, &settings(SMALL)).unwrap();
    let founded = plan.with_foundation(|x, z| (x - 2 * z) / 5).unwrap();
    assert!(founded.blueprint().strokes().len() > plan.blueprint().strokes().len());
    assert_comes_back(&founded);

    let file = fixture("plan-v2.json");
    if std::env::var_os("TOMB_BLESS").is_some() {
        fs::write(&file, written(&founded)).unwrap();
    }
    let kept = read_plan(file).unwrap();
    for IVec3 { x, z, .. } in kept.bounds().grown([16; 3]).layers(0, 1).cells() {
        assert_eq!(kept.host_ground().unwrap().height_at(x, z), (x - 2 * z) / 5);
    }
}

#[test]
fn every_value_that_version_1_allowed_is_still_read() {
    let mut json: Value = serde_json::from_slice(&written(&temple_court())).unwrap();
    let own = json["plan"]["settings"].clone();
    // All at their least, which the planner would refuse, and then all at their most.
    for end in json_of("plan-v1-ranges.json").as_array().unwrap() {
        json["plan"]["settings"] = end.clone();
        json["plan"]["settings"]["monument.base_position"] = own["monument.base_position"].clone();
        let again: Value = serde_json::from_slice(&written(&read(&json).unwrap())).unwrap();
        for (key, value) in end.as_object().unwrap() {
            assert_eq!(again["plan"]["settings"][key], *value, "{key}");
        }
    }
}

#[test]
fn tombs_and_levels_come_back_equal() {
    assert_comes_back(&temple_court());
    for (seed, changes) in [
        ("7", ""),
        ("1e3", SMALL),
        (
            "",
            "monument.base_position=[-1000000,1000000,77] monument.facing=west river.enabled=false",
        ),
        ("wide", "maze.corridor_width=6 maze.floors=4 lava.level=0 vault.sealed=false"),
        ("\u{201c}Néfer\u{a0}ourê\"\r\n\u{feff}\\ 𓂀", &format!("{SMALL} monument.facing=north")),
    ] {
        assert_comes_back(&Plan::new(seed, &settings(changes)).unwrap());
    }
}

#[test]
fn shares_come_back_to_the_last_bit() {
    let mut stream = Seed::from(1).stream("shares");
    let mut settings = settings(SMALL);
    for seed in 0..12 {
        for share in
            Setting::ALL.iter().filter(|setting| setting.allowed() == tomb_plan::Allowed::Share)
        {
            let value = f64::from(stream.below(u32::MAX)) / f64::from(u32::MAX);
            share.set(&mut settings, tomb_plan::Value::Number(value)).unwrap();
        }
        assert_comes_back(&Plan::new(seed, &settings).unwrap());
    }
}

#[test]
fn added_markers_come_back_or_nothing_is_written() {
    let plan = Plan::new(7, &settings(&format!("{SMALL} desert.tiles=9"))).unwrap();
    let nests = tomb_game::nests(&plan, &tomb_game::Rules::default()).unwrap();
    let portals = Desert::around(&plan).unwrap().markers().to_vec();
    assert_comes_back(&plan.clone().with_markers(nests).with_markers(portals));

    let lost = Marker::new(MarkerKind::Portal, IVec3::MAX, Facing::East, Floor(0));
    let mut bytes = Vec::new();
    let error = write_plan(&plan.with_markers([lost]), &mut bytes).unwrap_err();
    assert!(error.kind() == ErrorKind::InvalidInput && error.to_string().starts_with("markers["));
    assert!(bytes.is_empty());
}

#[test]
fn a_default_tomb_is_small_with_a_line_for_each_stroke_and_marker() {
    let plan = Plan::new(7, &Settings::default()).unwrap();
    let text = String::from_utf8(written(&plan)).unwrap();
    assert!(text.len() < 700_000, "{}", text.len());
    let items = plan.blueprint().strokes().len()
        + plan.markers().len()
        + plan.wall_anchors().len()
        + plan.containers().len();
    assert_eq!(text.lines().filter(|line| line.trim_start().starts_with('[')).count(), items);
}

#[test]
fn any_editor_may_have_saved_it() {
    let plan = Plan::new("Néferourê 𓂀", &settings(SMALL)).unwrap();
    let text = String::from_utf8(written(&plan)).unwrap().replace('\n', "\r\n");
    let marked = format!("\u{feff}{text}");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    };
    for bytes in [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ] {
        assert!(plan_from_bytes("plan.json", &bytes).unwrap() == plan);
    }
    // An older code page would change the seed without a word.
    let latin: Vec<_> = text.chars().map(|char| u8::try_from(char).unwrap_or(b'?')).collect();
    for bytes in [latin, utf16(&text, u16::to_le_bytes)] {
        let error = plan_from_bytes("plan.json", &bytes).unwrap_err().to_string();
        assert!(error.contains("UTF-8, or UTF-16 with a byte-order mark"), "{error}");
    }
}

#[test]
fn a_setting_that_the_file_lacks_takes_its_default() {
    let mut json = json_of("plan-v1.json");
    assert_eq!(read(&json).unwrap().tribute(), 9);
    json["plan"]["settings"].as_object_mut().unwrap().remove("vault.tribute");
    assert_eq!(read(&json).unwrap().tribute(), Settings::default().vault.tribute);
}

#[test]
fn a_game_starts_with_settings_that_the_planner_refuses() {
    let mut json = json_of("plan-v1.json");
    for kind in ["rift", "dune", "rough", "smooth"] {
        json["plan"]["settings"][format!("desert.{kind}_weight")] = json!(0);
    }
    let game = tomb_game::Game::new(read(&json).unwrap(), tomb_game::Rules::default()).unwrap();
    assert!(game.desert().unwrap().tiles().iter().all(|tile| tile.kind.name() == "smooth"));
}

#[test]
fn a_refusal_names_the_cause_and_the_place() {
    let stroke = |min: [i32; 3], max: [i32; 3], shape: Value| json!(["rock", min, max, shape]);
    let stencil = |size: [u32; 3]| json!({"stencil": {"size": size, "runs": [0, 8]}});
    let far_apart = [-500, 500].map(|at| stroke([at; 3], [at + 1; 3], json!("cuboid")));
    let first = "/plan/blueprint/strokes/0";
    let original = json_of("plan-v1.json");
    for (pointer, value, expected) in [
        ("", json!({"seed": "7"}), "plan.json: this is not a plan file"),
        ("", json!({"format": "tomb plan", "version": 3, "new": 1}), "version 3 plan"),
        ("/version", json!(3), "use a newer release"),
        ("/version", json!("1"), "`version` is \"1\""),
        ("/plan/seed", json!(7), "expected a string"),
        ("/plan/shaft", json!({"min": [0, 0, 0], "top": 1}), "unknown field `top`"),
        ("/plan/shaft/min/1", json!(i32::MIN), "shaft: "),
        ("/plan/settings", json!({"maze.flors": 2}), "unknown setting `maze.flors`"),
        ("/plan/settings/traps.interval", json!(0), "`traps.interval` is 0, but must be"),
        ("/plan/settings/monument.base_position", json!([0, 0, 0]), "must hold the base position"),
        ("/plan/markers", json!([]), "markers: none is an `entrance`"),
        ("/plan/markers/3/0", json!("troch"), "unknown kind of marker `troch`"),
        ("/plan/markers/3/3", json!(3), "markers[3]: it is on floor 3, but the last is 2"),
        ("/plan/features/1/floor", json!(9), "features[1]: it is on floor 9"),
        ("/plan/floors", json!([]), "features: it must be empty in a plan with no floors"),
        ("/plan/floors/1/floor", json!(0), "floors[1]: it is numbered 0, not 1"),
        ("/plan/floors/1/corridor_width", json!(-3), "floors[1].corridor_width: it is -3"),
        ("/plan/floors/1/squares/2", json!("é"), "floors[1].squares[2]: expected 17 squares"),
        ("/plan/floors/1/squares/0", json!(".1".repeat(17)), "[0, 0] opens north"),
        ("/plan/floors/2/stairs_up/flight", json!([0, 99]), "stairs_up: [0, 99] is off the grid"),
        ("/plan/blueprint/materials/0/name", json!("air"), "materials[0].name: "),
        ("/plan/blueprint/strokes/5/0", json!("ice"), "strokes[5].material: `ice` is not in"),
        (first, stroke([0; 3], [4000; 3], json!("cuboid")), "strokes[0]: with it, the strokes'"),
        (
            first,
            stroke([0; 3], [2; 3], stencil([256; 3])),
            "strokes[0].stencil.runs: they add up to 8",
        ),
        (first, stroke([0; 3], [2; 3], stencil([u32::MAX; 3])), "strokes[0]: with it, the shapes"),
        (first, stroke([900; 3], [901; 3], json!("cuboid")), "blueprint: "),
        ("/plan/blueprint/strokes", json!(far_apart), "the limit for 2 strokes"),
    ] {
        let mut json = original.clone();
        *json.pointer_mut(pointer).unwrap() = value;
        let error = read(&json).map(drop).unwrap_err();
        assert!(error.contains(expected), "{pointer}: {error}");
    }
}

#[test]
fn a_misspelling_has_its_line_and_a_missing_file_is_an_io_error() {
    let text = fs::read_to_string(fixture("plan-v1.json")).unwrap();
    for (old, new, cause) in [
        ("\"hardness\":40,", "", "missing field `hardness`"),
        ("\"ellipsoid\"", "\"ball\"", "unknown variant `ball`"),
        ("\"maze.floors\": 3,", "\"maze.floors\": 3, \"maze.floors\": 3,", "given twice"),
    ] {
        let error =
            plan_from_bytes("plan.json", text.replacen(old, new, 1).as_bytes()).unwrap_err();
        assert_eq!(error.line(), text.lines().position(|line| line.contains(old)).map(|it| it + 1));
        assert!(error.to_string().contains(cause) && !error.is_io(), "{error}");
    }
    assert!(read_plan(fixture("missing.json")).unwrap_err().is_io());
}

#[test]
fn a_level_may_be_as_large_and_as_empty_as_a_map() {
    let materials = tomb_plan::materials();
    let rock = materials.id("rock").unwrap();
    let corners = [IVec3::ZERO, IVec3::new(1999, 60, 1999)].map(|at| (at, rock));
    let mut level = tomb_plan::Level::from_voxels(&materials, corners).unwrap();
    level.player_spawns.push(tomb_plan::PlayerSpawn::new([-3, 0, -3]));
    level.portal_spawns.push(IVec3::new(2015, 76, 2015));
    let plan = Plan::from_level(1, &Settings::default(), &level).unwrap();
    assert_eq!(plan.bounds(), CellBox::sized([-1000, 0, -1000], [2000, 61, 2000]));
    assert_comes_back(&plan);
}

#[test]
#[ignore = "it takes half a minute and 3.4 GB"]
fn the_sparsest_and_the_densest_of_the_largest_tombs_come_back() {
    for changes in [
        "maze.floors=1 maze.corridor_width=6 caverns.enabled=false lake.enabled=false \
         lava.enabled=false lights.torch_density=0 maze.room_density=0 vines.enabled=false \
         lights.brazier_share=0 traps.share=0 maze.loop_share=0 maze.pit_density=0 \
         maze.slab_density=0 monument.trim_spacing=512",
        "maze.floors=64 maze.corridor_width=2 caverns.count=63 caverns.size=96 \
         caverns.stalactite_density=1 lights.torch_spacing=1 lights.torch_density=1 \
         lights.brazier_share=1 maze.room_density=1 vines.density=1 river.meander=16",
    ] {
        let largest = format!("monument.base_size=1024 monument.step_height=3 {changes}");
        let plan = Plan::new(7, &settings(&largest)).unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        write_plan(&plan, file.as_file()).unwrap();
        let (bytes, strokes) =
            (file.as_file().metadata().unwrap().len(), plan.blueprint().strokes().len());
        println!("{bytes} bytes, {strokes} strokes, {:?}", plan.bounds());
        assert!(read_plan(&file).unwrap() == plan);
    }
}
