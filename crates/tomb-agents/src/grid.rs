//! Arithmetic on grids of cubic cells.

use glam::{IVec3, Vec3};

/// Three numbers in one register. Only [`stays_in_cell`] decides by them.
#[allow(clippy::disallowed_types)]
pub(crate) type Lanes = glam::Vec3A;

/// More than the relative error of the few operations in any function here.
const ROUNDING: f32 = 8.0 * f32::EPSILON;

#[inline]
pub(crate) fn cell_of(point: Vec3, size: f32) -> IVec3 {
    // `floor` is a call on processors that lack an instruction for it.
    let scaled = point / size;
    let cut = scaled.as_ivec3();
    cut.saturating_sub(scaled.cmplt(cut.as_vec3()).into())
}

/// The cells of a box, both corners included.
pub(crate) fn cells(min: IVec3, max: IVec3) -> impl Iterator<Item = IVec3> {
    let row = move |y, z| (min.x..=max.x).map(move |x| IVec3::new(x, y, z));
    (min.y..=max.y).flat_map(move |y| (min.z..=max.z).flat_map(move |z| row(y, z)))
}

/// The cells that a sphere meets, and any that rounding might put one of its points in.
pub(crate) fn cells_around(centre: Vec3, radius: f32, size: f32) -> impl Iterator<Item = IVec3> {
    // Rounding keeps order, so the box needs no margin that grows with the distance from zero. Far
    // out, such a margin would be thousands of cells wide.
    let radius = radius * (1.0 + ROUNDING);
    let reach = radius + (centre.abs().max_element() + radius) * ROUNDING;
    cells(cell_of(centre - radius, size), cell_of(centre + radius, size)).filter(move |cell| {
        let corner = cell.as_vec3() * size;
        centre.clamp(corner, corner + size).distance_squared(centre) <= reach * reach
    })
}

/// Whether a move is sure to stay in its cell, in a grid of so many cells to the metre. It may say
/// no close to a border, so no result depends on how it rounds.
#[inline]
pub(crate) fn stays_in_cell(from: Lanes, to: Lanes, density: f32) -> bool {
    // Adding this leaves no bits for a fraction. Where a number is too large for that to work, the
    // margin is wider than a cell.
    const WHOLE: f32 = (3 << 22) as f32;
    let [start, end] = [from, to].map(|point| point * density - 0.5);
    let middle = start + WHOLE - WHOLE;
    let room = (0.5 - ROUNDING) - start.abs() * ROUNDING;
    let is_inside = |point: Lanes| (point - middle).abs().cmplt(room);
    // The first part serves those that walk along a border.
    (from.cmpeq(to) | is_inside(start) & is_inside(end)).all()
}

/// A hash that keeps a square of 4 by 4 cells side by side in a table, so that a crowd on a plain
/// keeps few of the table's lines in use.
#[inline]
pub(crate) fn hash_of(cell: IVec3, grid: u8) -> u64 {
    let mix = |hash: u64, part: i32| {
        (hash ^ u64::from(part as u32)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
    };
    let square = [cell.x >> 2, cell.y, cell.z >> 2].into_iter().fold(u64::from(grid) << 32, mix);
    // The table takes the place from the low bits, and tells entries apart by the top seven.
    let within = (cell.x & 3 | (cell.z & 3) << 2) as u64;
    square.wrapping_add(within | within << 60)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(20_000))]

        /// Both ends are a few bits from a border, or anywhere in the cells beside it.
        #[test]
        fn a_move_that_is_said_to_stay_does(
            size in prop_oneof![Just(20.0_f32), 1.0..1e4_f32],
            (border, shift) in (any::<i32>(), 6..32),
            ends in prop::array::uniform2((prop_oneof![Just(0.0), -1.0..1.0_f32], -40..40)),
        ) {
            let [from, to] = ends.map(|(cells, bits)| {
                let point = ((border >> shift) as f32 + cells) * size;
                Vec3::X * (point + point.abs().max(size) * bits as f32 * f32::EPSILON / 2.0)
            });
            let plain = |point: Vec3| (point / size).floor().as_ivec3();
            prop_assert_eq!(cell_of(to, size), plain(to));
            if stays_in_cell(from.into(), to.into(), size.recip()) {
                prop_assert_eq!(plain(from), plain(to));
            }
        }
    }

    #[test]
    fn a_move_within_a_cell_or_along_a_border_stays() {
        assert!(stays_in_cell([-39.0, 0.0, 1.0].into(), [-21.0, 0.0, 19.0].into(), 0.05));
    }
}
