//! What drips, grows and gleams in a cave.

use tomb_core::{CellBox, Facing, IVec3};

use super::cave::{Cave, Liquid};
use crate::{
    build::{Builder, FULL, Site, ValueNoise},
    settings::Share,
};

/// Free cells that a stalactite leaves under its tip.
const UNDER_STALACTITES: i32 = 4;

pub(super) fn dress(site: &Site, cave: &mut Cave, builder: &mut Builder) {
    if !cave.holds(Liquid::Lava) {
        crystals(site, cave, builder);
        greenery(site, cave, builder);
    }
    dripstone(site, cave, builder);
    if !cave.holds(Liquid::Lava) {
        glow_worms(site, cave, builder);
    }
}

fn headroom(cave: &Cave, at: IVec3) -> i32 {
    cave[at].roof - cave.surface(at).y
}

fn dripstone(site: &Site, cave: &mut Cave, builder: &mut Builder) {
    let (p, stream) = (builder.palette, &mut cave.stream(site, "dripstone"));
    let (share, columns) =
        (Share::new(site.settings.caverns.stalactite_density), cave.open_count());
    let span = |at: IVec3, bottom: i32, top: i32| CellBox::cell(at).layers(bottom, top);
    let arms = |at: IVec3| Facing::ALL.map(|way| at + way.step());
    // Beside lava, nothing may be low enough to step on, or it would be the brink of a pit.
    let lowest_top = if cave.holds(Liquid::Lava) { cave.level() + 2 } else { CellBox::SPACE.min.y };
    let (mut stone, mut hanging, mut standing) = (Vec::new(), Vec::new(), Vec::new());

    // Pillars, where the two kinds have met.
    let is_lofty = |cave: &Cave, at| headroom(cave, at) >= 9;
    for at in cave.take_places(share.of(columns, 250), 1, stream, is_lofty) {
        stone.push(span(at, cave[at].ground, cave[at].roof));
        for arm in arms(at) {
            let top = (cave.surface(arm).y + stream.between(1, 3)).max(lowest_top);
            stone.push(span(arm, cave[arm].ground, top));
            stone.push(span(arm, cave[arm].roof - stream.between(2, 4), cave[arm].roof));
        }
    }
    let has_room = |cave: &Cave, at| headroom(cave, at) >= 5 && cave[at].inward < FULL / 2;
    for at in cave.take_places(share.of(columns, 30), 0, stream, has_room) {
        let tip = (cave.surface(at).y + stream.between(0, 4) / 3).max(lowest_top - 1);
        stone.push(span(at, cave[at].ground, tip));
        standing.push(span(at, tip, tip + 1));
    }

    let spare = |cave: &Cave, at| match cave.is_open(at) && !cave[at].taken {
        true => headroom(cave, at) - UNDER_STALACTITES,
        false => 0,
    };
    let places = cave.shuffled_places(stream, |cave, at| spare(cave, at) > 0);
    for at in places.into_iter().take(share.of(columns, 5)) {
        let longest = stream.between(1, 7).min(spare(cave, at));
        let length = stream.between(1, longest);
        // A long one has shoulders.
        for arm in arms(at).into_iter().filter(|_| length >= 4) {
            let shoulder = stream.between(0, length / 2).min(spare(cave, arm));
            if shoulder > 0 {
                stone.push(span(arm, cave[arm].roof - shoulder, cave[arm].roof));
                cave[arm].roof -= shoulder;
            }
        }
        if longest > 0 {
            let roof = cave[at].roof;
            stone.push(span(at, roof - length + 1, roof));
            hanging.push(span(at, roof - length, roof - length + 1));
            (cave[at].roof, cave[at].taken) = (roof - length, true);
        }
    }
    builder.place_all(stone.into_iter(), p.dripstone);
    builder.place_all(hanging.into_iter(), p.stalactite);
    builder.place_all(standing.into_iter(), p.stalagmite);
}

/// Crystals near the walls, where the braziers' light fails.
fn crystals(site: &Site, cave: &mut Cave, builder: &mut Builder) {
    let stream = &mut cave.stream(site, "crystals");
    let count = cave.open_count() / 130;
    let is_outlying =
        |cave: &Cave, at| !cave.is_wet(at) && !cave[at].taken && cave[at].inward < FULL / 3;
    let places = cave.shuffled_places(stream, is_outlying);
    let mut lit: Vec<IVec3> = Vec::new();
    for at in places {
        if lit.len() < count && lit.iter().all(|other| other.distance_squared(at) > 64) {
            builder.put(cave.surface(at), builder.palette.crystals);
            cave[at].taken = true;
            lit.push(at);
        }
    }
}

/// Colonies high in the dome, which would be black without them.
fn glow_worms(site: &Site, cave: &mut Cave, builder: &mut Builder) {
    let stream = &mut cave.stream(site, "glow worms");
    let colonies = ValueNoise::new(cave.area, 5, stream);
    let mut threads = Vec::new();
    for at in cave.open_columns().collect::<Vec<_>>() {
        let is_bare = !cave[at].taken && headroom(cave, at) >= 7;
        if is_bare && colonies.at(at) > FULL / 2 && stream.chance(1, 4) {
            cave[at].taken = true;
            threads.push(CellBox::cell(at.with_y(cave[at].roof - 1)));
        }
    }
    builder.place_all(threads.into_iter(), builder.palette.glow_worms);
}

/// Patches of moss, and papyrus where they meet the water.
fn greenery(site: &Site, cave: &mut Cave, builder: &mut Builder) {
    let (p, stream) = (builder.palette, &mut cave.stream(site, "greenery"));
    let damp = ValueNoise::new(cave.area, 6, stream);
    let mut tufts = Vec::new();
    for at in cave.open_columns().collect::<Vec<_>>() {
        if !cave[at].taken && !cave.is_wet(at) && damp.at(at) + stream.between(0, 40) > FULL * 3 / 5
        {
            cave[at].cover = Some(p.moss);
            if cave.way_to_pool(at).is_some() && stream.chance(2, 3) {
                cave[at].taken = true;
                tufts.push(CellBox::cell(cave.surface(at)));
            }
        }
    }
    builder.place_all(tufts.into_iter(), p.papyrus);
}
