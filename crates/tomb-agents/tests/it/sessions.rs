//! Contract: whatever a host does, between frames or between turns, the scheduler answers as the
//! naive one does, and so does one that was restored from a snapshot.

use std::{collections::BTreeMap, time::Duration};

use proptest::prelude::*;
use tomb_agents::*;

use crate::{naive::Naive, scenes::*};

proptest! {
    #![proptest_config(cases(80))]

    /// Turns, their order, deltas, light, events and status all agree.
    #[test]
    fn it_agrees_with_the_naive_scheduler(seed: u64) {
        Session::new(seed).play(|_| {});
    }

    /// Saving and loading at any moment changes no later turn, event or handle.
    #[test]
    fn a_restored_scheduler_goes_on_as_if_it_had_never_stopped(seed: u64) {
        let (mut steady, mut stopped) = (Session::new(seed), Session::new(seed));
        let mut dice = Dice::new(!seed);
        steady.play(|_| {});
        stopped.play(|session| {
            if dice.one_in(40) {
                let snapshot = session.scheduler.snapshot();
                session.scheduler = Scheduler::restore(copied_field_by_field(&snapshot)).unwrap();
                assert_eq!(session.scheduler.snapshot(), snapshot);
                session.naive.forget_occlusion();
            }
        });
        assert_eq!(stopped.scheduler.snapshot(), steady.scheduler.snapshot());
    }
}

/// As a game's own file format would.
fn copied_field_by_field(from: &Snapshot<u64>) -> Snapshot<u64> {
    let mut to = Snapshot::default();
    (to.settings, to.frame, to.elapsed) = (from.settings, from.frame, from.elapsed);
    (to.far_share, to.added, to.vacant) = (from.far_share, from.added, from.vacant.clone());
    for from in &from.agents {
        let id = AgentId::from_bits(from.id.to_bits()).unwrap();
        let mut agent = SavedAgent::new(id, from.value, from.placement);
        (agent.pace, agent.owed, agent.frames_waited) = (from.pace, from.owed, from.frames_waited);
        (agent.was_near, agent.has_light) = (from.was_near, from.has_light);
        to.agents.push(agent);
    }
    to
}

/// A host that does random things to both schedulers.
struct Session {
    dice: Dice,
    scheduler: Scheduler<u64>,
    naive: Naive,
    /// Where it all takes place. Far out, an `f32` is coarser than a bucket.
    centre: Vec3,
    /// Every handle so far, stale ones too. An agent's tag is its serial number.
    ids: Vec<AgentId>,
    /// Time enabled less time delivered, kept apart from both schedulers.
    balances: BTreeMap<AgentId, Duration>,
}

impl Session {
    fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let centre = dice.point(1.0) * dice.pick(&[0.0, 0.0, 1e5, 9e8]);
        let (scheduler, naive, ids, balances) = Default::default();
        let mut session = Self { dice, scheduler, naive, centre, ids, balances };
        session.change_settings();
        (0..=session.dice.below(60)).for_each(|_| session.add());
        session
    }

    fn play(&mut self, mut interrupt: impl FnMut(&mut Self)) {
        let mut players = Vec::new();
        for _ in 0..80 {
            if self.dice.one_in(6) {
                players = (0..self.dice.below(4)).map(|_| self.point()).collect();
            }
            players.iter_mut().for_each(|player| *player += self.dice.point(2.0).round());
            self.begin_frame(&players);
            // Now and then the host runs out of time and leaves turns untaken.
            while !self.dice.one_in(100) && self.take_turn() {
                if self.dice.one_in(8) {
                    self.meddle();
                }
                interrupt(self);
            }
            (0..self.dice.below(8)).for_each(|_| self.meddle());
            interrupt(self);
            self.compare_statuses();
        }
    }

    fn begin_frame(&mut self, players: &[Vec3]) {
        let delta = self.dice.frame_time();
        self.scheduler.begin_frame(delta, players.iter().copied()).unwrap();
        assert_eq!(changes(&self.scheduler), self.naive.begin_frame(delta, players));
        assert!(self.scheduler.events().iter().all(|event| event.tag == event.id.serial()));
        let enabled = self.balances.iter_mut().filter(|(id, _)| self.naive.is_enabled(**id));
        enabled.for_each(|(_, balance)| *balance += delta);
    }

    fn take_turn(&mut self) -> bool {
        let due = self.scheduler.next_due();
        assert_eq!(due.map(|it| (it.id, it.delta, it.is_near, it.lighting)), self.naive.next_due());
        let Some(due) = due else { return false };
        assert_eq!(due.tag, due.id.serial());
        assert_eq!(self.balances.insert(due.id, Duration::ZERO), Some(due.delta));
        true
    }

    fn meddle(&mut self) {
        let id = self.dice.pick(&self.ids);
        match self.dice.below(40) {
            0 => self.change_settings(),
            1 if self.dice.one_in(4) => {
                self.scheduler.reveal_all();
                self.naive.occluded.clear();
            }
            2..5 => self.add(),
            _ if !self.balances.contains_key(&id) => {
                assert_eq!(self.scheduler.remove(id), Err(AgentError::NoSuchAgent(id)));
            }
            5..9 => {
                let Removed { value, owed, .. } = self.scheduler.remove(id).unwrap();
                assert_eq!((value, owed), (id.serial(), self.naive.remove(id)));
                assert_eq!(self.balances.remove(&id), Some(owed));
            }
            9..17 => {
                let is_enabled = !self.dice.one_in(3);
                self.scheduler.set_enabled(id, is_enabled).unwrap();
                self.naive.set_enabled(id, is_enabled);
            }
            17..26 => self.send_notices(id),
            _ => self.move_or_resize(id),
        }
    }

    fn add(&mut self) {
        let (placement, serial) = (self.placement(), self.ids.len() as u64 + 1);
        let id = self.scheduler.add(serial, placement).unwrap();
        self.naive.add(id, placement);
        self.ids.push(id);
        self.balances.insert(id, Duration::ZERO);
    }

    fn move_or_resize(&mut self, id: AgentId) {
        let (new, kind) = (self.placement(), self.dice.below(8));
        let step = self.dice.point(1.0) * self.dice.pick(&[1e-5, 1.0, 8.0]);
        let old = &mut self.naive.agents.get_mut(&id).unwrap().placement;
        match kind {
            0 => old.active_range = new.active_range,
            1 => old.half_extent = new.half_extent,
            2 => old.position = new.position,
            _ => old.position += step,
        }
        match kind {
            0 => self.scheduler.set_active_range(id, old.active_range).unwrap(),
            1 => self.scheduler.set_half_extent(id, old.half_extent).unwrap(),
            _ => self.scheduler.set_position(id, old.position).unwrap(),
        }
    }

    /// Occludes the chunks of a body, and may reveal one again.
    fn send_notices(&mut self, id: AgentId) {
        let [min, max] = self.naive.chunks(id);
        let chunks = (0..27).map(|it| max.min(min + IVec3::new(it % 3, it / 3 % 3, it / 9)));
        let chunks: Vec<_> = chunks.collect();
        let revealed = self.dice.one_in(2).then(|| (self.dice.pick(&chunks), false));
        for (chunk, is_occluded) in chunks.into_iter().map(|chunk| (chunk, true)).chain(revealed) {
            self.scheduler.set_occluded(chunk, is_occluded);
            self.naive.occluded.retain(|&it| it != chunk);
            self.naive.occluded.extend(is_occluded.then_some(chunk));
        }
    }

    fn change_settings(&mut self) {
        let mut new = self.naive.settings;
        new.near_range = self.dice.pick(&[0.001, 7.3, 40.0, 40.0, 40.0, 90.0, 1e9]);
        new.far_stride = self.dice.pick(&[1, 2, 3, 8, 8, 21]);
        new.bucket_size = self.dice.pick(&[new.bucket_size, new.bucket_size, 1.0, 12.7, 32.0]);
        new.suspend_lighting_when_far = !self.dice.one_in(3);
        new.cull_with_chunks = !self.dice.one_in(5);
        if new.bucket_size != self.naive.settings.bucket_size {
            self.naive.occluded.clear();
        }
        self.scheduler.set_settings(new).unwrap();
        self.naive.settings = new;
    }

    fn compare_statuses(&self) {
        assert_eq!(self.scheduler.len(), self.naive.agents.len());
        for &id in &self.ids {
            let ours = self.scheduler.status(id);
            let ours = ours
                .map(|our| (our.placement, our.owed, our.is_near, our.is_enabled, !our.is_shown));
            let naive = self.naive.agents.get(&id).map(|agent| {
                (
                    agent.placement,
                    agent.owed,
                    agent.was_near,
                    self.naive.is_enabled(id),
                    self.naive.is_hidden(id),
                )
            });
            assert_eq!(ours, naive, "{id:?}");
        }
    }

    /// Half of them lie on a lattice, and so exactly on borders and exactly at range.
    fn point(&mut self) -> Vec3 {
        let point = self.dice.point(64.0);
        self.centre + if self.dice.one_in(2) { (point / 8.0).round() * 8.0 } else { point }
    }

    fn placement(&mut self) -> Placement {
        Placement::at(self.point())
            .with_half_extent(
                self.dice.point(1.0).abs() * self.dice.pick(&[0.0, 1.0, 8.0, 40.0, 1e6]),
            )
            .with_active_range(self.dice.pick(&[0.0, 0.0, 0.0, 0.0, 24.0, 41.0, 80.0, 100.0, 1e9]))
    }
}
