//! Contract: the bot wins from any state of a game, through inputs that a person could give.

use std::f32::consts::TAU;

use tomb_core::*;
use tomb_game::{pieces::Slot, *};
use tomb_plan::{Plan, Settings};

use crate::rig::*;

fn rig(seed: u64, settings: &Settings, rules: Rules) -> Rig {
    Rig::with_rules(Plan::new(seed, settings).unwrap(), rules)
}

/// Lets a new bot play until it has had enough, or `is_over`. Returns each thing that it did.
fn play_until(rig: &mut Rig, is_over: impl Fn(&Rig) -> bool) -> Vec<Doing> {
    let (mut bot, mut story) = (Bot::new(rig.id), Vec::new());
    while !matches!(bot.doing(), Doing::Done | Doing::Stuck) && !is_over(rig) {
        let (input, before) = (bot.input(&rig.game), rig.player().gaze());
        assert!(!input.fly && !input.retry);
        rig.hold(1, |it| *it = input);
        let after = rig.player().gaze();
        let turn = libm::remainderf(after.yaw - before.yaw, TAU).abs();
        assert!(turn.max((after.pitch - before.pitch).abs()) < 0.12, "the gaze snapped");
        story.extend(Some(bot.doing()).filter(|doing| story.last() != Some(doing)));
    }
    story
}

#[track_caller]
fn win(rig: &mut Rig) -> Vec<Doing> {
    let story = play_until(rig, |_| false);
    let (seed, feet) = (rig.game.plan().seed(), rig.player().feet());
    assert_eq!(rig.game.outcome(), Some(Outcome::Won(rig.id)), "{seed:?} at {feet}: {story:?}");
    story
}

fn harm(rig: &Rig) -> u32 {
    let amounts = rig.events.iter().map(|event| match event {
        Event::Combat(tomb_combat::CombatEvent::Damaged {
            tag: Actor::Player(_), amount, ..
        }) => *amount,
        _ => 0,
    });
    amounts.sum()
}

fn fill(rig: &mut Rig, cells: CellBox, name: &str) {
    cells.cells().for_each(|cell| rig.place(cell, name));
}

#[test]
fn it_wins_peaceful_games_unhurt() {
    for seed in 0..3 {
        let mut rig = rig(seed, &Settings::default(), Rules::peaceful());
        let story = win(&mut rig);
        for doing in [Doing::CrossingDesert, Doing::Mining, Doing::Leaping, Doing::Paying] {
            assert!(story.contains(&doing), "seed {seed} lacks {doing}");
        }
        assert!(!story.contains(&Doing::Digging), "seed {seed} has a safe way");
        assert_eq!((harm(&rig), rig.player().inventory().count(rig.game.gold())), (0, 0));
    }
}

#[test]
fn it_wins_with_everything_on() {
    for seed in 0..2 {
        assert!(
            win(&mut rig(seed, &Settings::default(), Rules::default())).contains(&Doing::Fighting)
        );
    }
}

#[test]
fn it_wins_with_other_settings() {
    let changes: [fn(&mut Settings); 5] = [
        |it| (it.river.enabled, it.maze.floors) = (false, 4),
        |it| (it.vault.sealed, it.maze.floors) = (false, 4),
        |it| (it.vault.tribute, it.maze.floors) = (64, 4),
        |it| (it.maze.corridor_width, it.maze.floors) = (2, 4),
        |it| (it.maze.corridor_width, it.maze.floors) = (4, 12),
    ];
    for (seed, change) in (10..).zip(changes) {
        let mut settings = Settings::default();
        change(&mut settings);
        win(&mut rig(seed, &settings, Rules::peaceful()));
    }
}

#[test]
fn it_times_the_traps() {
    let mut settings = Settings::default();
    (settings.traps.share, settings.traps.interval) = (1.0, 1.0);
    let mut rules = Rules::default();
    (rules.spawns.bands, rules.portals.cap) = (Vec::new(), 0);
    rules.set("creatures.guardian.marker", tomb_plan::Value::Text(String::new())).unwrap();
    let mut rig = rig(3, &settings, rules);
    assert!(win(&mut rig).contains(&Doing::WaitingForTrap));
    assert_eq!(harm(&rig), 0);
}

#[test]
fn it_plays_the_same_at_any_base_position() {
    let [near, far] = [IVec3::ZERO, IVec3::new(333_333, -21, -777_777)].map(|base| {
        let mut settings = small();
        settings.monument.base_position = base;
        let mut rig = rig(5, &settings, Rules::default());
        (win(&mut rig), rig.game.state_hash())
    });
    assert_eq!(near, far);
}

#[test]
fn a_new_bot_wins_from_a_snapshot_of_any_stage() {
    let mut first = rig(2, &small(), Rules::default());
    let stages: [fn(&Rig) -> bool; 4] = [
        |it| it.player().inventory().count(it.game.gold()) == 5,
        |it| it.player().floor() == Some(Floor(1)) && !it.player().is_grounded(),
        |it| it.game.door().unwrap().is_paid(),
        |it| it.game.door().unwrap().is_open(),
    ];
    for has_come in stages {
        play_until(&mut first, has_come);
        assert_eq!(first.game.outcome(), None);
        let game = Game::restore(first.game.snapshot(), Rules::default()).unwrap();
        win(&mut Rig { game, id: first.id, events: Vec::new() });
    }
}

#[test]
fn it_goes_back_for_gold_with_a_full_bag_and_a_lost_pickaxe() {
    let mut rig = rig(4, &small(), Rules::peaceful());
    let door = rig.game.plan().markers_of(MarkerKind::VaultDoor).next().unwrap();
    rig.game.teleport(rig.id, rig.game.world().centre_of(door.at), door.facing.opposite().into());
    rig.hold(30, |input| input.toss = Some(Slot(0)));
    assert!(rig.game.inventory_mut(rig.id).unwrap().add(Item::Custom(1), 9999) > 0);
    let story = win(&mut rig);
    assert!(story.contains(&Doing::Collecting) && story.contains(&Doing::SeekingGold));
    assert_eq!(rig.player().held().unwrap().item, Item::Pickaxe);
}

#[test]
fn it_picks_up_gold_that_lies_by_the_way() {
    let mut rig = rig(4, &small(), Rules::peaceful());
    let stack = pieces::Stack { item: rig.game.gold(), count: 12 };
    let point = rig.player().feet() + rig.player().gaze().right() * 6.0;
    rig.game.piles_mut().add(stack, point, std::time::Duration::ZERO);
    assert!(!win(&mut rig).contains(&Doing::Mining));
}

#[test]
fn it_digs_out_of_a_pit_and_bridges_a_moat() {
    let mut rig = rig(1, &small(), Rules::peaceful());
    let start = rig.game.world().cell_at(rig.player().feet());
    let around = |reach| CellBox::cell(start).grown([reach, 0, reach]);
    fill(&mut rig, around(12).layers(-1, 0), "lava");
    fill(&mut rig, around(7).layers(-1, 0), "sandstone");
    fill(&mut rig, around(1).layers(-5, 0), "air");
    let story = win(&mut rig);
    assert!(story.contains(&Doing::Digging) && story.contains(&Doing::Building), "{story:?}");
    assert_eq!(harm(&rig), 24, "more than the fall into the pit");
}

#[test]
fn it_mines_blocks_to_get_off_an_island() {
    let mut rig = rig(1, &small(), Rules::peaceful());
    // So that what it mines lands outside the hotbar.
    assert_eq!(rig.game.inventory_mut(rig.id).unwrap().add(Item::Custom(1), 64 * 9), 0);
    let start = rig.game.world().cell_at(rig.player().feet());
    let around = |reach| CellBox::cell(start).grown([reach, 0, reach]);
    fill(&mut rig, around(8).layers(-9, 0), "lava");
    fill(&mut rig, around(2).layers(-1, 0), "sandstone");
    assert!(win(&mut rig).contains(&Doing::Building));
    assert_eq!(harm(&rig), 0);
}

/// Blasts the stairs and the way to the door, and starts the player on any ground of the tomb.
fn wrecked(seed: u64, settings: &Settings) -> Rig {
    let mut rig = rig(seed, settings, Rules::peaceful());
    let (plan, stream) = (rig.game.plan().clone(), &mut Seed::from(seed).stream("wreck"));
    let squares = plan
        .floors()
        .iter()
        .flat_map(|floor| floor.route().iter().map(|&square| floor.grid().cells(square).centre()));
    let stairs =
        plan.markers_of(MarkerKind::Stairs).map(|marker| marker.at + marker.facing.step() * 4);
    let chosen: Vec<_> = squares.filter(|_| stream.below(4) == 0).chain(stairs).collect();
    for cell in chosen {
        let centre = rig.game.world().centre_of(cell - IVec3::Y * stream.between(0, 2));
        rig.game.world_mut().crater(centre, stream.between(2, 4) as f32, 60).unwrap();
    }
    rig.hold(1, |_| {});
    let vault = plan.feature(tomb_plan::FeatureKind::Vault).unwrap().bounds.grown([2; 3]);
    let is_inside = |&cell: &IVec3| plan.floor_at(cell).is_some() && !vault.contains(cell);
    let ground: Vec<_> = rig.game.graph().walkable_cells().filter(is_inside).collect();
    let feet = rig.game.graph().point_of(*stream.pick(&ground).unwrap());
    rig.game.teleport(rig.id, feet + Vec3::Y * 0.01, Gaze::default());
    rig
}

#[test]
fn it_wins_from_anywhere_in_a_blasted_tomb() {
    (0..6).for_each(|seed| _ = win(&mut wrecked(seed, &small())));
}

#[test]
#[ignore = "takes a minute or two"]
fn it_wins_from_anywhere_in_many_blasted_tombs() {
    let lost = (0..100).filter_map(|seed| {
        let mut rig = wrecked(seed, &Settings::default());
        let story = play_until(&mut rig, |_| false);
        let end = &story[story.len().saturating_sub(4)..];
        let (feet, steps) = (rig.player().feet(), rig.game.steps());
        let has_won = rig.game.outcome() == Some(Outcome::Won(rig.id));
        (!has_won).then(|| format!("seed {seed}, step {steps}, at {feet}: {end:?}\n"))
    });
    let lost: String = lost.collect();
    assert!(lost.is_empty(), "{lost}");
}

#[test]
fn it_takes_a_new_run_up_after_a_halt_on_the_brink() {
    let mut rig = rig(7, &Settings::default(), Rules::peaceful());
    let mut bot = Bot::new(rig.id);
    let mut has_halted = false;
    while !matches!(bot.doing(), Doing::Done | Doing::Stuck) {
        let (input, player) = (bot.input(&rig.game), rig.player());
        if input.jump && !std::mem::replace(&mut has_halted, true) {
            rig.game.teleport(rig.id, player.feet(), player.gaze());
            rig.hold(2, |_| {});
        } else {
            rig.hold(1, |it| *it = input);
        }
        let lake = rig.game.plan().feature(tomb_plan::FeatureKind::Lake).unwrap().bounds;
        assert!(!lake.contains(rig.game.world().cell_at(rig.player().feet())), "it fell short");
    }
    assert!(has_halted && rig.game.outcome() == Some(Outcome::Won(rig.id)));
}

#[test]
fn it_rests_when_it_is_weak() {
    let mut rig = rig(1, &small(), Rules::peaceful());
    let (body, start) = (rig.player().body(), rig.player().feet());
    rig.game.combat_mut().damage(body, 70, tomb_combat::Cause::Fall, None).unwrap();
    rig.hold(2, |_| {});
    play_until(&mut rig, |it| it.player().feet().distance(start) > 1.0);
    assert_eq!(rig.player().hit_points(), 75);
}

#[test]
fn two_bots_share_a_tomb() {
    let mut rig = rig(6, &small(), Rules::default());
    play_until(&mut rig, |it| it.game.steps() == 200);
    let mut bots = [rig.id, rig.game.join()].map(|id| (id, Bot::new(id)));
    while bots.iter().any(|(_, bot)| !matches!(bot.doing(), Doing::Done | Doing::Stuck)) {
        let inputs = bots.each_mut().map(|(id, bot)| (*id, bot.input(&rig.game)));
        rig.game.step(&inputs);
    }
    assert!(matches!(rig.game.outcome(), Some(Outcome::Won(_))));
    let mut players = rig.game.players().iter();
    assert!(players.all(|player| player.floor() == Some(Floor(1)) && !player.is_defeated()));
}

#[test]
fn it_is_done_when_defeated_gone_or_on_a_level() {
    let level = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/temple-court.toml");
    let plan = Plan::from_level(7, &Settings::default(), &tomb_io::read_level(level).unwrap());
    let mut on_level = Rig::with_rules(plan.unwrap(), Rules::default());
    assert_eq!(play_until(&mut on_level, |_| false), [Doing::Done]);

    let mut rig = rig(1, &small(), Rules::peaceful());
    let body = rig.player().body();
    rig.game.combat_mut().damage(body, 100, tomb_combat::Cause::Fall, None).unwrap();
    rig.hold(2, |_| {});
    assert_eq!(play_until(&mut rig, |_| false), [Doing::Done]);
    rig.game.leave(rig.id);
    let mut bot = Bot::new(rig.id);
    assert_eq!((bot.input(&rig.game), bot.doing()), (Input::default(), Doing::Done));
}

#[test]
fn it_gives_up_when_it_is_walled_in_for_good() {
    let mut rig = rig(1, &small(), Rules::peaceful());
    let start = CellBox::cell(rig.game.world().cell_at(rig.player().feet())).layers(0, 2);
    fill(&mut rig, start.grown([1; 3]), "warded_stone");
    fill(&mut rig, start, "air");
    assert_eq!(play_until(&mut rig, |_| false).last(), Some(&Doing::Stuck));
    assert!(rig.game.steps() < 100);
}
