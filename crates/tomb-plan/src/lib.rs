//! Turns a seed into the plan of a pyramid tomb: plain data, for any voxel engine.
//!
//! A [`Plan`] gives two views of one tomb. Its [floors](Plan::floors), [features](Plan::features)
//! and [markers](Plan::markers) say what things mean, and its [blueprint](Plan::blueprint) says
//! which block is where. A [`Desert`] is a second plan, of the land around the tomb.
//!
//! ```
//! use tomb_plan::{Plan, Settings, tomb_core::MarkerKind};
//!
//! let mut settings = Settings::default();
//! settings.maze.floors = 4;
//! let plan = Plan::new("Khufu", &settings)?;
//!
//! let chamber = plan.markers_of(MarkerKind::BurialChamber).next().unwrap();
//! assert_eq!(plan.material_at(chamber.at).name, "air");
//! assert_eq!(plan.floors().len(), 4);
//! # Ok::<(), tomb_plan::SettingsError>(())
//! ```

mod arrange;
mod build;
mod desert;
mod feature;
mod frame;
mod grid;
mod layout;
mod level;
mod palette;
mod parts;
mod plan;
mod settings;
mod site;
mod swell;

pub use desert::{Desert, Prop, PropKind, Tile, TileKind};
pub use feature::{Feature, FeatureKind};
pub use grid::{Grid, Square, Squares};
pub use layout::{FloorLayout, Room, RoomKind, SquareKind, Stairs};
pub use level::{Level, LevelError, PlayerSpawn, SpawnFault};
pub use palette::materials;
pub use parts::{DesertParts, FloorParts, PartsError, PlanParts};
pub use plan::{Plan, WallAnchor};
pub use settings::{
    Allowed, CavernSettings, DesertSettings, LakeSettings, LavaSettings, LightSettings,
    MazeSettings, MonumentSettings, RiverSettings, Setting, Settings, SettingsError, TrapSettings,
    Value, VaultSettings, VineSettings,
};
pub use tomb_core;
