use glam::IVec3;

/// One of the four level directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(clippy::exhaustive_enums, reason = "it is complete")]
pub enum Facing {
    /// Toward negative z.
    North,
    /// Toward positive x.
    East,
    /// Toward positive z.
    South,
    /// Toward negative x.
    West,
}

impl Facing {
    /// All four, clockwise seen from above.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The step to the neighbouring cell.
    #[inline]
    pub const fn step(self) -> IVec3 {
        match self {
            Self::North => IVec3::NEG_Z,
            Self::East => IVec3::X,
            Self::South => IVec3::Z,
            Self::West => IVec3::NEG_X,
        }
    }

    /// The direction after `quarters` quarter turns clockwise, seen from above.
    #[inline]
    #[must_use]
    pub const fn turned(self, quarters: u8) -> Self {
        Self::ALL[(self as usize + quarters as usize) % 4]
    }

    /// The opposite direction.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(2)
    }

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }
}
