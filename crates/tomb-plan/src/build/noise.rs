//! Smooth shapes in whole numbers.

use tomb_core::{CellBox, IVec3, Stream};

/// What stands for 1.
pub(crate) const FULL: i32 = 256;

/// Value noise over some columns, from 0 to [`FULL`].
pub(crate) struct ValueNoise {
    corner: IVec3,
    width: usize,
    /// Each row of knots, already smoothed along x.
    ridges: Vec<i32>,
    /// For each z, where the ridge to its north starts, and how far it is on to the next.
    rows: Vec<(usize, i32)>,
}

impl ValueNoise {
    pub(crate) fn new(area: CellBox, wavelength: i32, stream: &mut Stream) -> Self {
        let (size, count) = (area.size(), area.size() / wavelength + 2);
        let eased: Vec<_> = (0..wavelength).map(|cells| ease(cells * FULL / wavelength)).collect();
        let spread = |length: i32| {
            (0..)
                .flat_map(|knot| eased.iter().map(move |&share| (knot, share)))
                .take(length as usize)
        };
        let (width, columns) = (size.x as usize, Vec::from_iter(spread(size.x)));
        let (mut knots, mut ridges) = (Vec::new(), Vec::with_capacity(width * count.z as usize));
        for _ in 0..count.z {
            knots.clear();
            knots.extend((0..count.x).map(|_| stream.between(0, FULL)));
            ridges.extend(columns.iter().map(|&(west, x)| mix(knots[west], knots[west + 1], x)));
        }
        let rows = spread(size.z).map(|(north, z)| (north * width, z)).collect();
        Self { corner: area.min, width, ridges, rows }
    }

    /// The column must be in the area.
    #[inline]
    pub(crate) fn at(&self, column: IVec3) -> i32 {
        let (ridge, share) = self.rows[(column.z - self.corner.z) as usize];
        let north = ridge + (column.x - self.corner.x) as usize;
        mix(self.ridges[north], self.ridges[north + self.width], share)
    }
}

fn ease(share: i32) -> i32 {
    share * share * (3 * FULL - 2 * share) / (FULL * FULL)
}

fn mix(from: i32, to: i32, share: i32) -> i32 {
    from + (to - from) * share / FULL
}

/// Much like a sine: 0 at 0, and [`FULL`] after a quarter of the period.
pub(crate) fn wave(at: i32, period: i32) -> i32 {
    let phase = (at * 2 * FULL / period).rem_euclid(2 * FULL);
    let hump = 4 * (phase % FULL) * (FULL - phase % FULL) / FULL;
    if phase < FULL { hump } else { -hump }
}

/// The height of a dome that is `height` in its middle, `inward` of the way there from its rim.
pub(crate) fn dome(inward: i32, height: i32) -> i32 {
    root(inward.clamp(0, FULL) * height * height / FULL)
}

/// `isqrt`, from a table for the small numbers that nearly every column asks about.
#[inline]
pub(crate) fn root(number: i32) -> i32 {
    const ROOTS: &[u8; 1 << 14] = &{
        let (mut roots, mut number) = ([0; 1 << 14], 0);
        while number < roots.len() {
            roots[number] = number.isqrt() as u8;
            number += 1;
        }
        roots
    };
    ROOTS.get(number as usize).map_or_else(|| number.isqrt(), |&root| root.into())
}

#[cfg(test)]
mod tests {
    use tomb_core::Seed;

    use super::*;

    #[test]
    fn value_noise_mixes_the_four_knots_around_each_column() {
        let stream = &mut Seed::from(1).stream("swells");
        for _ in 0..100 {
            let area =
                CellBox::sized([-7, 0, 3], [stream.between(1, 40), 1, stream.between(1, 40)]);
            let wavelength = stream.between(1, 20);
            let (swell, count) = (
                ValueNoise::new(area, wavelength, &mut stream.clone()),
                area.size() / wavelength + 2,
            );
            let knots: Vec<_> = (0..count.x * count.z).map(|_| stream.between(0, FULL)).collect();
            for column in area.cells() {
                let knot = (column - area.min) / wavelength;
                let share = ((column - area.min) % wavelength * FULL / wavelength).map(ease);
                let [north, south] = [knot.z, knot.z + 1].map(|row| {
                    let west = (row * count.x + knot.x) as usize;
                    mix(knots[west], knots[west + 1], share.x)
                });
                assert_eq!(swell.at(column), mix(north, south, share.z));
            }
        }
    }

    #[test]
    fn roots_are_rounded_down_in_the_table_and_past_it() {
        assert!((0..20_000).all(|number| root(number) == number.isqrt()));
    }
}
