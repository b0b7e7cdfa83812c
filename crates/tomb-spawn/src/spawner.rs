//! The queue between finding a spot and landing on it.

use std::collections::{BTreeSet, VecDeque};

use tomb_core::{CellBox, Floor, IVec3, Seed, Terrain, Vec3};

use crate::{
    CHUNK_SIZE, Progress, SpawnError, SpawnSettings, Spot, SpotFinder,
    band::is_open,
    scene::{nearest_squared, soles},
    spot::Claim,
    window::Window,
};

/// What became of a spot. Each spot gives one event at most, ever.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SpawnEvent<K> {
    /// Create this now.
    Landed(Spot<K>),
    /// The terrain has changed and no longer has room for it. It is given up.
    Closed(Spot<K>),
}

/// All that a spawner remembers. A spot that is in a searched chunk and not waiting is used up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Queue {
    /// Every chunk that was ever asked for.
    pub(crate) known: BTreeSet<[i32; 3]>,
    pub(crate) unsearched: VecDeque<IVec3>,
    pub(crate) waiting: VecDeque<Claim>,
}

/// Lands each spot of a [`SpotFinder`] once, when the players are neither too near nor too far.
///
/// Call [`search`](Self::search) and then [`land`](Self::land) each frame. Players are points
/// relative to the origin, and those that are not finite do not count.
#[derive(Clone, Debug)]
pub struct Spawner<K> {
    pub(crate) finder: SpotFinder<K>,
    pub(crate) bounds: CellBox,
    pub(crate) queue: Queue,
    pub(crate) settings: SpawnSettings<K>,
    /// The chunks that the players were last in. All around them is known, so this only saves work.
    pub(crate) visited: Vec<IVec3>,
    window: Window,
    events: Vec<SpawnEvent<K>>,
}

impl<K: Clone> Spawner<K> {
    /// A spawner for the spots in `bounds`, with chunks counted from `origin`.
    pub fn new(
        seed: impl Into<Seed>,
        origin: impl Into<IVec3>,
        bounds: CellBox,
        settings: SpawnSettings<K>,
    ) -> Result<Self, SpawnError> {
        let finder = SpotFinder::new(seed, origin, &settings)?;
        finder.grid.checked_chunks_in(bounds)?;
        let (queue, visited, window, events) = Default::default();
        Ok(Self { finder, bounds, queue, settings, visited, window, events })
    }

    /// The settings in force.
    pub fn settings(&self) -> &SpawnSettings<K> {
        &self.settings
    }

    /// The spots that are found and have not landed, next first.
    pub fn waiting(&self) -> impl ExactSizeIterator<Item = Spot<K>> {
        self.queue.waiting.iter().map(|claim| self.finder.spot(claim))
    }

    /// Queues the chunks that meet a box for [`search`](Self::search). A chunk is only ever searched
    /// once, so this is safe to call each time that one is loaded.
    pub fn request(&mut self, cells: CellBox) {
        let chunks = self.finder.grid.chunks_in(cells.intersection(self.bounds));
        let Queue { known, unsearched, .. } = &mut self.queue;
        unsearched.extend(chunks.cells().filter(|chunk| known.insert(chunk.to_array())));
    }

    /// Requests the chunks within `max_distance` of the players, and finds the spots of at most
    /// `search_budget` chunks. Progress is in chunks.
    ///
    /// Pass the terrain as it was `generated`, without edits, so that they never change which spots
    /// exist. `floor_of` says which floor a cell is on, or `None` where nothing may spawn.
    pub fn search(
        &mut self,
        generated: &impl Terrain,
        floor_of: impl Fn(IVec3) -> Option<Floor>,
        players: &[Vec3],
    ) -> Progress {
        self.follow(players);
        for _ in 0..self.settings.search_budget {
            let Some(chunk) = self.queue.unsearched.pop_front() else { break };
            let claims =
                self.finder.claims_in(generated, &floor_of, CellBox::cell(chunk), &mut self.window);
            let inside = claims.into_iter().filter(|claim| self.bounds.contains(claim.body.min));
            self.queue.waiting.extend(inside);
        }
        let total = self.queue.known.len() as u32;
        Progress::new(total - self.queue.unsearched.len() as u32, total)
    }

    /// Looks at the next `land_budget` waiting spots, and checks each that is due against the
    /// terrain as it is now.
    ///
    /// `alive` is how many count against the cap. Spots that the cap or a distance holds back keep
    /// waiting.
    pub fn land(
        &mut self,
        terrain: &impl Terrain,
        players: &[Vec3],
        alive: u32,
    ) -> &[SpawnEvent<K>] {
        self.events.clear();
        let mut room = self.settings.cap.saturating_sub(alive);
        for _ in 0..self.queue.waiting.len().min(self.settings.land_budget as usize) {
            let Some(claim) = self.queue.waiting.pop_front_if(|_| room > 0) else { break };
            if !self.is_due(&claim, players) {
                self.queue.waiting.push_back(claim);
            } else if is_open(terrain, claim.body) {
                room -= 1;
                self.events.push(SpawnEvent::Landed(self.finder.spot(&claim)));
            } else {
                self.events.push(SpawnEvent::Closed(self.finder.spot(&claim)));
            }
        }
        &self.events
    }

    fn is_due(&self, claim: &Claim, players: &[Vec3]) -> bool {
        let nearest = nearest_squared(players, soles(self.finder.grid.origin, claim.body));
        let SpawnSettings { min_distance: min, max_distance, .. } = self.settings;
        nearest >= min * min && max_distance.is_none_or(|max| nearest <= max * max)
    }

    /// Requests the surroundings of each player who has entered another chunk, nearest first.
    fn follow(&mut self, players: &[Vec3]) {
        let Some(distance) = self.settings.max_distance else { return };
        let grid = self.finder.grid;
        let homes = (players.iter().filter(|player| player.is_finite()))
            .map(|player| grid.chunk_of(player.floor().as_ivec3().saturating_add(grid.origin)));
        if homes.clone().eq(self.visited.iter().copied()) {
            return;
        }
        let reach = (distance / CHUNK_SIZE as f32).ceil() as i32;
        let (all, mut fresh) = (grid.chunks_in(self.bounds), Vec::new());
        for home in homes.clone().filter(|home| !self.visited.contains(home)) {
            let around = CellBox::cell(home).grown([reach; 3]).intersection(all);
            let unknown = around.cells().filter(|chunk| self.queue.known.insert(chunk.to_array()));
            fresh.extend(unknown.map(|chunk| (chunk.distance_squared(home), chunk)));
        }
        fresh.sort_by_key(|&(distance, _)| distance);
        self.queue.unsearched.extend(fresh.into_iter().map(|(_, chunk)| chunk));
        self.visited.clear();
        self.visited.extend(homes);
    }
}
