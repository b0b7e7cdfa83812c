//! Agents waiting for their turn, the longest wait first.

use std::collections::VecDeque;

use crate::{AgentId, id::Slot};

/// All that a tick needs to know, so that a frame reads its agents from consecutive memory.
#[derive(Clone, Copy)]
pub(crate) struct Waiting<T> {
    pub(crate) id: AgentId,
    pub(crate) tag: T,
    /// The clock, less the time that the agent is owed.
    pub(crate) paid_until: u64,
    /// The low bits of the frame in which it last ticked, or joined the queue.
    pub(crate) since: u32,
    /// Whether its last sample of light is still good.
    pub(crate) has_light: bool,
}

impl<T> Waiting<T> {
    #[inline]
    pub(crate) fn frames_waited(&self, frame: u64) -> u32 {
        (frame as u32).wrapping_sub(self.since)
    }
}

/// A queue that can be left from the middle. Only [`grow`](Self::grow) allocates.
#[derive(Clone)]
pub(crate) struct Queue<T> {
    /// An agent that leaves early leaves a gap.
    line: VecDeque<Option<Waiting<T>>>,
    gaps: usize,
    /// For each slot, the low bits of what `served` will be when it is at the front.
    tickets: Vec<u32>,
    /// Agents and gaps that have left the front.
    pub(crate) served: u64,
}

impl<T: Copy> Queue<T> {
    pub(crate) fn new() -> Self {
        Self { line: VecDeque::new(), gaps: 0, tickets: Vec::new(), served: 0 }
    }

    pub(crate) fn grow(&mut self, slots: usize) {
        self.tickets.resize(slots, 0);
        // `remove` never leaves more gaps than agents.
        self.line.reserve(2 * slots - self.line.len());
    }

    pub(crate) fn len(&self) -> usize {
        self.line.len() - self.gaps
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Waiting<T>> {
        self.line.iter().flatten()
    }

    #[inline]
    pub(crate) fn push(&mut self, waiting: Waiting<T>) {
        self.tickets[waiting.id.index()] = (self.served + self.line.len() as u64) as u32;
        self.line.push_back(Some(waiting));
    }

    /// Takes the first agent, if it has waited so many frames.
    #[inline]
    pub(crate) fn pop(&mut self, frame: u64, least_wait: u32) -> Option<Waiting<T>> {
        loop {
            let front = *self.line.front()?;
            if front.is_some_and(|it| it.frames_waited(frame) < least_wait) {
                return None;
            }
            self.line.pop_front();
            self.served += 1;
            match front {
                Some(_) => return front,
                None => self.gaps -= 1,
            }
        }
    }

    pub(crate) fn get(&self, slot: Slot) -> Option<&Waiting<T>> {
        self.line.get(self.place_of(slot))?.as_ref().filter(|it| it.id.slot() == slot)
    }

    pub(crate) fn remove(&mut self, slot: Slot) -> Option<Waiting<T>> {
        let place = self.place_of(slot);
        let waiting = self.line.get_mut(place)?.take_if(|it| it.id.slot() == slot)?;
        self.gaps += 1;
        if self.gaps > self.len() {
            self.close_gaps();
        }
        Some(waiting)
    }

    /// Where a slot is, if it is in the queue at all.
    fn place_of(&self, slot: Slot) -> usize {
        self.tickets[slot as usize].wrapping_sub(self.served as u32) as usize
    }

    fn close_gaps(&mut self) {
        self.served += self.line.len() as u64;
        self.line.retain(Option::is_some);
        self.gaps = 0;
        for (ticket, waiting) in (self.served..).zip(self.line.iter().flatten()) {
            self.tickets[waiting.id.index()] = ticket as u32;
        }
    }
}
