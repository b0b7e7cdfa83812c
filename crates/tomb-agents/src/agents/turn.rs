use core::time::Duration;

use glam::Vec3;

use super::{Agent, Agents};
use crate::{AgentError, AgentId, Due, Lighting, Removed, Scheduler};

/// What an [`Agent`] is told in its tick, and what it can do to the crowd, itself included.
///
/// Every change takes effect at once. An agent that is disabled or removed before its turn does not
/// get it, and one that is added or enabled ticks in the next frame at the earliest.
#[derive(Debug)]
pub struct Turn<'a, A> {
    pub(crate) agents: &'a mut Agents<A>,
    pub(crate) due: Due,
    /// Where the agent was, once it has removed itself.
    pub(crate) removed_at: Option<Vec3>,
}

impl<A: Agent> Turn<'_, A> {
    /// The agent whose turn it is.
    pub fn id(&self) -> AgentId {
        self.due.id
    }

    /// The time for which it has been enabled since its own last tick.
    pub fn delta(&self) -> Duration {
        self.due.delta
    }

    /// Whether a player was in range when the frame began.
    pub fn is_near(&self) -> bool {
        self.due.is_near
    }

    /// Whether it should sample light.
    pub fn lighting(&self) -> Lighting {
        self.due.lighting
    }

    /// Where it is, or was when it removed itself.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.removed_at.unwrap_or_else(|| self.scheduler().position_of_present(self.id()))
    }

    /// Moves it.
    #[inline(always)]
    pub fn move_to(&mut self, position: impl Into<Vec3>) -> Result<(), AgentError> {
        match self.removed_at {
            None => self.agents.scheduler.move_present(self.id(), position.into()),
            Some(_) => Err(AgentError::NoSuchAgent(self.id())),
        }
    }

    /// See [`Agents::add`].
    pub fn add(&mut self, agent: A, position: impl Into<Vec3>) -> Result<AgentId, AgentError> {
        self.agents.add(agent, position)
    }

    /// Removes any agent. The value is `None` for the one whose turn it is, which is dropped when
    /// its tick returns.
    pub fn remove(&mut self, id: AgentId) -> Result<Removed<Option<A>>, AgentError> {
        if id == self.id() {
            self.removed_at = Some(self.position());
        }
        let Removed { owed, .. } = self.agents.scheduler.remove(id)?;
        Ok(Removed { value: self.agents.values[id.index()].take(), owed })
    }

    /// Another agent, unless it has been removed.
    pub fn get(&self, id: AgentId) -> Option<&A> {
        self.agents.get(id)
    }

    /// Another agent to change, unless it has been removed.
    pub fn get_mut(&mut self, id: AgentId) -> Option<&mut A> {
        self.agents.get_mut(id)
    }

    /// The scheduler, for any agent's [`position`](Scheduler::position) or
    /// [`status`](Scheduler::status).
    pub fn scheduler(&self) -> &Scheduler {
        self.agents.scheduler()
    }

    /// See [`Scheduler::set_enabled`].
    pub fn set_enabled(&mut self, id: AgentId, is_enabled: bool) -> Result<(), AgentError> {
        self.agents.set_enabled(id, is_enabled)
    }

    /// See [`Scheduler::set_position`].
    pub fn set_position(
        &mut self,
        id: AgentId,
        position: impl Into<Vec3>,
    ) -> Result<(), AgentError> {
        self.agents.set_position(id, position)
    }

    /// See [`Scheduler::set_half_extent`].
    pub fn set_half_extent(
        &mut self,
        id: AgentId,
        half_extent: impl Into<Vec3>,
    ) -> Result<(), AgentError> {
        self.agents.set_half_extent(id, half_extent)
    }

    /// See [`Scheduler::set_active_range`].
    pub fn set_active_range(&mut self, id: AgentId, active_range: f32) -> Result<(), AgentError> {
        self.agents.set_active_range(id, active_range)
    }
}

impl<A> Drop for Turn<'_, A> {
    /// Only a panic drops a turn. Its agent was never put back, and must not stay on the schedule.
    #[inline]
    fn drop(&mut self) {
        self.agents.scheduler.remove(self.due.id).ok();
    }
}
