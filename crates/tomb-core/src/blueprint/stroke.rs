use glam::IVec3;

use super::{Blueprint, BlueprintError};
use crate::{CellBox, HeightField, MaterialId, Stencil};

/// Which cells of a stroke's box are painted. A shape's cells never change between releases.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// All of them.
    Cuboid,
    /// Those whose centres lie in the ellipsoid that touches the box's six faces.
    Ellipsoid,
    /// Those of a stencil that is laid in the box's lowest corner.
    Stencil(Stencil),
    /// In each column, as many from the bottom up as a height field says.
    HeightField(HeightField),
}

/// A shape filled with one material.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stroke {
    /// The box around the shape, in world space.
    pub bounds: CellBox,
    /// The cells of the box that are painted.
    pub shape: Shape,
    /// What they become.
    pub material: MaterialId,
}

impl Stroke {
    /// Paints a whole box.
    pub fn cuboid(bounds: CellBox, material: MaterialId) -> Self {
        Self { bounds, shape: Shape::Cuboid, material }
    }

    /// Paints the ellipsoid inside a box.
    pub fn ellipsoid(bounds: CellBox, material: MaterialId) -> Self {
        Self { bounds, shape: Shape::Ellipsoid, material }
    }

    /// Paints all the cells of some boxes. One such stroke is much cheaper than many small ones.
    pub fn stencil(boxes: &[CellBox], material: MaterialId) -> Result<Self, BlueprintError> {
        let bounds = boxes.iter().fold(CellBox::EMPTY, |all, &cells| all.union(cells));
        if bounds.volume() > Stencil::MAX_VOLUME {
            return Err(BlueprintError::StencilTooLarge(bounds.size()));
        }
        Ok(Self { bounds, shape: Shape::Stencil(Stencil::new(bounds, boxes)), material })
    }

    /// Paints each column of a box from its bottom up to, but not including, the layer that `top`
    /// gives for the column's lowest cell. The stroke's box is cut down to what is painted.
    pub fn height_field(
        within: CellBox,
        top: impl FnMut(IVec3) -> i32,
        material: MaterialId,
    ) -> Result<Self, BlueprintError> {
        if within.size().max_element() > Blueprint::MAX_SIZE {
            return Err(BlueprintError::TooLarge(within.size()));
        }
        let (bounds, field) = HeightField::fitted(within, top);
        Ok(Self { bounds, shape: Shape::HeightField(field), material })
    }

    /// A layer at and above which it paints nothing within `region`, or `None` if it paints nothing
    /// in those columns.
    pub(crate) fn top(&self, region: CellBox) -> Option<i32> {
        let (corner, shared) = (self.bounds.min, self.bounds.intersection(region));
        let Shape::HeightField(field) = &self.shape else {
            return (!shared.is_empty()).then_some(self.bounds.max.y);
        };
        let columns = CellBox::sized(shared.min, shared.size().with_y(1)).cells();
        let height = columns.map(|column| field.height(column - corner)).max()?;
        (height > 0).then(|| self.bounds.max.y.min(corner.y + i32::from(height)))
    }

    /// Whether this cell is painted: the definition of each shape.
    pub(crate) fn covers(&self, cell: IVec3) -> bool {
        self.bounds.contains(cell)
            && match &self.shape {
                Shape::Cuboid => true,
                Shape::Ellipsoid => {
                    let [x, y, z] = self.offset_squared(cell);
                    let [a, b, c] = squared(self.bounds.size());
                    x * b * c + y * a * c + z * a * b <= a * b * c
                }
                Shape::Stencil(stencil) => stencil.contains(cell - self.bounds.min),
                Shape::HeightField(field) => {
                    let offset = cell - self.bounds.min;
                    offset.y < field.height(offset).into()
                }
            }
    }

    /// The painted cells within `clip`, as boxes.
    #[inline(always)]
    pub(crate) fn runs(&self, clip: CellBox, mut paint: impl FnMut(CellBox)) {
        let clip = clip.intersection(self.bounds);
        if clip.is_empty() {
            return;
        }
        match &self.shape {
            Shape::Cuboid => paint(clip),
            Shape::Stencil(stencil) => stencil.runs(self.bounds.min, clip, paint),
            Shape::HeightField(field) => field.runs(self.bounds.min, clip, paint),
            Shape::Ellipsoid => {
                let runs = clip.row_starts().map(|row| self.ellipsoid_row(row).intersection(clip));
                runs.filter(|run| !run.is_empty()).for_each(paint);
            }
        }
    }

    fn ellipsoid_row(&self, row: IVec3) -> CellBox {
        let [_, y, z] = self.offset_squared(row);
        let [a, b, c] = squared(self.bounds.size());
        let Some(left_over) = (b * c).checked_sub(y * c + z * b) else { return CellBox::EMPTY };
        let reach = (a * left_over / (b * c)).isqrt() as i32;
        let doubled_middle = self.bounds.min.x + self.bounds.max.x - 1;
        let first = (doubled_middle - reach + 1).div_euclid(2);
        let last = (doubled_middle + reach).div_euclid(2);
        CellBox::sized(row.with_x(first), [last - first + 1, 1, 1])
    }

    /// The way from the box's middle to the cell's, doubled to keep it whole, squared by axis.
    fn offset_squared(&self, cell: IVec3) -> [u128; 3] {
        squared(2 * cell + 1 - self.bounds.min - self.bounds.max)
    }
}

fn squared(vector: IVec3) -> [u128; 3] {
    vector.to_array().map(|axis| u128::from(axis.unsigned_abs()).pow(2))
}
