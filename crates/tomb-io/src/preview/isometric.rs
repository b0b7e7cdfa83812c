//! Blocks seen from above the south-east. Later ones cover earlier ones.

use tomb_core::{CellBox, IVec2, IVec3};

use super::canvas::{Colour, Sketch, shaded};

/// Points across half a block, at most. It is even, so that edges rise one in two.
const LARGEST_UNIT: i32 = 24;

pub(super) struct Isometric {
    sketch: Sketch,
    region: CellBox,
    /// Points across half a block, and up its side.
    unit: i32,
    /// Points to a pixel: 1 unless the region is very large.
    shrink: i32,
}

impl Isometric {
    /// Room for the region and one layer under it, in at most `pixels` each way.
    pub(super) fn new(region: CellBox, pixels: i32) -> Self {
        let units = units(region);
        let unit = (pixels / units.max_element() / 2 * 2).clamp(2, LARGEST_UNIT);
        let shrink = ((units * unit).max_element() - 1) / pixels + 1;
        Self { sketch: Sketch::new(units * unit / shrink + 1), region, unit, shrink }
    }

    /// Room for the region and one layer under it, with so many pixels across half a block.
    pub(super) fn with_unit(region: CellBox, unit: i32) -> Self {
        Self { sketch: Sketch::new(units(region) * unit + 1), region, unit, shrink: 1 }
    }

    pub(super) fn block(&mut self, cell: IVec3, colour: Colour) {
        let (top, unit) = (self.top_corner(cell), self.unit);
        // A faint check tells one block from the next.
        let light = 100 - 4 * (cell.element_sum() & 1) as u32;
        for across in -unit..unit {
            let inset = (across.max(-1 - across) + 1) / 2;
            let side = if across < 0 { light - 24 } else { light - 44 };
            self.upright(top + IVec2::new(across, unit - inset), unit, shaded(colour, side));
            self.upright(top + IVec2::new(across, inset), unit - 2 * inset, shaded(colour, light));
        }
    }

    /// A dot in a cell, on a pole that reaches the floor `drop` cells below it.
    pub(super) fn pin(&mut self, cell: IVec3, drop: i32, colour: Colour) {
        let middle = (self.top_corner(cell) + IVec2::Y * self.unit) / self.shrink;
        let length = (drop * self.unit + self.unit / 2) / self.shrink;
        self.sketch.rectangle(middle - IVec2::X, IVec2::new(2, length), colour);
        self.sketch.dot(middle, colour);
    }

    pub(super) fn finish(self) -> Sketch {
        self.sketch
    }

    /// The point of a cell's top north-west corner, which is its highest in the picture.
    fn top_corner(&self, cell: IVec3) -> IVec2 {
        let (at, size) = (cell - self.region.min, self.region.size());
        let down = at.x + at.z + 2 * (size.y - 1 - at.y);
        IVec2::new((size.z + at.x - at.z) * self.unit, down * self.unit / 2)
    }

    fn upright(&mut self, top: IVec2, length: i32, colour: Colour) {
        let pixels = (length + self.shrink - 1) / self.shrink;
        self.sketch.rectangle(top / self.shrink, IVec2::new(1, pixels), colour);
    }
}

/// Half blocks across the picture of a region, and down it.
fn units(region: CellBox) -> IVec2 {
    let size = region.size();
    IVec2::new(size.x + size.z, (size.x + size.z) / 2 + size.y + 2)
}
