//! Our creatures. Each module uses the public API alone, so you can copy one to start your own.

mod blob;
mod explosion;
mod guardian;
mod kamikaze;
mod nest;
mod portal;

pub use blob::Blob;
pub use guardian::Guardian;
pub use kamikaze::Kamikaze;
pub use nest::Nest;
pub use portal::Portal;
