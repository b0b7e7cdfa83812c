mod atomic;
mod info;
mod npy;
mod picture;
mod preview;

pub use atomic::write_atomically;
pub use info::{info_json, info_text};
pub use npy::write_npy;
pub use picture::Picture;
pub use preview::preview;
