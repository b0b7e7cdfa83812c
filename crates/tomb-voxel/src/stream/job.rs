use std::{fmt, sync::Arc};

use crate::{
    ChunkPos, Mesh, Mesher,
    chunk::Chunk,
    generator::Stack,
    light::{LightSource, LitChunk, Survey, Surveyed},
    surroundings::Surroundings,
    world::Token,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Task {
    Carve(ChunkPos),
    Survey(ChunkPos),
    Mesh(ChunkPos),
}

pub(super) enum Input {
    Carve(Arc<Stack>, ChunkPos),
    Survey(Survey),
    Mesh(Box<Surroundings>, Option<LightSource>),
}

pub(super) enum Output {
    Carved(Chunk),
    Surveyed(Surveyed),
    Meshed(Mesh, Option<Arc<LitChunk>>),
}

/// A piece of work from a [`Streamer`](crate::Streamer). It owns all that it needs, so any thread
/// can run it while the world goes on changing. If you drop it, it is handed out again.
pub struct Job {
    pub(super) task: Task,
    pub(super) ticket: Token,
    pub(super) input: Input,
}

/// The result of a [`Job`], for [`Streamer::finish`](crate::Streamer::finish).
pub struct Finished {
    pub(super) task: Task,
    pub(super) ticket: Token,
    pub(super) output: Output,
}

/// The working memory for running [`Job`]s. Keep one for each thread.
#[derive(Debug, Default)]
pub struct Worker {
    mesher: Mesher,
}

impl Worker {
    /// A worker with its own working memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Does the work.
    pub fn run(&mut self, Job { task, ticket, input }: Job) -> Finished {
        let output = match input {
            Input::Carve(stack, position) => Output::Carved(stack.carve(position)),
            Input::Survey(survey) => Output::Surveyed(survey.run()),
            Input::Mesh(around, source) => {
                let mut mesh = Mesh::default();
                let light = match source {
                    Some(source) => Some(self.mesher.light_and_mesh(&around, &source, &mut mesh)),
                    None => {
                        self.mesher.flat_from(&around, &mut mesh);
                        None
                    }
                };
                Output::Meshed(mesh, light.map(Arc::new))
            }
        };
        Finished { task, ticket, output }
    }
}

impl Task {
    pub(super) fn position(self) -> ChunkPos {
        let (Self::Carve(position) | Self::Survey(position) | Self::Mesh(position)) = self;
        position
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Job").field(&self.task).finish()
    }
}

impl fmt::Debug for Finished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Finished").field(&self.task).finish()
    }
}
