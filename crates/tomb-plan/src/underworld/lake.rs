//! The lake, and the cascade that feeds it.

use tomb_core::{CellBox, Facing, MarkerKind};

use super::{
    cave::Liquid,
    cavern::{Cavern, VERGE},
    plank_bridge::plank_bridge,
};
use crate::{
    FeatureKind,
    build::{Builder, FULL, Measure, STOREY, Site, ValueNoise},
};

/// Cells that the cascade's stream runs in the rock before it falls.
const SPOUT: i32 = 2;

/// Sinks the cavern into a basin and floods it. A beach fans out from the first doorway, so whoever
/// swims gets back there. The second is on a cliff if a bridge leads to it, and on a beach if not.
pub(super) fn lake(site: &Site, cavern: &mut Cavern, builder: &mut Builder) {
    let (settings, p) = (&site.settings.lake, builder.palette);
    let (lane, level) = (cavern.lane, cavern.cave.level());
    let bed = level - STOREY;
    let surface = bed + settings.depth as i32;
    let shoals = ValueNoise::new(cavern.cave.area, 8, &mut cavern.cave.stream(site, "lake"));
    cavern.cave.pool = Some((Liquid::Water, surface));
    cavern.cave.reshape(|at, column| {
        let shelf = surface + 2 - (column.inward.max(0) + shoals.at(at) / 3) / 26;
        let aside = lane.measure(at)[1].abs();
        column.ground = if aside < VERGE { bed } else { shelf.max(bed) };
        column.taken = aside <= VERGE;
        column.cover = Some(p.shingle);
        if aside > VERGE {
            // The dome springs from the water, not from the height of the doorways.
            column.roof -=
                (level - surface) * (FULL / 4 - column.inward).clamp(0, FULL / 4) * 4 / FULL;
        }
    });
    let fall = settings.cascade.then(|| cut_chimney(site, cavern, bed));
    cavern.cave.ease_slopes();

    let [near, far] = lane.landings();
    cavern.cave.reshape(|at, column| {
        let from_far = match far.distance_to(at) {
            away if settings.bridge && away > 0 => STOREY,
            away => away,
        };
        let beach = level - near.distance_to(at).min(from_far);
        if beach > column.ground.max(surface) {
            column.cover = None;
        }
        column.ground = column.ground.max(beach);
        // In a small cavern a beach comes this far, but the cascade has to end in water.
        if fall.is_some_and(|(lip, _)| lip.distance_to(at) == 0) {
            column.ground = column.ground.min(surface - 1);
        }
    });
    cavern.cave.settle(lane.ends());
    cavern.cave.fill(p.water, FeatureKind::Lake, builder);

    let cave = &cavern.cave;
    let shore = (0..lane.length).map(|along| lane.at(along, VERGE));
    if let Some((at, way)) = shore.filter_map(|at| Some((at, cave.way_to_pool(at)?))).next() {
        builder.mark(MarkerKind::Lake, cave.surface(at), way, cave.floor);
    }
    if let Some((lip, out)) = fall {
        cascade(cavern, lip, out, builder);
    }
    if settings.bridge {
        plank_bridge(site, cavern, builder);
    }
}

/// Cuts a tall bay with deep water into the roomier side. Returns the cells where the stream leaves
/// the bay's back wall, and the way that it flows.
fn cut_chimney(site: &Site, cavern: &mut Cavern, bed: i32) -> (CellBox, Facing) {
    let (lane, stream) = (cavern.lane, &mut cavern.cave.stream(site, "cascade"));
    let width = site.settings.lake.cascade_width as i32;
    let [left, right] = cavern.room_aside();
    let on_right = if (left - right).abs() <= 1 { stream.chance(1, 2) } else { right > left };
    let (side, room, out) = match on_right {
        true => (1, right, lane.onward.turned(3)),
        false => (-1, left, lane.onward.turned(1)),
    };
    let back = room - SPOUT;
    let first =
        stream.between(lane.length / 2, (lane.length * 2 / 3).min(lane.length - 12)) - width / 2;
    let ends = [first, first + width - 1].map(|along| CellBox::cell(lane.at(along, side * back)));
    let lip = ends[0].union(ends[1]).layers(cavern.top - 4, cavern.top - 3);
    cavern.cave.reshape(|at, column| {
        let [along, aside] = lane.measure(at);
        let (beside, before) =
            ((first - along).max(along + 1 - first - width), back - side * aside);
        if before < 0 && beside <= 1 {
            column.inward = 0;
        } else if (0..back).contains(&before) && beside <= 1 + before.min(6) / 2 {
            column.inward = column.inward.max(1);
            column.roof = column.roof.max(lip.max.y + 2 - beside.max(0));
            column.ground = bed;
            column.taken = true;
        }
    });
    (lip, out)
}

fn cascade(cavern: &Cavern, lip: CellBox, out: Facing, builder: &mut Builder) {
    let (cave, p) = (&cavern.cave, builder.palette);
    let foot = cave.surface(lip.centre());
    let sheet = lip.layers(foot.y, lip.max.y);
    builder.place(lip.union(lip.moved(-out.step() * SPOUT)), p.cascade);
    builder.place(sheet, p.cascade);
    builder.place(sheet.courses(0, 1).moved(out.step()), p.spray);
    builder.mark(MarkerKind::Cascade, foot, out, cave.floor);
    builder.record(FeatureKind::Cascade, sheet, cave.floor);
}
