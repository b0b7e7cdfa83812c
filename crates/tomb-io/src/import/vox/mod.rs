//! MagicaVoxel files. Everything here is in their space, where Z is up.

mod chunks;
mod file;
mod scene;

use file::{Model, VoxFile};
use scene::Instance;
use tomb_core::IVec3;

/// What MagicaVoxel shows when it opens a file: its visible objects, in their first frame.
pub(super) struct Map {
    models: Vec<Model>,
    instances: Vec<Instance>,
    /// The colour in each slot of the palette. Slot 0 is no voxel.
    pub(super) colours: [[u8; 3]; 256],
    /// The slot of each index that the editor shows. They differ once colours are dragged about.
    pub(super) slots: [u8; 256],
}

impl Map {
    /// The error is the cause, in words.
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, String> {
        let file = VoxFile::parse(bytes)?;
        let instances = scene::instances(&file)?;
        Ok(Self { models: file.models, instances, colours: file.colours, slots: file.slots })
    }

    /// Each voxel's cell in the world, and its palette slot.
    pub(super) fn voxels(&self) -> impl Iterator<Item = (IVec3, u8)> + Clone {
        self.instances.iter().flat_map(|instance| {
            self.models[instance.model].voxels.iter().map(|voxel| {
                let cell = [voxel.x, voxel.y, voxel.z].map(i32::from);
                (instance.to_world(cell.into()), voxel.i + 1)
            })
        })
    }

    pub(super) fn object_count(&self) -> usize {
        self.instances.len()
    }

    /// Where a cell of the first object's model is in the world.
    pub(super) fn model_to_world(&self, cell: IVec3) -> IVec3 {
        self.instances.first().map_or(cell, |instance| instance.to_world(cell))
    }
}

/// From the file's space to ours. It is a turn: swapping two axes would mirror the map.
pub(super) fn y_up(cell: IVec3) -> IVec3 {
    IVec3::new(cell.x, cell.z, -cell.y)
}
