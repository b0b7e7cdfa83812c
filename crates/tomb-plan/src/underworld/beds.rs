//! The natural rock that caves are cut from.

use tomb_core::CellBox;

use crate::build::{Builder, FULL, Site, wave};

/// Cells along x over which a bed keeps its height.
const STRIP: i32 = 5;
/// How far the folds lift and sink a bed.
const FOLD: i32 = 2;
/// Higher than any cave reaches.
const TOP: i32 = 12;

/// Fills `rock` with folded beds: the stone of each stratum, parted by thin seams. A bed is at the
/// same depth in every cave of a tomb.
pub(super) fn lay_beds(site: &Site, rock: CellBox, builder: &mut Builder) {
    let (p, stream) = (builder.palette, &mut site.stream("beds"));
    let (period, phase) = (stream.between(60, 90), stream.between(0, 90));
    let strata = [
        (p.siltstone, [p.chalk, p.ironstone]),
        (p.slate, [p.chalk, p.shale]),
        (p.gneiss, [p.shale, p.ironstone]),
    ];
    let strip_at = |x: i32| {
        let lift = wave(x + phase, period) * (FOLD + 1) / (FULL + 1);
        (CellBox::new(rock.min.with_x(x), rock.max.with_x(x + STRIP)), lift)
    };
    let strips: Vec<_> = (rock.min.x..rock.max.x).step_by(STRIP as usize).map(strip_at).collect();
    let mut top = TOP;
    while top > rock.min.y - FOLD {
        let (stone, seams) = strata[site.strata_tops().iter().filter(|&&y| top <= y).count()];
        let seam = if stream.chance(1, 2) { seams[0] } else { seams[1] };
        for (material, thickness) in [(stone, stream.between(2, 3)), (seam, stream.between(1, 2))] {
            if top - thickness - FOLD < rock.max.y {
                for &(strip, lift) in &strips {
                    let bed = strip.layers(top - thickness + lift, top + lift);
                    builder.lay(bed.intersection(rock), material);
                }
            }
            top -= thickness;
        }
    }
}
