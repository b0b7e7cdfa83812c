//! A game on its way, loaded a little in each frame.

use std::{
    sync::mpsc::{Receiver, TryRecvError, channel},
    time::Duration,
};

use tomb_game::{Game, Loader, Stage};

use crate::{
    platform::{Instant, spawn_long},
    play::Cast,
    views::View,
};

/// The time that a frame may spend on loading.
const BUDGET: Duration = Duration::from_millis(12);

pub(super) enum Loading {
    /// Planned or read on a thread of its own, because the largest tombs take seconds. Only this
    /// can fail.
    Preparing(Receiver<anyhow::Result<Loader>>),
    Building(Box<Loader>),
}

/// How the game begins once it has loaded.
pub(super) struct Next {
    pub(super) cast: Cast,
    pub(super) view: Option<View>,
    pub(super) news: Vec<String>,
    /// If so, the inspector keeps what has been typed into it.
    pub(super) is_same_game: bool,
}

impl Next {
    pub(super) fn new(cast: Cast) -> Self {
        Self { cast, view: None, news: Vec::new(), is_same_game: false }
    }
}

pub(super) enum Outcome {
    Pending(Loading),
    Ready(Box<Game>),
    Failed(anyhow::Error),
}

impl Loading {
    pub(super) fn prepare(work: impl FnOnce() -> anyhow::Result<Loader> + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        spawn_long(move || drop(sender.send(work())));
        Self::Preparing(receiver)
    }

    /// Works for one frame, and stops at the end of a stage, so that each is shown.
    pub(super) fn advance(self) -> Outcome {
        Outcome::Pending(match self {
            Self::Preparing(prepared) => match prepared.try_recv() {
                Ok(Ok(loader)) => Self::Building(Box::new(loader)),
                Ok(Err(error)) => return Outcome::Failed(error),
                Err(TryRecvError::Empty) => Self::Preparing(prepared),
                Err(TryRecvError::Disconnected) => {
                    return Outcome::Failed(anyhow::anyhow!("the thread that read it has crashed"));
                }
            },
            Self::Building(mut loader) => {
                let (stage, deadline) = (loader.progress().stage, Instant::now() + BUDGET);
                while loader.advance().stage == stage
                    && stage != Stage::Done
                    && Instant::now() < deadline
                {}
                if loader.progress().stage == Stage::Done {
                    return Outcome::Ready(Box::new(loader.finish()));
                }
                Self::Building(loader)
            }
        })
    }

    /// The name of the stage, and the share of all that is done.
    pub(super) fn progress(&self) -> (&'static str, f32) {
        match self {
            Self::Preparing(_) => ("plan", 0.0),
            Self::Building(loader) => (loader.progress().stage.name(), loader.progress().share),
        }
    }
}
