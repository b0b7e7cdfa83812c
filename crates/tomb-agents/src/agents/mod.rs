pub(crate) mod turn;

use core::time::Duration;

use glam::{IVec3, Vec3};
use turn::Turn;

use crate::{
    AgentError, AgentEvent, AgentId, AgentSettings, Due, Placement, Removed, Scheduler, Snapshot,
};

/// What [`Agents`] holds and ticks.
///
/// For a crowd of several kinds, implement it for an enum, or once for a box of your own trait:
///
/// ```
/// use tomb_agents::{Agent, Agents, Turn};
///
/// /// Made anew each frame.
/// struct World<'a> {
///     sounds: &'a mut Vec<&'static str>,
/// }
///
/// trait Creature {
///     fn act(&mut self, turn: &mut Turn<Box<dyn Creature>>, world: &mut World);
/// }
///
/// impl Agent for Box<dyn Creature> {
///     type Context<'a> = World<'a>;
///
///     fn tick(&mut self, turn: &mut Turn<Self>, world: &mut World) {
///         self.act(turn, world);
///     }
/// }
///
/// struct Egg;
/// impl Creature for Egg {
///     fn act(&mut self, turn: &mut Turn<Box<dyn Creature>>, _: &mut World) {
///         turn.add(Box::new(Chick), turn.position()).unwrap();
///         turn.remove(turn.id()).unwrap();
///     }
/// }
///
/// struct Chick;
/// impl Creature for Chick {
///     fn act(&mut self, _: &mut Turn<Box<dyn Creature>>, world: &mut World) {
///         world.sounds.push("cheep");
///     }
/// }
///
/// let (mut crowd, mut sounds) = (Agents::<Box<dyn Creature>>::default(), Vec::new());
/// crowd.add(Box::new(Egg), [1.0, 0.0, 0.0])?;
/// for _ in 0..3 {
///     let delta = core::time::Duration::from_millis(16);
///     crowd.step(delta, [[0.0; 3]], &mut World { sounds: &mut sounds })?;
/// }
/// assert_eq!(sounds, ["cheep"; 2]);
/// # Ok::<(), tomb_agents::AgentError>(())
/// ```
pub trait Agent: Sized {
    /// What [`Agents::step`] passes on to every tick.
    type Context<'a>;

    /// Acts for [`turn.delta()`](Turn::delta).
    fn tick(&mut self, turn: &mut Turn<'_, Self>, context: &mut Self::Context<'_>);

    /// The [`active_range`](Placement::active_range) that it is added with.
    fn active_range(&self) -> f32 {
        0.0
    }

    /// The [`half_extent`](Placement::half_extent) that it is added with.
    fn half_extent(&self) -> Vec3 {
        Vec3::ZERO
    }
}

/// A [`Scheduler`] that owns its agents and ticks them.
#[derive(Clone, Debug)]
pub struct Agents<A> {
    pub(crate) scheduler: Scheduler,
    /// By slot. An agent is taken out while it ticks, so that it can borrow the rest.
    pub(crate) values: Vec<Option<A>>,
}

impl<A: Agent> Agents<A> {
    /// Adds an enabled agent. Its time starts with the next step.
    pub fn add(&mut self, agent: A, position: impl Into<Vec3>) -> Result<AgentId, AgentError> {
        let placement = Placement::at(position)
            .with_half_extent(agent.half_extent())
            .with_active_range(agent.active_range());
        self.insert(agent, placement)
    }

    /// Lets `delta` pass, ticks the agents that are due, and returns the frame's
    /// [events](Scheduler::events). With no players, everyone is far.
    ///
    /// If a tick panics, that agent is removed and the rest of the crowd stays usable.
    pub fn step(
        &mut self,
        delta: Duration,
        players: impl IntoIterator<Item: Into<Vec3>>,
        context: &mut A::Context<'_>,
    ) -> Result<&[AgentEvent], AgentError> {
        self.scheduler.begin_frame(delta, players)?;
        while let Some(due) = self.scheduler.next_due() {
            self.tick_run(due, context);
        }
        Ok(self.scheduler.events())
    }

    /// Ticks an agent, and those after it whose turns differ only in the handle. What a tick makes of
    /// the rest is then worked out once.
    #[inline(never)] // Alone, it has registers enough.
    fn tick_run(&mut self, first: Due, context: &mut A::Context<'_>) {
        let mut next = Some((first.id, ()));
        while let Some((id, ())) = next {
            self.tick(Due { id, ..first }, context);
            next = self.scheduler.next_alike(first.is_near);
        }
    }

    #[inline]
    fn tick(&mut self, due: Due, context: &mut A::Context<'_>) {
        let Some(mut agent) = self.values[due.id.index()].take() else { return };
        let mut turn = Turn { agents: self, due, removed_at: None };
        agent.tick(&mut turn, context);
        if turn.removed_at.is_none() {
            turn.agents.values[due.id.index()] = Some(agent);
        }
        core::mem::forget(turn);
    }
}

impl<A> Agents<A> {
    /// A crowd with no agents.
    pub fn new(settings: AgentSettings) -> Result<Self, AgentError> {
        Ok(Self { scheduler: Scheduler::new(settings)?, values: Vec::new() })
    }

    /// Like [`add`](Self::add), for a value that need not be an [`Agent`].
    pub fn insert(&mut self, agent: A, placement: Placement) -> Result<AgentId, AgentError> {
        let id = self.scheduler.add((), placement)?;
        put(&mut self.values, id, agent);
        Ok(id)
    }

    /// Like [`step`](Self::step), for a large crowd whose ticks mind their own business. `tick` gets
    /// each agent that is due with its position, and returns a new position if it moves.
    ///
    /// It cannot reach the other agents, which makes it faster. A position that is not valid leaves
    /// its agent where it was, and is the error once all have ticked.
    pub fn step_with(
        &mut self,
        delta: Duration,
        players: impl IntoIterator<Item: Into<Vec3>>,
        mut tick: impl FnMut(&mut A, Vec3, Due) -> Option<Vec3>,
    ) -> Result<&[AgentEvent], AgentError> {
        self.scheduler.begin_frame(delta, players)?;
        let (mut outcome, values) = (Ok(()), &mut self.values[..]);
        while let Some(due) = self.scheduler.next_due() {
            let (values, tick) = (&mut *values, &mut tick);
            let mut tick = move |id: AgentId, position| {
                tick(values[id.index()].as_mut()?, position, Due { id, ..due })
            };
            if let Some(to) = tick(due.id, self.scheduler.position_of_present(due.id)) {
                outcome = outcome.and(self.scheduler.move_present(due.id, to));
            }
            outcome = outcome.and(self.scheduler.move_run(due.is_near, tick));
        }
        outcome.map(|()| self.scheduler.events())
    }

    /// Removes an agent, and gives it back with the time that it was still owed.
    pub fn remove(&mut self, id: AgentId) -> Result<Removed<A>, AgentError> {
        let Removed { owed, .. } = self.scheduler.remove(id)?;
        Ok(Removed {
            value: self.values[id.index()].take().ok_or(AgentError::NoSuchAgent(id))?,
            owed,
        })
    }

    /// An agent, unless it has been removed.
    pub fn get(&self, id: AgentId) -> Option<&A> {
        self.values.get(id.index())?.as_ref().filter(|_| self.scheduler.contains(id))
    }

    /// An agent to change, unless it has been removed.
    pub fn get_mut(&mut self, id: AgentId) -> Option<&mut A> {
        self.values.get_mut(id.index())?.as_mut().filter(|_| self.scheduler.contains(id))
    }

    /// Every agent, in the order of [`Scheduler::ids`].
    pub fn iter(&self) -> impl Iterator<Item = (AgentId, &A)> {
        self.scheduler.ids().zip(self.values.iter().flatten())
    }

    /// Every agent to change, in the same order.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (AgentId, &mut A)> {
        self.scheduler.ids().zip(self.values.iter_mut().flatten())
    }

    /// How many agents there are, enabled or not.
    pub fn len(&self) -> usize {
        self.scheduler.len()
    }

    /// Whether there are no agents.
    pub fn is_empty(&self) -> bool {
        self.scheduler.is_empty()
    }

    /// The scheduler, for an agent's [`status`](Scheduler::status), the settings and the statistics.
    pub fn scheduler(&self) -> &Scheduler {
        &self.scheduler
    }

    /// See [`Scheduler::set_settings`].
    pub fn set_settings(&mut self, settings: AgentSettings) -> Result<(), AgentError> {
        self.scheduler.set_settings(settings)
    }

    /// See [`Scheduler::set_enabled`].
    pub fn set_enabled(&mut self, id: AgentId, is_enabled: bool) -> Result<(), AgentError> {
        self.scheduler.set_enabled(id, is_enabled)
    }

    /// See [`Scheduler::set_position`].
    pub fn set_position(
        &mut self,
        id: AgentId,
        position: impl Into<Vec3>,
    ) -> Result<(), AgentError> {
        self.scheduler.set_position(id, position)
    }

    /// See [`Scheduler::set_half_extent`].
    pub fn set_half_extent(
        &mut self,
        id: AgentId,
        half_extent: impl Into<Vec3>,
    ) -> Result<(), AgentError> {
        self.scheduler.set_half_extent(id, half_extent)
    }

    /// See [`Scheduler::set_active_range`].
    pub fn set_active_range(&mut self, id: AgentId, active_range: f32) -> Result<(), AgentError> {
        self.scheduler.set_active_range(id, active_range)
    }

    /// See [`Scheduler::set_occluded`].
    pub fn set_occluded(&mut self, chunk: impl Into<IVec3>, is_occluded: bool) {
        self.scheduler.set_occluded(chunk, is_occluded);
    }

    /// See [`Scheduler::reveal_all`].
    pub fn reveal_all(&mut self) {
        self.scheduler.reveal_all();
    }

    /// The state as plain data, with each agent as `save` records it.
    pub fn snapshot<R>(&self, mut save: impl FnMut(&A) -> R) -> Snapshot<R> {
        self.scheduler.snapshot().map(|id, ()| save(self.get(id).expect("no tick is under way")))
    }

    /// See [`Scheduler::restore`]. [`Snapshot::try_map`] turns your records back into agents.
    pub fn restore(snapshot: Snapshot<A>) -> Result<Self, AgentError> {
        // Set aside until the handles have been checked, which the table's size follows from.
        let mut agents = Vec::with_capacity(snapshot.agents.len());
        let scheduler = Scheduler::restore(snapshot.map(|id, agent| agents.push((id, agent))))?;
        let mut values = Vec::new();
        agents.into_iter().for_each(|(id, agent)| put(&mut values, id, agent));
        Ok(Self { scheduler, values })
    }
}

impl<A> Default for Agents<A> {
    fn default() -> Self {
        Self { scheduler: Scheduler::default(), values: Vec::new() }
    }
}

fn put<A>(values: &mut Vec<Option<A>>, id: AgentId, agent: A) {
    values.resize_with(values.len().max(id.index() + 1), || None);
    values[id.index()] = Some(agent);
}
