//! The scheduler's state, and the calls that add, change and remove agents.

mod bucketing;
mod frame;
pub(crate) mod snapshot;

use core::{fmt, time::Duration};

use bucketing::Borders;
use frame::Run;
use glam::{IVec3, Vec3};

use crate::{
    AgentError, AgentEvent, AgentId, AgentSettings, Placement, Removed, Stats, Status,
    culling::Culling,
    hot_data::HotData,
    id::Slot,
    proximity::Proximity,
    queue::{Queue, Wait},
    slot_set::SlotSet,
};

/// Says which agents are due, for a host that keeps them itself.
///
/// Each agent has a *tag* of your choosing, such as its entity, which comes back with every turn and
/// event. A frame is one [`begin_frame`](Self::begin_frame), then [`next_due`](Self::next_due) until
/// it gives `None`. Every other method can be called at any time, also between two turns.
///
/// ```
/// use core::time::Duration;
/// use tomb_agents::{Placement, Scheduler, Vec3};
///
/// let mut bats = [Vec3::ZERO, Vec3::new(300.0, 0.0, 0.0)];
/// let mut scheduler = Scheduler::default();
/// for (index, &bat) in bats.iter().enumerate() {
///     scheduler.add(index, Placement::at(bat))?;
/// }
///
/// scheduler.begin_frame(Duration::from_millis(500), [[0.0, 0.0, 10.0]])?;
/// while let Some(due) = scheduler.next_due() {
///     bats[due.tag].y += due.delta.as_secs_f32();
///     scheduler.set_position(due.id, bats[due.tag])?;
/// }
/// assert_eq!(bats.map(|bat| bat.y), [0.5, 0.0]); // The far one will catch up.
/// # Ok::<(), tomb_agents::AgentError>(())
/// ```
#[derive(Clone)]
pub struct Scheduler<T = ()> {
    settings: AgentSettings,
    records: Vec<Option<Record<T>>>,
    /// By slot, like the records: the parts that a move needs.
    ids: Vec<Option<AgentId>>,
    hot_data: Vec<HotData>,
    half_extents: Vec<Vec3>,
    borders: Borders,
    /// Agents that may have left their buckets since the last frame or notice.
    moved: SlotSet,
    vacant: Vec<Slot>,
    /// The serial number of the newest agent.
    added: u64,

    /// Frames begun.
    frame: u64,
    /// Their length, in nanoseconds.
    clock: u64,
    /// An enabled agent is in one of these two.
    near: Queue<T>,
    far: Queue<T>,
    run: Run,

    proximity: Proximity,
    culling: Culling,
    /// Agents that may have to change queues, or have an event, when the next frame begins.
    unsettled: SlotSet,
    events: Vec<AgentEvent<T>>,
    /// Kept for its memory.
    players: Vec<Vec3>,
}

#[derive(Clone)]
struct Record<T> {
    id: AgentId,
    tag: T,
    active_range: f32,
    /// The nanoseconds that a disabled agent is owed. `None` while it is enabled.
    banked: Option<u64>,
    /// As the events have told it.
    was_near: bool,
    was_hidden: bool,
}

impl<T: Copy> Scheduler<T> {
    /// A scheduler with no agents.
    pub fn new(settings: AgentSettings) -> Result<Self, AgentError> {
        let mut scheduler = Self::default();
        scheduler.set_settings(settings)?;
        Ok(scheduler)
    }

    /// The settings in force.
    pub fn settings(&self) -> &AgentSettings {
        &self.settings
    }

    /// Changes the settings, which walks all agents. None gains or loses time by it. Another bucket
    /// size gives chunk coordinates another meaning, so it reveals every chunk.
    pub fn set_settings(&mut self, settings: AgentSettings) -> Result<(), AgentError> {
        settings.validate()?;
        let old = core::mem::replace(&mut self.settings, settings);
        if settings.bucket_size != old.bucket_size {
            self.culling.occluded.clear();
        }
        self.proximity.set_near_range(settings.near_range);
        self.borders = Borders::new(&settings, &self.proximity);
        if settings != old {
            self.far.end_run();
            self.rebucket_all();
        }
        Ok(())
    }

    /// Adds an enabled agent. Its time starts with the next frame.
    pub fn add(&mut self, tag: T, placement: Placement) -> Result<AgentId, AgentError> {
        placement.validate()?;
        let slot = self.vacant.last().copied().unwrap_or(self.records.len() as Slot);
        let id = AgentId::new(self.added.saturating_add(1), slot).ok_or(AgentError::Full)?;
        if self.vacant.pop().is_none() {
            self.grow(self.records.len() + 1);
        }
        self.added += 1;
        self.enter(Record::disabled(id, tag, &placement), &placement);
        self.set_enabled(id, true)?;
        Ok(id)
    }

    /// Removes an agent, and gives back its tag and the time that it was still owed.
    pub fn remove(&mut self, id: AgentId) -> Result<Removed<T>, AgentError> {
        self.set_enabled(id, false)?;
        let &mut Record { tag, banked, .. } = self.record_mut(id)?;
        (self.records[id.index()], self.ids[id.index()]) = (None, None);
        self.culling.buckets.remove(id.slot());
        self.vacant.push(id.slot());
        Ok(Removed { value: tag, owed: Duration::from_nanos(banked.unwrap_or(0)) })
    }

    /// Stops or starts an agent's time. A disabled agent does not tick, costs a frame nothing and
    /// counts as far, but is still shown and hidden. What it is owed comes with its first tick once
    /// it is enabled again, which is in the next frame at the earliest.
    pub fn set_enabled(&mut self, id: AgentId, is_enabled: bool) -> Result<(), AgentError> {
        let (&mut Record { tag, banked, .. }, slot) = (self.record_mut(id)?, id.slot());
        match (banked, is_enabled) {
            (Some(owed), true) => {
                self.record_mut(id)?.banked = None;
                let wait =
                    Wait { since: self.frame, paid_until: self.clock - owed, has_light: false };
                self.far.push((id, tag), wait);
                self.rebucket(slot);
            }
            (None, false) => {
                let wait = self.near.remove(slot).or_else(|| self.far.remove(slot));
                self.record_mut(id)?.banked = wait.map(|wait| self.clock - wait.paid_until);
                self.proximity.remove(slot);
            }
            _ => return Ok(()),
        }
        self.unsettled.insert(slot);
        Ok(())
    }

    /// Reports a move. Whether it makes the agent near or far is settled when the next frame begins.
    #[inline]
    pub fn set_position(
        &mut self,
        id: AgentId,
        position: impl Into<Vec3>,
    ) -> Result<(), AgentError> {
        if !self.contains(id) {
            return Err(AgentError::NoSuchAgent(id));
        }
        self.move_present(id, position.into())
    }

    /// Changes an agent's [`half_extent`](Placement::half_extent).
    pub fn set_half_extent(
        &mut self,
        id: AgentId,
        half_extent: impl Into<Vec3>,
    ) -> Result<(), AgentError> {
        self.amend(id, |old| old.with_half_extent(half_extent))
    }

    /// Changes an agent's [`active_range`](Placement::active_range).
    pub fn set_active_range(&mut self, id: AgentId, active_range: f32) -> Result<(), AgentError> {
        self.amend(id, |old| old.with_active_range(active_range))
    }

    /// Takes notice that a chunk was occluded or revealed. Chunks start visible. An agent is hidden
    /// while every chunk that its body touches is occluded, and ticks all the same.
    pub fn set_occluded(&mut self, chunk: impl Into<IVec3>, is_occluded: bool) {
        self.follow_moves();
        self.culling.set_occluded(chunk.into(), is_occluded, |slot| self.unsettled.insert(slot));
    }

    /// The chunks that are occluded, in no set order. A snapshot lacks them.
    pub fn occluded(&self) -> impl Iterator<Item = IVec3> {
        self.culling.occluded.iter()
    }

    /// Forgets every notice. This walks all agents.
    pub fn reveal_all(&mut self) {
        self.culling.occluded.clear();
        self.rebucket_all();
    }

    /// How an agent stands, unless it has been removed.
    pub fn status(&self, id: AgentId) -> Option<Status> {
        let record = self.record(id)?;
        let wait = || self.far.wait_of(id.slot()).or_else(|| self.near.wait_of(id.slot()));
        let owed = record.banked.or_else(|| Some(self.clock - wait()?.paid_until))?;
        Some(Status {
            placement: self.placement_of(record),
            is_enabled: record.banked.is_none(),
            is_near: record.was_near,
            is_shown: !self.is_hidden(record),
            owed: Duration::from_nanos(owed),
        })
    }

    /// An agent's position, unless it has been removed.
    #[inline]
    pub fn position(&self, id: AgentId) -> Option<Vec3> {
        self.contains(id).then(|| self.position_of_present(id))
    }

    /// What an agent was added with, unless it has been removed.
    pub fn tag(&self, id: AgentId) -> Option<T> {
        self.record(id).map(|record| record.tag)
    }

    /// Whether this agent is still here, enabled or not.
    #[inline]
    pub fn contains(&self, id: AgentId) -> bool {
        self.ids.get(id.index()) == Some(&Some(id))
    }

    /// Every agent, in an order that the same calls reproduce, also across a snapshot.
    pub fn ids(&self) -> impl Iterator<Item = AgentId> {
        self.ids.iter().flatten().copied()
    }

    /// How many agents there are, enabled or not.
    pub fn len(&self) -> usize {
        self.records.len() - self.vacant.len()
    }

    /// Whether there are no agents.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Head counts and work done, for an overlay or a test.
    pub fn stats(&self) -> Stats {
        let (cells, chunks) = (&self.proximity.buckets, &self.culling.buckets);
        let (near, far, served) =
            (self.near.len(), self.far.len(), self.near.served() + self.far.served());
        Stats {
            near,
            far,
            disabled: self.len() - near - far,
            agents_visited: cells.slots_visited + chunks.slots_visited + served,
            buckets_visited: cells.buckets_visited + chunks.buckets_visited,
            rebucketed: self.culling.rebucketed,
        }
    }

    #[inline]
    fn record(&self, id: AgentId) -> Option<&Record<T>> {
        self.records.get(id.index())?.as_ref().filter(|record| record.id == id)
    }

    #[inline]
    fn record_mut(&mut self, id: AgentId) -> Result<&mut Record<T>, AgentError> {
        let record = self.records.get_mut(id.index()).and_then(Option::as_mut);
        record.filter(|record| record.id == id).ok_or(AgentError::NoSuchAgent(id))
    }

    /// Makes room for the worst that so many agents can do, so that no frame has to allocate.
    fn grow(&mut self, slots: usize) {
        self.records.resize(slots, None);
        self.ids.resize(slots, None);
        self.hot_data.resize(slots, HotData::default());
        self.half_extents.resize(slots, Vec3::ZERO);
        self.vacant.reserve(slots - self.vacant.len());
        self.events.reserve(2 * slots - self.events.len());
        self.near.grow(slots);
        self.far.grow(slots);
        self.proximity.grow(slots);
        self.culling.buckets.grow(slots);
        self.moved.grow(slots);
        self.unsettled.grow(slots);
    }
}

impl<T> Record<T> {
    fn disabled(id: AgentId, tag: T, placement: &Placement) -> Self {
        Self {
            id,
            tag,
            active_range: placement.active_range,
            banked: Some(0),
            was_near: false,
            was_hidden: false,
        }
    }
}

impl<T: Copy> Default for Scheduler<T> {
    fn default() -> Self {
        let settings = AgentSettings::default();
        let proximity = Proximity::new(settings.near_range);
        Self {
            settings,
            records: Vec::new(),
            ids: Vec::new(),
            hot_data: Vec::new(),
            half_extents: Vec::new(),
            borders: Borders::new(&settings, &proximity),
            moved: SlotSet::default(),
            vacant: Vec::new(),
            added: 0,
            frame: 0,
            clock: 0,
            near: Queue::new(),
            far: Queue::new(),
            run: Run::default(),
            proximity,
            culling: Culling::new(),
            unsettled: SlotSet::default(),
            events: Vec::new(),
            players: Vec::new(),
        }
    }
}

impl<T: Copy> fmt::Debug for Scheduler<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scheduler")
            .field("settings", &self.settings)
            .field("frame", &self.frame)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
