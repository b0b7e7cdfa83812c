//! Which chunks a camera can see.
//!
//! The rays from the eye fall into six pyramids, one around each way along an axis. Each is
//! [swept](sweep) outward a layer of cells at a time, with a [grid](bundles) of the bundles of rays
//! that are still under way. Nothing is kept about the blocks, so no edit can leave it stale.

mod bundles;
mod sight;
mod sweep;

use hashbrown::HashSet;
pub use sight::Sight;

use crate::{ChunkPos, Face, World};

/// A change in what an [`Occlusion`] hides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum OcclusionEvent {
    /// No ray from the camera reaches this chunk any more.
    Occluded(ChunkPos),
    /// This chunk may be in sight again, or it has been unloaded.
    Revealed(ChunkPos),
}

/// The loaded chunks that one camera cannot see. It never hides a chunk that a ray can reach.
///
/// Only opaque blocks of loaded chunks hide anything. A chunk that is not loaded is never occluded.
///
/// ```
/// use tomb_voxel::{Occlusion, Sight, World, tomb_core::*};
///
/// // A cellar in the middle of a block of stone.
/// let mut materials = Materials::new();
/// let stone = Stroke::cuboid(CellBox::new([0; 3], [96; 3]), materials.add(Material::solid("stone"))?);
/// let cellar = Stroke::cuboid(CellBox::new([40; 3], [50; 3]), MaterialId::AIR);
/// let mut world = World::new([0; 3]);
/// world.add_generator(Blueprint::new([0; 3], materials, vec![stone, cellar])?)?;
/// world.load(world.bounds());
///
/// let mut occlusion = Occlusion::new();
/// assert_eq!(occlusion.update(&world, Sight::all_round([45.0; 3])).len(), 26);
/// assert!(!occlusion.is_occluded(world.chunk_of([45; 3])));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Occlusion {
    occluded: HashSet<ChunkPos>,
    reached: HashSet<ChunkPos>,
    events: Vec<OcclusionEvent>,
}

impl Occlusion {
    /// Metres from the eye, along an axis, within which blocks hide what is behind them.
    pub const RANGE: i32 = 128;
    /// With an opaque block this near to the eye, in metres, nothing is occluded. A camera there
    /// cuts through the block and sees past it.
    pub const CLEARANCE: f32 = 0.1;

    /// Nothing is occluded yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks at the world as it is now, and returns what has changed since the last look, in order.
    pub fn update(&mut self, world: &World, sight: Sight) -> &[OcclusionEvent] {
        self.reached.clear();
        if sight.is_clear_of(world) {
            for way in Face::ALL {
                sweep::sweep(world, &sight, way, &mut self.reached);
            }
        } else {
            self.reached.extend(world.chunks.keys());
        }
        let is_hidden = |chunk: &ChunkPos| world.is_loaded(*chunk) && !self.reached.contains(chunk);
        self.events.clear();
        let revealed = self.occluded.extract_if(|chunk| !is_hidden(chunk));
        self.events.extend(revealed.map(OcclusionEvent::Revealed));
        let hidden = world.chunks.keys().copied().filter(is_hidden);
        self.events.extend(
            hidden.filter(|&chunk| self.occluded.insert(chunk)).map(OcclusionEvent::Occluded),
        );
        self.events.sort_unstable();
        &self.events
    }

    /// Hides nothing until the next update, and returns what that changes.
    pub fn reveal_all(&mut self) -> &[OcclusionEvent] {
        self.events.clear();
        self.events.extend(self.occluded.drain().map(OcclusionEvent::Revealed));
        self.events.sort_unstable();
        &self.events
    }

    /// Whether the chunk was out of sight at the last update. A model may reach out of its chunk,
    /// so draw one if any chunk that it touches is not occluded.
    pub fn is_occluded(&self, chunk: ChunkPos) -> bool {
        self.occluded.contains(&chunk)
    }
}
