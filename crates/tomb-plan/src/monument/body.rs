//! The tiers, their trim and the summit.

use tomb_core::{CellBox, Facing, Floor, IVec3, MaterialId};

use super::profile::{Profile, Tier};
use crate::{
    Age, Form,
    build::{Builder, Draw, Measure, Palette, Site},
};

/// What the monument is made of.
pub(super) struct Stone {
    pub(super) facing: MaterialId,
    /// What shows where the facing has fallen.
    pub(super) core: MaterialId,
    /// The layer under which a casing has been stripped.
    pub(super) stripped: i32,
    coping: MaterialId,
    /// The course under each gold band.
    accent: MaterialId,
}

impl Stone {
    pub(super) fn draw(site: &Site, profile: &Profile, p: Palette) -> Self {
        let (form, stream) = (site.design.form, &mut site.stream("monument stone"));
        let (sand, lime, brick) = (p.sandstone, p.limestone, p.red_beds);
        let [facing, core, coping] = stream.one_of(&match form {
            Form::Stepped => {
                [[sand, p.siltstone, lime], [lime, sand, brick], [p.boulder, p.siltstone, sand]]
            }
            Form::Smooth | Form::Bent => {
                [[p.granite, sand, lime], [lime, brick, lime], [lime, sand, lime]]
            }
            Form::Steep => {
                [[brick, p.boulder, sand], [p.granite, p.boulder, sand], [p.slate, p.rock, lime]]
            }
            Form::Ziggurat => {
                [[brick, p.siltstone, sand], [sand, brick, brick], [lime, p.boulder, sand]]
            }
            Form::Temple => {
                [[p.rock, p.boulder, lime], [lime, p.rock, p.ochre], [sand, p.rock, p.basalt]]
            }
        });
        let percent = match site.design.age {
            _ if !matches!(form, Form::Smooth | Form::Bent) => 0,
            Age::Old => stream.between(15, 35),
            Age::Ruined => stream.between(45, 70),
            Age::New | Age::Worn => 0,
        };
        let accent = stream.one_of(&[p.lapis, p.ochre, p.faience, p.basalt]);
        Self { facing, core, stripped: profile.apex() * percent / 100, coping, accent }
    }
}

pub(super) fn tiers(site: &Site, profile: &Profile, stone: &Stone, builder: &mut Builder) {
    for &Tier { cells, .. } in &profile.tiers {
        builder.lay(cells, if cells.min.y < stone.stripped { stone.core } else { stone.facing });
        let top = cells.max.y;
        if site.design.form == Form::Ziggurat {
            if profile.stages.contains(&top) {
                builder.band(cells.layers(top - 1, top), builder.palette.frieze);
            }
        } else if cells.size().y >= 3 {
            builder.band(cells.layers(top - 1, top), stone.coping);
        }
    }
}

pub(super) fn gold_bands(site: &Site, profile: &Profile, stone: &Stone, builder: &mut Builder) {
    let drawn = profile.apex().min(120) / site.stream("trim").between(3, 7);
    let spacing = match site.settings.monument.trim_spacing {
        0 => (drawn / profile.step).max(2) * profile.step,
        set => set as i32,
    };
    for Tier { cells, .. } in &profile.tiers {
        for y in cells.min.y..cells.max.y {
            let material = match (y + 1) % spacing {
                0 => builder.palette.gold,
                under if under == spacing - 1 => stone.accent,
                _ => continue,
            };
            builder.band(cells.layers(y, y + 1), material);
        }
    }
}

/// The shrine, if there is one, and the capstone round the oculus.
pub(super) fn summit(site: &Site, profile: &Profile, builder: &mut Builder) {
    if let Some(shrine) = profile.shrine {
        summit_shrine(site, shrine.cells, builder);
    }
    for course in 1..=profile.capstone {
        let cells = site.shaft.widened(course).moved([0, profile.apex() - course, 0]);
        builder.lay(cells, builder.palette.gold);
    }
}

/// It has no door at the back, where steps lead to its roof.
fn summit_shrine(site: &Site, walls: CellBox, builder: &mut Builder) {
    let (p, height) = (builder.palette, walls.size().y);
    builder.pave(walls.widened(1), p.paving);
    builder.lay(walls, if site.design.form == Form::Ziggurat { p.faience } else { p.ochre });
    builder.lay(walls.courses(0, 1), p.granite);
    builder.lay(walls.courses(height - 2, height - 1), p.frieze);
    builder.lay(walls.courses(height - 1, height), p.limestone);
    let inside = walls.widened(-1).courses(0, height - 2);
    builder.hollow(inside);
    let lane = site.shaft.widened(-1).moved([0, walls.min.y, 0]).courses(0, 4);
    for way in [Facing::East, Facing::South, Facing::West] {
        let doorway = walls.side(way).intersection(lane.grown(way.step().abs() * walls.size()));
        builder.lay(doorway.grown(way.turned(1).step().abs()).courses(0, 5), p.gold);
        builder.hollow(doorway);
    }
    let kerb = lane.widened(2).courses(0, 1);
    Facing::ALL.into_iter().for_each(|side| builder.place(kerb.side(side), p.limestone));
    for corner in kerb.corners() {
        builder.brazier(corner + IVec3::Y, Facing::South, Floor(0));
    }
}
