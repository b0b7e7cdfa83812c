use tomb_core::{Facing, Floor, IVec3};

/// A place on a wall that can hold a light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WallAnchor {
    /// The open cell against the wall.
    pub at: IVec3,
    /// Away from the wall.
    pub facing: Facing,
    /// The floor that it is on.
    pub floor: Floor,
    /// Whether it holds a torch.
    pub lit: bool,
    /// Whether there is an arrow trap instead, one cell lower.
    pub trapped: bool,
}

impl WallAnchor {
    /// An anchor with no torch and no trap.
    pub fn new(at: impl Into<IVec3>, facing: Facing, floor: Floor) -> Self {
        Self { at: at.into(), facing, floor, lit: false, trapped: false }
    }
}
