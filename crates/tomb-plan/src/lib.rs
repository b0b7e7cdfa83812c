#![doc = include_str!("../README.md")]

mod arrange;
mod authored;
mod build;
mod desert;
mod feature;
mod foundation;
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

pub use authored::{AuthoredRoom, CellFault, PlacedRoom, RoomError, RoomMarker};
pub use desert::{Desert, Prop, PropKind, Tile, TileKind};
pub use feature::{Feature, FeatureKind};
pub use foundation::{FoundationError, HostGround};
pub use grid::{Grid, Square, Squares};
pub use layout::{FloorLayout, Room, RoomKind, SquareKind, Stairs};
pub use level::{Level, LevelError, PlayerSpawn, SpawnFault};
pub use palette::materials;
pub use parts::{DesertParts, FloorParts, PartsError, PlanParts};
pub use plan::{Plan, WallAnchor};
pub use settings::{
    Allowed, ArrowTrapSettings, CavernSettings, DesertSettings, LakeSettings, LavaSettings,
    LightSettings, MazeSettings, MonumentSettings, RiverSettings, Setting, Settings, SettingsError,
    Value, VaultSettings, VineSettings,
};
pub use tomb_core;
