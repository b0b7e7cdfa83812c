#![doc = include_str!("../README.md")]

mod authored;
mod build;
mod desert;
mod design;
mod foundation;
mod gates;
mod halls;
mod level;
mod loot;
mod maze;
mod monument;
mod plan;
mod rooms;
mod search;
mod settings;
mod underworld;

pub use authored::{AuthoredRoom, CellFault, PlacedRoom, RoomError, RoomMarker};
pub use build::palette::materials;
pub use desert::{Desert, Prop, PropKind, Tile, TileKind};
pub use design::{Age, BurialDesign, Character, Design, Form, Gatehouse, HallDesign, VaultDesign};
pub use foundation::{FoundationError, HostGround};
pub use gates::{Cycle, Gate, GateKind, Sign, zones::Zone};
pub use level::{Level, LevelError, PlayerSpawn, SpawnFault};
pub use loot::{Container, ContainerKind};
pub use maze::{
    grid::{Grid, Square, Squares},
    layout::FloorLayout,
    square::{Room, RoomKind, SquareKind, Stairs},
};
pub use plan::{
    Plan,
    links::{Link, LinkKind, Storey},
    parts::{DesertParts, FloorParts, PartsError, PlanParts},
    wall_anchor::WallAnchor,
};
pub use search::{Search, SearchError};
pub use settings::{
    Allowed, ArrowTrapSettings, CavernSettings, DesertSettings, GateSettings, HallSettings,
    LakeSettings, LavaSettings, LightSettings, LootSettings, MazeSettings, MonumentSettings,
    PerRoomKind, Preset, RiverSettings, Setting, Settings, SettingsError, Value, VaultSettings,
    VineSettings,
};
pub use tomb_core;
pub use underworld::feature::{Feature, FeatureKind};
