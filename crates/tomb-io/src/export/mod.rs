mod art;
mod glb;
mod info;
mod npy;
mod picture;
mod schem;
mod slab;
mod too_large;
mod vox;

pub(crate) use art::PlanArt;
pub use glb::{write_glb, write_glb_with};
pub use info::{info_json, info_text};
pub use npy::write_npy;
pub use picture::Picture;
pub use schem::write_schem;
pub use too_large::TooLarge;
pub use vox::write_vox;
