//! One frame: who is near, what has changed, and whose turn it is.

use core::{mem, time::Duration};

use glam::Vec3;

use super::Scheduler;
use crate::{AgentError, Change, Due, Event, Lighting, placement::check_point, queue::Waiting};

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
        self.find_near();
        self.settle();
        self.far_share = share(self.far.len(), self.settings.far_stride, self.frame);
        Ok(())
    }

    /// The next agent to tick in this frame. The time that it was owed now counts as delivered.
    ///
    /// Near agents go first, in the order in which they came near. Then go the far agents that have
    /// waited longest: this frame's even share, and any more that have waited a whole stride.
    #[inline]
    pub fn next_due(&mut self) -> Option<Due<T>> {
        let (frame, clock) = (self.frame, self.clock);
        let (waiting, queue, is_near) = match self.near.pop(frame, 1) {
            Some(waiting) => (waiting, &mut self.near, true),
            None => {
                let least_wait = if self.far_share > 0 { 1 } else { self.settings.far_stride };
                let waiting = self.far.pop(frame, least_wait)?;
                self.far_share = self.far_share.saturating_sub(1);
                (waiting, &mut self.far, false)
            }
        };
        let has_light = is_near || !self.settings.suspend_lighting_when_far;
        queue.push(Waiting { paid_until: clock, since: frame as u32, has_light, ..waiting });

        let lighting = match (waiting.has_light, has_light) {
            (_, false) => Lighting::Suspended,
            (false, true) => Lighting::Refresh,
            (true, true) => Lighting::Sample,
        };
        let delta = Duration::from_nanos(clock - waiting.paid_until);
        Some(Due { id: waiting.id, tag: waiting.tag, delta, is_near, lighting })
    }

    /// What changed between the beginning of the previous frame and of this one, oldest agent first.
    /// A change that was undone in between is no event, so an agent has at most two.
    pub fn events(&self) -> &[Event<T>] {
        &self.events
    }

    /// Stamps the agents in range, and notes those that are in the wrong queue.
    fn find_near(&mut self) {
        for &player in &self.players {
            self.proximity.search(player, |slot| {
                let Some(record) = &mut self.records[slot as usize] else { return };
                record.in_range_at = self.frame;
                // One that has been disabled since it was near is unsettled already.
                if !record.was_near {
                    self.unsettled.insert(slot);
                }
            });
        }
        for &Waiting { id, .. } in self.near.iter() {
            if self.record(id).is_some_and(|record| record.in_range_at != self.frame) {
                self.unsettled.insert(id.slot());
            }
        }
    }

    /// Moves agents between the queues and writes the events. It goes by serial number, so that the
    /// order in which searches and notices found them does not show.
    fn settle(&mut self) {
        self.events.clear();
        let id_in = |&slot: &u32| self.records[slot as usize].as_ref().map(|record| record.id);
        for slot in self.unsettled.drain_by_key(id_in) {
            let Some(record) = &mut self.records[slot as usize] else { continue };
            let is_near = record.in_range_at == self.frame;
            let (from, to) = if is_near {
                (&mut self.far, &mut self.near)
            } else {
                (&mut self.near, &mut self.far)
            };
            if let Some(waiting) = from.remove(slot) {
                let has_light = waiting.has_light && !self.settings.suspend_lighting_when_far;
                to.push(Waiting { since: (self.frame - 1) as u32, has_light, ..waiting });
            }

            let mut tell =
                |change| self.events.push(Event { id: record.id, tag: record.tag, change });
            if mem::replace(&mut record.was_near, is_near) != is_near {
                tell(if is_near { Change::CameNear } else { Change::WentFar });
            }
            if mem::replace(&mut record.was_hidden, record.is_hidden) != record.is_hidden {
                tell(if record.is_hidden { Change::Hidden } else { Change::Shown });
            }
        }
    }
}

/// One frame's share of the far agents. Shares differ by at most one, and those of any `stride`
/// frames in a row add up to them all.
fn share(agents: usize, stride: u32, frame: u64) -> u32 {
    let (agents, stride) = (agents as u64, u64::from(stride));
    let phase = (frame - 1) % stride;
    (agents * (phase + 1) / stride - agents * phase / stride) as u32
}
