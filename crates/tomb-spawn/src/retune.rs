//! Other settings for a spawner that is under way.

use std::collections::VecDeque;

use tomb_core::{CellBox, Floor, IVec3, Terrain};

use crate::{SpawnError, SpawnSettings, Spawner, SpotFinder, spot::Claim, window::Window};

impl<K: Clone + PartialEq> Spawner<K> {
    /// Goes on with other settings. `generated` and `floor_of` are as for [`search`](Self::search).
    ///
    /// New bands fill each chunk in which nothing has landed yet. In the other chunks no spot is
    /// added, and those that wait stay if the new bands still have their kind on their floor.
    pub fn set_settings(
        &mut self,
        settings: SpawnSettings<K>,
        generated: &impl Terrain,
        floor_of: impl Fn(IVec3) -> Option<Floor>,
    ) -> Result<(), SpawnError> {
        let (seed, grid) = (self.finder.seed.clone(), self.finder.grid);
        let old =
            std::mem::replace(&mut self.finder, SpotFinder::new(seed, grid.origin, &settings)?);
        self.settings = settings;
        self.visited.clear();
        if old.bands == self.finder.bands {
            return Ok(());
        }
        let (queue, mut window) = (&mut self.queue, Window::default());
        let is_in = |claim: &Claim, chunk| grid.chunk_of(claim.body.min) == chunk;
        for chunk in queue.known.iter().map(|&chunk| IVec3::from(chunk)) {
            let mut spots = || {
                let claims = old.claims_in(generated, &floor_of, CellBox::cell(chunk), &mut window);
                claims.iter().filter(|claim| self.bounds.contains(claim.body.min)).count()
            };
            let waiting = queue.waiting.iter().filter(|claim| is_in(claim, chunk)).count();
            if !queue.unsearched.contains(&chunk) && spots() == waiting {
                queue.waiting.retain(|claim| !is_in(claim, chunk));
                queue.unsearched.push_back(chunk);
            }
        }
        let kept = queue.waiting.iter().filter_map(|&claim| renumbered(claim, &old, &self.finder));
        queue.waiting = VecDeque::from_iter(kept);
        Ok(())
    }
}

/// The same spot among other bands, if they have an entry for it.
fn renumbered<K: PartialEq>(
    claim: Claim,
    old: &SpotFinder<K>,
    new: &SpotFinder<K>,
) -> Option<Claim> {
    let kind = &old.bands[usize::from(claim.band)].entries[usize::from(claim.entry)].kind;
    let bands = (0..).zip(&new.bands).filter(|(_, band)| {
        band.floors.contains(&claim.floor.0) && band.density.min(band.ceiling) > 0
    });
    let mut entries = bands.flat_map(|(band, it)| (0..).zip(&it.entries).map(move |it| (band, it)));
    let (band, (entry, it)) = entries.find(|(_, (_, it))| it.kind == *kind && it.weight > 0)?;
    Some(Claim { band, entry, body: it.body_at(claim.body.min), ..claim })
}
