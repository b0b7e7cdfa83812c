//! Contract: what happens can be heard, from where it happens.

use std::{collections::BTreeSet, time::Duration};

use tomb_core::*;
use tomb_game::{tomb_combat::*, *};
use tomb_plan::{Plan, Settings};

use crate::rig::*;

#[test]
fn a_trap_is_heard_on_its_beat_with_its_own_sound() {
    let mut rig = Rig::in_yard(&["#....#..", "#....#.@"]);
    let (mut rules, mut settings) = (rig.game.rules().clone(), TrapSettings::default());
    rules.sounds.own = vec!["twang".into()];
    rig.game.retune(rules).unwrap();
    (settings.interval, settings.sound) = (Duration::from_secs(1), Some(0));
    rig.game.add_trap(YARD + IVec3::new(1, 1, 0), Facing::East, &settings).unwrap();
    let mut heard = Vec::new();
    for step in 0..300 {
        rig.hold(1, |_| {});
        assert!(
            rig.game.sounds().all(|sound| sound.point.distance(Vec3::new(201.0, 1.35, 0.5)) < 0.01)
        );
        heard.extend(rig.game.sounds().map(|sound| (sound.name.to_owned(), step)));
    }
    let first = heard[0].1;
    let beat = [("tell", 0), ("twang", 36), ("tell", 60), ("twang", 96)];
    assert_eq!(heard[..4], beat.map(|(name, after)| (name.to_owned(), first + after)));
}

#[test]
fn footfalls_follow_the_speed() {
    let footfalls = |forward, run| {
        let mut rig = Rig::in_yard(&["@"]);
        rig.hold(240, |input| (input.forward, input.run) = (forward, run));
        let sand = rig.game.world().materials().id("sand");
        rig.events
            .iter()
            .filter(|it| matches!(it, Event::Stepped { material, .. } if Some(*material) == sand))
            .count()
    };
    assert_eq!([footfalls(0.0, false), footfalls(1.0, false), footfalls(1.0, true)], [0, 9, 13]);
}

#[test]
fn the_art_has_each_sound_of_a_whole_game() {
    let mut rig = Rig::with_rules(Plan::new(7, &Settings::default()).unwrap(), Rules::default());
    let (mut bot, mut heard) = (Bot::new(rig.id), BTreeSet::new());
    while !matches!(bot.doing(), Doing::Done | Doing::Stuck) {
        let input = bot.input(&rig.game);
        rig.game.step(&[(rig.id, input)]);
        heard.extend(rig.game.sounds().map(|sound| sound.name.to_owned()));
    }
    for name in
        ["step", "swing", "blow", "chip", "break", "tell", "shot", "blast", "roar", "door", "win"]
    {
        assert!(heard.contains(name), "{name} is not in {heard:?}");
    }
    assert!(heard.iter().all(|name| tomb_art::SoundEffect::named(name).is_some()), "{heard:?}");
}
