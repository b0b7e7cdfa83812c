//! Arithmetic on grids of cubic cells.

use glam::{IVec3, Vec3};

use crate::MAX_DISTANCE;

/// More than the relative error of the few operations in any function here.
const ROUNDING: f32 = 8.0 * f32::EPSILON;

pub(crate) fn cell_of(point: Vec3, size: f32) -> IVec3 {
    (point / size).floor().as_ivec3()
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

/// A box of valid positions, within which an agent is sure to cross no border.
#[derive(Clone, Copy)]
pub(crate) struct Leeway {
    min: Vec3,
    max: Vec3,
}

impl Leeway {
    pub(crate) const ANYWHERE: Self =
        Self { min: Vec3::splat(-MAX_DISTANCE), max: Vec3::splat(MAX_DISTANCE) };

    /// The part in which `position + offset` stays in its cell.
    pub(crate) fn within_cell(self, position: Vec3, offset: Vec3, size: f32) -> Self {
        let corner = cell_of(position + offset, size).as_vec3() * size - offset;
        let margin = (position.abs() + offset.abs() + size) * ROUNDING;
        // The position itself is always safe, which serves those that walk along a border.
        Self {
            min: self.min.max((corner + margin).min(position)),
            max: self.max.min((corner + size - margin).max(position)),
        }
    }

    #[inline]
    pub(crate) fn contains(&self, position: Vec3) -> bool {
        position.cmpge(self.min).all() && position.cmple(self.max).all()
    }
}
