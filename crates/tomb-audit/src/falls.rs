//! Rules 2 and 9: no fall ends in a dead end, whichever gates are open.

use tomb_core::{Body, CellBox, Facing, IVec3, MaterialKind, Terrain};

use crate::{
    Rule, dead_ends,
    fault::Faults,
    flood::Flood,
    gates::Gates,
    moves::{LEAP, Ways},
    site::Site,
    states::{self, State},
    tiles::{Patch, each_way},
};

/// The widest hole in a floor that counts as a pit, rather than as the edge of a cavern.
const WIDEST_PIT: i32 = 8;
/// The farthest under the feet that lava can lie and count as a pool in the floor, not a pit.
const DEEPEST_POOL: i32 = 2;

pub(crate) fn check(
    site: &mut Site,
    gates: &Gates,
    start: IVec3,
    [landings, ways_back]: [&mut Vec<State>; 2],
    faults: &mut Faults,
) {
    let ways = Ways::new(site);
    let mut over_lava = Vec::new();
    for &slab in &site.slabs {
        let burn = |bits, _| over_lava.extend(site.grid.cells_of(slab.only(bits)));
        fall(ways, slab, |_| {}, burn);
    }
    faults.report_all(Rule::Falls, over_lava, "this cracked slab drops into lava");

    let (near_slabs, mut pits) = (near_slabs(site), Vec::new());
    states::explore(landings, site, gates, start, faults, |feet, flood| {
        make_moves(feet, &near_slabs, flood);
        fall_from(feet, &mut pits, flood);
    });
    faults.report_all(Rule::Falls, pits, "this pit drops into lava");
    let [traps, locks] = dead_ends::among(landings, ways_back, site, gates, start);
    faults.report_all(Rule::Falls, traps, "a body that lands here has no way back");
    faults.report_all(Rule::SoftLocks, locks, "a body that lands here may be shut in by a gate");
}

/// Safe moves, and drops of any length, with the slabs standing and fallen.
#[inline]
pub(crate) fn make_moves(feet: Patch, near_slabs: &[bool], flood: &mut Flood) {
    let fallen = flood.ways;
    fallen.moves_from(feet, Body::MAX_FALL, |to| flood.visit(to));
    if near_slabs[feet.tile] {
        fallen.with_slabs_standing().moves_from(feet, Body::MAX_FALL, |to| flood.visit(to));
    }
}

/// Visits all landings, and notes the brinks of pits over lava.
#[inline]
fn fall_from(feet: Patch, pits: &mut Vec<IVec3>, flood: &mut Flood) {
    let site = flood.ways.site;
    for_each_brink(flood.ways, feet, &mut |brink, jump| {
        // A pit is as deep as it is under the floor, however high the body jumps.
        let burn = |bits, depth| {
            if depth - jump > DEEPEST_POOL {
                let is_pit = |&feet: &IVec3| is_in_a_floor(site, feet - IVec3::Y * (jump + 1));
                pits.extend(site.grid.cells_of(brink.only(bits)).filter(is_pit));
            }
        };
        fall(Ways::new(site), brink, |landing| flood.visit(landing), burn);
    });
}

/// Only in these tiles can a slab that stands allow a move, other than a fall, that one that fell
/// does not.
pub(crate) fn near_slabs(site: &Site) -> Vec<bool> {
    let mut is_near = vec![false; site.grid.count()];
    for &slab in &site.slabs {
        let cells =
            site.grid.cells_of(slab).map(CellBox::cell).fold(CellBox::EMPTY, CellBox::union);
        let near = cells.grown([LEAP + 1; 3]).intersection(site.grid.bounds());
        let layers = near.size().y as usize;
        site.grid.for_each_foot(near, |foot| is_near[foot.tile..][..layers].fill(true));
    }
    is_near
}

/// The cells that a body can start to fall from: where it is, if it lets go of a vine or a slab gives
/// way, and each cell along the arc of a jump off an edge. Each comes with its height over the feet,
/// or 0 if it is lower.
pub(crate) fn for_each_brink(fallen: Ways, feet: Patch, found: &mut impl FnMut(Patch, i32)) {
    found(fallen.open(feet.raised(-1)), 0);
    let grid = &fallen.site.grid;
    let past_edge = |cells: Patch| cells - fallen.blocking(cells.raised(-1));
    let mut has_edge = false;
    grid.beside(feet, |beside| has_edge |= !past_edge(beside).is_empty());
    if !has_edge {
        return;
    }
    let jumping = fallen.fitting(feet.raised(1));
    each_way(
        #[inline(always)]
        |way| {
            grid.toward(feet, way, |beside| follow_arc(fallen, past_edge(beside), way, 1, found));
            grid.toward(jumping, way, |beside| {
                let top = fallen.fitting(past_edge(beside.raised(-1)).raised(1));
                if !top.is_empty() {
                    fly(fallen, top, way, LEAP).into_iter().for_each(|cells| found(cells, 1));
                }
            });
        },
    );
}

/// The cells along a level line, for as far as a body fits.
#[inline(always)]
pub(crate) fn fly(fallen: Ways, cells: Patch, way: Facing, length: i32) -> [Patch; 2] {
    let [own, next] = fallen.site.grid.along(cells, way, length, |cells| fallen.fitting(cells));
    [fallen.fitting(own), fallen.fitting(next)]
}

/// Follows bodies that fly into `cells`, which are `out` from where they left the ground.
fn follow_arc(
    fallen: Ways,
    cells: Patch,
    way: Facing,
    out: i32,
    found: &mut impl FnMut(Patch, i32),
) {
    // Past the length of a leap, a body has to fall ever further to get one cell further out.
    let sunk = |out: i32| (5 * (out - LEAP - 1).max(0).pow(2) + 5) / 6;
    let mut cells = fallen.fitting(cells);
    if cells.is_empty() {
        return;
    }
    found(cells, 0);
    for _ in sunk(out)..sunk(out + 1) {
        cells = fallen.open(cells.raised(-1));
        if cells.is_empty() {
            return;
        }
    }
    fallen.site.grid.toward(cells, way, |next| follow_arc(fallen, next, way, out + 1, found));
}

/// Follows falls, and hands `land` the cells where they can end: on any slab, and past all of them.
/// Those that end in lava go to `burn` instead, with how far down that is.
#[inline]
fn fall(ways: Ways, mut feet: Patch, mut land: impl FnMut(Patch), mut burn: impl FnMut(u64, i32)) {
    let (site, top) = (ways.site, feet.tile);
    while !feet.is_empty() {
        let caught = ways.held(feet);
        let mut below = (feet - caught).raised(-1);
        land(caught);
        // Most of a fall is through nothing but air.
        while !below.is_empty() && site.only(below, MaterialKind::Air).bits == below.bits {
            below = below.raised(-1);
        }
        land(ways.blocking(below).raised(1));
        let lava = site.only(below, MaterialKind::Lava);
        if !lava.is_empty() {
            burn(lava.bits, (top - below.tile) as i32);
        }
        feet = ways.with_slabs_fallen().open(below);
    }
}

/// Whether a cell is open, with floor on two opposite sides: a pit or a trench.
fn is_in_a_floor(site: &Site, cell: IVec3) -> bool {
    let is_floor = |cell| site.kind_at(cell).blocks_bodies();
    let has_rim = |way: Facing| (1..=WIDEST_PIT).any(|out| is_floor(cell + way.step() * out));
    !is_floor(cell)
        && [Facing::North, Facing::East]
            .into_iter()
            .any(|way| has_rim(way) && has_rim(way.opposite()))
}
