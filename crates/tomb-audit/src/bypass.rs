//! Rule 10: there is no way to the treasure past a required gate.

use tomb_core::{IVec3, Marker};

use crate::{
    Rule,
    cells::Cells,
    falls,
    fault::Faults,
    flood::Flood,
    gates::Gates,
    moves::{LEAP, Ways},
    site::Site,
    states,
    tiles::{Patch, each_way},
    treasure,
};

pub(crate) fn check(
    site: &mut Site,
    gates: &Gates,
    start: IVec3,
    markers: &[Marker],
    faults: &mut Faults,
) {
    if !gates.iter().any(|(_, gate)| gate.is_required) {
        return;
    }
    let goals = treasure::goals(site, markers).into_iter().filter_map(|cell| site.patch_of(cell));
    let (goals, near_slabs) = (Cells::of(site, goals), falls::near_slabs(site));
    let mut states = Vec::new();
    states::explore(&mut states, site, gates, start, faults, |cells, flood| {
        let fallen = flood.ways;
        let feet =
            cells.only(fallen.footed(cells).bits | fallen.with_slabs_standing().footed(cells).bits);
        if !feet.is_empty() {
            falls::make_moves(feet, &near_slabs, flood);
            jump(fallen, feet, flood);
        }
        steer(fallen, cells, flood);
    });
    let won = states
        .iter()
        .filter(|state| state.new.iter().any(|&cells| goals.lacks(cells).bits != cells.bits));
    for (number, gate) in gates.iter().filter(|(_, gate)| gate.is_required) {
        if won.clone().any(|state| !state.open.contains(&number)) {
            faults.report(
                Rule::Bypass,
                gate.at,
                "a body can get to the treasure with this gate shut",
            );
        }
    }
}

/// Visits the cells in the air that a jump or a slanting leap gets to.
fn jump(fallen: Ways, feet: Patch, flood: &mut Flood) {
    let mut has_edge = false;
    falls::for_each_brink(fallen, feet, &mut |brink, height| {
        has_edge |= !brink.is_empty();
        // At the top of a jump, a body has no time left to steer in.
        if height > 0 {
            flood.visit(fallen.with_slabs_standing().footed(brink));
        }
        flood.visit(fallen.open(brink.raised(-height as isize)));
    });
    if !has_edge {
        return;
    }
    each_way(
        #[inline(always)]
        |way| {
            for ahead in falls::fly(fallen, feet, way, LEAP + 1) {
                let over_gap = ahead - fallen.blocking(ahead.raised(-1));
                for quarters in [1, 3].into_iter().filter(|_| !over_gap.is_empty()) {
                    let aside = falls::fly(fallen, over_gap, way.turned(quarters), LEAP);
                    aside.into_iter().for_each(|cells| flood.visit(cells));
                }
            }
        },
    );
}

/// A falling body may move one cell to any side in each layer, which is more than a player can.
fn steer(fallen: Ways, cells: Patch, flood: &mut Flood) {
    let below = fallen.open(cells.raised(-1));
    flood.visit(below);
    fallen.site.grid.beside(below, |beside| flood.visit(fallen.fitting(beside)));
}
