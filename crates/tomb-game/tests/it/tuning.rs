//! Contract: each rule can be set by its key, and then counts, in a new game and in one under way.

use tomb_core::*;
use tomb_game::{tomb_combat::*, *};
use tomb_plan::{Allowed, Plan, Value};

use crate::rig::*;

fn text(name: &str) -> Value {
    Value::Text(name.into())
}

/// Another value that is allowed, unless the rule is a name.
fn other_than(value: &Value, allowed: Allowed) -> Option<Value> {
    Some(match (value, allowed) {
        (Value::Switch(on), _) => Value::Switch(!on),
        (Value::Number(n), _) => [n + 1.0, n - 1.0, n + 0.25]
            .map(Value::Number)
            .into_iter()
            .find(|it| allowed.admits(it))?,
        (Value::List(items), Allowed::Pair(each)) => {
            Value::List(vec![items[0].clone(), other_than(&items[1], *each)?])
        }
        (Value::Table(_), _) => Value::Table(vec![("bomb".into(), Value::Number(3.0))]),
        _ => return None,
    })
}

#[test]
fn each_key_changes_its_own_rule_and_the_same_value_changes_nothing() {
    let (usual, mut same) = (Rules::default(), Rules::default());
    for rule in usual.catalogue() {
        same.set(&rule.key, rule.value.clone()).unwrap();
        let Some(value) = other_than(&rule.value, rule.allowed) else { continue };
        let mut rules = usual.clone();
        rules.set(&rule.key, value.clone()).unwrap();
        assert_eq!(rules.rule(&rule.key).unwrap().value, value, "{}", rule.key);
        // What is no tool strikes like the hand, and a part that comes into use does so whole.
        let is_alone = rule.is_in_use && !rule.key.starts_with("items.hand");
        assert!(!is_alone || usual.differences(&rules) == [&*rule.key], "{}", rule.key);
    }
    let hash = |rules| Game::new(Plan::new(1, &small()).unwrap(), rules).unwrap().state_hash();
    assert_eq!(hash(same), hash(usual));
}

/// What becomes of a player who stands for eight seconds near one creature.
fn encounter(kind: &str, changes: &[(&str, f64)]) -> String {
    let mut rig = Rig::in_yard(&["@"]);
    rig.retune(&[("player.hit_points", 5000.0), ("nests.cap", 0.0)]);
    rig.retune(changes);
    let id = rig.game.spawn(kind, rig.player().feet() + Vec3::X * 7.0).unwrap();
    let mut story = String::new();
    for step in 0..700 {
        if let Some(it) = rig.game.creature(id) {
            story += &format!("{}", it.feet);
            if let Some((body, _)) =
                it.body.zip(it.hit_points).filter(|it| step == 400 && it.1[1] >= 1000)
            {
                rig.game.combat_mut().damage(body, 600, Cause::Fall, None).unwrap();
                rig.game.teleport(rig.id, rig.player().feet() - Vec3::X * 6.0, Gaze::default());
            }
        }
        rig.hold(1, |_| {});
    }
    format!("{story}{:?}", rig.events)
}

#[test]
fn each_number_of_our_creatures_changes_what_they_do() {
    for kind in Rules::default().kinds.iter().filter(|kind| !kind.parameters.is_empty()) {
        let usual = encounter(&kind.name, &[]);
        for parameter in &kind.parameters {
            let key = |name| format!("creatures.{}.{name}", kind.name);
            let ends = match parameter.allowed {
                Allowed::Real(least, most) => [least, most.min(4.0 * f64::from(parameter.value))],
                _ => [0.0, f64::from(parameter.value) + 1.0],
            };
            // Either sense is enough at this distance, so each is tried without the other.
            let other = [("sight", "hearing"), ("hearing", "sight")]
                .into_iter()
                .find(|it| it.0 == parameter.name);
            let other = other.map(|it| key(it.1));
            let base = Vec::from_iter(other.iter().map(|key| (&**key, 0.0)));
            let usual = if base.is_empty() { usual.clone() } else { encounter(&kind.name, &base) };
            let differs = |&value: &f64| {
                encounter(&kind.name, &[&base[..], &[(&key(parameter.name), value)]].concat())
                    != usual
            };
            assert!(ends.iter().any(differs), "{}", key(parameter.name));
        }
    }
}

fn with_brutes() -> Rules {
    let mut rules = Rules::default();
    rules.set("creatures.big brute.behaviour", text("kamikaze")).unwrap();
    rules.set("creatures.big brute.model", text("draugr")).unwrap();
    rules
        .set("bands.0.creatures", Value::Table(vec![("big brute".into(), Value::Number(1.0))]))
        .unwrap();
    rules
        .set("creatures.big brute.size", Value::List([1.2, 2.7].map(Value::Number).into()))
        .unwrap();
    rules.set("nests.offspring", text("big brute")).unwrap();
    tuned(rules, &[("creatures.big brute.hit_points", 200.0), ("bands.0.density", 400.0)])
}

#[test]
fn a_kind_made_of_settings_lives_in_a_band_and_a_nest_and_loads_with_no_code() {
    let mut rig = Rig::with_rules(Plan::new(1, &small()).unwrap(), with_brutes());
    rig.game.spawn("nest", rig.player().feet() + Vec3::X * 12.0).unwrap();
    rig.hold(400, |_| {});
    rig.stand_at(rig.id, MarkerKind::Entrance);
    rig.hold(60, |_| {});
    let loaded = Game::restore(rig.game.snapshot(), Rules::default()).unwrap();
    assert_eq!(loaded.state_hash(), rig.game.state_hash());
    let brutes: Vec<_> = loaded.creatures().filter(|it| it.kind == "big brute").collect();
    assert!(
        brutes.iter().any(|it| it.parent.is_some()) && brutes.iter().any(|it| it.parent.is_none())
    );
    for it in brutes {
        assert_eq!(
            (it.hit_points, it.appearance.model, it.size),
            (Some([200; 2]), "draugr", [1.2, 2.7])
        );
        assert!(it.appearance.fills_box);
    }
}

#[test]
fn a_load_keeps_the_saved_numbers_until_it_is_retuned_and_a_replay_holds_that() {
    let mut rig = Rig::in_yard(&["@"]);
    let blob = rig.game.spawn("blob", [240.0, 0.0, 0.0]).unwrap();
    let changes = [
        ("player.hit_points", 60.0),
        ("creatures.blob.hit_points", 50.0),
        ("player.walk_speed", 6.0),
    ];
    let rules = tuned(rig.game.rules().clone(), &changes);
    rig.game = Game::restore(rig.game.snapshot(), rules.clone()).unwrap();
    assert_eq!(
        rig.game.rules().differences(&rules),
        ["player.hit_points", "player.walk_speed", "creatures.blob.hit_points"]
    );
    rig.game.record();
    rig.hold(70, |input| input.right = 1.0);
    assert_eq!((rig.player().hit_points(), rig.player().velocity().length().round()), (100, 5.0));

    rig.game.retune(rules.clone()).unwrap();
    rig.hold(70, |input| input.right = 1.0);
    assert_eq!(
        (rig.player().max_hit_points(), rig.player().velocity().length().round()),
        (60, 6.0)
    );
    assert_eq!(rig.game.creature(blob).unwrap().hit_points, Some([50; 2]));
    let replay = rig.game.replay().unwrap();
    let replay = Replay::from_bytes(replay.start().clone(), &replay.to_bytes()).unwrap();
    let mut again = Game::restore(replay.start().clone(), Rules::default()).unwrap();
    while replay.advance(&mut again).unwrap() {}
    assert_eq!(
        (again.state_hash(), again.rules().differences(&rules).len()),
        (rig.game.state_hash(), 0)
    );
}

#[test]
fn a_game_that_is_given_new_bands_saves_and_goes_on_alike() {
    let mut rig = Rig::with_rules(Plan::new(1, &small()).unwrap(), Rules::default());
    rig.hold(30, |_| {});
    rig.game.retune(with_brutes()).unwrap();
    rig.stand_at(rig.id, MarkerKind::Entrance);
    let mut loaded = Game::restore(rig.game.snapshot(), Rules::default()).unwrap();
    (0..200).for_each(|_| _ = (rig.game.step(&[]), loaded.step(&[])));
    assert_eq!(loaded.state_hash(), rig.game.state_hash());
    assert!(loaded.creatures().any(|it| it.kind == "big brute" && it.parent.is_none()));
}

#[test]
fn what_cannot_be_retuned_is_refused_and_changes_nothing() {
    let mut rig = Rig::in_yard(&["@"]);
    rig.game.spawn("blob", [240.0, 0.0, 0.0]).unwrap();
    let hash = rig.game.state_hash();
    for (key, value) in [
        ("game.peaceful", Value::Switch(true)),
        ("game.gold", text("lapis")),
        ("creatures.blob.behaviour", text("stalker")),
    ] {
        let mut rules = tuned(rig.game.rules().clone(), &[("player.hit_points", 5.0)]);
        rules.set(key, value).unwrap();
        assert_eq!(
            (rig.game.retune(rules), rig.game.state_hash()),
            (Err(GameError::Fixed(key.into())), hash)
        );
    }
}

#[test]
fn a_speed_that_the_audit_does_not_know_is_refused_in_code_too() {
    let faults: [fn(&mut PlayerSettings); 5] = [
        |it| it.jump_speed = 12.0,
        |it| it.walk_speed = 2.0,
        |it| it.run_speed = f32::NAN,
        |it| it.swim_speed = 9.0,
        |it| it.climb_speed = 0.0,
    ];
    for spoil in faults {
        let mut rules = Rules::default();
        spoil(&mut rules.player);
        assert!(rules.validate().unwrap_err().to_string().contains("audit"));
    }
    let slow = tuned(Rules::default(), &[("player.run_speed", 4.0)]);
    assert_eq!(slow.validate(), Err(GameError::SlowRun));
}

#[test]
fn the_rules_can_forbid_flying_and_a_new_try() {
    let mut rig = Rig::in_yard(&["@"]);
    let mut rules = rig.game.rules().clone();
    (rules.player.may_fly, rules.player.may_retry) = (false, false);
    rig.game.retune(rules).unwrap();
    rig.hold(30, |input| (input.fly, input.up) = (true, 1.0));
    assert_eq!(rig.in_view(), [0, 0]);
    let body = rig.player().body();
    rig.game.combat_mut().damage(body, 100, Cause::Fall, None).unwrap();
    rig.hold(30, |input| input.retry = true);
    assert_eq!(rig.game.outcome(), Some(Outcome::Died));
}
