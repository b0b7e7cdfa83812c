//! What there is to solve.
//!
//! A [scheme](scheme) says which floors a gate parts in two, before any room is drawn. Holes and
//! balconies then lead only from behind one gate to before the next. Once the maze has grown, each
//! gate is [sited](siting) in a wall, with its needs on the side that is reached first.

pub(crate) mod build;
pub(crate) mod scheme;
pub(crate) mod siting;
mod tour;
pub(crate) mod zones;

use strum::{VariantArray, VariantNames};
use tomb_core::{CellBox, Facing, Floor, IVec3, MarkerKind};

/// What a [`Gate`] is, and so what its needs are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum GateKind {
    /// Each need is where a key with its [`Sign`] lies.
    KeyDoor,
    /// Its need is a lever, or several plates.
    LeverGate,
    /// A short cut. Its need is the cell behind it.
    BarredDoor,
    /// Its need is the cell before it.
    SecretWall,
}

/// What a key door and its keys are marked with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Sign {
    /// A disc.
    Disc,
    /// A triangle.
    Triangle,
    /// A diamond.
    Diamond,
    /// A cross.
    Cross,
}

/// The pattern that a gate is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Cycle {
    /// The key lies at the end of a loop that a barred door closes.
    Loop,
    /// The door has two keys, on two ways that lead from it.
    Hub,
    /// Three plates make a round.
    Plates,
    /// A short way with traps leads to the lever, beside a long one.
    TwoWays,
    /// The door's key is seen behind bars, which a lever opens. Both gates are required.
    Cage,
    /// A chest is shut in. It is not required.
    Treasure,
}

tomb_core::names!(GateKind);
tomb_core::names!(Sign);
tomb_core::names!(Cycle);

impl Sign {
    /// The name of the material of its keys.
    pub const fn key_material(self) -> &'static str {
        ["disc_key", "triangle_key", "diamond_key", "cross_key"][self as usize]
    }
}

/// A box of blocks that is solid until each of its needs has been visited, and then stays open.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gate {
    /// What it is.
    pub kind: GateKind,
    /// Its blocks, and no others. To open it, turn them into air.
    pub bounds: CellBox,
    /// Places to stand, in a good order to visit them.
    pub needs: Vec<IVec3>,
    /// Whether the treasure cannot be reached without it.
    pub required: bool,
    /// How many required gates have to be open before it can be opened.
    pub stage: u32,
    /// Toward the side that is reached first.
    pub facing: Facing,
    /// The floor that it is on.
    pub floor: Floor,
    /// A key door's.
    pub sign: Option<Sign>,
    /// What it is part of. A barred door that has one is the way back from the needs of the next gate in
    /// the list.
    pub cycle: Option<Cycle>,
}

impl Gate {
    /// One of stage 0 that is not required, and has no needs yet.
    pub fn new(kind: GateKind, bounds: CellBox, facing: Facing, floor: Floor) -> Self {
        let (needs, required, stage, sign, cycle) = Default::default();
        Self { kind, bounds, needs, required, stage, facing, floor, sign, cycle }
    }

    /// The place to stand before it, on the side that is reached first.
    pub fn front(&self) -> IVec3 {
        self.bounds.centre().with_y(self.bounds.min.y).saturating_add(self.facing.step())
    }

    /// The kind of the markers of its needs.
    pub fn need_kind(&self) -> MarkerKind {
        match self.kind {
            GateKind::KeyDoor => MarkerKind::Key,
            GateKind::LeverGate if self.needs.len() > 1 => MarkerKind::Plate,
            GateKind::LeverGate => MarkerKind::Lever,
            GateKind::BarredDoor | GateKind::SecretWall => MarkerKind::Latch,
        }
    }

    /// The names of the material in the cell of each need, before and after it has been visited.
    pub fn need_materials(&self) -> [&'static str; 2] {
        match self.need_kind() {
            MarkerKind::Key => [self.sign.unwrap_or(Sign::Disc).key_material(), "air"],
            MarkerKind::Plate => ["plate", "pressed_plate"],
            MarkerKind::Lever => ["lever", "pulled_lever"],
            _ => ["air"; 2],
        }
    }
}
