//! A game on its way, loaded a little in each frame.

use std::{
    hash::{BuildHasher, RandomState},
    sync::mpsc::{Receiver, channel},
    time::{Duration, Instant},
};

use tomb_game::{Game, Loader, Stage};

use crate::source::Source;

/// The time that a frame may spend on loading.
const BUDGET: Duration = Duration::from_millis(12);

pub(super) enum Loading {
    /// On a thread of its own, because the largest tombs take seconds.
    Planning(Receiver<anyhow::Result<Loader>>),
    Building(Box<Loader>),
}

pub(super) enum Outcome {
    Pending(Loading),
    Ready(Box<Game>),
}

impl Loading {
    pub(super) fn another_seed(source: Source) -> Self {
        let (sender, receiver) = channel();
        let seed = RandomState::new().hash_one(()) % 1_000_000;
        std::thread::spawn(move || {
            sender.send(source.plan(seed.into()).and_then(|plan| source.loader(plan))).ok()
        });
        Self::Planning(receiver)
    }

    /// Works for one frame, and stops at the end of a stage, so that each is shown.
    pub(super) fn advance(self) -> anyhow::Result<Outcome> {
        Ok(Outcome::Pending(match self {
            Self::Planning(planned) => match planned.try_recv() {
                Ok(loader) => Self::Building(Box::new(loader?)),
                Err(_) => Self::Planning(planned),
            },
            Self::Building(mut loader) => {
                let (stage, deadline) = (loader.progress().stage, Instant::now() + BUDGET);
                while loader.advance().stage == stage
                    && stage != Stage::Done
                    && Instant::now() < deadline
                {}
                if loader.progress().stage == Stage::Done {
                    return Ok(Outcome::Ready(Box::new(loader.finish())));
                }
                Self::Building(loader)
            }
        }))
    }

    /// The name of the stage, and the share of all that is done.
    pub(super) fn progress(&self) -> (&'static str, f32) {
        match self {
            Self::Planning(_) => ("plan", 0.0),
            Self::Building(loader) => (loader.progress().stage.name(), loader.progress().share),
        }
    }
}
