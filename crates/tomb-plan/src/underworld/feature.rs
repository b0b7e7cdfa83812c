use strum::{VariantArray, VariantNames};
use tomb_core::{CellBox, Floor};

/// What a [`Feature`] is, and so what its box holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum FeatureKind {
    /// The open space of a cavern.
    Cavern,
    /// The water of the lake.
    Lake,
    /// The falling water that feeds the lake.
    Cascade,
    /// The deck of the bridge over the lake, with its gap.
    PlankBridge,
    /// All the lava.
    Lava,
    /// The passage from the burial chamber down to the grotto.
    Gateway,
    /// The open space of the river grotto.
    Grotto,
    /// The water of the river.
    River,
    /// The bridge over the river.
    StoneBridge,
    /// The blocks of the offering door, and no others.
    VaultDoor,
    /// The open space of the vault.
    Vault,
    /// The two flights from the entrance hall up to the upper chamber.
    AscendingGallery,
    /// The open space of the chamber over the entrance hall.
    UpperChamber,
    /// The door from the upper chamber to the outside, and the terrace before it.
    Terrace,
}

tomb_core::names!(FeatureKind);

/// A part of the underworld, or of the rooms above ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Feature {
    /// What it is.
    pub kind: FeatureKind,
    /// The box around it, in world space.
    pub bounds: CellBox,
    /// The floor from which it is reached.
    pub floor: Floor,
}

impl Feature {
    /// A feature from its parts.
    pub fn new(kind: FeatureKind, bounds: CellBox, floor: Floor) -> Self {
        Self { kind, bounds, floor }
    }
}
