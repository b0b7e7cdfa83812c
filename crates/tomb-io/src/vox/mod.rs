//! MagicaVoxel files. Everything here is in their space, where Z is up.

mod chunks;
pub(crate) mod colours;
mod file;
mod model;
mod node;
mod packed;
mod scene;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use file::VoxFile;
use model::Model;
use scene::Instance;
use tomb_core::IVec3;

use crate::{
    ReadError,
    files::{error::Place, text},
    syntax::entry::Entry,
};

/// Room for [`Level::MAX_VOXELS`](tomb_plan::Level::MAX_VOXELS) at four bytes each, and for the scene.
const MAX_MIB: u64 = 160;

/// What MagicaVoxel shows when it opens a file: its visible objects, in their first frame.
pub(super) struct Map {
    models: Vec<Model>,
    instances: Vec<Instance>,
    /// The colour in each slot of the palette. Slot 0 is no voxel.
    pub(super) colours: [[u8; 3]; 256],
    /// The slot of each index that the editor shows. They differ once colours are dragged about.
    pub(super) slots: [u8; 256],
    is_used: [bool; 256],
}

impl Map {
    /// The error is the cause, in words.
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, String> {
        let file = VoxFile::parse(bytes)?;
        let instances = scene::instances(&file)?;
        let (models, colours, slots) = (file.models, file.colours, file.slots);
        let mut is_used = [false; 256];
        let shown: BTreeSet<_> = instances.iter().map(|instance| instance.model).collect();
        let voxels = shown.into_iter().flat_map(|model| &models[model].voxels);
        voxels.for_each(|voxel| is_used[usize::from(voxel.i + 1)] = true);
        Ok(Self { models, instances, colours, slots, is_used })
    }

    /// Reads the file that an entry names, relative to a folder. Returns its path too.
    pub(super) fn named_by(name: &Entry, folder: &Path) -> Result<(Self, PathBuf), ReadError> {
        let path = path_in(name, folder)?;
        let bytes = read_bytes(&path).map_err(|error| name.blame(error))?;
        let map = Self::parse(&bytes).map_err(|cause| Place::whole(path.display()).error(cause))?;
        Ok((map, path))
    }

    /// The slots that some voxel has.
    pub(super) fn slots_in_use(&self) -> impl Iterator<Item = u8> {
        (1..=u8::MAX).filter(|&slot| self.is_used[usize::from(slot)])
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

    /// Counts each instance.
    pub(super) fn voxel_count(&self) -> usize {
        self.instances.iter().map(|instance| self.models[instance.model].voxels.len()).sum()
    }

    pub(super) fn object_count(&self) -> usize {
        self.instances.len()
    }

    /// Two opposite cells of the box that the editor shows round the only object.
    pub(super) fn canvas(&self) -> Option<[IVec3; 2]> {
        let [only] = &self.instances[..] else { return None };
        Some(
            [IVec3::ZERO, (self.models[only.model].size - 1).max(IVec3::ZERO)]
                .map(|cell| only.to_world(cell)),
        )
    }

    /// Where a cell of the first object's model is in the world.
    pub(super) fn model_to_world(&self, cell: IVec3) -> IVec3 {
        self.instances.first().map_or(cell, |instance| instance.to_world(cell))
    }

    /// Undoes [`model_to_world`](Self::model_to_world).
    pub(super) fn world_to_model(&self, cell: IVec3) -> IVec3 {
        let corner = self.model_to_world(IVec3::ZERO);
        IVec3::AXES.map(|axis| (self.model_to_world(axis) - corner).dot(cell - corner)).into()
    }
}

/// The path of the file that an entry names, relative to a folder.
pub(super) fn path_in(name: &Entry, folder: &Path) -> Result<PathBuf, ReadError> {
    if name.text()?.is_empty() {
        return Err(name.expected("the path of a .vox file"));
    }
    // A path that was typed on Windows must work everywhere.
    Ok(folder.join(name.text()?.replace('\\', "/")))
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, ReadError> {
    text::read_bytes(path, MAX_MIB, "maps", |head| head.starts_with(b"VOX "))
}

/// Undoes [`y_up`].
pub(super) fn z_up(cell: IVec3) -> IVec3 {
    IVec3::new(cell.x, -cell.z, cell.y)
}

/// From the file's space to ours. It is a turn: swapping two axes would mirror the map.
pub(super) fn y_up(cell: IVec3) -> IVec3 {
    IVec3::new(cell.x, cell.z, -cell.y)
}
