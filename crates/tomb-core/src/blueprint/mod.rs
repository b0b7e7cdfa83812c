pub(crate) mod height_field;
pub(crate) mod stencil;
pub(crate) mod stroke;

use std::sync::Arc;

use glam::IVec3;
use stencil::Stencil;
use stroke::Stroke;

use crate::{CellBox, Material, MaterialId, Materials};

const BIN_SIZE: i32 = 32;
/// The most entries in all bins together. No plan file can hold strokes that need so many.
const MOST_ENTRIES: u64 = 1 << 30;

/// Why strokes do not make a [`Blueprint`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BlueprintError {
    /// The strokes or the origin lie outside [`CellBox::SPACE`].
    #[error("{0:?} reaches more than {limit} cells from zero", limit = CellBox::SPACE.max.x)]
    OutOfSpace(CellBox),
    /// The strokes span more than [`Blueprint::MAX_SIZE`] cells along an axis.
    #[error("the strokes span {0} cells; the limit is {limit} an axis", limit = Blueprint::MAX_SIZE)]
    TooLarge(IVec3),
    /// The box around a stencil has more than [`Stencil::MAX_VOLUME`] cells.
    #[error("a stencil spans {0} cells; the limit is {limit} in all", limit = Stencil::MAX_VOLUME)]
    StencilTooLarge(IVec3),
    /// Sorting the strokes into bins would take over 4 GiB.
    #[error("there are too many large strokes: their bins would take over 4 GiB")]
    TooIntricate,
    /// A stroke's material is not in the table.
    #[error("the stroke at {0:?} has a material that is not in the table")]
    UnknownMaterial(CellBox),
    /// A stroke paints `untouched`, though nothing can take paint back from a host's world.
    #[error("the stroke at {0:?} paints `untouched`; to hollow cells out, paint `air`")]
    PaintsUntouched(CellBox),
}

/// Voxels as a recipe: strokes in order, later ones painting over earlier ones.
///
/// Any box of voxels is a pure function of it. Clones share their data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blueprint(Arc<Binned>, Arc<Materials>);

#[derive(Debug, PartialEq, Eq)]
struct Binned {
    origin: IVec3,
    bounds: CellBox,
    strokes: Vec<Stroke>,
    /// The bins that `bounds` meets, counted from `origin`.
    grid: CellBox,
    /// For each bin, the strokes that show in it, in order.
    bins: Vec<Vec<u32>>,
}

impl Blueprint {
    /// The most cells that a blueprint spans along each axis.
    pub const MAX_SIZE: i32 = 4096;

    /// Sorts strokes into bins. The bins start at `origin`, which changes no cell, but carving is
    /// fastest in a world with the same origin.
    pub fn new(
        origin: impl Into<IVec3>,
        materials: Materials,
        strokes: Vec<Stroke>,
    ) -> Result<Self, BlueprintError> {
        let origin = origin.into();
        let bounds = strokes.iter().fold(CellBox::EMPTY, |all, stroke| all.union(stroke.bounds));
        if !CellBox::SPACE.contains(origin) || !CellBox::SPACE.encloses(bounds) {
            return Err(BlueprintError::OutOfSpace(bounds.union(CellBox::cell(origin))));
        }
        if bounds.size().max_element() > Self::MAX_SIZE {
            return Err(BlueprintError::TooLarge(bounds.size()));
        }
        if let Some(stroke) = strokes.iter().find(|s| materials.get(s.material).is_none()) {
            return Err(BlueprintError::UnknownMaterial(stroke.bounds));
        }
        if let Some(stroke) = strokes.iter().find(|s| s.material == MaterialId::UNTOUCHED) {
            return Err(BlueprintError::PaintsUntouched(stroke.bounds));
        }
        let grid = bins_meeting(origin, bounds);
        let entries = strokes.iter().map(|stroke| bins_meeting(origin, stroke.bounds).volume());
        let may_overfill = grid.volume().saturating_mul(strokes.len() as u64) > MOST_ENTRIES;
        if may_overfill && entries.sum::<u64>() > MOST_ENTRIES {
            return Err(BlueprintError::TooIntricate);
        }
        let mut bins = vec![Vec::new(); grid.volume() as usize];
        for (number, stroke) in (0..).zip(&strokes) {
            let met = bins_meeting(origin, stroke.bounds).cells();
            met.for_each(|bin| bins[bin_index(grid, bin)].push(number));
        }
        bins.iter_mut().for_each(Vec::shrink_to_fit);
        Ok(Self(Arc::new(Binned { origin, bounds, strokes, grid, bins }), Arc::new(materials)))
    }

    /// The same strokes, with its materials [changed](Materials::changed).
    #[must_use]
    pub fn with_changed_materials(&self, change: impl FnMut(&mut Material)) -> Self {
        Self(self.0.clone(), Arc::new(self.1.changed(change)))
    }

    /// The cell that its bins start at.
    pub fn origin(&self) -> IVec3 {
        self.0.origin
    }

    /// The smallest box around all strokes; [`CellBox::EMPTY`] if they have no cells.
    pub fn bounds(&self) -> CellBox {
        self.0.bounds
    }

    /// The table that the strokes' ids belong to.
    pub fn materials(&self) -> &Materials {
        &self.1
    }

    /// The strokes, in painting order.
    pub fn strokes(&self) -> &[Stroke] {
        &self.0.strokes
    }

    /// The block in one cell, or [`MaterialId::UNTOUCHED`].
    ///
    /// This is the plain definition of the voxels. To fill whole boxes, [`runs`](Self::runs) is
    /// much faster.
    pub fn block_at(&self, cell: impl Into<IVec3>) -> MaterialId {
        let cell = cell.into();
        if !self.0.bounds.contains(cell) {
            return MaterialId::UNTOUCHED;
        }
        let last = self.strokes_in(bin_of(self.0.origin, cell)).rfind(|stroke| stroke.covers(cell));
        last.map_or(MaterialId::UNTOUCHED, |stroke| stroke.material)
    }

    /// Hands `paint` boxes within `region` to fill, one after another. Where boxes overlap the
    /// later one wins, and cells in none of them are untouched.
    #[inline(always)]
    pub fn runs(&self, region: CellBox, mut paint: impl FnMut(CellBox, MaterialId)) {
        let region = region.intersection(self.0.bounds);
        for bin in bins_meeting(self.0.origin, region).cells() {
            let clip = CellBox::sized(self.0.origin + bin * BIN_SIZE, [BIN_SIZE; 3]);
            let clip = clip.intersection(region);
            for stroke in self.strokes_in(bin) {
                stroke.runs(
                    clip,
                    #[inline(always)]
                    |run| paint(run, stroke.material),
                );
            }
        }
    }

    /// The lowest layer at and above which nothing is painted in the columns of `columns`, or
    /// `None` where they hold nothing at all.
    pub fn top(&self, columns: CellBox) -> Option<i32> {
        let bounds = self.0.bounds;
        let region = columns.layers(bounds.min.y, bounds.max.y).intersection(bounds);
        let bins = bins_meeting(self.0.origin, region);
        let mut top = None;
        for y in (bins.min.y..bins.max.y).rev() {
            for stroke in bins.layers(y, y + 1).cells().flat_map(|bin| self.strokes_in(bin)) {
                if top < Some(stroke.bounds.max.y) {
                    top = top.max(stroke.top(region));
                }
            }
            // A height field can be in this layer of bins and yet be lower in these columns.
            if top > Some(self.0.origin.y + y * BIN_SIZE) {
                break;
            }
        }
        top
    }

    #[inline]
    fn strokes_in(&self, bin: IVec3) -> impl DoubleEndedIterator<Item = &Stroke> {
        let numbers = &self.0.bins[bin_index(self.0.grid, bin)];
        numbers.iter().map(|&number| &self.0.strokes[number as usize])
    }
}

#[inline]
fn bin_of(origin: IVec3, cell: IVec3) -> IVec3 {
    (cell - origin).div_euclid(IVec3::splat(BIN_SIZE))
}

#[inline]
fn bins_meeting(origin: IVec3, cells: CellBox) -> CellBox {
    if cells.is_empty() {
        return CellBox::EMPTY;
    }
    CellBox::new(bin_of(origin, cells.min), bin_of(origin, cells.max - 1) + 1)
}

#[inline]
fn bin_index(grid: CellBox, bin: IVec3) -> usize {
    grid.index_of(bin).expect("the grid has a bin for each cell of the bounds")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;

    fn of(strokes: Vec<Stroke>) -> Result<Blueprint, BlueprintError> {
        Blueprint::new([3, -5, 1], Materials::new(), strokes)
    }

    #[test]
    fn bins_change_no_cell() {
        let mut stream = Seed::from(1).stream("bins");
        let mut draw = |low, high| IVec3::from_array([(); 3].map(|()| stream.between(low, high)));
        let mut materials = Materials::new();
        let stone = materials.add(Material::solid("stone")).unwrap();
        let strokes = (0..40).map(|n| {
            let bounds = CellBox::sized(draw(-40, 10), draw(0, 35));
            let material = [MaterialId::AIR, stone][n % 2];
            [Stroke::cuboid, Stroke::ellipsoid, Stroke::ellipsoid][n % 3](bounds, material)
        });
        let blueprint = Blueprint::new([3, -5, 1], materials, strokes.collect()).unwrap();
        for cell in blueprint.bounds().grown([1; 3]).cells() {
            let last = blueprint.strokes().iter().rfind(|stroke| stroke.covers(cell));
            let expected = last.map_or(MaterialId::UNTOUCHED, |stroke| stroke.material);
            assert_eq!(blueprint.block_at(cell), expected, "at {cell}");
        }
    }

    #[test]
    fn a_small_ellipsoid_is_a_cube_without_corners() {
        let bounds = CellBox::sized([-2, 0, 7], [3; 3]);
        let ball = of(vec![Stroke::ellipsoid(bounds, MaterialId::AIR)]).unwrap();
        assert_eq!(bounds.cells().filter(|&c| ball.block_at(c) == MaterialId::AIR).count(), 27 - 8);
    }

    #[test]
    fn absurd_strokes_are_refused() {
        let air = |bounds| of(vec![Stroke::cuboid(bounds, MaterialId::AIR)]);
        assert!(matches!(air(CellBox::SPACE), Err(BlueprintError::TooLarge(_))));
        assert!(matches!(air(CellBox::cell(IVec3::MIN)), Err(BlueprintError::OutOfSpace(_))));
        let foreign = Materials::new().add(Material::solid("foreign")).unwrap();
        let result = of(vec![Stroke::cuboid(CellBox::cell([0; 3]), foreign)]);
        assert!(matches!(result, Err(BlueprintError::UnknownMaterial(_))));
        let result = of(vec![Stroke::cuboid(CellBox::cell([0; 3]), MaterialId::UNTOUCHED)]);
        assert!(matches!(result, Err(BlueprintError::PaintsUntouched(_))));
    }
}
