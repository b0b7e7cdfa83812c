//! Changing a world's blocks. Every change goes through `write` and is reported by `announce`.

use std::sync::Arc;

use tomb_core::{CellBox, Digest, IVec3, MaterialId, Vec3};

use super::World;
use crate::{ChunkPos, space::local};

/// Something that happened to a [`World`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum WorldEvent {
    /// A generator was added: its plan is ready, and its blocks can be read.
    #[non_exhaustive]
    PlanReady {
        /// The box that it paints in.
        bounds: CellBox,
    },
    /// A block was struck and still stands.
    #[non_exhaustive]
    Damaged {
        /// Where it is.
        cell: IVec3,
        /// What it is made of.
        material: MaterialId,
        /// The damage of this blow.
        amount: u16,
        /// The damage that would now destroy it, or `None` if nothing can.
        remaining: Option<u16>,
    },
    /// A block was destroyed and left air.
    #[non_exhaustive]
    Destroyed {
        /// Where it was.
        cell: IVec3,
        /// What it was made of.
        material: MaterialId,
    },
    /// A block was placed.
    #[non_exhaustive]
    Placed {
        /// Where it is.
        cell: IVec3,
        /// What it is made of.
        material: MaterialId,
        /// What was there before.
        replaced: MaterialId,
    },
    /// A blast went off. The blocks that it destroyed have events of their own, just before this.
    #[non_exhaustive]
    Cratered {
        /// The middle of the blast.
        centre: Vec3,
        /// Its radius, in metres.
        radius: f32,
        /// How many blocks it destroyed.
        destroyed: u32,
    },
    /// Blocks in a chunk changed. Pass `cells` on to light, meshes and whatever else you derive.
    #[non_exhaustive]
    ChunkChanged {
        /// The chunk.
        chunk: ChunkPos,
        /// A box in it around the changed cells.
        cells: CellBox,
    },
}

/// What a blow did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Damage {
    /// The cell is empty.
    Missed,
    /// Nothing can break the block.
    Resisted,
    /// The block stands, and this much more damage destroys it.
    Remaining(u16),
    /// The block, of this material, is gone.
    Destroyed(MaterialId),
}

/// Why an edit was refused. The world is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The cell is outside [`CellBox::SPACE`].
    #[error("the cell {0} is more than {limit} cells from zero", limit = CellBox::SPACE.max.x)]
    OutOfSpace(IVec3),
    /// The id is not in the world's table.
    #[error("{0:?} is not in this world's table of materials")]
    UnknownMaterial(MaterialId),
    /// A crater's centre is not finite.
    #[error("the crater's centre {0} is not a finite point")]
    BadCentre(Vec3),
    /// A crater's radius is out of range.
    #[error("the crater's radius is {0}, but must be from 0 to {most}", most = World::MAX_CRATER_RADIUS)]
    BadRadius(f32),
}

impl World {
    /// The largest radius of a crater, in metres.
    pub const MAX_CRATER_RADIUS: f32 = 64.0;

    /// Puts a block in a cell, whatever was there, and clears the cell's damage.
    pub fn place(&mut self, cell: impl Into<IVec3>, material: MaterialId) -> Result<(), EditError> {
        let cell = cell.into();
        self.check(cell, material)?;
        let replaced = self.block_at(cell);
        self.write(cell, material);
        self.events.push(WorldEvent::Placed { cell, material, replaced });
        self.announce(CellBox::cell(cell));
        Ok(())
    }

    /// Strikes a block. Damage adds up until it reaches the material's hardness.
    pub fn damage(&mut self, cell: impl Into<IVec3>, amount: u16) -> Damage {
        let cell = cell.into();
        let material = self.block_at(cell);
        if self.materials()[material].kind.is_empty() {
            return Damage::Missed;
        }
        let wear = self.damage_at(cell).saturating_add(amount);
        let remaining = self.materials()[material].hardness.map(|full| full.saturating_sub(wear));
        if remaining == Some(0) {
            self.destroy(cell);
            return Damage::Destroyed(material);
        }
        if remaining.is_some() && wear > 0 {
            self.wear.insert(cell.to_array(), wear);
        }
        self.events.push(WorldEvent::Damaged { cell, material, amount, remaining });
        remaining.map_or(Damage::Resisted, Damage::Remaining)
    }

    /// The damage that the block in a cell has taken so far.
    pub fn damage_at(&self, cell: impl Into<IVec3>) -> u16 {
        self.wear.get(&cell.into().to_array()).copied().unwrap_or(0)
    }

    /// Destroys a block at once, if anything can. Returns what it was made of.
    pub fn destroy(&mut self, cell: impl Into<IVec3>) -> Option<MaterialId> {
        let cell = cell.into();
        let material = self.shatter(cell, u16::MAX)?;
        self.announce(CellBox::cell(cell));
        Some(material)
    }

    /// Destroys each block whose middle is within `radius` of `centre` and that `power` damage would
    /// destroy, unless a wall that it would not destroy stands between the two. Returns the box around
    /// those that it did.
    pub fn crater(
        &mut self,
        centre: impl Into<Vec3>,
        radius: f32,
        power: u16,
    ) -> Result<CellBox, EditError> {
        let centre = centre.into();
        if !centre.is_finite() {
            return Err(EditError::BadCentre(centre));
        }
        if !(0.0..=Self::MAX_CRATER_RADIUS).contains(&radius) {
            return Err(EditError::BadRadius(radius));
        }
        let reach = CellBox::cell(self.cell_at(centre)).grown([radius.ceil() as i32; 3]);
        self.load(reach);
        let is_inside =
            |&cell: &IVec3| self.centre_of(cell).distance_squared(centre) <= radius * radius;
        let cells = reach.intersection(self.bounds).cells().filter(is_inside);
        let broken: Vec<_> = cells
            .filter(|&cell| self.breaks(cell, power) && !self.is_shielded(cell, centre, power))
            .collect();
        let (mut changed, destroyed) = (CellBox::EMPTY, broken.len() as u32);
        for cell in broken {
            self.shatter(cell, power);
            changed = changed.union(CellBox::cell(cell));
        }
        self.events.push(WorldEvent::Cratered { centre, radius, destroyed });
        self.announce(changed);
        Ok(changed)
    }

    /// Each edited cell and its block, ordered by x, then y, then z. To save a world, keep these and
    /// the [damage](Self::damaged_blocks); to load it, pass both to
    /// [`set_edits`](Self::set_edits).
    pub fn edits(&self) -> Vec<(IVec3, MaterialId)> {
        let mut edits = Vec::new();
        for (&chunk, cells) in &self.edits {
            let corner = self.cells_of(chunk).min;
            edits.extend(cells.iter().map(|(&cell, &id)| (corner + IVec3::from(cell), id)));
        }
        edits.sort_unstable_by_key(|(cell, _)| cell.to_array());
        edits
    }

    /// Each block that stands with some damage, in the same order.
    pub fn damaged_blocks(&self) -> impl ExactSizeIterator<Item = (IVec3, u16)> {
        self.wear.iter().map(|(&cell, &wear)| (cell.into(), wear))
    }

    /// Adds the edits and the damage to a hash, by cell and material name. What is loaded, the chunk
    /// size and the order of the edits do not show.
    pub fn digest_edits(&self, digest: &mut Digest) {
        let edits = self.edits();
        digest.number(edits.len() as u64).number(self.wear.len() as u64);
        for (cell, id) in edits {
            digest.cell(cell - self.origin()).text(&self.materials()[id].name);
        }
        for (cell, wear) in self.damaged_blocks() {
            digest.cell(cell - self.origin()).number(wear.into());
        }
    }

    pub(super) fn check(&self, cell: IVec3, material: MaterialId) -> Result<(), EditError> {
        if !CellBox::SPACE.contains(cell) {
            return Err(EditError::OutOfSpace(cell));
        }
        self.materials().get(material).map(drop).ok_or(EditError::UnknownMaterial(material))
    }

    fn breaks(&self, cell: IVec3, power: u16) -> bool {
        let hardness = self.material_at(cell).hardness;
        hardness.is_some_and(|hardness| power.saturating_add(self.damage_at(cell)) >= hardness)
    }

    /// Whether a block that outlasts a blast is on the line from a cell's middle to the blast.
    fn is_shielded(&self, mut cell: IVec3, centre: Vec3, power: u16) -> bool {
        let (way, end) = (centre - self.centre_of(cell), self.cell_at(centre));
        // When the line next leaves a cell along each axis. It crosses one face at a time, so it
        // cannot slip between two blocks that share an edge.
        let mut exits = 0.5 / way.abs();
        while cell != end {
            let open = (0..3).filter(|&axis| cell[axis] != end[axis]);
            let axis = open.min_by(|&a, &b| exits[a].total_cmp(&exits[b])).unwrap_or_default();
            cell[axis] += (end[axis] - cell[axis]).signum();
            exits[axis] += 1.0 / way[axis].abs();
            let is_wall = self.material_at(cell).kind.blocks_bodies() && !self.breaks(cell, power);
            // A blast inside a block, or on its face, is not held by that one.
            if is_wall && cell != end {
                return true;
            }
        }
        false
    }

    fn shatter(&mut self, cell: IVec3, power: u16) -> Option<MaterialId> {
        let material = self.block_at(cell);
        self.breaks(cell, power).then(|| {
            self.write(cell, MaterialId::AIR);
            self.events.push(WorldEvent::Destroyed { cell, material });
            material
        })
    }

    pub(super) fn write(&mut self, cell: IVec3, material: MaterialId) {
        let relative = cell - self.origin();
        let position = ChunkPos::holding(relative);
        self.bounds = self.bounds.union(CellBox::cell(cell));
        (self.writes, self.last_written) = (self.writes + 1, relative);
        self.wear.remove(&cell.to_array());
        self.edits.entry(position).or_default().insert(local(relative).to_array(), material);
        if let Some(chunk) = self.chunks.get_mut(&position) {
            Arc::make_mut(chunk).set(local(relative), self.stack.block(material));
        }
    }

    pub(super) fn announce(&mut self, changed: CellBox) {
        for chunk in self.chunks_in(changed) {
            let cells = changed.intersection(self.cells_of(chunk));
            self.events.push(WorldEvent::ChunkChanged { chunk, cells });
        }
    }
}
