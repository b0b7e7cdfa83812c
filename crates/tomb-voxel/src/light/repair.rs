//! Brings light up to date after an edit.

use std::sync::Arc;

use tomb_core::{CellBox, IVec3, glam::ivec3};

use super::{Flood, Glow, Light, PATCH, Survey, cube::Cube, flood::REACH};
use crate::{
    ChunkPos, World,
    chunk::row_of,
    space::{SIZE, local},
    surroundings::Surroundings,
};

impl Light {
    /// Brings the light up to date after the blocks in `changed` were edited. Returns a box around
    /// the cells whose light changed, or would have if they were lit.
    ///
    /// Call it for every edit, also for a second one of the same cell. It is fastest for one cell,
    /// when it is told of each edit before the next is made.
    pub fn repair(&mut self, world: &World, changed: CellBox) -> CellBox {
        self.follow(world);
        let is_next = self.in_step_at.replace(world.writes) == Some(world.writes.wrapping_sub(1));
        let changed = world.relative(changed);
        let is_sole_news = is_next && changed == CellBox::cell(world.last_written);
        let rippled = is_sole_news.then(|| self.incremental(world, changed.min)).flatten();
        rippled.unwrap_or_else(|| self.flood_around(world, changed)).moved(world.origin())
    }

    /// Mends the light round a relative cell. It does nothing and gives `None` if the cell's shadow
    /// has changed, or if a chunk near it is not lit or not loaded.
    fn incremental(&mut self, world: &World, cell: IVec3) -> Option<CellBox> {
        // A incremental looks for sources only in filled cells.
        let mut materials = world.materials().iter();
        if materials.any(|(_, material)| material.emission != [0; 3] && material.kind.is_empty()) {
            return None;
        }
        let around = Cube::chunks_around(cell);
        let blocks = all(around.map(|position| world.ready(position)))?;
        let height = self.skies.get(&ChunkPos::holding(cell).column())?.height_at(cell);
        if cell.y >= height - 1 {
            let is_opaque = world.material_at(cell + world.origin()).is_opaque();
            if is_opaque != (cell.y < height) {
                return None;
            }
        }
        let light = all(self.chunks.get_disjoint_mut(around.each_ref()))?.map(Arc::make_mut);
        let mut cube = Cube::new(light, blocks.map(|chunk| &**chunk), world.materials());
        let sky = if cell.y >= height { Glow::DAYLIGHT } else { Glow::DARK };
        let corner = around[0].offset();
        Some(self.incremental.run(&mut cube, cell - corner, sky).moved(corner))
    }

    /// Floods again all that an edit of a relative box can reach.
    fn flood_around(&mut self, world: &World, changed: CellBox) -> CellBox {
        let reach = changed.union(self.resurvey(world, changed)).grown([REACH; 3]);
        let lit: Vec<_> =
            self.chunks.keys().copied().filter(|at| at.cells().meets(reach)).collect();
        let mut relit = CellBox::EMPTY;
        if reach.size().max_element() <= PATCH && !lit.is_empty() {
            relit = self.reflood(world, reach);
        } else {
            for position in &lit {
                relit = relit.union(self.reflood(world, reach.intersection(position.cells())));
            }
        }
        let all_lit = lit.len() as u64 == ChunkPos::range(reach).volume();
        if all_lit { relit } else { reach }
    }

    /// Updates the skies over an edit. Returns the relative box that gained or lost direct daylight.
    fn resurvey(&mut self, world: &World, changed: CellBox) -> CellBox {
        let mut shifted = CellBox::EMPTY;
        for (column, sky) in &mut self.skies {
            let under = changed.layers(0, 1).intersection(column.cells());
            // An edit that is wholly under the highest opaque blocks cannot change them.
            if changed.is_empty() || under.cells().all(|at| changed.max.y < sky.height_at(at)) {
                continue;
            }
            let new = Survey::new(world, *column).run().sky;
            for (index, (&was, &is)) in (0..).zip(sky.heights.iter().zip(&new.heights)) {
                let at = column.offset() + ivec3(index % SIZE, 0, index / SIZE);
                shifted = shifted.union(CellBox::cell(at).layers(was.min(is), was.max(is)));
            }
            *sky = new;
        }
        shifted
    }

    /// Floods a relative box that fits a patch, and stores what falls in lit chunks. Returns the box
    /// around the cells that changed.
    fn reflood(&mut self, world: &World, target: CellBox) -> CellBox {
        let middle = Flood::middle_for(target);
        let skies = self.survey_around(world, middle);
        let around = Surroundings::new(world, middle);
        let (flood, patch) = self.room.get_or_insert_default();
        flood.run(&around, &skies, target.moved(-middle.offset()), patch);

        let mut relit = CellBox::EMPTY;
        for position in ChunkPos::meeting(target) {
            let Some(chunk) = self.chunks.get_mut(&position) else { continue };
            let part = target.intersection(position.cells());
            let (first, length) = (local(part.min).x as usize, part.size().x as usize);
            for start in part.row_starts() {
                let row = row_of(local(start));
                let new = &patch.row(start - target.min)[..length];
                let old = &chunk.row(row)[first..][..length];
                if !Glow::all_equal(old, new) {
                    let differing = (0..length).filter(|&x| old[x] != new[x]);
                    let cells = differing.map(|x| CellBox::cell(start + IVec3::X * x as i32));
                    relit = cells.fold(relit, CellBox::union);
                    Arc::make_mut(chunk).row_mut(row)[first..][..length].copy_from_slice(new);
                }
            }
        }
        relit
    }
}

fn all<T, const N: usize>(items: [Option<T>; N]) -> Option<[T; N]> {
    items.iter().all(Option::is_some).then(|| items.map(|item| item.expect("all are there")))
}
