//! Contract: a change to what a seed plans, or to a setting, shows in the repository.

use std::{fs, path::Path};

use tomb_art::ArtKind;
use tomb_plan::{Plan, Setting, Settings};

/// Compares a file with what the code makes now. `TOMB_BLESS=1` rewrites it instead.
fn assert_current(file: &str, expected: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file);
    if std::env::var_os("TOMB_BLESS").is_some() {
        fs::write(&path, expected).unwrap();
    }
    let kept = fs::read_to_string(&path).unwrap();
    let difference = kept.lines().zip(expected.lines()).find(|(kept, made)| kept != made);
    assert!(
        kept == expected,
        "{file} is out of date: {difference:#?}\n\
         If the change is meant, run the tests with TOMB_BLESS=1 and say so in CHANGELOG.md."
    );
}

#[test]
fn the_seed_catalogue_is_current() {
    let numbers = (0..15).map(|seed| (seed.to_string(), ""));
    let special = [
        ("Khufu", ""),
        ("Néferourê", "vault.sealed=false lake.cascade=false caverns.count=5"),
        ("-1", "river.enabled=false lake.bridge=false vines.enabled=false"),
        ("18446744073709551616", ""),
        ("narrow", "maze.corridor_width=2 maze.floors=4"),
        ("wide", "maze.corridor_width=6 maze.floors=4 monument.step_height=8"),
        (
            "smallest",
            "monument.base_size=46 maze.corridor_width=2 maze.floors=1 caverns.enabled=false lake.enabled=false lava.enabled=false",
        ),
        ("large", "monument.base_size=255 maze.floors=12 monument.step_height=1"),
        ("far", "monument.base_position=[-1000000,500,1000000] monument.facing=east"),
        ("dark", "lights.torch_density=0 lights.brazier_share=0 maze.loop_share=0"),
    ];
    let mut catalogue = String::from(
        "What 25 seeds mean: the output of `tomb info`, and `tomb_voxel::voxel_hash` over the tomb's bounds.\n",
    );
    for (seed, changes) in numbers.chain(special.map(|(seed, changes)| (seed.to_owned(), changes)))
    {
        let assignments: Vec<_> = changes.split_whitespace().map(String::from).collect();
        let plan =
            Plan::new(&*seed, &tomb_io::SettingsReader::read(None, &assignments).unwrap()).unwrap();
        let nests = tomb_game::nests(&plan, &Default::default()).unwrap();
        let plan = plan.with_markers(nests);
        let hash = tomb_voxel::voxel_hash(plan.blueprint(), plan.bounds());
        let settings = if changes.is_empty() { "default" } else { changes };
        catalogue +=
            &format!("\n{}settings {settings}\nvoxels {hash:016x}\n", tomb_io::info_text(&plan));
    }
    assert_current("fixtures/seeds.txt", &catalogue);
}

#[test]
fn the_table_of_settings_is_current() {
    let page =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/settings.md")).unwrap();
    let heading = "| key | default | takes | meaning |\n| --- | --- | --- | --- |\n";
    let (introduction, _) = page.split_once(heading).unwrap();
    let row = |setting: &Setting| {
        let default = setting.get(&Settings::default());
        let key = setting.key();
        format!("| `{}` | `{default}` | {} | {} |\n", key, setting.allowed(), setting.help())
    };
    let rows: String = Setting::ALL.iter().map(row).collect();
    assert_current("docs/settings.md", &format!("{introduction}{heading}{rows}"));
}

#[test]
fn the_table_of_rules_is_current() {
    let page =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/rules.md")).unwrap();
    let heading = "| key | default | takes | meaning |\n| --- | --- | --- | --- |\n";
    let (introduction, _) = page.split_once(heading).unwrap();
    let (mut rows, mut explained) = (String::new(), Vec::new());
    // Each once, with the first kind, item or band that has it.
    for rule in tomb_game::Rules::default().catalogue().into_iter().filter(|rule| rule.is_in_use) {
        let (key, field) = (&rule.key, rule.key.rsplit('.').next().unwrap().to_owned());
        if !explained.contains(&(field.clone(), rule.help)) {
            rows += &format!("| `{key}` | `{}` | {} | {} |\n", rule.value, rule.allowed, rule.help);
            explained.push((field, rule.help));
        }
    }
    assert_current("docs/rules.md", &format!("{introduction}{heading}{rows}"));
}

#[test]
fn the_list_of_built_in_art_is_current() {
    let page =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/themes.md")).unwrap();
    let heading = "| kind | names |\n| --- | --- |\n";
    let (before, rest) = page.split_once(heading).unwrap();
    let row = |kind: ArtKind| format!("| {kind:?}s | `{}` |\n", kind.names().join("`, `"));
    let rows =
        [ArtKind::Pattern, ArtKind::Overlay, ArtKind::Model, ArtKind::Creature, ArtKind::Item]
            .map(row)
            .concat();
    let after = &rest[rest.find("\n## ").unwrap()..];
    assert_current("docs/themes.md", &format!("{before}{heading}{rows}{after}"));
}
