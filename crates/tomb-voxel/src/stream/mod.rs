mod focus;
mod job;

use std::collections::VecDeque;

pub use focus::Focus;
use hashbrown::{HashMap, HashSet};
pub use job::{Finished, Job, Worker};
use job::{Input, Output, Task};
use tomb_core::CellBox;

use crate::{
    ChunkPos, Light, Mesh, World,
    light::{Survey, Surveyed},
    surroundings::Surroundings,
    world::Token,
};

/// How much a [`Streamer`] makes of each chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// Blocks alone, for a server.
    Blocks,
    /// Blocks and flat meshes, for colliders.
    FlatMeshes,
    /// Blocks, light and lit meshes, for a viewer.
    LitMeshes,
}

/// News from a [`Streamer`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StreamEvent {
    /// A chunk has a new mesh, which replaces any earlier one and may be empty.
    Meshed(ChunkPos, Mesh),
    /// A chunk's mesh is no longer kept up to date: throw it away.
    Dropped(ChunkPos),
    /// The world has loaded: all that the focus asked for is ready.
    Loaded,
}

/// Keeps the chunks in focus loaded, lit and meshed.
///
/// It starts no thread. Take [`Job`]s from it, nearest first, run them where you like and give the
/// results back in any order. It drops those that an edit or a new world has made stale.
#[derive(Debug)]
pub struct Streamer {
    detail: Detail,
    epoch: Token,
    foci: Vec<Focus>,
    light: Light,
    /// The chunks that are kept up to date.
    wanted: HashSet<ChunkPos>,
    /// The chunks whose meshes the host holds.
    delivered: HashSet<ChunkPos>,
    /// The chunks that are still to be handed out, most urgent first.
    queue: VecDeque<ChunkPos>,
    /// How many from the front of the queue have had what they need asked for.
    scouted: usize,
    in_flight: HashMap<Task, Token>,
    loaded_is_due: bool,
    events: Vec<StreamEvent>,
}

impl Streamer {
    /// A streamer with nothing in focus.
    pub fn new(detail: Detail) -> Self {
        Self {
            detail,
            epoch: Token::default(),
            foci: Vec::new(),
            light: Light::new(),
            wanted: HashSet::new(),
            delivered: HashSet::new(),
            queue: VecDeque::new(),
            scouted: 0,
            in_flight: HashMap::new(),
            loaded_is_due: false,
            events: Vec::new(),
        }
    }

    /// Says what should be ready. Chunks that are well outside all of it are dropped, and unloaded
    /// from the world.
    pub fn set_focus(&mut self, world: &mut World, foci: &[Focus]) {
        self.follow(world);
        self.foci = foci.to_vec();
        self.refocus(world);
        world.retain_loaded(|cells| self.is_near(cells, 2));
    }

    /// Tells it that the blocks in `cells` were edited. Call it for each
    /// [`ChunkChanged`](crate::WorldEvent::ChunkChanged).
    pub fn changed(&mut self, world: &World, cells: CellBox) {
        self.follow(world);
        if self.detail == Detail::Blocks {
            return;
        }
        let lit = self.detail == Detail::LitMeshes;
        let relit = if lit { self.light.repair(world, cells) } else { CellBox::EMPTY };
        let columns = world.relative(cells).layers(0, 1);
        self.in_flight
            .retain(|task, _| !matches!(task, Task::Survey(at) if at.cells().meets(columns)));

        // Faces look one cell past their chunk, at edges and corners too.
        let outdated = cells.union(relit).grown([1; 3]);
        let meets = |chunk: &ChunkPos| world.cells_of(*chunk).meets(outdated);
        let mut redo: Vec<_> = self.wanted.iter().copied().filter(meets).collect();
        // A block that is placed outside the old bounds can bring a new chunk into focus.
        let in_focus = self.foci.iter().flat_map(|focus| focus.chunks(world, cells));
        redo.extend(in_focus.filter(|&chunk| self.wanted.insert(chunk)));
        sort_nearest_first(&mut redo, world, &[Focus::on(cells)]);
        self.queue.retain(|chunk| !meets(chunk));
        for &chunk in redo.iter().rev() {
            self.in_flight.remove(&Task::Mesh(chunk));
            self.queue.push_front(chunk);
        }
        self.scouted = 0;
    }

    /// The most urgent job, or `None` if there is none until a running one is finished.
    pub fn next_job(&mut self, world: &World) -> Option<Job> {
        self.follow(world);
        loop {
            let Some(&first) = self.queue.front() else {
                if self.requeue_dropped_jobs() {
                    continue;
                }
                self.note_if_loaded();
                return None;
            };
            if self.missing(world, first).next().is_some() {
                return self.next_supply(world, first).map(|task| self.hand_out(world, task));
            }
            self.queue.pop_front();
            self.scouted = self.scouted.saturating_sub(1);
            if self.detail != Detail::Blocks {
                return Some(self.hand_out(world, Task::Mesh(first)));
            }
        }
    }

    /// Takes in a job's result, unless it has gone stale.
    pub fn finish(&mut self, world: &mut World, Finished { task, ticket, output }: Finished) {
        self.follow(world);
        if self.in_flight.get(&task) != Some(&ticket) {
            return;
        }
        self.in_flight.remove(&task);
        let position = task.position();
        match output {
            Output::Carved(chunk) => world.insert(position, chunk),
            Output::Surveyed(Surveyed { sky, carved }) => {
                self.light.store_sky(world, position, sky);
                let wanted = carved.into_iter().filter(|(at, _)| self.wanted.contains(at));
                wanted.for_each(|(at, chunk)| world.insert(at, chunk));
            }
            Output::Meshed(mesh, light) => {
                light.into_iter().for_each(|light| self.light.store(world, position, light));
                self.delivered.insert(position);
                self.events.push(StreamEvent::Meshed(position, mesh));
            }
        }
        self.note_if_loaded();
    }

    /// Runs jobs on this thread until there are none.
    pub fn run_here(&mut self, world: &mut World, worker: &mut Worker) {
        while let Some(job) = self.next_job(world) {
            self.finish(world, worker.run(job));
        }
    }

    /// Takes the news, oldest first.
    pub fn drain_events(&mut self) -> impl Iterator<Item = StreamEvent> {
        self.events.drain(..)
    }

    /// How many chunks are queued, and jobs running. Zero when all is ready.
    pub fn pending(&self) -> usize {
        self.queue.len() + self.in_flight.len()
    }

    /// The light of the chunks that have been meshed.
    pub fn light(&self) -> &Light {
        &self.light
    }

    /// Starts over if the world's generators have changed.
    fn follow(&mut self, world: &World) {
        if self.epoch != world.epoch {
            self.epoch = world.epoch.clone();
            self.light.follow(world);
            self.events.retain(|event| matches!(event, StreamEvent::Dropped(_)));
            self.drop_meshes(|_| true);
            self.in_flight.clear();
            self.queue.clear();
            self.wanted.clear();
            self.refocus(world);
        }
    }

    fn is_near(&self, cells: CellBox, chunks: i32) -> bool {
        self.foci.iter().any(|focus| focus.widened(chunks).reaches(cells))
    }

    fn refocus(&mut self, world: &World) {
        // A margin keeps a camera that paces over a border from meshing the same chunks again.
        let mut wanted = std::mem::take(&mut self.wanted);
        wanted.retain(|chunk| {
            self.is_near(world.cells_of(*chunk), i32::from(self.delivered.contains(chunk)))
        });
        self.drop_meshes(|chunk| !wanted.contains(chunk));
        self.in_flight.retain(|task, _| !matches!(task, Task::Mesh(at) if !wanted.contains(at)));

        let mut queue: Vec<_> = self.queue.drain(..).filter(|at| wanted.contains(at)).collect();
        let in_focus = self.foci.iter().flat_map(|focus| focus.chunks(world, CellBox::SPACE));
        queue.extend(in_focus.filter(|&chunk| wanted.insert(chunk)));
        sort_nearest_first(&mut queue, world, &self.foci);
        self.light.keep_only(&wanted);
        (self.wanted, self.queue, self.scouted) = (wanted, queue.into(), 0);
        self.loaded_is_due = !self.foci.is_empty();
    }

    fn drop_meshes(&mut self, unwanted: impl FnMut(&ChunkPos) -> bool) {
        let mut dropped: Vec<_> = self.delivered.extract_if(unwanted).collect();
        dropped.sort_unstable();
        self.events.extend(dropped.into_iter().map(StreamEvent::Dropped));
    }

    /// What has to be done before a chunk's turn.
    fn missing(&self, world: &World, chunk: ChunkPos) -> impl Iterator<Item = Task> {
        let alone = self.detail == Detail::Blocks;
        let blocks = chunk.neighbourhood().into_iter().filter(move |&at| !alone || at == chunk);
        let skies = chunk.columns_around().into_iter().filter(|_| self.detail == Detail::LitMeshes);
        // Surveys go first, because they carve some of the chunks on their way.
        let surveys = skies.filter(|&column| !self.light.has_sky(column)).map(Task::Survey);
        surveys.chain(blocks.filter(|&at| world.ready(at).is_none()).map(Task::Carve))
    }

    /// Something that `first` needs, or failing that one of the chunks behind it in the queue.
    fn next_supply(&mut self, world: &World, first: ChunkPos) -> Option<Task> {
        let mut chunk = first;
        let mut looked_ahead = false;
        loop {
            let idle = |task: &Task| !self.in_flight.get(task).is_some_and(Token::has_clones);
            if let Some(task) = self.missing(world, chunk).find(idle) {
                return Some(task);
            }
            self.scouted += usize::from(std::mem::replace(&mut looked_ahead, true));
            chunk = *self.queue.get(self.scouted)?;
        }
    }

    fn hand_out(&mut self, world: &World, task: Task) -> Job {
        let input = match task {
            Task::Carve(at) => Input::Carve(world.stack.clone(), at),
            Task::Survey(column) => Input::Survey(Survey::new(world, column)),
            Task::Mesh(at) => {
                let light =
                    (self.detail == Detail::LitMeshes).then(|| self.light.source(world, at));
                Input::Mesh(Box::new(Surroundings::new(world, at)), light)
            }
        };
        let ticket = Token::default();
        self.in_flight.insert(task, ticket.clone());
        Job { task, ticket, input }
    }

    fn requeue_dropped_jobs(&mut self) -> bool {
        for (task, _) in self.in_flight.extract_if(|_, ticket| !ticket.has_clones()) {
            if let Task::Mesh(chunk) = task {
                self.queue.push_back(chunk);
            }
        }
        !self.queue.is_empty()
    }

    fn note_if_loaded(&mut self) {
        if self.pending() == 0 && std::mem::take(&mut self.loaded_is_due) {
            self.events.push(StreamEvent::Loaded);
        }
    }
}

fn sort_nearest_first(chunks: &mut [ChunkPos], world: &World, foci: &[Focus]) {
    chunks.sort_by_cached_key(|&chunk| {
        let distances = foci.iter().map(|focus| focus.distance_squared(world.cells_of(chunk)));
        (distances.min(), chunk)
    });
}
