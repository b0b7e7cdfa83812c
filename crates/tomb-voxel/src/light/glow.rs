//! Four channels of light in one word, worked on together.

/// Red, green, blue and daylight, four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Glow(u16);

/// The same channels with a byte each, in that order, which leaves room for carries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Lanes(pub(crate) u32);

pub(crate) const BRIGHTEST: u8 = 15;
/// How many cells are brightened together.
pub(super) const RUN: usize = 8;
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

    fn channels(self) -> [u16; 4] {
        [0, 4, 8, 12].map(|shift| self.0 >> shift & 15)
    }

    /// The level of the brightest channel.
    pub(super) fn brightest(self) -> u8 {
        self.channels().into_iter().fold(0, u16::max) as u8
    }

    pub(super) fn tint(self) -> Tint {
        let (brightest, channels) = (u16::from(self.brightest()), self.channels());
        Tint(std::array::from_fn(|n| [(brightest - channels[n]) << (4 * n); RUN]))
    }

    /// Like `==`, but with no early way out, so that it becomes vector code.
    #[inline]
    pub(super) fn all_equal(these: &[Self], those: &[Self]) -> bool {
        these.iter().zip(those).fold(0, |differences, (a, b)| differences | a.0 ^ b.0) == 0
    }
}

/// A source's colour: how far each channel is behind the brightest, in that channel's bits.
pub(super) struct Tint([[u16; RUN]; 4]);

impl Tint {
    /// Adds the source's light to cells where its brightest channel is at `levels`.
    #[inline]
    pub(super) fn brighten(&self, cells: &mut [Glow; RUN], levels: [u16; RUN]) {
        *cells = std::array::from_fn(|n| {
            let old = cells[n].0;
            let gain = |channel: usize| {
                let light = (levels[n] << (4 * channel)).saturating_sub(self.0[channel][n]);
                light.saturating_sub(old & 15 << (4 * channel))
            };
            Glow(old.wrapping_add(gain(0) | gain(1) | gain(2) | gain(3)))
        });
    }
}

impl Lanes {
    pub(super) const DARK: Self = Self(0);

    #[inline]
    pub(crate) fn packed(self) -> Glow {
        Glow((self.0 | self.0 >> 12) as u16)
    }

    /// Each channel one less, down to zero.
    #[inline]
    pub(crate) fn dimmed(self) -> Self {
        Self(self.0 - ((self.0 + 15 * ONES) >> 4 & ONES))
    }

    /// Full in the channels that are darker than the other's, and zero in the rest.
    #[inline]
    pub(super) fn below(self, other: Self) -> Self {
        Self((!((self.0 | (16 * ONES)) - other.0) >> 4 & ONES) * 15)
    }

    /// Whether any channel is brighter than the other's.
    #[inline]
    pub(super) fn outshines(self, other: Self) -> bool {
        !((other.0 | (16 * ONES)) - self.0) & (16 * ONES) != 0
    }

    /// Only the channels that are full in `mask`.
    #[inline]
    pub(super) fn within(self, mask: Self) -> Self {
        Self(self.0 & mask.0)
    }

    /// What is left when some of its own channels are taken away.
    #[inline]
    pub(super) fn without(self, part: Self) -> Self {
        Self(self.0 ^ part.0)
    }

    /// The brighter of the two in each channel.
    #[inline]
    pub(super) fn max(self, other: Self) -> Self {
        Self(self.0 ^ (self.0 ^ other.0) & self.below(other).0)
    }
}
