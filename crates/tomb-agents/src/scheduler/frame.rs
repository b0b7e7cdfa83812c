//! One frame: who is near, what has changed, and whose turn it is.

use core::{mem, time::Duration};

use glam::Vec3;

use super::Scheduler;
use crate::{
    AgentError, AgentEvent, Change, Due, Lighting,
    placement::check_point,
    queue::{Member, Wait},
};

/// What the turns of the cohort that is being served have in common.
#[derive(Clone, Copy)]
pub(super) struct Run {
    delta: Duration,
    is_near: bool,
    lighting: Lighting,
}

impl Default for Run {
    fn default() -> Self {
        Self { delta: Duration::ZERO, is_near: false, lighting: Lighting::Suspended }
    }
}

impl<T: Copy> Scheduler<T> {
    /// Lets `delta` pass for every enabled agent, settles who is near these players, and replaces
    /// the [`events`](Self::events). With no players, everyone is far.
    ///
    /// Agents that were due in the last frame and not taken are first in line, and lose no time.
    pub fn begin_frame(
        &mut self,
        delta: Duration,
        players: impl IntoIterator<Item: Into<Vec3>>,
    ) -> Result<(), AgentError> {
        let clock = u64::try_from(u128::from(self.clock) + delta.as_nanos());
        let clock = clock.map_err(|_| AgentError::ClockOverflow(delta))?;
        self.players.clear();
        self.players.extend(players.into_iter().map(Into::into));
        self.players.iter().try_for_each(|&player| check_point("players", player))?;

        (self.clock, self.frame) = (clock, self.frame + 1);
        self.follow_moves();
        self.proximity.search(&self.players, &self.hot_data, &mut self.unsettled);
        self.settle();
        self.near.end_run();
        self.far.set_share(share(self.far.len(), self.settings.far_stride, self.frame));
        Ok(())
    }

    /// The next agent to tick in this frame. The time that it was owed now counts as delivered.
    ///
    /// Near agents go first, in the order in which they came near. Then go the far agents that have
    /// waited longest: this frame's even share, and any more that have waited a whole stride.
    #[inline]
    pub fn next_due(&mut self) -> Option<Due<T>> {
        let (id, tag) = self.far.next_in_run().or_else(|| self.next_outside_far_run())?;
        let Run { delta, is_near, lighting } = self.run;
        Some(Due { id, tag, delta, is_near, lighting })
    }

    /// The next agent, if its turn is just like the last but for the handle.
    #[inline]
    pub(crate) fn next_alike(&mut self, is_near: bool) -> Option<Member<T>> {
        if is_near { &mut self.near } else { &mut self.far }.next_in_run()
    }

    /// What changed between the beginning of the previous frame and of this one, oldest agent first.
    /// A change that was undone in between is no event, so an agent has at most two.
    pub fn events(&self) -> &[AgentEvent<T>] {
        &self.events
    }

    /// Kept out of line, so that what is left of `next_due` fits in the caller's loop.
    #[inline(never)]
    fn next_outside_far_run(&mut self) -> Option<Member<T>> {
        self.near.next_in_run().or_else(|| self.start_run(true)).or_else(|| self.start_run(false))
    }

    fn start_run(&mut self, is_near: bool) -> Option<Member<T>> {
        let (queue, stride) =
            if is_near { (&mut self.near, 1) } else { (&mut self.far, self.settings.far_stride) };
        let has_light = is_near || !self.settings.suspend_lighting_when_far;
        let wait = queue
            .start_run(stride, Wait { since: self.frame, paid_until: self.clock, has_light })?;
        let lighting = match (wait.has_light, has_light) {
            (_, false) => Lighting::Suspended,
            (false, true) => Lighting::Refresh,
            (true, true) => Lighting::Sample,
        };
        self.run =
            Run { delta: Duration::from_nanos(self.clock - wait.paid_until), is_near, lighting };
        queue.next_in_run()
    }

    /// Moves agents between the queues and writes the events. It goes by serial number, so that the
    /// order in which searches and notices found them does not show.
    fn settle(&mut self) {
        self.events.clear();
        self.unsettled
            .sort_by_key(|slot| self.records[slot as usize].as_ref().map(|record| record.id));
        for &slot in self.unsettled.members() {
            let is_hidden =
                self.records[slot as usize].as_ref().is_some_and(|it| self.is_hidden(it));
            let Some(record) = &mut self.records[slot as usize] else { continue };
            let is_near = self.proximity.is_in_range(slot);
            let (from, to) = if is_near {
                (&mut self.far, &mut self.near)
            } else {
                (&mut self.near, &mut self.far)
            };
            if let Some(wait) = from.remove(slot) {
                let has_light = wait.has_light && !self.settings.suspend_lighting_when_far;
                to.push((record.id, record.tag), Wait { since: self.frame - 1, has_light, ..wait });
            }

            let mut tell =
                |change| self.events.push(AgentEvent { id: record.id, tag: record.tag, change });
            if mem::replace(&mut record.was_near, is_near) != is_near {
                tell(if is_near { Change::CameNear } else { Change::WentFar });
            }
            if mem::replace(&mut record.was_hidden, is_hidden) != is_hidden {
                tell(if is_hidden { Change::Hidden } else { Change::Shown });
            }
        }
        self.unsettled.clear();
    }
}

/// One frame's share of the far agents. Shares differ by at most one, and those of any `stride`
/// frames in a row add up to them all.
fn share(agents: usize, stride: u32, frame: u64) -> u32 {
    let (agents, stride) = (agents as u64, u64::from(stride));
    let phase = (frame - 1) % stride;
    (agents * (phase + 1) / stride - agents * phase / stride) as u32
}
