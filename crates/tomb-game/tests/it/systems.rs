//! Contract: all that a host's system does is saved, hashed and replayed, with no log of its own.

use tomb_core::*;
use tomb_game::{tomb_combat::*, *};
use tomb_plan::Plan;

use crate::{
    replay::record,
    rig::*,
    saving::{busy_game, own_rules, play},
};

/// It counts what it sees, and does each thing that a system can.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mischief {
    seen: u32,
    done: u32,
}

impl GameSystem for Mischief {
    fn step(&mut self, turn: &mut SystemTurn) {
        self.seen += turn.events().len() as u32;
        let is_due = turn.steps().is_multiple_of(45);
        for (id, command) in turn.commands().filter(|_| is_due) {
            let player = turn.player(id).unwrap();
            let (body, point) =
                (player.body(), player.feet() + Vec3::X * turn.stream().between(3, 6) as f32);
            match command.code {
                0 => _ = turn.spawn("blob", point),
                1 => _ = turn.world_mut().crater(point, 2.0, 40),
                2 => _ = turn.teleport(id, point + Vec3::Y, Gaze::default()),
                3 => _ = turn.combat_mut().damage(body, 7, Cause::Custom(1), None),
                4 => _ = turn.inventory_mut(id).unwrap().add(Item::named("draught"), 1),
                _ => continue,
            }
            self.done |= 1 << command.code;
        }
    }
}

impl Saved for Mischief {
    fn save(&self, out: &mut Writer) {
        out.put(&self.seen).put(&self.done);
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        Ok(Self { seen: from.take()?, done: from.take()? })
    }
}

#[test]
fn a_replay_repeats_what_a_system_did() {
    let mut game = busy_game(false).game;
    game.record();
    for inputs in record(2).into_iter().chain(record(3)) {
        play(&mut game, inputs);
    }
    assert_eq!(game.system::<Mischief>().unwrap().done, 0b11111);
    let replay = game.replay().unwrap();
    let replay = Replay::from_bytes(replay.start().clone(), &replay.to_bytes()).unwrap();
    let mut again = Game::restore(replay.start().clone(), own_rules()).unwrap();
    while replay.advance(&mut again).unwrap() {}
    assert_eq!(
        (again.state_hash(), again.system::<Mischief>()),
        (game.state_hash(), game.system())
    );
}

fn with(systems: &[(&str, u32)]) -> Rules {
    let mut rules = Rules::peaceful();
    let kinds =
        systems.iter().map(|&(name, seen)| SystemKind::new(name, Mischief { seen, done: 0 }));
    rules.systems = kinds.collect();
    rules
}

#[test]
fn its_state_is_hashed_and_a_save_that_holds_it_needs_it() {
    let new = |systems| Game::new(Plan::new(1, &small()).unwrap(), with(systems));
    let (game, other) = (new(&[("a", 1)]).unwrap(), new(&[("a", 2)]).unwrap());
    assert_ne!(game.state_hash(), other.state_hash());
    let load = |systems| Game::restore(game.snapshot(), with(systems));
    assert_eq!(load(&[("b", 0)]).unwrap_err(), LoadError::UnknownSystem("a".into()));
    // One that the save lacks starts afresh.
    assert_eq!(load(&[("b", 9), ("a", 5)]).unwrap().system::<Mischief>().unwrap().seen, 9);
    assert_eq!(load(&[("a", 5), ("b", 9)]).unwrap().system::<Mischief>().unwrap().seen, 1);
    assert_eq!(new(&[("a", 1), ("a", 1)]).unwrap_err(), GameError::SystemTwice("a".into()));
}

#[test]
fn it_sees_nothing_that_a_save_would_lose() {
    let mut game = Game::new(Plan::new(1, &small()).unwrap(), with(&[("a", 0)])).unwrap();
    let id = game.join();
    let (body, feet) = (game.players()[0].body(), game.players()[0].feet());
    game.spawn("blob", feet + Vec3::X * 30.0).unwrap();
    game.world_mut().crater(feet + Vec3::X * 9.0, 2.0, 40).unwrap();
    game.combat_mut().damage(body, 1, Cause::Fall, None).unwrap();
    let mut loaded = Game::restore(game.snapshot(), with(&[("a", 0)])).unwrap();
    for game in [&mut game, &mut loaded] {
        game.step(&[(id, Input::default())]);
    }
    assert!(game.system::<Mischief>().unwrap().seen > 0);
    assert_eq!(game.state_hash(), loaded.state_hash());
}
