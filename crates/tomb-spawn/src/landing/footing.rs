//! The search for a place from which a dropped enemy can navigate.

use hashbrown::HashSet;
use tomb_core::{CellBox, IVec3, Terrain, Vec3};
use tomb_nav::NavGraph;

use super::LandingSettings;

pub(crate) const MAX_RADIUS: f32 = 16.0;
pub(crate) const MAX_CLEARANCE: f32 = 4.0;
pub(crate) const MAX_AREA: u32 = 1024;

/// Why a [`Landing`](crate::Landing) has no footing: the test that its best candidate failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Hindrance {
    /// It has not come down.
    NoGround,
    /// The graph has no footing in range. It may not be baked there yet.
    NoFooting,
    /// All footings in range are behind walls.
    WalledOff,
    /// Those that it can get to are too close to a wall or a prop.
    NoClearance,
    /// Those with clearance lead nowhere, like the top of a pillar.
    Marooned,
}

/// The closest footing that passes every test. Ties go to the first in [`CellBox::cells`].
pub(crate) fn closest(
    feet: Vec3,
    settings: &LandingSettings,
    terrain: &impl Terrain,
    graph: &NavGraph,
) -> Result<IVec3, Hindrance> {
    let (start, radius) = (graph.cell_at(feet), settings.search_radius.min(MAX_RADIUS));
    let around = CellBox::cell(start).grown([radius.ceil() as i32; 3]).intersection(graph.bounds());
    let mut candidates: Vec<_> = (around.cells())
        .map(|cell| (graph.point_of(cell).distance_squared(feet), cell))
        .filter(|&(distance, cell)| distance <= radius * radius && graph.is_walkable(cell))
        .collect();
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));

    let (mut best, mut marooned) = (Hindrance::NoFooting, HashSet::new());
    for (_, cell) in candidates {
        // The graph may not have caught up with an edit.
        let why = if graph.body().footing(terrain, cell).is_none() {
            Hindrance::NoFooting
        } else if is_walled_off(terrain, graph, start, cell) {
            Hindrance::WalledOff
        } else if !has_clearance(terrain, graph, cell, settings.clearance.min(MAX_CLEARANCE)) {
            Hindrance::NoClearance
        } else if !leads_on(graph, cell, settings.min_area.min(MAX_AREA), &mut marooned) {
            Hindrance::Marooned
        } else {
            return Ok(cell);
        };
        best = best.max(why);
    }
    Err(best)
}

/// Whether a block bars the way up, across and down, at the head height of the higher end.
fn is_walled_off(terrain: &impl Terrain, graph: &NavGraph, from: IVec3, to: IVec3) -> bool {
    let top = from.y.max(to.y) + graph.body().cells().y - 1;
    let column = |end: IVec3| (end.y + 1..=top).map(move |y| end.with_y(y));
    // One axis at a time, so that it cannot slip between two blocks that share an edge.
    let span = (to - from).with_y(0);
    let across = (0..span.abs().element_sum()).scan(IVec3::ZERO, |gone, _| {
        let is_x_behind = (2 * gone.x + 1) * span.z.abs() < (2 * gone.z + 1) * span.x.abs();
        *gone += if is_x_behind { IVec3::X } else { IVec3::Z };
        Some(from.with_y(top) + *gone * span.signum())
    });
    column(from).chain(across).chain(column(to)).any(|cell| terrain.kind_at(cell).blocks_bodies())
}

/// Whether an upright cylinder is clear, from over a single step to the top of the body.
fn has_clearance(terrain: &impl Terrain, graph: &NavGraph, feet: IVec3, radius: f32) -> bool {
    let size = graph.body().cells();
    let (middle, reach) = (size.with_y(0).as_vec3() / 2.0, radius.max(0.0).ceil() as i32);
    let around = CellBox::new(IVec3::ZERO, size).grown([reach, 0, reach]).layers(1, size.y.max(2));
    !around.cells().any(|offset| {
        let corner = offset.with_y(0).as_vec3();
        // Its own columns are left out, so that a short body can stand under a low roof.
        let is_own = CellBox::new(IVec3::ZERO, size).contains(offset.with_y(0));
        !is_own
            && middle.max(corner).min(corner + 1.0).distance_squared(middle) < radius * radius
            && terrain.kind_at(feet + offset).blocks_bodies()
    })
}

/// Whether safe moves reach `area` cells. If not, none of those that they reach does either, and
/// they join `marooned`.
fn leads_on(graph: &NavGraph, start: IVec3, area: u32, marooned: &mut HashSet<IVec3>) -> bool {
    if marooned.contains(&start) {
        return false;
    }
    let (mut seen, mut open) = (HashSet::<IVec3>::from_iter([start]), vec![start]);
    while seen.len() < area as usize {
        let Some(cell) = open.pop() else {
            marooned.extend(seen);
            return false;
        };
        open.extend(graph.moves_from(cell).map(|step| step.to).filter(|&to| seen.insert(to)));
    }
    true
}
