use dot_vox::Voxel;
use tomb_core::IVec3;

pub(super) const MAX_MODEL_SIZE: u32 = 256;

pub(super) struct Model {
    pub(super) size: IVec3,
    pub(super) voxels: Vec<Voxel>,
}
