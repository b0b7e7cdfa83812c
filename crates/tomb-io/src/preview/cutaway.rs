//! The tomb cut in half along the line from its entrance to its shaft.

use tomb_core::{CellBox, IVec2, IVec3, MaterialId, MaterialKind};
use tomb_plan::Plan;

use super::canvas::{Sketch, shaded};
use crate::export::PlanArt;

/// How far into the hollows one sees, in cells.
const DEPTH: i32 = 16;
const DARKNESS: [u8; 3] = [10, 8, 8];

pub(super) fn cutaway(plan: &Plan, scale: i32) -> Sketch {
    let (bounds, materials) = (plan.bounds(), plan.blueprint().materials());
    let along = plan.entrance().facing.step().abs();
    let inward = IVec3::new(1, 0, 1) - along;
    let cut = bounds.min + inward * (plan.settings().monument.base_position - bounds.min);
    let region = CellBox::new(cut, bounds.max * (1 - inward) + inward * (cut + DEPTH));
    let (blocks, art) = (super::Blocks::carve(plan, region), PlanArt::new(plan));

    let size = IVec2::new(bounds.size().dot(along), bounds.size().y);
    let mut sketch = Sketch::new(size * scale);
    for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
        let cell = cut + along * x + IVec3::Y * (size.y - 1 - y);
        let mut sight = (0..DEPTH).map(|depth| (depth as u32, cell + inward * depth));
        let seen = sight.find(|&(_, cell)| !materials[blocks.at(cell)].kind.is_empty());
        let colour = match seen.map(|(depth, cell)| {
            (depth, &materials[blocks.at(cell)], art.colour_at(blocks.at(cell), cell))
        }) {
            Some((_, liquid, colour))
                if matches!(liquid.kind, MaterialKind::Water | MaterialKind::Lava) =>
            {
                colour
            }
            Some((_, glowing, _)) if glowing.emission != [0; 3] => {
                glowing.emission.map(|c| c.min(15) * 17)
            }
            Some((0, _, cut_through)) => cut_through,
            Some((depth, _, beyond)) => shaded(beyond, 42 - 2 * depth),
            None if blocks.at(cell) == MaterialId::AIR => DARKNESS,
            None => continue,
        };
        let in_beam = plan.shaft().contains(cell) && materials[blocks.at(cell)].kind.is_empty();
        let colour = if in_beam { colour.map(|channel| channel / 3 + 170) } else { colour };
        sketch.rectangle(IVec2::new(x, y) * scale, IVec2::splat(scale), colour);
    }
    sketch
}
