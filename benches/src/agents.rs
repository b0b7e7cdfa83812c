//! One frame of a crowd: near agents tick every frame, and far ones once in a stride.

use std::{rc::Rc, time::Duration};

use tomb_agents::{Agent, AgentSettings, Agents, Placement, Turn};
use tomb_core::{Seed, Vec3};

use crate::{Sides, Subject};

const CROWD: usize = 100_000;
const STRIDE: u32 = 8;
const NEAR: f32 = 40.0;
/// Metres from the middle of the field to its edge, which puts one agent in a hundred near.
const REACH: f32 = 354.0;
const FRAME: Duration = Duration::from_nanos(16_666_667);
/// Metres a second along each axis, at most.
const SPEED: f32 = 3.0;
/// Frames that both sides play before they are compared.
const TRIAL: u32 = 15 * STRIDE;

/// The agents and the player walk.
pub(crate) fn walking(_: &Rc<Subject>) -> Sides {
    walking_by(Ours::frame)
}

/// The same through `Agents::step`, whose ticks may also change the crowd.
pub(crate) fn taking_turns(_: &Rc<Subject>) -> Sides {
    walking_by(|ours| {
        ours.frame += 1;
        let mut ticks = 0;
        ours.agents.step(FRAME, [player::<true>(ours.frame)], &mut ticks).expect("all is finite");
        ticks
    })
}

fn walking_by(frame: fn(&mut Ours<true>) -> usize) -> Sides {
    let (mut ours, mut peer) = after_trial(frame);
    // Far turns fall on other frames on the two sides, so an agent at the rim of the near range can
    // cross it up to a stride sooner on one.
    let [own, other] =
        [ours.walkers().map(|walker| walker.0.ticks).sum::<u32>(), peer.ticks().sum()];
    assert!(own.abs_diff(other) < other / 1000, "{own} ticks against {other}");
    let drift = 3.0 * SPEED * (STRIDE * FRAME).as_secs_f32();
    for ((walker, at), (ticks, there)) in ours.walkers().zip(peer.ticks().zip(peer.positions())) {
        assert!(walker.ticks.abs_diff(ticks) <= 4 * STRIDE, "{} against {ticks}", walker.ticks);
        assert!(at.distance(there) < drift, "{at} against {there}");
    }
    Sides::new(move || frame(&mut ours), move || peer.frame())
}

/// Nobody moves, and a tick only counts itself and its time.
pub(crate) fn standing(_: &Rc<Subject>) -> Sides {
    let (mut ours, mut peer) = after_trial(Ours::<false>::frame);
    assert!(ours.walkers().map(|walker| walker.0.ticks).eq(peer.ticks()), "the ticks differ");
    Sides::new(move || ours.frame(), move || peer.frame())
}

fn after_trial<const MOVES: bool>(
    frame: fn(&mut Ours<MOVES>) -> usize,
) -> (Ours<MOVES>, Peer<MOVES>) {
    let (mut ours, mut peer) = (Ours::new(), Peer::new());
    (0..TRIAL).for_each(|_| _ = (frame(&mut ours), peer.frame()));
    let near = ours.agents.scheduler().stats().near;
    assert!(near.abs_diff(CROWD / 100) < CROWD / 1000, "{near} are near");
    (ours, peer)
}

struct Walker<const MOVES: bool> {
    velocity: Vec3,
    age: f32,
    ticks: u32,
}

impl<const MOVES: bool> Walker<MOVES> {
    /// Each with its position, in no order of place.
    fn crowd() -> impl Iterator<Item = (Self, Vec3)> {
        let mut stream = Seed::from(7).numbered_stream("agents", 0);
        let mut level = move |most: f32| {
            let [x, z] = [(); 2].map(|()| stream.between(-100_000, 100_000) as f32 / 1e5 * most);
            Vec3::new(x, 1.0, z)
        };
        (0..CROWD).map(move |_| {
            (Self { velocity: level(SPEED).with_y(0.0), age: 0.0, ticks: 0 }, level(REACH))
        })
    }

    #[inline]
    fn count(&mut self, seconds: f32) {
        (self.age, self.ticks) = (self.age + seconds, self.ticks.wrapping_add(1));
    }

    /// It turns back at the edge of the field.
    #[inline]
    fn walk(&mut self, from: Vec3, seconds: f32) -> Vec3 {
        let to = from + self.velocity * seconds;
        if to.x.abs() > REACH || to.z.abs() > REACH {
            self.velocity = -self.velocity;
            return from;
        }
        to
    }
}

/// The player walks at 4 m/s, to and fro over 400 m.
fn player<const MOVES: bool>(frame: u32) -> Vec3 {
    let along = if MOVES { (frame % 12_000).abs_diff(6_000) as f32 / 15.0 - 200.0 } else { 0.0 };
    Vec3::new(along, 1.0, 7.0)
}

impl Agent for Walker<true> {
    type Context<'a> = usize;

    #[inline]
    fn tick(&mut self, turn: &mut Turn<Self>, ticks: &mut usize) {
        let seconds = turn.delta().as_secs_f32();
        *ticks += 1;
        self.count(seconds);
        turn.move_to(self.walk(turn.position(), seconds)).expect("it stays in the field");
    }
}

struct Ours<const MOVES: bool> {
    agents: Agents<Walker<MOVES>>,
    frame: u32,
}

impl<const MOVES: bool> Ours<MOVES> {
    fn new() -> Self {
        let mut settings = AgentSettings::default();
        // The query knows nothing of chunks either.
        (settings.near_range, settings.far_stride, settings.cull_with_chunks) =
            (NEAR, STRIDE, false);
        let mut agents = Agents::new(settings).expect("the settings are valid");
        Walker::crowd().for_each(|(walker, at)| {
            _ = agents.insert(walker, Placement::at(at)).expect("there is room")
        });
        Self { agents, frame: 0 }
    }

    fn frame(&mut self) -> usize {
        self.frame += 1;
        let mut ticks = 0;
        let stepped =
            self.agents.step_with(FRAME, [player::<MOVES>(self.frame)], |walker, at, due| {
                let seconds = due.delta.as_secs_f32();
                ticks += 1;
                walker.count(seconds);
                MOVES.then(|| walker.walk(at, seconds))
            });
        stepped.expect("all is finite");
        ticks
    }

    fn walkers(&self) -> impl Iterator<Item = (&Walker<MOVES>, Vec3)> {
        let position = |id| self.agents.scheduler().position(id).expect("none is removed");
        self.agents.iter().map(move |(id, walker)| (walker, position(id)))
    }
}

/// The frame of each stride in which an agent ticks while it is far.
struct Phase(u8);
/// The frame of its last tick.
struct Ticked(u32);

struct Peer<const MOVES: bool> {
    world: hecs::World,
    entities: Vec<hecs::Entity>,
    frame: u32,
}

impl<const MOVES: bool> Peer<MOVES> {
    fn new() -> Self {
        let mut world = hecs::World::new();
        // Phases come in blocks, so that branches are predicted and a frame reads few walkers.
        let parts = Walker::<MOVES>::crowd().enumerate().map(|(index, (walker, at))| {
            (at, Phase((index * STRIDE as usize / CROWD) as u8), Ticked(0), walker)
        });
        Self { entities: world.spawn_batch(parts).collect(), world, frame: 0 }
    }

    fn frame(&mut self) -> usize {
        self.frame += 1;
        let (frame, player, mut ticks) = (self.frame, player::<MOVES>(self.frame), 0);
        let (due, step) = ((frame % STRIDE) as u8, FRAME.as_secs_f32());
        let query = self.world.query_mut::<(&mut Vec3, &Phase, &mut Ticked, &mut Walker<MOVES>)>();
        for (at, phase, ticked, walker) in query {
            if phase.0 == due || at.distance_squared(player) <= NEAR * NEAR {
                let seconds = (frame - std::mem::replace(&mut ticked.0, frame)) as f32 * step;
                ticks += 1;
                walker.count(seconds);
                if MOVES {
                    *at = walker.walk(*at, seconds);
                }
            }
        }
        ticks
    }

    fn ticks(&self) -> impl Iterator<Item = u32> {
        self.each(|walker: &Walker<MOVES>| walker.ticks)
    }

    fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.each(|at: &Vec3| *at)
    }

    fn each<C: hecs::Component, T>(&self, read: fn(&C) -> T) -> impl Iterator<Item = T> {
        let part = |&entity| self.world.get::<&C>(entity).expect("all have the same parts");
        self.entities.iter().map(move |entity| read(&part(entity)))
    }
}
