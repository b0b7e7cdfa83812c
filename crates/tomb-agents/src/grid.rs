//! Arithmetic on grids of cubic cells.

use glam::{IVec3, Vec3};

/// Three numbers in one register. They choose buckets and short cuts, and no result depends on those.
#[allow(clippy::disallowed_types)]
pub(crate) type Lanes = glam::Vec3A;

/// More than the relative error of the few operations in any function here.
const ROUNDING: f32 = 8.0 * f32::EPSILON;
/// Adding this leaves no bits for a fraction.
const WHOLE: f32 = (3 << 22) as f32;

/// Nested grids, each with cells twice as wide as the last. A point belongs to the nearest multiple
/// of the finest cell's size, which takes two operations to find.
#[derive(Clone, Copy)]
pub(crate) struct NestedGrids {
    /// The finest cells to the metre.
    density: f32,
}

impl NestedGrids {
    pub(crate) fn new(finest_cell: f32) -> Self {
        Self { density: finest_cell.recip() }
    }

    /// If so, they share a cell at every level.
    #[inline]
    pub(crate) fn share_a_cell(self, a: Lanes, b: Lanes) -> bool {
        self.rounded(a) == self.rounded(b)
    }

    #[inline]
    pub(crate) fn cell_of(self, point: Vec3, level: u8) -> IVec3 {
        (self.rounded(point.into()) - WHOLE).as_ivec3() >> level
    }

    /// The cells that a sphere meets, and any that rounding might put one of its points in.
    pub(crate) fn cells_around(
        self,
        centre: Vec3,
        radius: f32,
        level: u8,
    ) -> impl Iterator<Item = IVec3> {
        // Rounding keeps order, so the box needs no margin that grows with the distance from zero. Far
        // out, such a margin would be thousands of cells wide.
        let radius = radius * (1.0 + ROUNDING);
        let [min, max] = [centre - radius, centre + radius].map(|end| self.cell_of(end, level));
        let (centre, radius) = (centre * self.density + 0.5, radius * self.density);
        let (size, reach) =
            ((1 << level) as f32, radius + (centre.abs().max_element() + radius) * ROUNDING);
        cells(min, max).filter(move |cell| {
            let corner = cell.as_vec3() * size;
            centre.clamp(corner, corner + size).distance_squared(centre) <= reach * reach
        })
    }

    #[inline]
    fn rounded(self, point: Lanes) -> Lanes {
        point * self.density + WHOLE
    }
}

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

/// Whether a move is sure to stay in its cell, in a grid of so many cells to the metre. It may say
/// no close to a border, so no result depends on how it rounds.
#[inline]
pub(crate) fn stays_in_cell(from: Lanes, to: Lanes, density: f32) -> bool {
    // Where a number is too large to be rounded so, the margin is wider than a cell.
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

        /// The point is at the sphere's rim, give or take a few bits, or anywhere inside it.
        #[test]
        fn a_point_in_a_sphere_is_in_one_of_its_cells(
            size in prop_oneof![Just(20.0_f32), 1.0..1e4_f32],
            (level, centre, shift) in (0..4_u8, prop::array::uniform3(-1e9..1e9_f32), 0..32),
            way in prop::array::uniform3(prop_oneof![Just(0.0), -1.0..1.0_f32]),
            share in prop_oneof![0.999_999..1.000_001_f32, 0.0..1.0_f32],
        ) {
            let (grids, radius) = (NestedGrids::new(size), size * (2 << level) as f32);
            let centre = Vec3::from(centre) / (1_u32 << shift) as f32;
            let point = centre + Vec3::from(way).normalize_or_zero() * radius * share;
            if point.distance_squared(centre) <= radius * radius {
                let own = grids.cell_of(point, level);
                prop_assert!(grids.cells_around(centre, radius, level).any(|cell| cell == own));
            }
        }
    }

    #[test]
    fn a_move_within_a_cell_or_along_a_border_stays() {
        assert!(stays_in_cell([-39.0, 0.0, 1.0].into(), [-21.0, 0.0, 19.0].into(), 0.05));
    }
}
