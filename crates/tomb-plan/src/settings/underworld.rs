//! The settings of all that nature, and not a mason, seems to have made; and of the vault.

use crate::VaultDesign;

/// The caverns along the descent. The stairs down lie behind each one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CavernSettings {
    /// Whether there are any. The lake and the lava each need one.
    pub enabled: bool,
    /// How many there are, 1 to 63, and fewer than the floors.
    pub count: u32,
    /// The most cells across one, 24 to 96. A small maze has smaller ones.
    pub size: u32,
    /// How many stalactites and stalagmites there are, 0 to 1. The river grotto has them too.
    pub stalactite_density: f64,
}

/// The lake, in the cavern above the lowest, or in the only one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LakeSettings {
    /// Whether there is one. The cascade and the bridge are parts of it.
    pub enabled: bool,
    /// Cells of water at the deepest, 2 to 5.
    pub depth: u32,
    /// Whether a cascade feeds it.
    pub cascade: bool,
    /// Cells across the cascade, 1 to 5.
    pub cascade_width: u32,
    /// Whether a plank bridge crosses it. If not, there is a beach at both ends.
    pub bridge: bool,
    /// Cells of the bridge that are missing, 1 or 2.
    pub bridge_gap: u32,
}

/// The lava in the lowest cavern.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LavaSettings {
    /// Whether there is any.
    pub enabled: bool,
    /// How high it stands, from 0, in the deepest hollows, to 1, all along the safe way.
    pub level: f64,
}

/// Vines that hang from ceilings and can be climbed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VineSettings {
    /// Whether there are any.
    pub enabled: bool,
    /// How many there are, 0 to 1. Even at 0, the burial chamber has one.
    pub density: f64,
}

/// The river grotto under the maze.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RiverSettings {
    /// Whether there is one. The gateway, the stone bridge and the vault come with it.
    pub enabled: bool,
    /// Cells of water under the bridge, 4 to 16.
    pub width: u32,
    /// How far the bends swing to each side, 0 to 16 cells.
    pub meander: u32,
}

/// The treasure vault across the river.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VaultSettings {
    /// Its design.
    pub design: Option<VaultDesign>,
    /// Whether it has an offering door and a shell that nothing breaks.
    pub sealed: bool,
    /// The gold blocks that the door asks for, 0 to 64.
    pub tribute: u32,
}

impl CavernSettings {
    /// How many caverns the tomb gets.
    pub(crate) fn planned(&self) -> u32 {
        if self.enabled { self.count } else { 0 }
    }
}

impl Default for CavernSettings {
    fn default() -> Self {
        Self { enabled: true, count: 3, size: 42, stalactite_density: 0.5 }
    }
}

impl Default for LakeSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            depth: 3,
            cascade: true,
            cascade_width: 4,
            bridge: true,
            bridge_gap: 2,
        }
    }
}

impl Default for LavaSettings {
    fn default() -> Self {
        Self { enabled: true, level: 0.7 }
    }
}

impl Default for VineSettings {
    fn default() -> Self {
        Self { enabled: true, density: 0.5 }
    }
}

impl Default for RiverSettings {
    fn default() -> Self {
        Self { enabled: true, width: 10, meander: 9 }
    }
}

impl Default for VaultSettings {
    fn default() -> Self {
        Self { design: None, sealed: true, tribute: 12 }
    }
}
