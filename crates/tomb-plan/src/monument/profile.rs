//! The monument's outline, as a stack of square tiers.

use tomb_core::{CellBox, IVec3};

use crate::{
    Form,
    build::{Measure, Site},
    maze::grid::WALL,
};

/// Layers that the tallest entrance hall takes, with its roof and a course over that.
pub(super) const OVER_HALL: i32 = 15;
/// The seed draws no slope that makes a monument higher than this, unless the base is so wide that
/// even the next slope does. So a vast tomb still fits a Minecraft world.
const TALLEST_DRAWN: i32 = 240;
const GENTLEST_LIMIT: i32 = 133;
/// Layers of the summit shrine, with its roof.
const SHRINE_HEIGHT: i32 = 7;
/// Cells from the shaft to the edge of the smallest summit: a shrine, and a way round it.
const LEAST_SUMMIT: i32 = 6;

#[derive(Clone, Copy)]
pub(super) struct Tier {
    pub(super) cells: CellBox,
    /// Cells from the shaft to its sides.
    pub(super) reach: i32,
}

impl Tier {
    pub(super) fn rise(self) -> i32 {
        self.cells.size().y
    }

    pub(super) fn top(self) -> i32 {
        self.cells.max.y
    }
}

pub(crate) struct Profile {
    /// From the ground up. Each is narrower than the last.
    pub(super) tiers: Vec<Tier>,
    /// The layers in a tier.
    pub(super) step: i32,
    /// The tops of the stages, if it has stairs. Their edges lie on a slope of one in one.
    pub(super) stages: Vec<i32>,
    pub(super) shrine: Option<Tier>,
    /// Courses of gold over all that.
    pub(super) capstone: i32,
    shaft: CellBox,
}

impl Profile {
    pub(crate) fn new(site: &Site) -> Self {
        let (form, stream) = (site.design.form, &mut site.stream("monument"));
        let (step, slope) = step_and_slope(site, stream);
        // Measured from the shaft, so that the oculus is central. The lowest tier takes up the odd cell.
        let reach = (site.base.size().x - site.shaft.size().x) / 2;
        let bend = reach * stream.between(38, 55) / 100;
        let summit = (reach * stream.between(14, 36) / 100).max(LEAST_SUMMIT);
        let height = ((reach - summit + 1) / step * step).max(OVER_HALL);
        let stage = |percent: i32| (height * percent / 100 + step / 2) / step * step;
        let count = match form {
            Form::Ziggurat => stream.between(2, 4),
            Form::Temple => stream.between(1, 2),
            _ => 0,
        };
        // The first is the tallest, and the rest share what is left.
        let first = 100 / count.max(1) + stream.between(6, 20);
        let lower =
            (1..count).map(|number| stage(first + (100 - first) * (number - 1) / (count - 1)));
        let stages: Vec<_> = lower.chain((count > 0).then_some(height)).collect();

        let (mut tiers, covers) = (Vec::<Tier>::new(), covers(site, reach));
        for bottom in (0..*stages.last().unwrap_or(&i32::MAX)).step_by(step as usize) {
            let top = (bottom + step).min(*stages.last().unwrap_or(&i32::MAX));
            let run = bottom * 100 / slope;
            let inset = match stages.iter().find(|&&stage| stage >= top) {
                Some(stage) => stage - 1 - (stage - top) * 100 / slope,
                None if form == Form::Bent => run.max(bottom * 200 / slope - bend),
                None => run,
            };
            let covering = covers.iter().filter(|&&(height, _)| bottom < height);
            let least = covering.map(|(height, reach)| reach + (height - 1 - bottom) / step);
            let its_reach = if bottom == 0 { reach } else { least.fold(reach - inset, i32::max) };
            match tiers.last_mut() {
                _ if its_reach < 3 => break,
                Some(last) if last.reach <= its_reach => last.cells.max.y = top,
                _ => {
                    let footprint =
                        if bottom == 0 { site.base } else { site.shaft.widened(its_reach) };
                    tiers.push(Tier { cells: footprint.layers(bottom, top), reach: its_reach });
                }
            }
        }

        let last = tiers[tiers.len() - 1];
        let shrine = stages.last().map(|&floor| {
            let reach = (last.reach * 3 / 5).clamp(LEAST_SUMMIT - 2, 12);
            Tier { cells: site.shaft.widened(reach).layers(floor, floor + SHRINE_HEIGHT), reach }
        });
        let capstone = shrine.map_or(last.reach - 1, |shrine| shrine.reach / 2);
        Self { tiers, step, stages, shrine, capstone, shaft: site.shaft }
    }

    /// The first layer over the capstone.
    pub(crate) fn apex(&self) -> i32 {
        self.shrine.unwrap_or(self.tiers[self.tiers.len() - 1]).top() + self.capstone
    }

    /// Cells from the shaft to the edge of the base.
    pub(super) fn reach(&self) -> i32 {
        self.tiers[0].reach
    }

    /// The reach of the tier that holds a layer, or 0 over the last.
    pub(super) fn reach_at(&self, layer: i32) -> i32 {
        let index = self.tiers.partition_point(|tier| tier.top() <= layer);
        self.tiers.get(index).map_or(0, |tier| tier.reach)
    }

    /// The first layer over the tiers in a column of the base.
    pub(super) fn height_at(&self, column: IVec3) -> i32 {
        let nearest = column.clamp(self.shaft.min, self.shaft.max - 1);
        let distance = (column - nearest).with_y(0).abs().max_element();
        self.tiers[self.tiers.partition_point(|tier| tier.reach >= distance).max(1) - 1].top()
    }

    /// Whether a space has a wall two cells thick and a roof within the tiers.
    pub(super) fn holds(&self, space: CellBox) -> bool {
        let inside = self.shaft.widened(self.reach_at(space.max.y + 1) - 2);
        inside.encloses(space.layers(0, 1))
    }

    /// Each tier but the last, with the one that stands on it.
    pub(super) fn ledges(&self) -> impl Iterator<Item = (Tier, Tier)> {
        self.tiers.array_windows().map(|&[under, over]| (under, over))
    }
}

/// What is set is kept, and what is drawn gives way to it.
fn step_and_slope(site: &Site, stream: &mut tomb_core::Stream) -> (i32, i32) {
    let settings = &site.settings.monument;
    let [step, slope] = match site.design.form {
        Form::Stepped => [(4, 8), (100, 160)],
        Form::Smooth => [(1, 1), (100, 145)],
        Form::Bent => [(1, 1), (165, 200)],
        Form::Steep => [(3, 5), (185, 230)],
        Form::Ziggurat => [(3, 6), (300, 500)],
        Form::Temple => [(3, 7), (115, 175)],
    }
    .map(|(least, most)| stream.between(least, most));
    let slope = match site.design.form {
        Form::Ziggurat | Form::Temple => slope,
        _ => slope.min((200 * TALLEST_DRAWN / site.base.size().x).max(GENTLEST_LIMIT)),
    };
    let slope = match (settings.slope, settings.step_height) {
        (0, 0) => slope,
        (0, step) => slope.min(100 * step as i32),
        (slope, _) => slope as i32,
    };
    let step = match settings.step_height {
        // A casing takes its slope from courses of one cell and of two.
        0 if step == 1 && slope <= 200 => 1,
        0 => step.max((slope + 99) / 100),
        set => set as i32,
    };
    (step, slope)
}

/// Heights, each with the least reach under it: over the caverns' domes, the first stairs and the hall.
fn covers(site: &Site, reach: i32) -> [(i32, i32); 3] {
    let beyond_shaft = (site.grid.cells(site.entrance_hall()).size() - site.shaft.size()) / 2;
    [
        (4, reach - 4),
        (7, beyond_shaft.z + site.grid.pitch() + WALL),
        (OVER_HALL, beyond_shaft.max_element() + 2),
    ]
}
