use std::{fmt, sync::Arc};

use glam::{IVec2, IVec3, Vec3Swizzles};

use super::{Blueprint, BlueprintError};
use crate::CellBox;

/// A height for each column of a box. [`Stroke::height_field`](crate::Stroke::height_field) makes
/// one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct HeightField(Arc<Columns>);

/// Behind one pointer, which keeps every stroke small.
#[derive(PartialEq, Eq, Hash)]
struct Columns {
    /// Columns along x and z.
    size: IVec2,
    /// Row by row, with x running fastest.
    heights: Box<[u16]>,
}

impl HeightField {
    /// Cuts the box down to the cells under `top`. Returns the box around those, and their heights
    /// in it. `within` must be no larger than a blueprint.
    pub(crate) fn fitted(within: CellBox, mut top: impl FnMut(IVec3) -> i32) -> (CellBox, Self) {
        let floor = |cells: CellBox| CellBox::sized(cells.min, cells.size().with_y(1));
        let bottom = within.min.y;
        let (mut least, mut most) = (IVec3::MAX, IVec3::MIN);
        let mut heights = Vec::with_capacity(floor(within).volume() as usize);
        floor(within).cells().for_each(|column| {
            let top = top(column).clamp(bottom, within.max.y);
            if top > bottom {
                (least, most) = (least.min(column), most.max((column + 1).with_y(top)));
            }
            heights.push((top - bottom) as u16);
        });
        let bounds = if most.y > bottom { CellBox::new(least, most) } else { CellBox::EMPTY };
        let rows = floor(bounds).row_starts().filter_map(|start| floor(within).index_of(start));
        let kept: Vec<_> =
            rows.map(|first| &heights[first..][..bounds.size().x as usize]).collect();
        (
            bounds,
            Self(Arc::new(Columns { size: bounds.size().xz(), heights: kept.concat().into() })),
        )
    }

    /// A field of `size` columns along x and z. `height` is asked once about each offset from the
    /// lowest corner, row by row with x running fastest.
    pub fn from_fn(
        size: impl Into<IVec2>,
        height: impl FnMut(IVec3) -> u16,
    ) -> Result<Self, BlueprintError> {
        let size = size.into();
        let columns = CellBox::sized(IVec3::ZERO, [size.x, 1, size.y]);
        if columns.size().max_element() > Blueprint::MAX_SIZE {
            return Err(BlueprintError::TooLarge(columns.size()));
        }
        let heights = columns.cells().map(height).collect();
        Ok(Self(Arc::new(Columns { size: columns.size().xz(), heights })))
    }

    /// Its columns along x and z.
    pub fn size(&self) -> IVec2 {
        self.0.size
    }

    /// How many cells it holds in the column that is this far from its lowest corner. The offset's
    /// y plays no part, and a column outside holds none.
    pub fn height(&self, offset: IVec3) -> u16 {
        let columns = CellBox::sized(IVec3::ZERO, [self.0.size.x, 1, self.0.size.y]);
        columns.index_of(offset.with_y(0)).map_or(0, |index| self.0.heights[index])
    }

    /// Its cells within `clip`, when its lowest corner is at `corner`: one upright slab for each
    /// stretch along x that is equally high.
    #[inline(always)]
    pub(crate) fn runs(&self, corner: IVec3, clip: CellBox, mut paint: impl FnMut(CellBox)) {
        let (from, to) = (clip.min - corner, clip.max - corner);
        let [left, right] = [from.x, to.x].map(|x| x.min(self.0.size.x) as usize);
        // Heights that differ only outside the clip make one run.
        let seen = |height: u16| i32::from(height).clamp(from.y, to.y) - from.y;
        for z in from.z..to.z.min(self.0.size.y) {
            let row = &self.0.heights[(z * self.0.size.x) as usize..][left..right];
            let mut start = clip.min.with_z(corner.z + z);
            for run in row.chunk_by(|&a, &b| seen(a) == seen(b)) {
                if seen(run[0]) > 0 {
                    paint(CellBox::sized(start, [run.len() as i32, seen(run[0]), 1]));
                }
                start.x += run.len() as i32;
            }
        }
    }
}

impl fmt::Debug for HeightField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HeightField").field("size", &self.0.size).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::*;

    #[test]
    fn a_height_field_paints_just_the_cells_under_its_top_in_any_clip() {
        let mut stream = Seed::from(1).stream("height fields");
        let mut draw = |low, high| IVec3::from([(); 3].map(|()| stream.between(low, high)));
        for _ in 0..300 {
            let [within, clip] = [(); 2].map(|()| CellBox::sized(draw(-8, 0), draw(0, 16)));
            let tilt = draw(-4, 4);
            let top = |at: IVec3| (tilt.x * at.x + tilt.z * at.z) % 23 / 2 + tilt.y;
            let stroke = Stroke::height_field(within, top, MaterialId::AIR).unwrap();
            let mut painted = BTreeSet::new();
            stroke.runs(clip, |run| painted.extend(run.cells().map(<[i32; 3]>::from)));
            let mut around = CellBox::EMPTY;
            for cell in clip.union(within).grown([1; 3]).cells() {
                let expected = within.contains(cell) && cell.y < top(cell);
                assert_eq!(stroke.covers(cell), expected, "at {cell}");
                assert_eq!(painted.contains(&cell.to_array()), expected && clip.contains(cell));
                if expected {
                    around = around.union(CellBox::cell(cell));
                }
            }
            assert_eq!(stroke.bounds, around);
        }
    }

    #[test]
    fn the_top_of_a_blueprint_follows_the_hills() {
        let within = CellBox::new([0, -5, 0], [100, 90, 4]);
        let slope = Stroke::height_field(within, |at| at.x - 10, MaterialId::AIR).unwrap();
        let blueprint = Blueprint::new([0; 3], Materials::new(), vec![slope]).unwrap();
        let top = |from, to| blueprint.top(CellBox::new([from, 0, 0], [to, 1, 2]));
        assert_eq!([top(0, 6), top(0, 21), top(50, 200)], [None, Some(10), Some(89)]);
    }

    #[test]
    fn extreme_height_fields_are_cut_short_or_refused() {
        let field = |within, top| Stroke::height_field(within, |_| top, MaterialId::AIR);
        assert!(matches!(field(CellBox::SPACE, 0), Err(BlueprintError::TooLarge(_))));
        for corner in [IVec3::MIN, IVec3::MAX - 2] {
            let within = CellBox::sized(corner, [2; 3]);
            assert_eq!(field(within, i32::MAX).unwrap().bounds, within);
            assert!(field(within, i32::MIN).unwrap().bounds.is_empty());
        }
    }
}
