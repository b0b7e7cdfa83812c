//! The shape of the ground, as rays from above find it.

use tomb_core::{CellBox, IVec3, MaterialKind, Terrain};

use crate::window::Window;

/// Terraces are level between steps, so a slope only shows over several cells.
pub(crate) const SLOPE_MARGIN: IVec3 = IVec3::new(3, 0, 3);

/// Rays that go down from the top of a box. A level is that of the first cell over the ground.
pub(crate) struct Ground<'a, G> {
    pub(crate) window: &'a Window,
    pub(crate) is_ground: &'a G,
}

impl<G: Fn(IVec3) -> bool> Ground<'_, G> {
    /// The lowest and the highest level in a box, if every ray hits the ground before anything else.
    pub(crate) fn bare_levels(&self, shaft: CellBox) -> Option<(i32, i32)> {
        tops(shaft).try_fold((i32::MAX, i32::MIN), |(low, high), top| {
            let hit = ray(shaft, top, |cell| !self.window.kind_at(cell).is_empty())?;
            self.holds_ground(hit).then(|| (low.min(hit.y + 1), high.max(hit.y + 1)))
        })
    }

    /// The rise over the run of the plane that fits the ground in a box best, by least squares.
    /// What stands on the ground does not count. `None` if a ray misses it.
    pub(crate) fn gradient(&self, shaft: CellBox) -> Option<f32> {
        let (mut rise, mut run) = ([0_i64; 2], [0_i64; 2]);
        for top in tops(shaft) {
            let depth = i64::from(top.y - ray(shaft, top, |cell| self.holds_ground(cell))?.y);
            // In half cells from the middle, which keeps the sums whole.
            let offset = (top - shaft.min) * 2 + 1 - shaft.size();
            for (axis, offset) in [offset.x, offset.z].map(i64::from).into_iter().enumerate() {
                rise[axis] += 2 * offset * depth;
                run[axis] += offset * offset;
            }
        }
        let [x, z] = [0, 1].map(|axis| rise[axis] as f32 / run[axis] as f32);
        Some((x * x + z * z).sqrt())
    }

    fn holds_ground(&self, cell: IVec3) -> bool {
        self.window.kind_at(cell) == MaterialKind::Solid && (self.is_ground)(cell)
    }
}

fn tops(shaft: CellBox) -> impl Iterator<Item = IVec3> {
    shaft.layers(shaft.max.y - 1, shaft.max.y).cells()
}

/// The first cell that stops a ray. One that starts inside a block has found no surface.
fn ray(shaft: CellBox, top: IVec3, stops: impl Fn(IVec3) -> bool) -> Option<IVec3> {
    let mut cells = (shaft.min.y..=top.y).rev().map(|y| top.with_y(y));
    cells.find(|&cell| stops(cell)).filter(|&hit| hit != top)
}
