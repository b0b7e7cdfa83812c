#![doc = include_str!("../README.md")]

mod authored;
mod build;
mod desert;
mod foundation;
mod level;
mod maze;
mod monument;
mod plan;
mod rooms;
mod settings;
mod underworld;

pub use authored::{AuthoredRoom, CellFault, PlacedRoom, RoomError, RoomMarker};
pub use build::palette::materials;
pub use desert::{Desert, Prop, PropKind, Tile, TileKind};
pub use foundation::{FoundationError, HostGround};
pub use level::{Level, LevelError, PlayerSpawn, SpawnFault};
pub use maze::{
    grid::{Grid, Square, Squares},
    layout::FloorLayout,
    square::{Room, RoomKind, SquareKind, Stairs},
};
pub use plan::{
    Plan,
    parts::{DesertParts, FloorParts, PartsError, PlanParts},
    wall_anchor::WallAnchor,
};
pub use settings::{
    Allowed, ArrowTrapSettings, CavernSettings, DesertSettings, LakeSettings, LavaSettings,
    LightSettings, MazeSettings, MonumentSettings, RiverSettings, Setting, Settings, SettingsError,
    Value, VaultSettings, VineSettings,
};
pub use tomb_core;
pub use underworld::feature::{Feature, FeatureKind};
