use std::fmt;

use glam::IVec3;

use crate::{Facing, MarkerName};

/// The number of a floor. Floor 0 is the topmost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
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
    /// A place to stand in a tomb's doorway, facing out; or where a player starts in a level.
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
    /// A place to stand just inside a cavern, facing across it.
    Cavern,
    /// A place to stand on the shore of the lake, facing the water.
    Lake,
    /// The lowest cell of the cascade, facing away from its wall.
    Cascade,
    /// A place to stand on either side of the gap in the plank bridge, facing the gap.
    PlankBridge,
    /// A place to stand halfway along the safe way past the lava.
    Lava,
    /// The lowest cell of a vine.
    Vine,
    /// A place to stand in the gateway, facing the river grotto.
    Gateway,
    /// A place to stand on the near bank of the river, facing the water.
    River,
    /// A place to stand on the crown of the stone bridge, facing the vault.
    StoneBridge,
    /// The cell in the air where a portal hangs.
    Portal,
    /// A place to stand on the host's ground at the foot of a tomb's approach, facing along it.
    Approach,
    /// A place to stand on the terrace outside the upper chamber, facing out.
    Terrace,
    /// A block of a gate, facing the side that is reached first. The markers of its
    /// [needs](Self::is_need) follow it in the list, before the next gate's.
    Gate,
    /// The same for a gate without which the treasure cannot be reached.
    RequiredGate,
    /// A place to stand where a key lies.
    Key,
    /// A place to stand where a lever is.
    Lever,
    /// A place to stand on a pressure plate.
    Plate,
    /// A place to stand behind a barred door or before a secret wall, facing it.
    Latch,
    /// A place to stand before a container, facing it.
    Loot,
    /// A kind of your own: a place to stand, which safe moves lead to and back from.
    Destination(MarkerName),
    /// A kind of your own: any cell, whether or not a body can get there.
    Point(MarkerName),
}

/// As `names!`, with the kinds that bring their own name.
macro_rules! marker_names {
    ($($variant:ident = $name:literal,)*) => {
        impl MarkerKind {
            /// Every one but those of your own.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in files and JSON. Only a name of your own has a colon.
            pub fn name(&self) -> &str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Destination(name) | Self::Point(name) => name.as_str(),
                }
            }
        }
    };
}

marker_names! {
    Entrance = "entrance",
    Room = "room",
    Stairs = "stairs",
    BurialChamber = "burial_chamber",
    VaultDoor = "vault_door",
    Vault = "vault",
    Trap = "trap",
    Nest = "nest",
    Torch = "torch",
    Brazier = "brazier",
    Cavern = "cavern",
    Lake = "lake",
    Cascade = "cascade",
    PlankBridge = "plank_bridge",
    Lava = "lava",
    Vine = "vine",
    Gateway = "gateway",
    River = "river",
    StoneBridge = "stone_bridge",
    Portal = "portal",
    Approach = "approach",
    Terrace = "terrace",
    Gate = "gate",
    RequiredGate = "required_gate",
    Key = "key",
    Lever = "lever",
    Plate = "plate",
    Latch = "latch",
    Loot = "loot",
}

impl MarkerKind {
    /// Whether the marker's cell is one where a body's feet can stand.
    pub const fn is_destination(self) -> bool {
        use MarkerKind::*;
        !matches!(
            self,
            Trap | Nest
                | Torch
                | Brazier
                | Cascade
                | Vine
                | Portal
                | Gate
                | RequiredGate
                | Point(_)
        )
    }

    /// Whether a gate waits for a body to stand there.
    pub const fn is_need(self) -> bool {
        matches!(self, Self::Key | Self::Lever | Self::Plate | Self::Latch)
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
