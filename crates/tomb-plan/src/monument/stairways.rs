//! The ways up the outside. By one of them or another, every monument can be climbed.

use tomb_core::{CellBox, Facing, MaterialId};

use super::profile::{Profile, Tier};
use crate::{
    Form,
    build::{Builder, Measure, Site},
};

/// Cells to each side of the way in that the front stair takes, and that the others take.
const FRONT_MARGIN: i32 = 8;
const SIDE_MARGIN: i32 = 3;

pub(super) fn stairways(site: &Site, profile: &Profile, gatehouse: i32, builder: &mut Builder) {
    let has_back_stair = site.design.form == Form::Temple;
    let unserved = profile.tiers.iter().filter(|_| !has_back_stair).chain(&profile.shrine);
    back_steps(unserved.copied(), builder);
    if site.design.form == Form::Ziggurat {
        flank_flights(site, profile, builder);
    }
    if let Some(&height) = profile.stages.last() {
        let stair = Stair { site, profile, height };
        stair.build(Facing::South, FRONT_MARGIN, Some(gatehouse), builder);
        for way in
            [Facing::East, Facing::North, Facing::West].into_iter().filter(|_| has_back_stair)
        {
            stair.build(way, SIDE_MARGIN, None, builder);
        }
    }
}

/// Steps along the back wall of each tier. Each flight starts where the last one ended, since a ledge
/// may be too narrow to pass it.
fn back_steps(tiers: impl Iterator<Item = Tier>, builder: &mut Builder) {
    let (mut x, mut under) = (0, i32::MAX);
    for tier in tiers {
        if under - tier.reach > 1 {
            x = (tier.rise() - 1) / 2;
        }
        let way = if x >= 0 { -1 } else { 1 };
        for step in 1..tier.rise() {
            x += way;
            let foot = CellBox::cell([x, tier.cells.min.y, tier.cells.min.z - 1]);
            builder.lay(foot.courses(0, step), builder.palette.limestone);
        }
        under = tier.reach;
    }
}

/// A straight stair from the edge of the base to the summit.
struct Stair<'a> {
    site: &'a Site<'a>,
    profile: &'a Profile,
    height: i32,
}

impl Stair<'_> {
    /// It cuts through any tier that stands in its way, but not through a gatehouse of this margin.
    fn build(&self, way: Facing, margin: i32, gatehouse: Option<i32>, builder: &mut Builder) {
        let (p, across, lane) = (builder.palette, way.turned(1), self.site.shaft.widened(-1));
        let edge = self.site.base.side(way).intersection(lane.grown(way.step().abs() * 1024));
        let reach = (edge.min - self.site.shaft.side(way).min).dot(way.step());
        // Where the base has an odd cell, the stair starts a cell in.
        let edge = edge.moved(way.step() * (self.profile.reach() - reach));
        for step in -1..self.height - 1 {
            let tread = edge.moved(-way.step() * step).grown(across.step().abs() * margin);
            let tread = tread.intersection(self.site.base);
            builder.lay(tread.courses(0, step + 1), p.limestone);
            for side in [across, across.opposite()] {
                builder.lay(tread.side(side).courses(0, step + 2), p.granite);
                let half = gatehouse.map_or(margin + lane.size().x - 1, |inner| margin - inner - 1);
                let inner = tread.side(side).moved(-side.step());
                if half > 0 && !tread.is_empty() {
                    let way_up = inner.union(inner.moved(-side.step() * (half - 1)));
                    builder.lay(
                        way_up.layers(step + 1, self.profile.height_at(inner.min)),
                        MaterialId::AIR,
                    );
                }
            }
        }
    }
}

/// Two flights that climb along the front of the first stage, toward the middle.
fn flank_flights(site: &Site, profile: &Profile, builder: &mut Builder) {
    let (p, top) = (builder.palette, profile.stages[0]);
    let widest = profile.ledges().filter(|(_, over)| over.top() <= top);
    let Some((plinth, wall)) = widest.max_by_key(|(under, over)| under.reach - over.reach) else {
        return;
    };
    let front = (wall.cells.max.z + 4).min(plinth.cells.max.z - 1);
    let back = site.shaft.max.z + profile.reach_at(top - 1);
    let landing = site.axis(back, front, 0).grown([FRONT_MARGIN + 3, 0, 0]);
    if landing.is_empty() {
        return;
    }
    for side in [Facing::West, Facing::East] {
        for (out, height) in (-2..).zip((plinth.top() + 1..=top + 2).rev()) {
            let tread = landing.side(side).moved(side.step() * out).intersection(site.base);
            builder.lay(tread.layers(plinth.top(), height.min(top)), p.limestone);
            builder.lay(
                tread.side(Facing::South).layers(plinth.top(), height.min(top) + 1),
                p.granite,
            );
        }
    }
}
