//! Contract: the command line that scripts depend on.

use std::{fs, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

struct Shell(TempDir);

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The exit code, standard output and standard error.
    fn run(&self, line: &str) -> (i32, String, String) {
        let mut tomb = Command::new(env!("CARGO_BIN_EXE_tomb"));
        let output = tomb.args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, err)
    }

    fn ok(&self, line: &str) -> String {
        let (code, out, err) = self.run(line);
        assert_eq!((code, &*err), (0, ""), "tomb {line}");
        out
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// A shell with our own level in its folder.
    fn with_temple_court() -> Self {
        let (shell, fixtures) =
            (Self::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures"));
        for name in ["temple-court.toml", "temple-court.vox"] {
            fs::copy(format!("{fixtures}/{name}"), shell.0.path().join(name)).unwrap();
        }
        shell
    }
}

#[test]
fn config_prints_what_config_reads() {
    let shell = Shell::new();
    shell.write("mine.toml", &shell.ok("config --set maze.floors=5"));
    assert_eq!(shell.ok("info --config mine.toml"), shell.ok("info --set maze.floors=5"));
    assert_eq!(shell.ok("info --config mine.toml --set maze.floors=6"), shell.ok("info"));
}

#[test]
fn options_count_before_and_after_the_command() {
    let shell = Shell::new();
    let after = shell.ok("info --seed -5 --set maze.floors=4 --set monument.base_size=97");
    assert!(after.starts_with("seed -5\n97 x "));
    assert_eq!(shell.ok("--seed -5 --set maze.floors=4 --set monument.base_size=97 info"), after);
    assert_eq!(shell.ok("--seed -5 --set maze.floors=4 info --set monument.base_size=97"), after);
}

#[test]
fn the_json_has_a_vault_only_with_the_river_and_a_door_only_if_it_is_sealed() {
    let vault = |change: &str| {
        let info = Shell::new().ok(&format!("info --json --set {change}"));
        info.parse::<Value>().unwrap().get("vault").cloned().unwrap()
    };
    assert_eq!(vault("river.enabled=false"), Value::Null);
    assert_eq!(vault("vault.sealed=false"), json!({ "door": null, "tribute": 12 }));
    assert_eq!(vault("vault.tribute=64")["tribute"], 64);
}

#[test]
fn the_json_describes_the_npy() {
    let (shell, tomb) = (Shell::new(), "--seed Khufu --set monument.base_position=[900,-40,7]");
    let info: Value = serde_json::from_str(&shell.ok(&format!("info --json {tomb}"))).unwrap();
    assert_eq!([&info["seed"], &info["base_position"]], [&json!("Khufu"), &json!([900, -40, 7])]);
    let materials = info["materials"].as_array().unwrap();
    assert!(materials.contains(&json!({"name": "gold", "kind": "solid", "breakable": true})));

    assert_eq!(shell.ok(&format!("export -o tomb.npy {tomb}")), "");
    let npy = shell.read("tomb.npy");
    let vector = |value: &Value| [0, 1, 2].map(|axis| value[axis].as_i64().unwrap());
    let [min, max] = ["min", "max"].map(|end| vector(&info["bounds"][end]));
    let kind_at = |cell: [i64; 3]| {
        let index = (0..3).fold(0, |index, n| index * (max[n] - min[n]) + cell[n] - min[n]);
        let value = npy[128..].as_chunks().0[index as usize];
        materials[usize::from(u16::from_le_bytes(value))]["kind"].as_str().unwrap()
    };
    let [door_min, door_max] = ["min", "max"].map(|end| vector(&info["vault"]["door"][end]));
    assert_eq!([door_min, door_max.map(|n| n - 1)].map(kind_at), ["door"; 2]);
    assert_eq!(kind_at(door_max), "solid");
    let mut kinds = std::collections::BTreeSet::new();
    for marker in info["markers"].as_array().unwrap() {
        let ([x, y, z], [dx, _, dz]) = (vector(&marker["at"]), vector(&marker["facing"]));
        let kind = marker["kind"].as_str().unwrap();
        let (found, expected) = match kind {
            "torch" => ([[x, y, z], [x - dx, y, z - dz]], ["decor", "solid"]),
            "trap" => ([[x, y, z], [x - dx, y, z - dz]], ["air", "solid"]),
            "brazier" => ([[x, y, z], [x, y - 1, z]], ["decor", "solid"]),
            "cascade" => ([[x, y, z], [x, y - 1, z]], ["decor", "water"]),
            "vine" => ([[x, y, z], [x, y + 1, z]], ["climbable"; 2]),
            // Between the handrails.
            "plank_bridge" => ([[x, y, z], [x, y - 1, z]], ["decor", "solid"]),
            "key" | "lever" | "plate" => ([[x, y, z], [x, y - 1, z]], ["decor", "solid"]),
            "gate" | "required_gate" => ([[x, y, z], [x + dx, y, z + dz]], ["gate", "air"]),
            // It may be among coins, in a vine, or at a caged key.
            "loot" => ([[x, y - 1, z]; 2], ["solid"; 2]),
            _ => ([[x, y, z], [x, y - 1, z]], ["air", "solid"]),
        };
        assert_eq!(found.map(kind_at), expected, "{marker}");
        assert!(marker["floor"].as_u64().unwrap() < 6);
        kinds.insert(kind);
    }
    let expected = "brazier burial_chamber cascade cavern entrance gate gateway key lake latch lava lever \
                    loot nest plank_bridge plate required_gate river room stairs stone_bridge terrace torch \
                    trap vault vault_door vine";
    assert_eq!(Vec::from_iter(kinds).join(" "), expected);

    let (gates, solution) =
        (info["gates"].as_array().unwrap(), info["solution"].as_array().unwrap());
    for (number, gate) in gates.iter().enumerate() {
        let [min, max] = ["min", "max"].map(|end| vector(&gate["bounds"][end]));
        assert_eq!([min, max.map(|n| n - 1)].map(kind_at), ["gate"; 2]);
        assert_eq!(gate["required"], solution.contains(&json!(number)));
    }
    assert_eq!(
        [gates.len(), solution.len()],
        ["gates", "gates.required"].map(|name| info["measures"][name].as_u64().unwrap() as usize)
    );
}

#[test]
fn the_name_picks_the_format_and_the_threads_change_nothing() {
    let shell = Shell::with_temple_court();
    for (extension, magic) in [("vox", &b"VOX "[..]), ("schem", b"\x1f\x8b"), ("GLB", b"glTF")] {
        let [one, five] = [1, 5].map(|threads| {
            let name = format!("{threads}.{extension}");
            shell.ok(&format!("export -o {name} --level temple-court.toml --threads {threads}"));
            shell.read(&name)
        });
        assert!(one.starts_with(magic) && one == five, "{extension}");
    }
}

#[test]
fn the_land_and_the_lights_reach_the_file() {
    let shell = Shell::new();
    let export = |file: &str, options: &str| {
        shell.ok(&format!("export --preset tiny -o {file}{options}"));
        shell.read(file)
    };
    for file in ["tomb.vox", "tomb.schem", "tomb.glb"] {
        assert!(2 * export(file, " --land").len() > 3 * export(file, "").len(), "{file}");
    }
    let [few, all] = ["", " --all-lights"].map(|options| {
        String::from_utf8_lossy(&export("tomb.glb", options)).matches(r#"{"light":"#).count()
    });
    assert!(few == 32 && all > 64, "{few} {all}");
}

#[test]
fn the_glb_has_the_markers_of_the_json_with_their_nests() {
    let (shell, tomb) = (Shell::new(), "--set monument.base_size=91 --set maze.floors=4");
    let info: Value = shell.ok(&format!("info --json {tomb}")).parse().unwrap();
    shell.ok(&format!("export -o tomb.glb {tomb}"));
    let glb = shell.read("tomb.glb");
    let scene: Value =
        serde_json::Deserializer::from_slice(&glb[20..]).into_iter().next().unwrap().unwrap();
    let nodes =
        scene["nodes"].as_array().unwrap().iter().filter(|it| it["extras"]["kind"].is_string());
    let cell = |point: &Value| [0, 1, 2].map(|axis| point[axis].as_f64().unwrap().floor());
    let found: Vec<_> =
        nodes.map(|node| (&node["extras"]["kind"], cell(&node["translation"]))).collect();
    let markers = info["markers"].as_array().unwrap().iter();
    assert!(markers.map(|marker| (&marker["kind"], cell(&marker["at"]))).eq(found.iter().copied()));
    assert!(found.iter().any(|(kind, _)| *kind == "nest"));
}

#[test]
fn the_preview_is_a_png_that_does_not_depend_on_the_threads() {
    let shell = Shell::new();
    shell.ok("preview -o one.png --threads 1");
    shell.ok("preview -o five.PNG --threads 5");
    shell.ok("preview -o other.png --seed 8");
    assert!(
        shell.read("one.png") == shell.read("five.PNG")
            && shell.read("one.png") != shell.read("other.png")
    );
    let reader =
        png::Decoder::new(std::io::Cursor::new(shell.read("one.png"))).read_info().unwrap();
    assert!(reader.info().width > 1000);
}

#[test]
fn check_audits_a_range_of_seeds_or_one() {
    let shell = Shell::new();
    let report: Value =
        shell.ok("check --seeds 3..7 --json --threads 3 --set maze.floors=4").parse().unwrap();
    assert_eq!(report, json!({"checked": 4, "faults": []}));
    assert_eq!(shell.ok("check --seed Khufu"), "tombs checked: 1, faults: 0\n");
}

#[test]
fn every_command_takes_a_level_and_the_seed_picks_its_spawn_points() {
    let shell = Shell::with_temple_court();
    let ok = |line: &str| shell.ok(&format!("{line} --level temple-court.toml"));
    let [info, other] = [1, 2].map(|seed| ok(&format!("info --json --seed {seed}")));
    let [info, other] = [info, other].map(|text| text.parse::<Value>().unwrap());
    assert_eq!(info["bounds"], json!({"min": [-24, 0, -24], "max": [25, 12, 25]}));
    assert_eq!([&info["kind"], &info["floors"]], [&json!("level"), &json!([])]);
    let kinds = info["markers"].as_array().unwrap().iter().map(|it| it["kind"].as_str().unwrap());
    assert!(kinds.eq(["entrance"; 4].into_iter().chain(["portal"; 3])));
    assert_ne!(info["markers"], other["markers"]);

    assert!(ok("info").contains("49 x 12 x 49 cells"));
    assert_eq!(ok("config"), shell.ok("config"));
    assert_eq!(ok("check --seeds 0..8"), "tombs checked: 8, faults: 0\n");
    ok("export -o court.npy");
    assert_eq!(shell.read("court.npy").len(), 128 + 2 * 49 * 12 * 49);
    ok("preview -o court.png");
    assert!(shell.read("court.png").starts_with(b"\x89PNG"));
    assert!(shell.ok("--level temple-court.vox info --json").contains("\"vox:"));
}

#[test]
fn a_level_is_checked_from_its_player_spawn() {
    let shell = Shell::with_temple_court();
    // The roof of the shrine cannot be reached from outside, and there is no way back up to it.
    shell.write("mine.toml", "map = 'temple-court.vox'\nplayers.spawns = [[24, 40, 11]]");
    let (code, out, _) = shell.run("check --level mine.toml");
    assert!(code == 1 && out.contains("rule 2") && !out.contains("rule 1"), "{out}");
    assert!(out.contains("tomb check --seed 7 --level mine.toml"));
}

#[test]
fn failures_go_to_standard_error_with_their_exit_code_and_change_nothing() {
    let shell = Shell::new();
    shell.write("bad.toml", "[maze]\nflors = 3\n");
    shell.write("old.npy", "old");
    for (line, expected_code, cause) in [
        (
            "export -o old.npy --config bad.toml",
            2,
            "bad.toml:2: unknown key `maze.flors`; the nearest valid key is `maze.floors`",
        ),
        ("export -o old.npy --set monument.base_size=100000", 2, "1024"),
        ("config --set maze.floors=65", 2, "64"),
        ("export -o tomb.obj", 2, "must end in `.npy`, `.vox`, `.schem`, `.glb` or `.json`"),
        ("export -o tomb.json --land", 2, "the land cannot be added to a .json file"),
        ("export -o old.npy --all-lights", 2, "lights cannot be added to a .npy file"),
        ("export -o glb", 2, "must end in `.npy`"),
        ("preview -o tomb.glb", 2, "must end in `.png`"),
        ("export -o missing/tomb.schem", 1, "cannot write missing/tomb.schem"),
        (
            "export -o huge.vox --set monument.base_size=1024 --set maze.floors=64",
            2,
            "cannot write huge.vox: a .vox file holds at most 2147483647 bytes",
        ),
        ("export -o tall.schem --set maze.floors=40", 2, "at most 384 layers"),
        ("--config bad.toml config --config old.npy", 2, "`--config` is given twice"),
        ("--seed 1 info --seed 2", 2, "`--seed` is given twice"),
        ("check --seed 0..10", 2, "`tomb check --seeds`"),
        ("info --set desert.props=1.000", 2, "may mean 1 or 1000"),
        ("info --threads 0", 2, "--threads"),
        ("check --seeds 5..5", 2, "no seeds"),
        ("check --seeds -5..5", 2, "from 0 up"),
        ("check --seeds 5", 2, "0..100"),
        ("--seed 9 check --seeds 0..5", 2, "cannot be used with"),
        ("check --seeds 0..5 --seed 9", 2, "cannot be used with"),
        ("config --level bad.toml", 2, "bad.toml:1: unknown key `maze`"),
        ("export -o old.npy --level missing.vox", 1, "missing.vox: cannot read"),
        ("info --config missing.toml", 1, "missing.toml: cannot read"),
        ("preview -o missing/tomb.png", 1, "cannot write missing/tomb.png"),
    ] {
        let (code, out, err) = shell.run(line);
        assert!(
            code == expected_code && out.is_empty() && err.contains(cause),
            "tomb {line}: {code} {err}"
        );
    }
    assert_eq!(
        (shell.read("old.npy"), fs::read_dir(&shell.0).unwrap().count()),
        (b"old".to_vec(), 2)
    );
}

#[test]
fn a_preset_lies_under_the_file_and_the_keys() {
    let shell = Shell::new();
    shell.write("mine.toml", "maze.floors = 4");
    let floors = |options: &str| {
        let info: Value = shell.ok(&format!("info --json {options}")).parse().unwrap();
        (info["measures"]["floors"].clone(), info["measures"]["lake.floor"].clone())
    };
    assert_eq!(floors("--preset tiny"), (json!(2), json!("none")));
    assert_eq!(floors("--config mine.toml --preset Tiny"), (json!(4), json!("none")));
    assert_eq!(floors("--set maze.floors=1 --preset tiny --config mine.toml").0, json!(1));
    assert_eq!(shell.ok("config --preset default"), shell.ok("config"));
}

#[test]
fn find_gives_the_seeds_whose_measures_agree_on_any_threads() {
    let shell = Shell::new();
    let find =
        "find --preset tiny --seeds 5..2000 --where monument.form=bent --where route_length>=30";
    let json =
        |options: &str| shell.ok(&format!("{find} --json {options}")).parse::<Value>().unwrap();
    let (all, first) = (json("--threads 1"), json("--limit 3"));
    assert_eq!((&all, &all["searched"]), (&json("--threads 3"), &json!(1995)));
    let seeds: Vec<_> =
        first["seeds"].as_array().unwrap().iter().map(|seed| seed.as_str().unwrap()).collect();
    assert_eq!(first["seeds"], json!(all["seeds"].as_array().unwrap()[..3]));
    assert_eq!(first["searched"], json!(seeds[2].parse::<u64>().unwrap() - 4));
    assert_eq!(shell.run(&format!("{find} --limit 3")).1, seeds.join("\n") + "\n");

    for seed in 5..=seeds[0].parse::<u64>().unwrap() + 1 {
        let info: Value =
            shell.ok(&format!("info --json --preset tiny --seed {seed}")).parse().unwrap();
        let measures = &info["measures"];
        let meets =
            measures["monument.form"] == "bent" && measures["route_length"].as_u64() >= Some(30);
        assert_eq!(meets, seeds.contains(&&*seed.to_string()), "{measures}");
    }
}

#[test]
fn a_sheet_of_seeds_is_the_same_on_any_threads() {
    let shell = Shell::new();
    for (seeds, threads, name) in [("0..3", 1, "a"), ("0..3", 3, "b"), ("1..4", 3, "c")] {
        shell.ok(&format!(
            "preview --preset tiny --seeds {seeds} --threads {threads} -o {name}.png"
        ));
    }
    assert!(
        shell.read("a.png") == shell.read("b.png") && shell.read("a.png") != shell.read("c.png")
    );
}

#[test]
fn a_search_or_a_sheet_that_cannot_be_made_is_bad_input() {
    let shell = Shell::with_temple_court();
    for (line, cause) in [
        ("find --seeds 0..9 --where dead_end>3", "the nearest is `dead_ends`"),
        ("find --seeds 0..9 --where rooms>3 --seed 4", "give one seed or a range"),
        (
            "find --seeds 0..9 --where rooms>3 --level temple-court.toml",
            "changes no block of a level",
        ),
        ("preview --seeds 0..257 -o a.png", "at most 256 seeds"),
        ("info --preset huge", "one of tiny, small, default, vast"),
        ("info --preset tiny --plan a.json", "a plan file has its own"),
    ] {
        let (code, _, error) = shell.run(line);
        assert!(code == 2 && error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn theme_prints_what_theme_reads_and_a_plan_file_keeps_it() {
    let shell = Shell::new();
    let export = |options: &str, file: &str| {
        shell.ok(&format!("export {options} -o {file}"));
        shell.read(file)
    };
    shell.write("mine.toml", &shell.ok("theme ice"));
    shell.write("settings.toml", "theme = 'mine.toml'");
    let (usual, ice) =
        (export("--preset tiny", "usual.vox"), export("--preset tiny --theme ice", "a.vox"));
    assert!(usual != ice && ice == export("--preset tiny --theme mine.toml", "a.vox"));
    assert!(ice == export("--preset tiny --config settings.toml", "a.vox"));
    assert!(usual == export("--preset tiny --config settings.toml --theme egypt", "a.vox"));
    assert!(shell.ok("config --theme mine.toml").contains("theme = \"ice\""));

    export("--preset tiny --theme mine.toml", "plan.json");
    assert!(ice == export("--plan plan.json", "a.vox"));
    assert!(usual == export("--plan plan.json --theme egypt", "a.vox"));

    for line in [
        "theme attic",
        "info --theme attic",
        "theme ice --seed 3",
        "play --replay a --theme ice",
        "play --theme mine.toml --save mine.toml",
        "play --config settings.toml --save mine.toml",
    ] {
        let (code, _, errors) = shell.run(line);
        assert!(code != 0 && !errors.is_empty(), "{line}: {errors}");
    }
    assert_eq!(shell.read("mine.toml"), shell.ok("theme ice").as_bytes());
}
