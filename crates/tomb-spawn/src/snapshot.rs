//! A spawner's state as words.
//!
//! After the version come three lists, each led by its length: the known chunks, the unsearched
//! ones, and the waiting spots. A chunk is its index in the bounds' box of chunks. A spot is two
//! words: its cell's index in the bounds, then 16 bits each of band, entry, facing and floor.

use hashbrown::HashSet;
use tomb_core::{CellBox, Facing, Floor, IVec3};

use crate::{SpawnError, Spawner, spawner::Queue, spot::Claim};

const VERSION: u64 = 1;

impl<K: Clone> Spawner<K> {
    /// The whole state, to write in your own format. It does not depend on where the origin is.
    ///
    /// It names kinds by their place in the bands, so save the settings with it.
    pub fn snapshot(&self) -> Vec<u64> {
        let Queue { known, unsearched, waiting } = &self.queue;
        let chunks = self.finder.grid.chunks_in(self.bounds);
        let mut words = vec![VERSION, known.len() as u64];
        words.extend(known.iter().map(|&chunk| index_in(chunks, chunk.into())));
        words.push(unsearched.len() as u64);
        words.extend(unsearched.iter().map(|&chunk| index_in(chunks, chunk)));
        words.push(waiting.len() as u64);
        for claim in waiting {
            let parts = [claim.band, claim.entry, claim.facing as u16, claim.floor.0];
            let packed = parts.into_iter().fold(0, |word, part| word << 16 | u64::from(part));
            words.extend([index_in(self.bounds, claim.body.min), packed]);
        }
        words
    }

    /// Goes on from a [`snapshot`](Self::snapshot) of a spawner that was made with the same arguments.
    pub fn restore(&mut self, words: &[u64]) -> Result<(), SpawnError> {
        let queue = match words {
            [VERSION, lists @ ..] => self.decode(lists),
            &[version, ..] if version > VERSION => return Err(SpawnError::NewerSnapshot(version)),
            _ => None,
        };
        self.queue = queue.ok_or(SpawnError::DamagedSnapshot)?;
        self.visited.clear();
        Ok(())
    }

    fn decode(&self, mut words: &[u64]) -> Option<Queue> {
        let mut list = |stride: usize| {
            let length = usize::try_from(*words.split_off_first()?).ok()?.checked_mul(stride)?;
            words.split_off(..length)
        };
        let (known, unsearched, waiting) = (list(1)?, list(1)?, list(2)?);
        let grid = self.finder.grid;
        let chunk = |&index: &u64| cell_in(grid.chunks_in(self.bounds), index);
        let queue = Queue {
            known: known.iter().map(|words| chunk(words).map(Into::into)).collect::<Option<_>>()?,
            unsearched: unsearched.iter().map(chunk).collect::<Option<_>>()?,
            waiting: (waiting.as_chunks().0.iter())
                .map(|&claim| self.decode_claim(claim))
                .collect::<Option<_>>()?,
        };

        // Anything that is listed twice, or would be found again, would land twice.
        let (mut searched, mut cells) = (queue.known.clone(), HashSet::new());
        let is_sound = words.is_empty()
            && queue.unsearched.iter().all(|chunk| searched.remove(&chunk.to_array()))
            && (queue.waiting.iter().map(|claim| claim.body.min))
                .all(|at| cells.insert(at) && searched.contains(&grid.chunk_of(at).to_array()));
        is_sound.then_some(queue)
    }

    fn decode_claim(&self, [cell, packed]: [u64; 2]) -> Option<Claim> {
        let [band, entry, facing, floor] = [48, 32, 16, 0].map(|shift| (packed >> shift) as u16);
        let entries = &self.finder.bands.get(usize::from(band))?.entries;
        let body = entries.get(usize::from(entry))?.body_at(cell_in(self.bounds, cell)?);
        let facing = *Facing::ALL.get(usize::from(facing))?;
        Some(Claim { body, band, entry, facing, floor: Floor(floor) })
    }
}

/// Like [`CellBox::index_of`], but 64 bits wide on every platform.
fn index_in(cells: CellBox, cell: IVec3) -> u64 {
    let [at, size] =
        [cell - cells.min, cells.size()].map(|vector| vector.to_array().map(|n| n as u64));
    (at[1] * size[2] + at[2]) * size[0] + at[0]
}

fn cell_in(cells: CellBox, index: u64) -> Option<IVec3> {
    let [width, _, depth] = cells.size().to_array().map(|n| n as u64);
    (index < cells.volume()).then(|| {
        let offset = [index % width, index / width / depth, index / width % depth];
        cells.min + IVec3::from(offset.map(|n| n as i32))
    })
}
