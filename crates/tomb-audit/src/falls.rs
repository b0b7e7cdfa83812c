//! Rule 2: no fall ends in a trap.

use std::cell::LazyCell;

use tomb_core::{Body, CellBox, Facing, IVec3, MaterialKind, Terrain};

use crate::{Rule, cells::Cells, fault::Faults, routes::Routes, view::View};

const BODY: Body = Body::STANDARD;
/// The longest fall that never kills.
const SURVIVABLE: u16 = 8;
/// The widest hole in a floor that counts as a pit, rather than as the edge of a cavern.
const WIDEST_PIT: i32 = 8;

pub(crate) fn check(routes: &Routes, slabs: &[CellBox], faults: &mut Faults) {
    let (ways, view) = (&routes.ways, &routes.ways.view);
    let [standing, fallen] = [MaterialKind::Solid, MaterialKind::Air]
        .map(|kind| ways.taking(MaterialKind::Crumbling, kind, slabs));
    // Only here can a slab that stands allow a move, other than a fall, that one that fell does not.
    let mut near_slabs = Cells::new(view.region);
    for run in slabs {
        run.grown([i32::from(BODY.leap) + 1; 3])
            .cells()
            .for_each(|cell| _ = near_slabs.insert(cell));
        if let Some(slab) = run.cells().find(|&slab| fall(view, slab, |_| {}).is_some()) {
            faults.report(Rule::Falls, slab, "this cracked slab drops into lava");
        }
    }

    let escapes = ways.leading_to(routes.start, SURVIVABLE);
    // Only for a body that is where a slab was, and so can count on its having fallen.
    let escapes_once_fallen = LazyCell::new(|| fallen.leading_to(routes.start, SURVIVABLE));
    Cells::flood(view.region, routes.start, |feet, flood| {
        let is_trapped = || {
            ways.graph.is_walkable(feet)
                || fallen.graph.is_walkable(feet) && !escapes_once_fallen.contains(feet)
        };
        if !escapes.contains(feet) && is_trapped() {
            faults.report(Rule::Falls, feet, "a body that lands here has no way back");
        }
        fallen.graph.moves_from(feet).for_each(|step| flood.visit(step.to));
        if near_slabs.contains(feet) {
            standing.graph.moves_from(feet).for_each(|step| flood.visit(step.to));
        }
        for_each_brink(&fallen.view, feet, |brink| {
            let to_lava = fall(view, brink, |landing| flood.visit(landing));
            // A shallow hole that lava fills is a pool, and a hole under a slab is reported as that.
            if to_lava.is_some_and(|depth| depth > BODY.drop.into())
                && is_in_a_floor(view, brink - IVec3::Y)
            {
                faults.report(Rule::Falls, brink, "this pit drops into lava");
            }
        });
    });
}

/// The cells that a body can start to fall from: where it is, if it lets go of a vine or a slab gives
/// way, and out over each edge for as far as it can leap.
fn for_each_brink(fallen: &View, feet: IVec3, mut found: impl FnMut(IVec3)) {
    let is_open = |cell: IVec3| BODY.passes(fallen.kind_at(cell));
    if is_open(feet - IVec3::Y) {
        found(feet - IVec3::Y);
    }
    for way in Facing::ALL.map(Facing::step) {
        if !fallen.kind_at(feet + way - IVec3::Y).blocks_bodies() {
            let flight = (1..=i32::from(BODY.leap) + 1).map(|distance| feet + way * distance);
            flight
                .take_while(|&cell| is_open(cell) && is_open(cell + IVec3::Y))
                .for_each(&mut found);
        }
    }
}

/// Follows a fall, and hands `land` each cell where it can end: on any slab, and past all of them.
/// If it ends in lava instead, returns how far down that is.
fn fall(view: &View, from: IVec3, mut land: impl FnMut(IVec3)) -> Option<i32> {
    for feet in (view.region.min.y..=from.y).rev().map(|y| from.with_y(y)) {
        let is_caught = matches!(view.kind_at(feet), MaterialKind::Water | MaterialKind::Climbable);
        match view.kind_at(feet - IVec3::Y) {
            MaterialKind::Crumbling if !is_caught => land(feet),
            MaterialKind::Lava if !is_caught => return Some(from.y - feet.y + 1),
            below if is_caught || below.blocks_bodies() => {
                land(feet);
                break;
            }
            _ => {}
        }
    }
    None
}

/// Whether a cell is open, with floor on all four sides: a pit.
fn is_in_a_floor(view: &View, cell: IVec3) -> bool {
    let is_floor = |cell| view.kind_at(cell).blocks_bodies();
    let has_rim = |way: Facing| (1..=WIDEST_PIT).any(|out| is_floor(cell + way.step() * out));
    !is_floor(cell) && Facing::ALL.into_iter().all(has_rim)
}
