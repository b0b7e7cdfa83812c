//! Contract: an item does what the rules say of it.

use tomb_core::*;
use tomb_game::{tomb_combat::*, *};

use crate::rig::*;

const SWORD: Item = Item::named("sword");
const DRAUGHT: Item = Item::named("draught");
const BOMB: Item = Item::named("bomb");

/// Gives the player some, to hold.
fn arm(rig: &mut Rig, item: Item, count: u32) {
    assert_eq!(rig.game.inventory_mut(rig.id).unwrap().add(item, count), 0);
    let slot = rig.player().inventory().find(item);
    rig.hold(1, |input| input.select = slot);
}

fn dummy(rig: &mut Rig, metres: f32) -> impl Fn(&Rig) -> u32 + use<> {
    let mut settings = BodySettings::default();
    (settings.teams, settings.max_hit_points) = (Actor::FOES, 1000);
    let feet = rig.player().feet() + Vec3::X * metres;
    let body = rig.game.combat_mut().add_body(feet, &settings, Actor::Custom(1)).unwrap();
    move |rig| 1000 - rig.game.combat().body(body).unwrap().hit_points
}

#[test]
fn a_weapon_has_its_own_damage_reach_and_rate() {
    let lost_in_a_second = |item, metres, changes: &[(&str, f64)]| {
        let mut rig = Rig::in_yard(&["@"]);
        rig.retune(changes);
        arm(&mut rig, item, 1);
        let lost = dummy(&mut rig, metres);
        rig.hold(60, |input| input.mine = true);
        lost(&rig)
    };
    assert_eq!(lost_in_a_second(SWORD, 4.0, &[]), 4 * 45);
    assert_eq!(lost_in_a_second(SWORD, 7.0, &[]), 0);
    let spear =
        [("items.sword.reach", 8.0), ("items.sword.rate", 2.0), ("items.sword.damage", 70.0)];
    assert_eq!(lost_in_a_second(SWORD, 7.0, &spear), 2 * 70);
    assert_eq!(lost_in_a_second(Item::Custom(1), 2.0, &[]), 4 * 5);
    assert_eq!(lost_in_a_second(DRAUGHT, 2.0, &[("items.hand.damage", 9.0)]), 4 * 9);
}

#[test]
fn a_draught_heals_one_at_a_time_and_is_not_wasted() {
    let mut rig = Rig::in_yard(&["@"]);
    arm(&mut rig, DRAUGHT, 3);
    let left = |rig: &Rig| (rig.player().hit_points(), rig.player().inventory().count(DRAUGHT));
    rig.hold(30, |input| input.use_item = true);
    assert_eq!(left(&rig), (100, 3));
    let body = rig.player().body();
    rig.game.combat_mut().damage(body, 70, Cause::Fall, None).unwrap();
    rig.hold(30, |input| (input.use_item, input.place) = (true, true));
    assert_eq!(left(&rig), (80, 2));
    rig.hold(200, |input| input.use_item = true);
    assert_eq!(left(&rig), (100, 1));
}

#[test]
fn a_bomb_bounces_off_a_wall_and_blows_after_its_fuse_also_across_a_save() {
    let wall = "............#";
    let mut rig = Rig::in_yard(&[wall, wall, wall, "@...........#"]);
    arm(&mut rig, BOMB, 2);
    let lost = dummy(&mut rig, 9.0);
    rig.hold(1, |input| (input.use_item, input.gaze) = (true, Some(Gaze::along([1.0, 0.5, 0.0]))));
    rig.hold(60, |_| {});
    rig.game = Game::restore(rig.game.snapshot(), Rules::default()).unwrap();
    rig.hold(58, |_| {});
    let [bomb] = rig.game.bombs() else { panic!("{:?}", rig.game.bombs()) };
    assert!(
        (208.0..212.0).contains(&bomb.point.x) && bomb.point.y < 0.2 && lost(&rig) == 0,
        "{bomb:?}"
    );
    rig.hold(1, |_| {});
    let dug = rig.game.world().edits().iter().filter(|edit| edit.1 == MaterialId::AIR).count();
    assert!(lost(&rig) > 60 && dug > 20 && rig.game.bombs().is_empty(), "{} and {dug}", lost(&rig));
    assert_eq!((rig.player().hit_points(), rig.player().inventory().count(BOMB)), (100, 1));
}

#[test]
fn an_item_of_a_host_is_used_up_only_if_its_settings_say_so() {
    let mut rig = Rig::in_yard(&["@"]);
    let (mut rules, mut scroll) = (rig.game.rules().clone(), ItemSettings::new("parcel"));
    scroll.is_consumed = true;
    rules.items.insert("scroll".into(), scroll);
    rig.game.retune(rules).unwrap();
    for (item, left) in [(Item::named("scroll"), 1), (Item::Custom(1), 2)] {
        arm(&mut rig, item, 2);
        rig.hold(40, |input| input.use_item = true);
        let is_use =
            |event: &&Event| matches!(event, Event::Used { item: used, .. } if *used == item);
        assert_eq!(
            (rig.events.iter().filter(is_use).count(), rig.player().inventory().count(item)),
            (1, left)
        );
    }
}

#[test]
fn a_smaller_stack_size_loses_nothing() {
    let mut rig = Rig::in_yard(&["@"]);
    arm(&mut rig, BOMB, 100);
    assert_eq!(rig.player().held().unwrap().count, 8);
    rig.retune(&[("items.bomb.stack", 1.0)]);
    let lying: u32 = rig.game.piles().iter().map(|pile| pile.stack.count).sum();
    assert_eq!((rig.player().inventory().count(BOMB), lying), (61, 39));
    assert_eq!(
        Game::restore(rig.game.snapshot(), Rules::default()).unwrap().state_hash(),
        rig.game.state_hash()
    );
}

#[test]
fn loot_is_dropped_as_often_as_its_amount_says_and_only_on_a_defeat() {
    let mut rig = Rig::in_yard(&["@"]);
    let mut rules = rig.game.rules().clone();
    rules.creatures.entry("stalker".into()).or_default().loot =
        Some(vec![("gold".into(), 2.0), ("sword".into(), 0.25)]);
    rig.game.retune(rules).unwrap();
    for nth in 0..400 {
        let id = rig.game.spawn("stalker", [230.0, 0.0, 0.0]).unwrap();
        let body = rig.game.creature(id).unwrap().body.unwrap();
        rig.game.combat_mut().damage(body, 99, Cause::Fall, None).unwrap();
        rig.hold(9, |_| {});
        assert!(rig.game.creature(id).is_none(), "{nth}");
    }
    rig.game.spawn("stalker", rig.player().feet() + Vec3::X * 2.0).unwrap();
    rig.hold(120, |_| {});
    assert!(rig.player().hit_points() < 100);
    let count = |item| {
        let dropped = rig.events.iter().map(|event| match event {
            Event::Dropped { stack, .. } if stack.item == item => stack.count,
            _ => 0,
        });
        dropped.sum::<u32>()
    };
    assert!(count(rig.game.gold()) == 800 && (70..130).contains(&count(SWORD)), "{}", count(SWORD));
}
