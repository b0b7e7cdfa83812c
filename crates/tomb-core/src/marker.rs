use std::fmt;

use glam::IVec3;

use crate::Facing;

/// The number of a floor. Floor 0 is the topmost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Floor(pub u16);

impl fmt::Display for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a [`Marker`] marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum MarkerKind {
    /// A place to stand in the doorway, facing out.
    Entrance,
    /// A place to stand in a room, facing its middle.
    Room,
    /// A place to stand at the top of a flight of stairs, facing down it.
    Stairs,
    /// A place to stand in the burial chamber, facing the sarcophagus.
    BurialChamber,
    /// A place to stand in front of the vault's door.
    VaultDoor,
    /// A place to stand inside the vault.
    Vault,
    /// The open cell in front of a trap, facing away from its wall.
    Trap,
    /// The cell that a nest stands in.
    Nest,
    /// The cell of a torch, facing away from its wall.
    Torch,
    /// The cell of a brazier.
    Brazier,
}

impl MarkerKind {
    /// The name in files and JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Entrance => "entrance",
            Self::Room => "room",
            Self::Stairs => "stairs",
            Self::BurialChamber => "burial_chamber",
            Self::VaultDoor => "vault_door",
            Self::Vault => "vault",
            Self::Trap => "trap",
            Self::Nest => "nest",
            Self::Torch => "torch",
            Self::Brazier => "brazier",
        }
    }

    /// Whether the marker's cell is one where a body's feet can stand.
    pub const fn is_destination(self) -> bool {
        matches!(
            self,
            Self::Entrance
                | Self::Room
                | Self::Stairs
                | Self::BurialChamber
                | Self::VaultDoor
                | Self::Vault
        )
    }
}

/// A place that a game cares about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Marker {
    /// What is here.
    pub kind: MarkerKind,
    /// The cell, in world space.
    pub at: IVec3,
    /// The way that it faces.
    pub facing: Facing,
    /// The floor that it is on.
    pub floor: Floor,
}

impl Marker {
    /// A marker from its parts.
    pub fn new(kind: MarkerKind, at: impl Into<IVec3>, facing: Facing, floor: Floor) -> Self {
        Self { kind, at: at.into(), facing, floor }
    }
}
