//! Mends the light after an edit of one cell, visiting only the cells that it changes.
//!
//! First the light that came from or through the cell is taken away. Then the darkened cells take
//! what light borders on them, and whatever has become brighter spreads. The four channels go
//! together.

use tomb_core::{CellBox, IVec3};

use super::{
    Glow,
    cube::{Cube, Spot},
    glow::Lanes,
};

/// Reusable queues.
#[derive(Default)]
pub(super) struct IncrementalRepair {
    /// Each darkened cell, with what it had in the channels that it lost.
    darkened: Vec<(Spot, Lanes)>,
    /// A darkened cell, and a neighbour whose light seemed to come from elsewhere.
    borders: Vec<[Spot; 2]>,
    brightened: Vec<(Spot, Lanes)>,
}

impl IncrementalRepair {
    /// Mends the light round a cell of the cube, whose direct daylight is `sky` and has not changed.
    /// Returns a box around the cells that changed.
    pub(super) fn run(&mut self, cube: &mut Cube, cell: IVec3, sky: Glow) -> CellBox {
        let Self { darkened, borders, brightened } = self;
        darkened.clear();
        brightened.clear();
        let start = Spot::new(cell);
        let had = cube.cell(start).light();
        let lost = had.within(cube.due(start).max(sky.lanes()).below(had));
        if lost != Lanes::DARK {
            cube.cell(start).set_light(had.without(lost));
            darkened.push((start, lost));
            darken(cube, darkened, borders);
        }
        let due = cube.due(start);
        brighten(cube, start, due, brightened);
        for &(at, _) in darkened.iter() {
            if let Some(emission) = cube.emission(at) {
                brighten(cube, at, emission, brightened);
            }
        }
        for [at, beside] in borders.drain(..) {
            if cube.cell(at).is_open() {
                let shed = cube.cell(beside).light().dimmed();
                brighten(cube, at, shed, brightened);
            }
        }
        spread(cube, brightened);
        Spot::bounds(darkened).union(Spot::bounds(brightened))
    }
}

fn darken(cube: &mut Cube, darkened: &mut Vec<(Spot, Lanes)>, borders: &mut Vec<[Spot; 2]>) {
    let mut done = 0;
    while let Some(&(at, gone)) = darkened.get(done) {
        done += 1;
        let channels = Lanes::DARK.below(gone);
        cube.visit_neighbours(
            at,
            #[inline(always)]
            |mut next| {
                let light = next.light();
                if light.within(channels) == Lanes::DARK {
                    return;
                }
                let lost =
                    if next.is_open() { light.within(light.below(gone)) } else { Lanes::DARK };
                if lost != Lanes::DARK {
                    next.set_light(light.without(lost));
                    darkened.push((next.spot, lost));
                }
                if lost != light.within(channels) {
                    borders.push([at, next.spot]);
                }
            },
        );
    }
}

#[inline(always)]
fn brighten(cube: &mut Cube, at: Spot, offered: Lanes, brightened: &mut Vec<(Spot, Lanes)>) {
    let mut cell = cube.cell(at);
    if offered.outshines(cell.light()) {
        let light = cell.light().max(offered);
        cell.set_light(light);
        brightened.push((at, light));
    }
}

fn spread(cube: &mut Cube, brightened: &mut Vec<(Spot, Lanes)>) {
    let mut done = 0;
    while let Some(&(at, own)) = brightened.get(done) {
        done += 1;
        let shed = own.dimmed();
        cube.visit_neighbours(
            at,
            #[inline(always)]
            |mut next| {
                if next.is_open() & shed.outshines(next.light()) {
                    let light = next.light().max(shed);
                    next.set_light(light);
                    brightened.push((next.spot, light));
                }
            },
        );
    }
}
