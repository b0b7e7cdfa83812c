//! Four channels of light in one word, worked on together.

/// Red, green, blue and daylight, four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Glow(u16);

/// The same channels with a byte each, in that order, which leaves room for carries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Lanes(pub(crate) u32);

pub(crate) const BRIGHTEST: u8 = 15;
const ONES: u32 = 0x0101_0101;

impl Glow {
    pub(crate) const DARK: Self = Self(0);
    pub(crate) const DAYLIGHT: Self = Self(0xf000);

    pub(crate) fn coloured(emission: [u8; 3]) -> Self {
        let [red, green, blue] = emission.map(|channel| channel.min(BRIGHTEST));
        Lanes(u32::from_le_bytes([red, green, blue, 0])).packed()
    }

    #[inline]
    pub(crate) fn lanes(self) -> Lanes {
        let word = u32::from(self.0);
        Lanes((word | word << 12) & (15 * ONES))
    }

    #[inline]
    pub(crate) fn under_open_sky(self, open: bool) -> Self {
        Self(self.0 | if open { Self::DAYLIGHT.0 } else { 0 })
    }
}

impl Lanes {
    #[inline]
    pub(crate) fn packed(self) -> Glow {
        Glow((self.0 | self.0 >> 12) as u16)
    }

    /// Each channel one less, down to zero.
    #[inline]
    pub(crate) fn dimmed(self) -> Self {
        Self(self.0 - ((self.0 + 15 * ONES) >> 4 & ONES))
    }

    /// The brighter of the two in each channel.
    #[inline]
    pub(crate) fn max(self, other: Self) -> Self {
        let keep = (((self.0 | (16 * ONES)) - other.0) >> 4 & ONES) * 15;
        Self(self.0 & keep | other.0 & !keep)
    }

    /// Whether any channel is still lit `distance` cells away.
    #[inline]
    pub(crate) fn reaches(self, distance: u8) -> bool {
        (self.0 + u32::from(BRIGHTEST.saturating_sub(distance)) * ONES) & (16 * ONES) != 0
    }
}
