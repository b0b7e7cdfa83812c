//! The columns that a body passes over on a straight line, found with whole numbers as in Bresenham's
//! algorithm.

use std::ops::RangeInclusive;

/// The unit of an overlap.
pub(super) const CELL: i64 = 1024;

/// A fraction that grows by the same amount again and again, and is never divided anew.
struct Quotient {
    whole: i64,
    rest: i64,
}

impl Quotient {
    #[inline]
    fn new(dividend: i64, divisor: i64) -> Self {
        Self { whole: dividend / divisor, rest: dividend % divisor }
    }

    #[inline]
    fn add(&mut self, step: &Self, divisor: i64) {
        let carry = i64::from(self.rest + step.rest >= divisor);
        self.whole += step.whole + carry;
        self.rest += step.rest - carry * divisor;
    }
}

/// For each slice of a line from `(0, 0)` to `(length, shift)`, how far aside its columns are. A column
/// counts if the line comes nearer than `overlap` to its middle along both axes.
#[inline]
pub(super) fn slices(
    length: i32,
    shift: i32,
    overlap: i64,
) -> impl Iterator<Item = RangeInclusive<i32>> {
    let (divisor, most) = (i64::from(length.max(1)), i64::from(shift));
    // Column `(slice, aside)` counts if `|aside * length - slice * shift|` is at most this.
    let reach = if length == 0 { most } else { (overlap * (divisor + most) - 1) / CELL };
    let (step, mut last) = (Quotient::new(most, divisor), Quotient::new(reach, divisor));
    let mut first = Quotient { whole: -last.whole, rest: divisor - 1 - last.rest };
    (0..length + 1).map(move |_| {
        let columns = first.whole.max(0) as i32..=last.whole.min(most) as i32;
        first.add(&step, divisor);
        last.add(&step, divisor);
        columns
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slices_hold_the_columns_near_the_line() {
        let sizes = (0..24).flat_map(|length| (0..24).map(move |shift| (length, shift)));
        for ((length, shift), overlap) in sizes.flat_map(|it| [533, 839, CELL].map(|n| (it, n))) {
            assert_eq!(slices(length, shift, overlap).count(), length as usize + 1);
            for (slice, columns) in (0..).zip(slices(length, shift, overlap)) {
                let is_near = |aside: &i32| {
                    let gap = i64::from(aside * length - slice * shift).abs();
                    gap * CELL < overlap * i64::from(length + shift).max(1)
                };
                assert!(columns.eq((0..=shift).filter(is_near)), "{length} by {shift}: {slice}");
            }
        }
    }
}
