#![doc = include_str!("../README.md")]

mod band;
mod cycle;
mod draw;
mod error;
mod grid;
mod ground;
mod landing;
mod nest;
mod portal;
mod prop;
mod retune;
mod scatter;
mod scene;
mod snapshot;
mod spawner;
mod spot;
mod window;

pub use band::{Band, Entry, SpawnSettings};
pub use error::{MAX_CHUNKS, Quantity, SpawnError};
pub use grid::CHUNK_SIZE;
pub use landing::{Landing, LandingSettings, LandingState, footing::Hindrance};
pub use nest::{Nest, NestSettings};
pub use portal::{Portal, PortalSettings};
pub use prop::{PropEntry, ScatterSettings};
pub use scatter::{PlacedProp, Scatter};
pub use scene::{Release, Scene};
pub use spawner::{SpawnEvent, Spawner};
pub use spot::{Spot, SpotFinder};
pub use tomb_core;
pub use tomb_nav::{self, Progress};
