//! Contract: gates open for what they need and nothing else, containers give their loot once, and no
//! digging, blast or new try makes a game unwinnable.

use tomb_core::*;
use tomb_game::{tomb_combat::Cause, *};
use tomb_nav::{PathOutcome, Pathfinder};
use tomb_plan::{ContainerKind, Cycle, Gate, GateKind, Plan, Settings};

use crate::rig::*;

fn tomb(seed: u64) -> Rig {
    Rig::with_rules(Plan::new(seed, &Settings::default()).unwrap(), Rules::peaceful())
}

/// The first default tomb that has a cycle, with the number of its first required gate.
fn tomb_with(cycle: Cycle) -> (Rig, usize, Gate) {
    let found = (0..).find_map(|seed| {
        let plan = Plan::new(seed, &Settings::default()).unwrap();
        let (number, gate) = plan.solution().find(|it| it.1.cycle == Some(cycle))?;
        Some((tomb(seed), number, gate.clone()))
    });
    found.unwrap()
}

fn is_passable(rig: &Rig, gate: &Gate) -> bool {
    let (front, behind) = (gate.front(), gate.front() - 2 * gate.facing.step());
    let path = Pathfinder::new().find(rig.game.graph(), front, behind, u32::MAX);
    path.outcome == PathOutcome::Reached && path.waypoints.len() <= 3
}

/// Returns whether the bot dug.
#[track_caller]
fn win(rig: &mut Rig) -> bool {
    let (mut bot, mut has_dug) = (Bot::new(rig.id), false);
    while !matches!(bot.doing(), Doing::Done | Doing::Stuck) {
        let input = bot.input(&rig.game);
        rig.game.step(&[(rig.id, input)]);
        has_dug |= bot.doing() == Doing::Digging;
    }
    let (seed, feet) = (rig.game.plan().seed(), rig.player().feet());
    assert_eq!(rig.game.outcome(), Some(Outcome::Won(rig.id)), "{seed:?} at {feet}");
    has_dug
}

#[test]
fn keys_are_the_partys_and_open_their_door_when_someone_comes_to_it() {
    let (mut rig, number, door) = tomb_with(Cycle::Hub);
    let missing = |rig: &Rig| match rig.game.objective(rig.id) {
        Some(Objective::OpenGate { gate, missing, .. }) if gate == number => Some(missing),
        _ => None,
    };
    rig.visit(door.needs[0]);
    assert!(rig.game.world().kind_at(door.needs[0]).is_empty() && missing(&rig).is_none());
    assert!(
        rig.game.sounds().count() == 0
            && rig.events.iter().any(|it| matches!(it, Event::Visited { need: 0, .. }))
    );
    rig.visit(door.front());
    rig.hold(60, |input| (input.gaze, input.mine) = (Some(door.facing.opposite().into()), true));
    assert_eq!((missing(&rig), is_passable(&rig, &door)), (Some(1), false));

    // Another player takes the second key, and leaves with it.
    rig.visit(door.needs[0]);
    let other = rig.game.join();
    rig.game.teleport(other, soles(&rig.game, door.needs[1]), Gaze::default());
    rig.hold(1, |_| {});
    rig.game.leave(other);
    assert_eq!((missing(&rig), is_passable(&rig, &door)), (Some(0), false));
    rig.game.teleport(rig.id, soles(&rig.game, door.front()), Gaze::default());
    rig.hold(1, |_| {});
    assert!(rig.game.sounds().any(|sound| sound.name == "gate"));
    assert_eq!((missing(&rig), is_passable(&rig, &door)), (None, true));
}

#[test]
fn the_last_plate_opens_its_gate_and_a_save_and_a_rewind_hold_each() {
    let (mut rig, number, gate) = tomb_with(Cycle::Plates);
    let (start, hash) = (rig.game.checkpoint(), rig.game.state_hash());
    for &need in &gate.needs {
        assert!(!is_passable(&rig, &gate));
        rig.visit(need);
        assert_eq!(rig.game.world().material_at(need).name, "pressed_plate");
        let loaded = Game::restore(rig.game.snapshot(), Rules::peaceful()).unwrap();
        assert_eq!(loaded.state_hash(), rig.game.state_hash());
        assert!(
            loaded.gate(number).unwrap().missing().eq(rig.game.gate(number).unwrap().missing())
        );
    }
    assert!(is_passable(&rig, &gate) && rig.events.contains(&Event::GateOpened(number)));
    rig.game.rewind(&start).unwrap();
    assert_eq!((rig.game.state_hash(), is_passable(&rig, &gate)), (hash, false));
    assert_eq!(rig.game.gate(number).unwrap().missing().count(), 3);
}

#[test]
fn a_barred_door_opens_only_from_behind_and_a_secret_wall_not_for_a_passer_by() {
    let mut rig = tomb(7);
    for (number, gate) in rig.game.plan().gates().to_vec().into_iter().enumerate() {
        let near = match gate.kind {
            GateKind::BarredDoor => gate.front(),
            GateKind::SecretWall => gate.front() + gate.facing.step(),
            _ => continue,
        };
        rig.visit(near);
        rig.hold(12, |_| {});
        let state = rig.game.gate(number).unwrap();
        assert_eq!((state.is_open, state.is_seen), (false, gate.kind == GateKind::BarredDoor));
        rig.visit(gate.needs[0]);
        assert!(is_passable(&rig, &gate));
    }
}

#[test]
fn creatures_stay_behind_a_shut_gate_and_come_through_an_open_one() {
    let (mut rig, _, gate) = tomb_with(Cycle::TwoWays);
    let mut rules = rig.game.rules().clone();
    rules.player.hit_points = 100_000;
    rig.game.retune(rules).unwrap();
    let (out, middle) =
        (gate.facing.step(), rig.game.world().centre_of(gate.front() - gate.facing.step()));
    let hunter = rig.game.spawn("guardian", soles(&rig.game, gate.front() - 4 * out)).unwrap();
    let is_through = |rig: &mut Rig| {
        (0..600).any(|_| {
            rig.visit(gate.front() + 3 * out);
            (rig.game.creature(hunter).unwrap().feet - middle).dot(out.as_vec3()) > 0.0
        })
    };
    assert!(!is_through(&mut rig));
    rig.visit(gate.needs[0]);
    assert!(is_through(&mut rig));
}

#[test]
fn a_container_gives_its_loot_once_whether_it_is_opened_or_broken() {
    let mut rig = tomb(7);
    let coins = Item::Block(rig.game.world().materials().id("coins").unwrap());
    let owned = |rig: &Rig| {
        let lying = rig.game.piles().iter().filter(|pile| pile.stack.item == coins);
        rig.player().inventory().count(coins) + lying.map(|pile| pile.stack.count).sum::<u32>()
    };
    let all = rig.game.plan().containers().to_vec();
    for &kind in ContainerKind::ALL {
        let mut own = all.iter().filter(|it| it.kind == kind);
        let [opened, broken] = [own.next(), own.next_back()].map(Option::unwrap);
        rig.game.world_mut().destroy(broken.at).unwrap();
        for _ in 0..2 {
            [opened, broken].iter().for_each(|it| rig.visit(it.front));
        }
        assert_eq!(rig.game.world().material_at(opened.at).name, kind.open_material());
        assert!(rig.game.world().kind_at(broken.at).is_empty());
    }
    let items = rig.game.opened_containers().flat_map(|number| &all[number].items);
    assert_eq!(owned(&rig), items.filter(|it| it.0 == "coins").map(|it| it.1).sum::<u32>());
    assert!(rig.game.opened_containers().len() >= 6 && owned(&rig) >= 6);
    let loaded = Game::restore(rig.game.snapshot(), Rules::peaceful()).unwrap();
    assert!(loaded.opened_containers().eq(rig.game.opened_containers()));
}

#[test]
fn loot_that_names_no_item_is_refused() {
    let mut settings = small();
    settings.loot.urn.insert("potion".into(), 0.001);
    let error = Game::new(Plan::new(1, &settings).unwrap(), Rules::default()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "`loot.urn` names `potion`, but there is no such material or item"
    );
}

#[test]
fn the_bot_opens_every_required_gate_and_digs_round_none() {
    for mut rig in (0..3).map(tomb) {
        assert!(!win(&mut rig) && rig.game.gates().all(|it| it.is_open || !it.gate.required));
    }
}

/// `TOMB_CASES` seeds, or one.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("TOMB_CASES").map_or(1, |it| it.parse().unwrap())
}

#[test]
fn it_can_be_won_after_digging_round_any_gate_and_a_new_try_there() {
    for seed in seeds() {
        let mut rig = tomb(seed);
        let start = rig.game.checkpoint();
        for gate in Vec::from_iter(rig.game.plan().solution().map(|it| it.1.clone())) {
            rig.game.rewind(&start).unwrap();
            let (out, aside) = (gate.facing.step(), gate.facing.turned(1).step().abs());
            let tunnel = CellBox::sized(gate.bounds.min - aside, [1, 2, 1]).grown(out.abs());
            tunnel.cells().for_each(|cell| _ = rig.game.world_mut().destroy(cell));
            rig.visit(gate.front() - 3 * out);
            if gate.stage % 2 == 1 {
                let body = rig.player().body();
                rig.game.combat_mut().damage(body, 1000, Cause::Custom(0), None).unwrap();
                rig.hold(2, |input| input.retry = true);
            }
            win(&mut rig);
        }
    }
}

#[test]
fn it_can_be_won_after_a_blast_beside_every_need() {
    for seed in seeds() {
        let mut rig = tomb(seed);
        for (need, kind) in Vec::from_iter(
            rig.game
                .plan()
                .gates()
                .iter()
                .flat_map(|it| it.needs.iter().map(|&need| (need, it.need_materials()[0]))),
        ) {
            let beside = rig.game.world().centre_of(need + IVec3::X);
            rig.game.world_mut().crater(beside, 2.6, 1000).unwrap();
            let world = rig.game.world();
            assert!(
                world.material_at(need).name == kind
                    && Body::STANDARD.footing(world, need).is_some()
            );
        }
        win(&mut rig);
    }
}
