//! Teardown's `TDCZ` chunk, which takes the place of `XYZI`: a size, and then each cell's palette
//! slot, packed with zlib. X runs fastest, and then y.

use std::io::Read;

use dot_vox::Voxel;
use flate2::bufread::ZlibDecoder;
use tomb_plan::{Level, LevelError};

use super::{
    chunks::take_number,
    model::{MAX_MODEL_SIZE, Model},
};

/// What a file's packed models have unpacked to. A few bytes can stand for a great many cells.
#[derive(Default)]
pub(super) struct Unpacker {
    cells: u64,
    voxels: usize,
}

impl Unpacker {
    /// `None` if the chunk is damaged, and an error if it passes a limit.
    pub(super) fn model(&mut self, mut content: &[u8]) -> Result<Option<Model>, String> {
        let side = |_| take_number(&mut content).filter(|&side| side <= MAX_MODEL_SIZE);
        let [Some(x), Some(y), Some(z)] = [(); 3].map(side) else { return Ok(None) };
        self.cells += u64::from(x * y * z);
        if self.cells > Level::MAX_VOLUME {
            return Err(format!("its packed models have more than {} cells", Level::MAX_VOLUME));
        }
        let mut slots = Vec::new();
        let read = ZlibDecoder::new(content).take(u64::from(x * y * z) + 1).read_to_end(&mut slots);
        if read.ok() != Some((x * y * z) as usize) {
            return Ok(None);
        }
        self.voxels += slots.iter().filter(|&&slot| slot != 0).count();
        if self.voxels > Level::MAX_VOXELS {
            return Err(LevelError::TooManyVoxels.to_string());
        }
        let voxels = (0..).zip(slots).filter_map(|(nth, slot): (u32, u8)| {
            let i = slot.checked_sub(1)?;
            Some(Voxel { x: (nth % x) as u8, y: (nth / x % y) as u8, z: (nth / x / y) as u8, i })
        });
        Ok(Some(Model { size: [x, y, z].map(u32::cast_signed).into(), voxels: voxels.collect() }))
    }
}
