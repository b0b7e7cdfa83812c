//! Contract: a damaged plan file is refused, or gives a plan on which nothing panics.

use serde_json::{Value, json};
use tomb_audit::{Brief, Voxels};
use tomb_core::{IVec3, Seed, Stream};
use tomb_game::{Game, Rules};
use tomb_io::plan_from_bytes;
use tomb_plan::Plan;

use crate::plan_file::{json_of, temple_court, written};

const EXTREMES: [i64; 10] =
    [0, -1, 1, 255, -300, 65_535, 1 << 28, i32::MAX as i64, i32::MIN as i64, i64::MAX];

/// Goes down by random turns, so that a short list is damaged as often as a long one. Returns the way.
fn damage(value: &mut Value, stream: &mut Stream) -> String {
    let drops = stream.chance(1, 8);
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let key =
                fields.keys().nth(stream.below(fields.len() as u32) as usize).unwrap().clone();
            if drops {
                fields.remove(&key);
                return format!("/{key} dropped");
            }
            format!("/{key}{}", damage(&mut fields[&key], stream))
        }
        Value::Array(items) if !items.is_empty() => {
            // The first of a list is often special: the entrance, the light well, the buried mass.
            let index =
                if stream.chance(1, 3) { 0 } else { stream.below(items.len() as u32) as usize };
            if drops {
                let end = if stream.chance(1, 2) { items.len() } else { index + 1 };
                items.drain(index..end);
                return format!("/{index}..{end} dropped");
            }
            format!("/{index}{}", damage(&mut items[index], stream))
        }
        _ => {
            let nudged = value.as_i64().filter(|_| stream.chance(1, 4));
            let nudged = nudged.map(|number| number + i64::from(stream.between(-40, 40)));
            *value = json!(nudged.unwrap_or(*stream.pick(&EXTREMES).unwrap()));
            format!(" = {value}")
        }
    }
}

fn use_everywhere(plan: Plan) {
    assert!(plan_from_bytes("again.json", &written(&plan)).unwrap() == plan);
    for cell in [IVec3::MIN, IVec3::MAX, plan.entrance().at, plan.bounds().centre()] {
        let _ = (plan.floor_at(cell), plan.material_at(cell));
    }
    let _ = (tomb_io::info_json(&plan), tomb_io::info_text(&plan), tomb_io::preview(&plan));
    let mut brief = Brief::new(plan.settings().monument.base_position.y, plan.markers());
    brief.tribute = plan.tribute();
    brief.start = plan.player_spawns().next().map(|spawn| spawn.at);
    tomb_audit::audit(&Voxels::carve(plan.blueprint()).unwrap(), &brief);
    tomb_game::nests(&plan, &Rules::default()).unwrap();
    let mut game = Game::with_rules(plan, Rules::default()).unwrap();
    game.join();
    game.step(&[]);
}

/// `TOMB_SWEEP=20` tries twenty times as many.
fn sweep(name: &str, original: &Value, rounds: u64) {
    let rounds = rounds * std::env::var("TOMB_SWEEP").map_or(1, |it| it.parse().unwrap());
    let mut accepted = 0;
    for round in 0..rounds {
        let mut json = original.clone();
        let way = damage(&mut json["plan"], &mut Seed::from(round).stream(name));
        println!("round {round}: {way}");
        if let Ok(plan) = plan_from_bytes("plan.json", &serde_json::to_vec(&json).unwrap()) {
            use_everywhere(plan);
            accepted += 1;
        }
    }
    assert!(0 < accepted && accepted < rounds, "{accepted} of {rounds} were read");
}

#[test]
fn a_damaged_tomb_is_refused_or_harmless() {
    sweep("tomb", &json_of("plan-v1.json"), 60);
}

#[test]
fn a_damaged_level_is_refused_or_harmless() {
    sweep("level", &serde_json::from_slice(&written(&temple_court())).unwrap(), 60);
}

#[test]
fn a_file_that_is_cut_short_says_so() {
    let (bytes, mut stream) = (written(&temple_court()), Seed::from(1).stream("cuts"));
    let last = bytes.trim_ascii_end().len() - 1;
    let cuts = (0..60).map(|_| stream.below(last as u32) as usize);
    for length in cuts.chain([0, 1, last]) {
        let error = plan_from_bytes("plan.json", &bytes[..length]).unwrap_err();
        assert!(error.to_string().contains("cut short"), "at {length}: {error}");
    }
}

#[test]
fn damaged_rooms_are_refused_or_harmless() {
    let mut settings = crate::rooms::shipped("monument.base_size=96 maze.floors=4");
    settings.desert.enabled = false;
    let original: Value =
        serde_json::from_slice(&written(&Plan::new(1, &settings).unwrap())).unwrap();
    let mut refused = 0;
    for (round, part) in (0..16).zip(["rooms", "placed_rooms"].into_iter().cycle()) {
        let mut json = original.clone();
        println!(
            "{part}{}",
            damage(&mut json["plan"][part], &mut Seed::from(round).stream("rooms"))
        );
        let Ok(plan) = plan_from_bytes("plan.json", &serde_json::to_vec(&json).unwrap()) else {
            refused += 1;
            continue;
        };
        let _ = (plan.settings().validate(), tomb_io::info_text(&plan), tomb_io::preview(&plan));
    }
    assert!(0 < refused && refused < 16, "{refused} were refused");
}
