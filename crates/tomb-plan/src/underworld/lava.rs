//! Lava in the hollows of a cavern's floor.

use tomb_core::{CellBox, IVec3, MarkerKind};

use super::{cave::Liquid, cavern::Cavern};
use crate::{
    FeatureKind,
    build::{Builder, Measure, Site, ValueNoise},
    settings::Share,
};

/// The ground has three heights: the way and some hummocks, the banks a step lower, and the lava's
/// bed a step below them. With nowhere higher to stand, the lava is a pool and never a pit.
pub(super) fn lava(site: &Site, cavern: &mut Cavern, builder: &mut Builder) {
    let (p, level) = (builder.palette, cavern.cave.level());
    let way = cavern.wind_way(site, p.paving);
    let cave = &mut cavern.cave;
    let stream = &mut cave.stream(site, "lava");
    let [hollows, ripples] = [8, 3].map(|length| ValueNoise::new(cave.area, length, stream));
    let height = |at: IVec3| hollows.at(at) + ripples.at(at) / 3 - cave[at].inward;

    let keeps_off_way = |&at: &IVec3| {
        let around = CellBox::cell(at).widened(1).intersection(cave.area);
        around.cells().all(|near| !cave[near].taken)
    };
    let mut lowest_first: Vec<_> = cave.open_columns().filter(keeps_off_way).collect();
    lowest_first.sort_by_cached_key(|&at| height(at));
    let always = lowest_first.len().div_ceil(6);
    let flooded = always + Share::new(site.settings.lava.level).of(lowest_first.len() - always, 1);
    let (bed, dry) = lowest_first.split_at(flooded);

    cave.pool = Some((Liquid::Lava, level - 1));
    cave.reshape(|_, column| {
        column.ground = if column.taken { level } else { level - 1 };
        column.cover = column.cover.or(Some(p.scoria));
    });
    bed.iter().for_each(|&at| cave[at].ground = level - 2);
    for &at in &dry[dry.len() / 3..] {
        if cave.way_to_pool(at).is_none() {
            cave[at].ground = level;
        }
    }
    cave.settle(cavern.lane.ends());
    cave.fill(p.lava, FeatureKind::Lava, builder);
    builder.mark(MarkerKind::Lava, way[way.len() / 2], cavern.lane.onward, cave.floor);
}
