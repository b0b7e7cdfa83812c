//! Going back to the edits of another moment.

use std::collections::BTreeMap;

use tomb_core::{CellBox, IVec3, MaterialId};

use super::World;
use crate::{ChunkPos, EditError, space::local};

impl World {
    /// Makes these its only [edits](Self::edits) and [damage](Self::damaged_blocks), as for a load or
    /// a rollback. It writes just the cells that differ, and reports them by
    /// [`ChunkChanged`](crate::WorldEvent::ChunkChanged) alone. Damage that would destroy its block is
    /// left out.
    pub fn set_edits(
        &mut self,
        edits: &[(IVec3, MaterialId)],
        damage: &[(IVec3, u16)],
    ) -> Result<(), EditError> {
        edits.iter().try_for_each(|&(cell, material)| self.check(cell, material))?;
        let wanted: BTreeMap<_, _> =
            edits.iter().map(|&(cell, id)| (cell.to_array(), id)).collect();
        let (mut new, mut changed) = (wanted.clone(), BTreeMap::<ChunkPos, CellBox>::new());
        let mut note = |chunk, cell| {
            let cells = changed.entry(chunk).or_insert(CellBox::EMPTY);
            *cells = cells.union(CellBox::cell(cell));
        };
        for (cell, material) in self.edits() {
            match wanted.get(&cell.to_array()) {
                Some(&kept) if kept == material => _ = new.remove(&cell.to_array()),
                Some(_) => {}
                None => {
                    self.erase(cell);
                    note(self.chunk_of(cell), cell);
                }
            }
        }
        for (cell, material) in new {
            self.write(cell.into(), material);
            note(self.chunk_of(cell), cell.into());
        }
        changed.into_values().for_each(|cells| self.announce(cells));

        let painted = self.stack.generators().map(|it| it.bounds().intersection(CellBox::SPACE));
        let edited = edits.iter().map(|&(cell, _)| CellBox::cell(cell));
        self.bounds = painted.chain(edited).fold(CellBox::EMPTY, CellBox::union);
        let stands = |&&(cell, wear): &&(IVec3, u16)| {
            self.material_at(cell).hardness.is_some_and(|hardness| (1..hardness).contains(&wear))
        };
        self.wear = damage.iter().filter(stands).map(|&(cell, wear)| (cell.into(), wear)).collect();
        Ok(())
    }

    /// Gives a cell back to the generators.
    fn erase(&mut self, cell: IVec3) {
        self.write(cell, self.generated_at(cell));
        let chunk = self.chunk_of(cell);
        let relative = cell - self.origin();
        let edits = self.edits.entry(chunk).or_default();
        edits.remove(&local(relative).to_array());
        if edits.is_empty() {
            self.edits.remove(&chunk);
        }
    }
}
