//! Contract: `Agents` ticks what it holds, and a tick can change the crowd, itself included.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use tomb_agents::*;

use crate::scenes::*;

/// Logs its turns, and leaves the rest to the frame's script.
#[derive(Clone, Debug, PartialEq)]
struct Actor(char);

struct Stage<'a> {
    log: &'a mut String,
    script: &'a mut dyn FnMut(char, &mut Turn<Actor>),
}

impl Agent for Actor {
    type Context<'a> = Stage<'a>;

    fn tick(&mut self, turn: &mut Turn<Self>, stage: &mut Stage) {
        stage.log.push(self.0);
        (stage.script)(self.0, turn);
    }
}

fn cast() -> (Agents<Actor>, [AgentId; 4]) {
    let mut agents = Agents::default();
    let ids = ['a', 'b', 'c', 'd'].map(|name| agents.add(Actor(name), Vec3::X).unwrap());
    (agents, ids)
}

/// Who ticked, in order.
fn act(agents: &mut Agents<Actor>, mut script: impl FnMut(char, &mut Turn<Actor>)) -> String {
    let mut log = String::new();
    agents.step(FRAME, [Vec3::ZERO], &mut Stage { log: &mut log, script: &mut script }).unwrap();
    log
}

/// An agent that is removed or disabled before its turn does not get it, and loses no time.
#[test]
fn a_tick_can_stop_others() {
    let (mut agents, [a, b, c, d]) = cast();
    let log = act(&mut agents, |name, turn| {
        if name == 'a' {
            let Removed { value, owed, .. } = turn.remove(b).unwrap();
            assert_eq!((value, owed), (Some(Actor('b')), FRAME));
            turn.set_enabled(c, false).unwrap();
            turn.get_mut(d).unwrap().0 = 'D';
            assert_eq!([a, b, c].map(|id| turn.get(id)), [None, None, Some(&Actor('c'))]);
        }
    });
    assert_eq!(log, "aD");
    assert_eq!(act(&mut agents, |_, turn| turn.set_enabled(c, true).unwrap()), "aD");
    let log = act(&mut agents, |name, turn| {
        assert_eq!(turn.delta(), if name == 'c' { FRAME * 2 } else { FRAME });
    });
    assert_eq!(log, "aDc");
}

/// An agent that replaces itself stays gone, though its successor takes over its place in memory.
#[test]
fn a_tick_can_replace_itself() {
    let (mut agents, [a, ..]) = cast();
    let mut heir = None;
    let log = act(&mut agents, |name, turn| {
        if name == 'a' {
            turn.move_to(Vec3::Y).unwrap();
            let Removed { value, owed, .. } = turn.remove(a).unwrap();
            assert_eq!((value, owed), (None, Duration::ZERO));
            heir = turn.add(Actor('e'), turn.position()).ok();
            assert_eq!(turn.remove(a), Err(AgentError::NoSuchAgent(a)));
            assert_eq!(turn.move_to(Vec3::Z), Err(AgentError::NoSuchAgent(a)));
        }
    });
    assert_eq!((log, act(&mut agents, |_, _| {})), ("abcd".into(), "bcde".into()));
    assert_eq!(agents.scheduler().position(heir.unwrap()), Some(Vec3::Y));
    assert_eq!((agents.get(a), agents.len()), (None, 4));
    assert_eq!(agents.get_mut(a), None);
    assert_eq!(agents.remove(heir.unwrap()).unwrap().value, Actor('e'));
}

/// A frame ends even if every tick adds an agent and wakes itself again.
#[test]
fn newcomers_wait_for_the_next_frame() {
    let (mut agents, _) = cast();
    let log = act(&mut agents, |_, turn| {
        turn.add(Actor('e'), Vec3::X).unwrap();
        turn.set_enabled(turn.id(), false).unwrap();
        turn.set_enabled(turn.id(), true).unwrap();
    });
    assert_eq!((log, act(&mut agents, |_, _| {})), ("abcd".into(), "abcdeeee".into()));
}

/// A host that catches a panic has lost that agent, and nothing else.
#[test]
fn a_panic_takes_only_its_own_agent() {
    let (mut agents, [_, b, ..]) = cast();
    let frame = AssertUnwindSafe(|| act(&mut agents, |name, _| assert_ne!(name, 'b')));
    assert!(catch_unwind(frame).is_err());
    assert!(!agents.scheduler().contains(b));
    assert_eq!(act(&mut agents, |_, _| {}), "cda");
}

/// Creatures go into a snapshot as the host's records, and come back under their old handles.
#[test]
fn a_crowd_survives_a_save() {
    let (mut agents, [a, b, c, d]) = cast();
    agents.remove(b).unwrap();
    agents.set_position(a, [99.0; 3]).unwrap();
    assert!(agents.iter_mut().map(|(id, actor)| (id, actor.0)).eq([(a, 'a'), (c, 'c'), (d, 'd')]));
    act(&mut agents, |_, _| {});
    let saved = agents.snapshot(|actor| u32::from(actor.0));
    assert_eq!(
        saved.clone().try_map(|id, _| Err::<Actor, _>(id)).map(drop),
        Err(saved.agents[0].id)
    );

    let mut loaded =
        Agents::restore(saved.try_map(|_, code| code.try_into().map(Actor)).unwrap()).unwrap();
    assert_eq!(loaded.add(Actor('e'), Vec3::X), agents.add(Actor('e'), Vec3::X));
    assert!(loaded.iter().eq(agents.iter()) && loaded.iter().count() == 4);
    (0..20).for_each(|_| assert_eq!(act(&mut loaded, |_, _| {}), act(&mut agents, |_, _| {})));
}

/// The range and the extent that a creature states are the ones that count.
#[test]
fn a_creature_states_its_own_range_and_extent() {
    struct Sphinx;
    impl Agent for Sphinx {
        type Context<'a> = Vec<(bool, Lighting)>;
        fn tick(&mut self, turn: &mut Turn<Self>, log: &mut Self::Context<'_>) {
            log.push((turn.is_near(), turn.lighting()));
        }
        fn active_range(&self) -> f32 {
            300.0
        }
        fn half_extent(&self) -> Vec3 {
            Vec3::X * 10.0
        }
    }
    let (mut agents, mut log) = (Agents::default(), Vec::new());
    agents.add(Sphinx, [290.0, 0.0, 0.0]).unwrap();
    agents.set_occluded([9, 0, 0], true);
    let events = agents.step(FRAME, [Vec3::ZERO], &mut log).unwrap();
    assert!(events.iter().map(|event| event.change).eq([Change::CameNear]));
    assert_eq!(log, [(true, Lighting::Refresh)]);
}

/// Batches give the turns that single steps give, through gaps, ring ends and chunk borders.
#[test]
fn a_step_in_batches_equals_a_step_by_turns() {
    let (mut dice, mut agents) = (Dice::new(3), Agents::default());
    let place = |dice: &mut Dice| Placement::at(dice.point(90.0)).with_half_extent([0.5; 3]);
    let ids: Vec<_> = (0..3000).map(|n| agents.insert(n, place(&mut dice)).unwrap()).collect();
    let mut plain = agents.scheduler().clone();
    let onward =
        |n: u64, from: Vec3| (!n.is_multiple_of(3)).then(|| from + Dice::new(n).point(3.0));
    for _ in 0..60 {
        let (delta, player, mut turns) = (dice.frame_time(), dice.point(20.0), Vec::new());
        let events = agents.step_with(delta, [player], |&mut n, from, due| {
            turns.push(due);
            onward(n, from)
        });
        plain.begin_frame(delta, [player]).unwrap();
        assert_eq!(events.unwrap(), plain.events());
        for due in turns {
            assert_eq!(plain.next_due(), Some(due));
            let to = onward(due.id.serial() - 1, plain.position(due.id).unwrap());
            to.into_iter().for_each(|to| plain.set_position(due.id, to).unwrap());
        }
        assert_eq!(plain.next_due(), None);
        for _ in 0..5 {
            let (id, is_enabled) = (dice.pick(&ids), dice.one_in(3));
            assert_eq!(agents.set_enabled(id, is_enabled), plain.set_enabled(id, is_enabled));
        }
        assert!(ids.iter().all(|&id| agents.scheduler().status(id) == plain.status(id)));
    }
}

/// One bad position is reported, and costs nobody a turn or a move.
#[test]
fn a_batch_goes_on_past_a_bad_position() {
    let (mut agents, [a, b, c, d]) = cast();
    let to = |actor: &mut Actor, _, _| Some(if actor.0 == 'b' { Vec3::NAN } else { Vec3::Y });
    assert!(agents.step_with(FRAME, [Vec3::ZERO], to).unwrap_err().to_string().contains("NaN"));
    let positions = [a, b, c, d].map(|id| agents.scheduler().position(id).unwrap());
    assert_eq!(positions, [Vec3::Y, Vec3::X, Vec3::Y, Vec3::Y]);
}

/// Those that were still due come first in the next frame, and all can still be found.
#[test]
fn a_panic_in_a_batch_costs_no_other_agent_its_turn() {
    let (mut agents, ids) = cast();
    let fail = |actor: &mut Actor, _, _| (actor.0 == 'c').then(|| panic!("it stumbles"));
    let frame = AssertUnwindSafe(|| agents.step_with(FRAME, [Vec3::ZERO], fail).is_ok());
    assert!(catch_unwind(frame).is_err());
    let owed = ids.map(|id| agents.scheduler().status(id).unwrap().owed);
    assert_eq!(owed, [Duration::ZERO, Duration::ZERO, Duration::ZERO, FRAME]);
    assert_eq!(act(&mut agents, |_, _| {}), "dabc");
}
