//! The rays of one pyramid, by their slopes across and up, each from -1 to 1.

use std::ops::Range;

/// Bundles along each side of the pyramid: one for each bit of a row.
pub(super) const SIDE: usize = u128::BITS as usize;
/// In bundles. It makes up for rounding, always in favour of the rays.
const SLACK: f64 = 1e-3;

/// One bit for each bundle: whether some ray of it may still be under way.
pub(super) struct Bundles(pub(super) [u128; SIDE]);

impl Bundles {
    /// The bundles with a ray for which `across * a + up * b + c` is not negative, for every
    /// `[a, b, c]`; and perhaps a few more.
    pub(super) fn within(limits: [[f64; 3]; 4]) -> Self {
        Self(std::array::from_fn(|row| {
            let allowed = |[a, b, c]: [f64; 3]| {
                let most = c + (b * slope_at(row)).max(b * slope_at(row + 1));
                bits(match a {
                    0.0 if most < 0.0 => 0..0,
                    0.0 => 0..SIDE,
                    _ if a > 0.0 => meeting(-most / a, 1.0),
                    _ => meeting(-1.0, -most / a),
                })
            };
            limits.map(allowed).into_iter().fold(u128::MAX, |row, allowed| row & allowed)
        }))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0 == [0; SIDE]
    }

    pub(super) fn any_in(&self, columns: Range<usize>, rows: Range<usize>) -> bool {
        let columns = bits(columns);
        columns != 0 && self.0[rows].iter().any(|row| row & columns != 0)
    }
}

/// The lowest slope of a row or a column of bundles.
pub(super) fn slope_at(index: usize) -> f64 {
    2.0 * index as f64 / SIDE as f64 - 1.0
}

fn index_at(slope: f64) -> f64 {
    (slope + 1.0) * SIDE as f64 / 2.0
}

/// The rows or columns that have some slope from `low` to `high`.
pub(super) fn meeting(low: f64, high: f64) -> Range<usize> {
    let end = ((index_at(high) + SLACK + 1.0) as usize).min(SIDE);
    ((index_at(low) - SLACK) as usize).min(end)..end
}

/// The columns whose slopes are all from `low` to `high`.
pub(super) fn inside(low: f64, high: f64) -> Range<usize> {
    let end = ((index_at(high) - SLACK) as usize).min(SIDE);
    ((index_at(low) + SLACK + 1.0) as usize).min(end)..end
}

pub(super) fn bits(columns: Range<usize>) -> u128 {
    match columns.len() {
        0 => 0,
        length => u128::MAX >> (SIDE - length) << columns.start,
    }
}
