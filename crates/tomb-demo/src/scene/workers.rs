use std::{
    cell::RefCell,
    sync::mpsc::{Receiver, Sender, channel},
};

use tomb_voxel::{Finished, Streamer, Worker, World};

use crate::platform::{Instant, JOB_TIME, spawn_job};

/// Jobs that may be out at once: enough to keep the threads busy for a frame, and few enough that
/// the remesh after an edit does not wait long behind them.
const IN_FLIGHT: usize = 192;

thread_local!(static WORKER: RefCell<Worker> = RefCell::default());

/// Runs a streamer's jobs on the platform's threads.
pub(crate) struct Workers {
    results: (Sender<Finished>, Receiver<Finished>),
    running: usize,
}

impl Workers {
    pub(crate) fn new() -> Self {
        Self { results: channel(), running: 0 }
    }

    /// Takes in the results that are ready until `deadline`, and hands out more jobs. Never waits.
    pub(crate) fn exchange(
        &mut self,
        streamer: &mut Streamer,
        world: &mut World,
        deadline: Instant,
    ) {
        while let Ok(finished) = self.results.1.try_recv() {
            self.running -= 1;
            streamer.finish(world, finished);
            if Instant::now() > deadline {
                break;
            }
        }
        self.hand_out(streamer, world);
    }

    /// Waits until the streamer has nothing left to do.
    pub(crate) fn finish_all(&mut self, streamer: &mut Streamer, world: &mut World) {
        self.hand_out(streamer, world);
        while self.running > 0
            && let Ok(finished) = self.results.1.recv()
        {
            self.running -= 1;
            streamer.finish(world, finished);
            self.hand_out(streamer, world);
        }
    }

    fn hand_out(&mut self, streamer: &mut Streamer, world: &World) {
        let start = Instant::now();
        while self.running < IN_FLIGHT
            && start.elapsed() < JOB_TIME
            && let Some(job) = streamer.next_job(world)
        {
            self.running += 1;
            let results = self.results.0.clone();
            // Sending fails only when the viewer is closing.
            spawn_job(move || drop(results.send(WORKER.with_borrow_mut(|w| w.run(job)))));
        }
    }
}
