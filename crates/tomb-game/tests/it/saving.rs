//! Contract: a game that is saved at any step and loaded goes on as if it had never stopped, and a
//! replay ends on its recorded hash.

use tomb_core::*;
use tomb_game::{pieces::*, *};
use tomb_plan::Plan;

use crate::{damage::damage, replay::record, rig::*};

#[derive(Debug)]
struct Wisp(u32);

impl Creature for Wisp {
    fn tick(&mut self, turn: &mut Turn) {
        self.0 += 1;
        if self.0 == 40 {
            turn.drop_items(Item::Custom(9), 2);
        }
    }

    fn appearance(&self) -> Appearance<'_> {
        Appearance::new("wisp", Vec3::Z)
    }

    fn save(&self, out: &mut Writer) {
        out.put(&self.0);
    }
}

pub(crate) fn own_rules() -> Rules {
    let mut rules = Rules::default();
    rules.materials.push(Material::solid("mygame:ice"));
    rules.systems.push(SystemKind::new("mischief", crate::systems::Mischief::default()));
    rules.kit.push(("bomb".into(), 8));
    let load = |from: &mut Reader| Ok(Box::new(Wisp(from.take()?)) as _);
    rules.kinds.push(CreatureKind::new("wisp", [0.4; 2], |_| Box::new(Wisp(0)), load));
    rules
}

/// Two players among all that can be in a game: one on the sand and one at the door, with gold.
pub(crate) fn busy_game(has_desert: bool) -> Rig {
    let (mut settings, mut rules) = (small(), own_rules());
    settings.monument.base_position = IVec3::new(-5000, 77, 900);
    (settings.desert.enabled, rules.nests.cap) = (has_desert, 5);
    rules.stalkers.as_mut().unwrap().patience = std::time::Duration::from_secs(2);
    let mut rig = Rig::with_rules(Plan::new(5, &settings).unwrap(), rules);
    let (other, start) = (rig.game.join(), rig.player().feet());
    rig.stand_at(other, MarkerKind::VaultDoor);
    rig.give(other, "gold", 15);
    rig.give(other, "mygame:ice", 3);
    for (kind, offset) in [
        ("nest", Vec3::X * 3.0),
        ("portal", Vec3::Y * 7.0),
        ("wisp", Vec3::Z),
        ("guardian", Vec3::X * -9.0),
    ] {
        rig.game.spawn(kind, start + offset).unwrap();
    }
    let under = rig.game.world().cell_at(start) - IVec3::Y;
    rig.place(under, "cracked_slab");
    let mut strike = Input::default();
    strike.mine = true;
    rig.game.step(&[(other, strike)]);
    assert!(rig.game.door().unwrap().is_paid());
    rig
}

pub(crate) fn play(game: &mut Game, inputs: [Input; 2]) -> Vec<Event> {
    let inputs: Vec<_> = game.players().iter().map(Player::id).zip(inputs).collect();
    game.step(&inputs).to_vec()
}

#[test]
fn a_load_at_any_step_changes_nothing() {
    let mut game = busy_game(true).game;
    let (mut copies, mut blasts) = (Vec::<(usize, Game)>::new(), 0);
    let mut has_just_blown = false;
    for (step, inputs) in record(1).into_iter().enumerate() {
        if step == 300 {
            // A host's edit, which no step has acted on when the game is saved.
            let trap = game.combat().traps().next().unwrap().position;
            let gold = game.world().centre_of(game.treasure().unwrap());
            [trap, gold].into_iter().for_each(|at| _ = game.world_mut().crater(at, 2.0, 99));
        }
        if [0, 20, 300, 555].contains(&step) || has_just_blown && blasts < 4 {
            let copy = Game::restore(game.snapshot(), own_rules()).unwrap();
            assert_eq!((copy.snapshot(), copy.rules().nests.cap), (game.snapshot(), 5));
            copies.retain(|_| step != 300);
            copies.push((step, copy));
        }
        let events = play(&mut game, inputs);
        has_just_blown = events
            .iter()
            .any(|event| matches!(event, Event::World(tomb_voxel::WorldEvent::Cratered { .. })));
        blasts += u32::from(has_just_blown);
        for (loaded_at, copy) in &mut copies {
            let theirs = play(copy, inputs);
            assert!(theirs == events || *loaded_at == step, "from {loaded_at}, at {step}");
            assert_eq!(copy.state_hash(), game.state_hash(), "from {loaded_at}, at {step}");
        }
    }
    assert!(blasts > 2 && copies.iter().all(|(_, copy)| copy.graph() == game.graph()));
}

#[test]
fn a_name_that_is_not_registered_is_an_error() {
    let snapshot = busy_game(false).game.snapshot();
    let (mut no_kind, mut no_material) = (own_rules(), own_rules());
    no_kind.kinds.pop();
    no_material.materials.clear();
    let error = |rules| Game::restore(snapshot.clone(), rules).unwrap_err();
    assert_eq!(error(no_kind), GameError::UnknownKind("wisp".into()).into());
    assert_eq!(error(no_material), LoadError::UnknownMaterial("mygame:ice".into()));

    // Ids follow the order of registration, and must not matter.
    let mut reordered = own_rules();
    reordered.kinds.reverse();
    reordered.materials.insert(0, Material::solid("mygame:mud"));
    assert_eq!(Game::restore(snapshot.clone(), reordered).unwrap().snapshot(), snapshot);
}

#[test]
fn a_save_keeps_its_changes_to_the_plans_materials_unless_the_rules_have_their_own() {
    let with = |materials: &[Material]| {
        let mut rules = Rules::peaceful();
        rules.materials = materials.to_vec();
        rules
    };
    let green = Material::solid("sandstone").with_pattern(Pattern::Moss, [10, 200, 30]);
    let torch = Material::new("torch", MaterialKind::Decor).with_model(Model::Crystals, [1, 2, 3]);
    let changed = [green.with_hardness(7), torch.with_emission([4, 5, 6]).with_opacity(9)];
    let game = Game::new(Plan::new(5, &small()).unwrap(), with(&changed)).unwrap();
    let loaded = |rules| Game::restore(game.snapshot(), rules).unwrap();
    let material = |game: &Game, name| {
        let table = game.world().materials();
        table[table.id(name).unwrap()].clone()
    };

    let plain = loaded(with(&[]));
    assert_eq!(["sandstone", "torch"].map(|name| material(&plain, name)), changed);
    assert_eq!(plain.state_hash(), game.state_hash());
    let grey = Material::solid("sandstone");
    assert_eq!(material(&loaded(with(std::slice::from_ref(&grey))), "sandstone"), grey);
}

#[test]
fn a_damaged_state_is_refused_or_plays_on() {
    let mut game = busy_game(false).game;
    record(2).into_iter().take(500).for_each(|inputs| drop(play(&mut game, inputs)));
    let (good, mut stream) = (game.snapshot(), Seed::from(1).stream("damage"));
    let cases = std::env::var("TOMB_CASES").map_or(60, |it| it.parse().unwrap());
    let mut refused = 0;
    for case in 0..cases {
        let mut bad = good.clone();
        damage(&mut bad.state, case % 4, &mut stream);
        match Loader::resume(bad, own_rules()) {
            Ok(loader) => {
                assert_ne!(case % 4, 0, "a cut state was accepted");
                let mut game = loader.finish();
                record(3).into_iter().take(30).for_each(|inputs| drop(play(&mut game, inputs)));
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > cases / 4);
    let mut newer = good;
    newer.state[0] = 3;
    assert_eq!(Loader::resume(newer, own_rules()).unwrap_err(), LoadError::Newer(3));
}

#[test]
fn a_replay_ends_on_its_hash_from_the_start_or_from_a_save_and_names_a_divergence() {
    let mut game = busy_game(false).game;
    game.record();
    let mut saves = Vec::new();
    for (step, mut inputs) in record(4).into_iter().enumerate().take(500) {
        inputs[0].up = f32::NAN;
        if step == 200 {
            saves.push(game.snapshot());
            let (late, first) = (game.join(), game.players()[0].id());
            saves.push(game.snapshot());
            game.teleport(late, [f32::MAX, 3.0, 0.0], Gaze { yaw: f32::NAN, pitch: 9.0 });
            game.leave(first);
        }
        play(&mut game, inputs);
    }
    let recorded = game.replay().unwrap();
    let replay = Replay::from_bytes(recorded.start().clone(), &recorded.to_bytes()).unwrap();
    for from in saves.into_iter().chain([replay.start().clone()]) {
        let mut again = Game::restore(from, own_rules()).unwrap();
        while replay.advance(&mut again).unwrap() {}
        assert_eq!((again.steps(), again.state_hash()), (501, game.state_hash()));
        again.step(&[]);
        assert!(matches!(replay.advance(&mut again), Err(ReplayError::OutOfRange { .. })));
    }

    let mut cheat = Game::restore(replay.start().clone(), own_rules()).unwrap();
    (0..130).for_each(|_| assert_eq!(replay.advance(&mut cheat), Ok(true)));
    cheat.piles_mut().add(Stack { item: Item::Pickaxe, count: 1 }, Vec3::ZERO, Default::default());
    let error = (0..100).find_map(|_| replay.advance(&mut cheat).err());
    assert!(
        matches!(error, Some(ReplayError::Diverged { step: 181, checked: 121, .. })),
        "{error:?}"
    );
}
