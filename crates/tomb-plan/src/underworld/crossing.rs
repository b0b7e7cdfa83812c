//! The way along the axis from the burial chamber to the vault: a gateway and a stone bridge.

use tomb_core::{CellBox, Facing, IVec3, MarkerKind};

use super::grotto::{FREEBOARD, Grotto, QUAY};
use crate::{
    FeatureKind,
    build::{Builder, FULL, Measure, Site, dome},
    maze::{corridors::gallery_walls, stairs::staircase},
};

/// Layers by which the crown of the bridge is above the quays.
const CAMBER: i32 = 2;

/// Opens the burial chamber's false door onto steps, which end in a portal on the quay.
pub(super) fn gateway(site: &Site, grotto: &Grotto, builder: &mut Builder) {
    let (p, floor, passage) = (builder.palette, site.last_floor(), grotto.passage);
    let descent = passage.min.y - grotto.cave.level();
    let threshold = CellBox::new(passage.min.with_z(passage.max.z - 2), passage.max);
    builder.excavate(threshold, &gallery_walls(p));
    builder.pave(threshold, p.granite);
    staircase(threshold, Facing::North, passage.size().z - 2, descent, floor, builder);

    let portal = passage.side(Facing::North).moved([0, -descent, 0]);
    builder.lay(portal.grown([2, 0, 0]).courses(0, 6), p.glyphs);
    builder.lay(portal.grown([2, 0, 0]).courses(6, 7), p.frieze);
    builder.lay(portal.grown([1, 0, 0]).courses(0, 6), p.gold);
    builder.mark(MarkerKind::Gateway, portal.centre(), Facing::North, floor);
    builder.record(FeatureKind::Gateway, passage.courses(-descent, 5), floor);
}

/// One arch between parapets, with a fire on each of its four end posts.
pub(super) fn stone_bridge(grotto: &Grotto, builder: &mut Builder) {
    let (p, floor, level) = (builder.palette, grotto.cave.floor, grotto.cave.level());
    let deck = grotto.crossing.grown([1, 0, -QUAY]);
    let (water, opening) = (level - FREEBOARD, deck.size().z - 2 * FREEBOARD);
    for z in deck.min.z..deck.max.z {
        let slice = CellBox::new(deck.min.with_z(z), deck.max.with_z(z + 1));
        let from_end = (z - deck.min.z).min(deck.max.z - 1 - z);
        let top = level + ((from_end + 1) / 2).min(CAMBER);
        let bottom = match from_end - FREEBOARD {
            out if out < 0 => water,
            out => water + dome((2 * out + 1) * FULL / opening, FREEBOARD + CAMBER - 1),
        };
        builder.place(slice.layers(bottom, top), p.limestone);
        builder.place(slice.grown([-1, 0, 0]).layers(top - 1, top), p.paving);
        for side in [Facing::West, Facing::East] {
            builder.place(slice.side(side).layers(top, top + 1), p.frieze);
        }
    }
    for post in deck.corners() {
        builder.put(post, p.granite);
        builder.brazier(post + IVec3::Y, Facing::South, floor);
    }
    builder.mark(MarkerKind::StoneBridge, deck.centre() + IVec3::Y * CAMBER, Facing::North, floor);
    builder.record(FeatureKind::StoneBridge, deck.layers(water, level + CAMBER + 1), floor);
}
