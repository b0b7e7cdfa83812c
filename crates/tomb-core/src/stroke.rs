use glam::IVec3;

use crate::{BlueprintError, CellBox, MaterialId, Stencil};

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
            }
    }

    /// The painted cells within `clip`, as a box or as runs along x.
    #[inline]
    pub(crate) fn runs(&self, clip: CellBox, mut paint: impl FnMut(CellBox)) {
        let clip = clip.intersection(self.bounds);
        if clip.is_empty() {
            return;
        }
        match &self.shape {
            Shape::Cuboid => paint(clip),
            Shape::Stencil(stencil) => stencil.runs(self.bounds.min, clip, paint),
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
