//! Contract: a damaged plan file is refused, or gives a plan on which nothing panics.

use serde_json::Value;
use tomb_core::Seed;
use tomb_io::plan_from_bytes;
use tomb_plan::Plan;

use crate::{
    json::damage,
    plan_file::{json_of, temple_court},
    uses::{use_everywhere, written},
};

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
