//! A scheduler as plain data, and back.

use core::{convert::Infallible, mem, time::Duration};

use super::{Record, Scheduler};
use crate::{AgentError, AgentId, AgentSettings, Placement, queue::Wait};

/// All that decides who ticks when, as plain data for you to save in your own format. To read one
/// back, start from [`Snapshot::default`] and [`SavedAgent::new`], and fill in the fields.
///
/// Occlusion belongs to a camera and is left out, so a game saves the same with and without a window.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapshot<T> {
    /// The settings in force.
    pub settings: AgentSettings,
    /// How many frames have begun.
    pub frame: u64,
    /// Their length in all.
    pub elapsed: Duration,
    /// How many far agents of this frame's share are still to tick.
    pub far_share: u32,
    /// How many agents have ever been added.
    pub added: u64,
    /// The places that removed agents have left, which later handles are made from.
    pub vacant: Vec<u32>,
    /// Every agent. Keep their order: it is the order of their turns.
    pub agents: Vec<SavedAgent<T>>,
}

/// One agent in a [`Snapshot`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SavedAgent<T> {
    /// Its handle, which is still good after a restore.
    pub id: AgentId,
    /// The agent itself, or its tag.
    pub value: T,
    /// As last reported.
    pub placement: Placement,
    /// How often it ticks.
    pub pace: Pace,
    /// The time for which it has been enabled that no tick has delivered yet.
    pub owed: Duration,
    /// Frames since it last ticked or changed pace. 0 if it is disabled.
    pub frames_waited: u64,
    /// Whether the events so far say that it is near.
    pub was_near: bool,
    /// Whether its last sample of light is still good.
    pub has_light: bool,
}

/// How often an agent ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "it is complete")]
pub enum Pace {
    /// Every frame.
    Near,
    /// Once in a stride.
    Far,
    /// Never.
    Disabled,
}

impl<T: Copy> Scheduler<T> {
    /// The state as plain data. It can be taken at any time, also between two turns.
    pub fn snapshot(&self) -> Snapshot<T> {
        let saved = |record: &Record<T>, owed| SavedAgent {
            owed: Duration::from_nanos(owed),
            was_near: record.was_near,
            ..SavedAgent::new(record.id, record.tag, self.placement_of(record))
        };
        let mut agents = Vec::with_capacity(self.len());
        for (queue, pace) in [(&self.near, Pace::Near), (&self.far, Pace::Far)] {
            agents.extend(queue.iter().filter_map(|(id, wait)| {
                Some(SavedAgent {
                    pace,
                    frames_waited: self.frame - wait.since,
                    has_light: wait.has_light,
                    ..saved(self.record(id)?, self.clock - wait.paid_until)
                })
            }));
        }
        agents.extend(
            self.records.iter().flatten().filter_map(|record| Some(saved(record, record.banked?))),
        );
        Snapshot {
            settings: self.settings,
            frame: self.frame,
            elapsed: Duration::from_nanos(self.clock),
            far_share: self.far.share(),
            added: self.added,
            vacant: self.vacant.clone(),
            agents,
        }
    }

    /// A scheduler that goes on turn for turn, and handle for handle, as the saved one would have.
    /// Every chunk is visible until you say otherwise.
    pub fn restore(snapshot: Snapshot<T>) -> Result<Self, AgentError> {
        snapshot.validate()?;
        let Snapshot { settings, frame, elapsed, far_share, added, vacant, agents } = snapshot;
        let (clock, slots) = (elapsed.as_nanos() as u64, agents.len() + vacant.len());
        let mut scheduler = Self { frame, clock, added, vacant, ..Self::new(settings)? };
        scheduler.grow(slots);
        for agent in agents {
            let SavedAgent { id, value: tag, pace, was_near, has_light, .. } = agent;
            let owed = agent.owed.as_nanos() as u64;
            let wait =
                Wait { since: frame - agent.frames_waited, paid_until: clock - owed, has_light };
            match pace {
                Pace::Near => scheduler.near.push((id, tag), wait),
                Pace::Far => scheduler.far.push((id, tag), wait),
                Pace::Disabled => {}
            }
            let banked = (pace == Pace::Disabled).then_some(owed);
            let record = Record { banked, was_near, ..Record::disabled(id, tag, &agent.placement) };
            scheduler.enter(record, &agent.placement);
            scheduler.rebucket(id.slot());
            scheduler.unsettled.insert(id.slot());
        }
        scheduler.far.set_share(far_share);
        Ok(scheduler)
    }
}

impl<T> Snapshot<T> {
    /// The same with other values, such as your records in place of your creatures.
    pub fn map<U>(self, mut convert: impl FnMut(AgentId, T) -> U) -> Snapshot<U> {
        let Ok(snapshot) = self.try_map(|id, value| Ok::<_, Infallible>(convert(id, value)));
        snapshot
    }

    /// Like [`map`](Self::map), for a conversion that can fail.
    pub fn try_map<U, E>(
        self,
        mut convert: impl FnMut(AgentId, T) -> Result<U, E>,
    ) -> Result<Snapshot<U>, E> {
        let Self { settings, frame, elapsed, far_share, added, vacant, agents } = self;
        let agents = agents.into_iter().map(|agent| {
            let SavedAgent {
                id, placement, pace, owed, frames_waited, was_near, has_light, ..
            } = agent;
            let value = convert(id, agent.value)?;
            Ok(SavedAgent { id, value, placement, pace, owed, frames_waited, was_near, has_light })
        });
        let agents = agents.collect::<Result<_, E>>()?;
        Ok(Snapshot { settings, frame, elapsed, far_share, added, vacant, agents })
    }

    fn validate(&self) -> Result<(), AgentError> {
        let require =
            |holds: bool, fault| holds.then_some(()).ok_or(AgentError::DamagedSnapshot(fault));
        require(i64::try_from(self.frame).is_ok(), "`frame` is too large")?;
        require(u64::try_from(self.elapsed.as_nanos()).is_ok(), "`elapsed` is too large")?;

        let mut is_free = vec![true; self.agents.len() + self.vacant.len()];
        let slots = self.agents.iter().map(|agent| agent.id.slot());
        let mut slots = slots.chain(self.vacant.iter().copied());
        let fit = slots.all(|slot| is_free.get_mut(slot as usize).is_some_and(mem::take));
        require(fit, "an agent or a vacant place is missing, or is there twice")?;

        for agent in &self.agents {
            agent.placement.validate()?;
            require(agent.id.serial() <= self.added, "an agent is newer than the last one added")?;
            require(agent.owed <= self.elapsed, "an agent is owed more time than has passed")?;
            let waited = agent.frames_waited;
            require(waited <= self.frame, "an agent has waited more frames than have begun")?;
        }
        [Pace::Near, Pace::Far].into_iter().try_for_each(|pace| {
            let alike = self.agents.iter().filter(|agent| agent.pace == pace);
            let waits = alike.map(|agent| agent.frames_waited);
            require(waits.rev().is_sorted(), "the agents are out of order")
        })
    }
}

impl<T> Default for Snapshot<T> {
    fn default() -> Self {
        let (settings, frame, elapsed, far_share, added, vacant, agents) = Default::default();
        Self { settings, frame, elapsed, far_share, added, vacant, agents }
    }
}

impl<T> SavedAgent<T> {
    /// A disabled agent that is owed nothing.
    pub fn new(id: AgentId, value: T, placement: Placement) -> Self {
        let (pace, (owed, frames_waited, was_near, has_light)) =
            (Pace::Disabled, Default::default());
        Self { id, value, placement, pace, owed, frames_waited, was_near, has_light }
    }
}
