//! Agents waiting for their turn, the longest wait first.
//!
//! Agents that ticked in the same frame stand together and are owed the same time. That is kept once
//! for the whole *cohort*, so a turn only moves one handle from the front to the back.

use std::{cell::Cell, collections::VecDeque};

use crate::{AgentId, id::Slot};

/// An agent's handle and tag.
pub(crate) type Member<T> = (AgentId, T);

/// How long an agent has been waiting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Wait {
    /// The frame in which it last ticked, or joined the queue.
    pub(crate) since: u64,
    /// The clock, less the time that it is owed.
    pub(crate) paid_until: u64,
    /// Whether its last sample of light is still good.
    pub(crate) has_light: bool,
}

/// The tickets from `start` to the next cohort's.
#[derive(Clone, Copy)]
struct Cohort {
    start: u64,
    wait: Wait,
}

/// Moves both ends of a queue on when it is dropped, which a panic also does.
struct Served<'a> {
    count: u64,
    ends: [&'a mut u64; 2],
}

impl Drop for Served<'_> {
    #[inline]
    fn drop(&mut self) {
        self.ends.iter_mut().for_each(|end| **end += self.count);
    }
}

/// A queue that can be left from the middle. Only [`grow`](Self::grow) allocates.
#[derive(Clone)]
pub(crate) struct Queue<T> {
    /// Indexed by the low bits of a ticket. An agent that leaves early leaves a gap.
    ring: Vec<Option<Member<T>>>,
    gaps: usize,
    cohorts: VecDeque<Cohort>,
    /// For each slot, the low bits of its latest ticket.
    tickets: Vec<u32>,
    /// The tickets in use are `front..back`.
    front: u64,
    back: u64,
    /// The tickets before this one are in this frame's share.
    share_end: u64,
    /// The tickets before this one are due, and of one cohort.
    run_end: u64,
}

impl<T: Copy> Queue<T> {
    pub(crate) fn new() -> Self {
        let (ring, cohorts, tickets) = (Vec::new(), VecDeque::new(), Vec::new());
        Self { ring, gaps: 0, cohorts, tickets, front: 0, back: 0, share_end: 0, run_end: 0 }
    }

    pub(crate) fn grow(&mut self, slots: usize) {
        self.tickets.resize(slots, 0);
        // With room for gaps, so that closing them is rare.
        let size = (slots + slots / 4).next_power_of_two();
        if size > self.ring.len() {
            // Repeating the old ring puts every ticket in its place in the new one.
            self.ring = self.ring.iter().copied().cycle().take(size).collect();
            self.ring.resize(size, None);
            // One for each ticket, one that has just ended and one that is about to begin.
            self.cohorts.reserve(size + 2 - self.cohorts.len());
        }
    }

    pub(crate) fn len(&self) -> usize {
        (self.back - self.front) as usize - self.gaps
    }

    /// How many agents and gaps have ever left the front.
    pub(crate) fn served(&self) -> u64 {
        self.front
    }

    /// How many more agents are due in this frame however short their wait.
    pub(crate) fn share(&self) -> u32 {
        self.share_end.saturating_sub(self.front) as u32
    }

    pub(crate) fn set_share(&mut self, share: u32) {
        self.share_end = self.front + u64::from(share);
        self.end_run();
    }

    /// Starts on the first cohort if it is due, and returns how it has waited. Its members come from
    /// [`next_in_run`](Self::next_in_run), and then wait as `next` says.
    pub(crate) fn start_run(&mut self, stride: u32, next: Wait) -> Option<Wait> {
        let wait = self.first_wait()?;
        let cohort_end = self.cohorts.get(1).map_or(self.back, |second| second.start);
        self.run_end = match next.since - wait.since {
            waited if waited >= stride.into() => cohort_end,
            1.. if self.share() > 0 => cohort_end.min(self.share_end),
            _ => return None,
        };
        self.join_cohort(next);
        Some(wait)
    }

    /// Sends the first agent to the back. A run stops at a gap.
    #[inline]
    pub(crate) fn next_in_run(&mut self) -> Option<Member<T>> {
        if self.front >= self.run_end {
            return None;
        }
        let member = self.ring[self.place(self.front)]?;
        self.front += 1;
        self.append(member);
        Some(member)
    }

    /// Does what [`next_in_run`](Self::next_in_run) does, again and again. It stops at an error, a gap
    /// or the end of the ring.
    #[inline]
    pub(crate) fn try_serve<E>(
        &mut self,
        mut visit: impl FnMut(AgentId) -> Result<(), E>,
    ) -> Result<(), E> {
        let (front, back) = (self.place(self.front), self.place(self.back));
        let room = self.ring.len() - front.max(back);
        let due = self.run_end.saturating_sub(self.front).min(room as u64) as usize;
        let ring = Cell::from_mut(&mut self.ring[..]).as_slice_of_cells();
        let (tickets, first_ticket) = (&mut self.tickets[..], self.back as u32);
        let mut served = Served { count: 0, ends: [&mut self.front, &mut self.back] };
        for (from, to) in ring[front..][..due].iter().zip(&ring[back..][..due]) {
            let Some(member) = from.get() else { break };
            to.set(Some(member));
            tickets[member.0.index()] = first_ticket.wrapping_add(served.count as u32);
            served.count += 1;
            visit(member.0)?;
        }
        Ok(())
    }

    pub(crate) fn end_run(&mut self) {
        self.run_end = 0;
    }

    pub(crate) fn push(&mut self, member: Member<T>, wait: Wait) {
        if self.len() + self.gaps == self.ring.len() {
            self.close_gaps();
        }
        self.end_run();
        self.join_cohort(wait);
        self.append(member);
    }

    pub(crate) fn remove(&mut self, slot: Slot) -> Option<Wait> {
        let ticket = self.ticket_of(slot)?;
        let (place, wait) = (self.place(ticket), self.wait_at(ticket));
        self.ring[place] = None;
        self.gaps += 1;
        // Or else one frame would pay for a mass removal.
        if self.gaps > self.len() {
            self.close_gaps();
        }
        Some(wait)
    }

    pub(crate) fn wait_of(&self, slot: Slot) -> Option<Wait> {
        self.ticket_of(slot).map(|ticket| self.wait_at(ticket))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (AgentId, Wait)> {
        (self.front..self.back)
            .filter_map(|index| Some((self.ring[self.place(index)]?.0, self.wait_at(index))))
    }

    /// Moves on to the first agent, past gaps and finished cohorts.
    fn first_wait(&mut self) -> Option<Wait> {
        let share = self.share();
        while self.front < self.back && self.ring[self.place(self.front)].is_none() {
            (self.front, self.gaps) = (self.front + 1, self.gaps - 1);
        }
        self.set_share(share);
        while self.cohorts.get(1).is_some_and(|second| second.start <= self.front) {
            self.cohorts.pop_front();
        }
        (self.front < self.back).then(|| self.cohorts[0].wait)
    }

    /// Sends everyone round once, which keeps their order.
    fn close_gaps(&mut self) {
        let (share, end) = (self.share(), self.back);
        while let Some(wait) = self.first_wait().filter(|_| self.front < end) {
            self.join_cohort(wait);
            self.run_end = self.front + 1;
            self.next_in_run();
        }
        self.set_share(share);
    }

    fn join_cohort(&mut self, wait: Wait) {
        if self.cohorts.back().is_none_or(|last| last.wait != wait) {
            self.cohorts.push_back(Cohort { start: self.back, wait });
        }
    }

    #[inline]
    fn append(&mut self, member: Member<T>) {
        let (ticket, place) = (self.back, self.place(self.back));
        self.back += 1;
        self.ring[place] = Some(member);
        self.tickets[member.0.index()] = ticket as u32;
    }

    fn ticket_of(&self, slot: Slot) -> Option<u64> {
        let ahead = self.tickets[slot as usize].wrapping_sub(self.front as u32);
        let ticket = self.front + u64::from(ahead);
        (ticket < self.back && self.ring[self.place(ticket)]?.0.slot() == slot).then_some(ticket)
    }

    fn wait_at(&self, ticket: u64) -> Wait {
        self.cohorts[self.cohorts.partition_point(|cohort| cohort.start <= ticket) - 1].wait
    }

    #[inline]
    fn place(&self, ticket: u64) -> usize {
        ticket as usize & (self.ring.len() - 1)
    }
}
