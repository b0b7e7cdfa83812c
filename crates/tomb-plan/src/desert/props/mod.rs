//! The things that stand about in the desert. A game says where; this says what they look like.

mod shapes;

use strum::{VariantArray, VariantNames};
use tomb_core::{Blueprint, BlueprintError, CellBox, Digest, Facing, IVec3, Seed};

use super::land::within;
use crate::build::{Frame, Palette};

/// Layers over the ground that hold any prop or portal.
pub(super) const HEADROOM: i32 = 12;

/// What a [`Prop`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum PropKind {
    /// A carved shaft with a gilded point, or the stump of one that has fallen.
    Obelisk,
    /// A date palm, or a pair of them.
    Palm,
    /// A boulder among smaller stones.
    Rock,
    /// The skeleton of a great horned beast. Bodies pass through it.
    Bones,
}

tomb_core::names!(PropKind);

impl PropKind {
    /// Cells from the middle of its square footprint to each side, 1 to 3. Twice this plus one is
    /// the footprint's width.
    pub const fn reach(self) -> u32 {
        match self {
            Self::Palm => 1,
            Self::Obelisk | Self::Rock | Self::Bones => 2,
        }
    }

    /// How often to draw it, against the weights of the other kinds.
    pub const fn default_weight(self) -> u32 {
        match self {
            Self::Obelisk => 10,
            Self::Palm => 45,
            Self::Rock => 35,
            Self::Bones => 10,
        }
    }

    /// Whether it belongs only on ground that is nearly level.
    pub const fn is_limited_by_slope(self) -> bool {
        !matches!(self, Self::Rock)
    }
}

/// A prop in its place.
///
/// It reaches one layer into the ground, so it does not float where that is a cell lower.
///
/// ```
/// use tomb_plan::{Prop, PropKind, tomb_core::Facing};
///
/// let rock = Prop::new(PropKind::Rock, [40, 2, -7], Facing::East);
/// let blueprint = Prop::blueprint([0, 0, 0], [rock])?;
/// assert_eq!(blueprint.materials()[blueprint.block_at(rock.at)].name, "boulder");
/// # Ok::<(), tomb_plan::tomb_core::BlueprintError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Prop {
    /// What it is.
    pub kind: PropKind,
    /// The first cell above the ground, in the middle of its footprint.
    pub at: IVec3,
    /// The way that it faces.
    pub facing: Facing,
}

impl Prop {
    /// A prop from its parts.
    pub fn new(kind: PropKind, at: impl Into<IVec3>, facing: Facing) -> Self {
        Self { kind, at: at.into(), facing }
    }

    /// The columns that hold all of its blocks, at the layer of [`at`](Self::at).
    pub fn footprint(self) -> CellBox {
        within(self.kind.reach() as i32, self.kind.reach() as i32).moved(self.at)
    }

    /// The voxels of some props, to be painted over the ground.
    ///
    /// Props of one kind differ a little, by where they stand from `origin`. Pass the tomb's base
    /// position, and they are the same wherever that is. It fails only if they lie too far out or
    /// too far apart for one blueprint.
    pub fn blueprint(
        origin: impl Into<IVec3>,
        props: impl IntoIterator<Item = Self>,
    ) -> Result<Blueprint, BlueprintError> {
        let (origin, (palette, materials)) = (origin.into(), Palette::new());
        let mut strokes = Vec::new();
        for Self { kind, at, facing } in props {
            if !CellBox::SPACE.contains(at) {
                return Err(BlueprintError::OutOfSpace(CellBox::cell(at)));
            }
            let place = Digest::default().cell(at.wrapping_sub(origin)).finish();
            let stream = &mut Seed::from(place).stream(kind.name());
            for mut stroke in shapes::of(kind, &palette, stream) {
                stroke.bounds = Frame::new(at, facing).cells(stroke.bounds);
                strokes.push(stroke);
            }
        }
        Blueprint::new(origin, materials, strokes)
    }
}
