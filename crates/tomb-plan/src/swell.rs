//! Smooth shapes in whole numbers.

use tomb_core::{CellBox, IVec3, Stream};

/// What stands for 1.
pub(crate) const FULL: i32 = 256;

/// Smooth noise over some columns, from 0 to [`FULL`].
pub(crate) struct Swell {
    corner: IVec3,
    wavelength: i32,
    across: i32,
    knots: Vec<i32>,
}

impl Swell {
    pub(crate) fn new(area: CellBox, wavelength: i32, stream: &mut Stream) -> Self {
        let count = area.size() / wavelength + 2;
        let knots = (0..count.x * count.z).map(|_| stream.between(0, FULL)).collect();
        Self { corner: area.min, wavelength, across: count.x, knots }
    }

    /// The column must be in the area.
    pub(crate) fn at(&self, column: IVec3) -> i32 {
        let offset = column - self.corner;
        let (knot, within) = (offset / self.wavelength, offset % self.wavelength);
        let [x, z] = [within.x, within.z].map(|cells| {
            let share = cells * FULL / self.wavelength;
            share * share * (3 * FULL - 2 * share) / (FULL * FULL)
        });
        let mix = |from: i32, to: i32, share: i32| from + (to - from) * share / FULL;
        let [north, south] = [knot.z, knot.z + 1].map(|row| {
            let first = (row * self.across + knot.x) as usize;
            mix(self.knots[first], self.knots[first + 1], x)
        });
        mix(north, south, z)
    }
}

/// Much like a sine: 0 at 0, and [`FULL`] after a quarter of the period.
pub(crate) fn wave(at: i32, period: i32) -> i32 {
    let phase = (at * 2 * FULL / period).rem_euclid(2 * FULL);
    let hump = 4 * (phase % FULL) * (FULL - phase % FULL) / FULL;
    if phase < FULL { hump } else { -hump }
}

/// The height of a dome that is `height` in its middle, `inward` of the way there from its rim.
pub(crate) fn dome(inward: i32, height: i32) -> i32 {
    (inward.clamp(0, FULL) * height * height / FULL).isqrt()
}
