//! Questions about the space near a point.

use tomb_core::{CellBox, IVec3, Terrain, Vec3};

use crate::NavGraph;

impl NavGraph {
    /// The largest sphere that [`is_clear`](Self::is_clear) tests, in metres of radius.
    pub const MAX_CLEARANCE: f32 = 64.0;

    /// The walkable cell whose [point](Self::point_of) is nearest to `point`, and within `radius`
    /// metres of it. Walls between the two do not count.
    ///
    /// A point outside [`CellBox::SPACE`], or a radius that is negative or NaN, finds none.
    pub fn nearest_walkable(&self, point: impl Into<Vec3>, radius: f32) -> Option<IVec3> {
        let point = point.into();
        if !self.is_in_space(point) || radius.is_nan() || radius < 0.0 {
            return None;
        }
        let around = CellBox::cell(self.cell_at(point)).grown([(radius + 1.0) as i32; 3]);
        let (mut nearest, mut limit) = (None, radius * radius);
        for chunk in self.slots_in(around).filter_map(|slot| self.chunk(slot)) {
            let [low, high] =
                [chunk.cells.min, chunk.cells.max - 1].map(|cell| self.point_of(cell));
            if point.clamp(low, high).distance_squared(point) > limit {
                continue;
            }
            for cell in chunk.nodes().map(|node| chunk.cell(node)) {
                let distance = self.point_of(cell).distance_squared(point);
                if distance < limit || distance == limit && nearest.is_none() {
                    (nearest, limit) = (Some(cell), distance);
                }
            }
        }
        nearest
    }

    /// Whether a sphere is clear of all blocks that stop bodies. Touching one does not count.
    ///
    /// A sphere whose centre is outside [`CellBox::SPACE`], or whose radius is not from 0 to
    /// [`MAX_CLEARANCE`](Self::MAX_CLEARANCE), is never clear.
    pub fn is_clear(&self, terrain: &impl Terrain, centre: impl Into<Vec3>, radius: f32) -> bool {
        let centre = centre.into();
        let around = CellBox::new(
            (centre - radius).floor().as_ivec3(),
            (centre + radius).floor().as_ivec3().saturating_add(IVec3::ONE),
        );
        let overlaps = |cell: IVec3| {
            let corner = cell.as_vec3();
            let is_inside = centre.floor() == corner;
            is_inside
                || centre.clamp(corner, corner + 1.0).distance_squared(centre) < radius * radius
        };
        let blocks =
            |cell: IVec3| terrain.kind_at(cell.saturating_add(self.origin)).blocks_bodies();
        self.is_in_space(centre)
            && (0.0..=Self::MAX_CLEARANCE).contains(&radius)
            && !around.cells().any(|cell| overlaps(cell) && blocks(cell))
    }

    fn is_in_space(&self, point: Vec3) -> bool {
        point.is_finite()
            && CellBox::SPACE.contains(point.floor().as_ivec3().saturating_add(self.origin))
    }
}
