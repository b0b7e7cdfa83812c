//! Populates a voxel world, which it sees through [`Terrain`](tomb_core::Terrain).
//!
//! | to | use |
//! | --- | --- |
//! | list where things belong, by depth | [`SpotFinder`] |
//! | bring them to life around the players | [`Spawner`] |
//! | release creatures over time | [`Nest`], and [`Portal`] with [`Landing`] |
//! | strew the ground with props | [`Scatter`] |
//!
//! Cells are in world space, and points are relative to an origin that you choose. What is placed
//! is a kind `K` of your own, such as a name or an enum.
//!
//! ```
//! use tomb_spawn::{SpawnEvent, SpawnSettings, Spawner, tomb_core::*};
//!
//! let hall = |cell: IVec3| if cell.y < 0 { MaterialKind::Solid } else { MaterialKind::Air };
//! let bounds = CellBox::new([-64, 0, -64], [64, 4, 64]);
//! let mut spawner = Spawner::<&str>::new(7, [0; 3], bounds, SpawnSettings::default())?;
//!
//! let (players, mut alive) = ([Vec3::ZERO], Vec::new());
//! for _frame in 0..60 {
//!     spawner.search(&hall, |_| Some(Floor(3)), &players);
//!     for event in spawner.land(&hall, &players, alive.len() as u32) {
//!         if let SpawnEvent::Landed(spot) = event {
//!             assert!(spot.point.length() >= 12.0, "never in a player's face");
//!             alive.push(spot.kind);
//!         }
//!     }
//! }
//! assert!(alive.contains(&"nest") && alive.contains(&"blob"));
//! # Ok::<(), tomb_spawn::SpawnError>(())
//! ```

mod band;
mod cycle;
mod draw;
mod error;
mod footing;
mod grid;
mod ground;
mod landing;
mod nest;
mod portal;
mod prop;
mod scatter;
mod scene;
mod snapshot;
mod spawner;
mod spot;
mod window;

pub use band::{Band, Entry, SpawnSettings};
pub use error::{SpawnError, Value};
pub use footing::Hindrance;
pub use grid::{CHUNK_SIZE, MAX_CHUNKS};
pub use landing::{Landing, LandingSettings, LandingState};
pub use nest::{Nest, NestSettings};
pub use portal::{Portal, PortalSettings};
pub use prop::{Prop, ScatterSettings};
pub use scatter::{Placement, Scatter};
pub use scene::{Release, Scene};
pub use spawner::{SpawnEvent, Spawner};
pub use spot::{Spot, SpotFinder};
pub use tomb_nav::Progress;
pub use {tomb_core, tomb_nav};
