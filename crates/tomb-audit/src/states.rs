//! Where a body can get with each set of gates open.
//!
//! Opening a gate only adds moves, so the worst case for a cell is a least set of gates that gets a body
//! there. Each such set is found from smaller ones, and its flood goes on from theirs.

use std::collections::BTreeSet;

use tomb_core::IVec3;

use crate::{
    Rule,
    cells::Cells,
    fault::Faults,
    gates::{Gates, Open},
    moves::{Flood, Ways},
    site::Site,
    tiles::Patch,
};

/// Gates side by side, row after row, have more least sets than can be listed.
const MOST_SETS: usize = 4096;

/// What a flood takes slabs for.
type Slabs = fn(Ways) -> Ways;

pub(crate) struct State {
    pub(crate) open: Open,
    /// The cells that no smaller set gets a body to.
    pub(crate) new: Vec<Patch>,
}

/// The smaller sets come first.
pub(crate) fn explore(
    site: &mut Site,
    gates: &Gates,
    start: IVec3,
    faults: &mut Faults,
    mut spread: impl FnMut(Patch, &mut Flood),
) -> Vec<State> {
    let (mut states, mut waiting) = (Vec::new(), BTreeSet::from([(0, Open::new())]));
    let mut seen = BTreeSet::new();
    // For each gate, the sets that get a body near it, and then those that get it to each need.
    let mut options =
        Vec::from_iter(gates.iter().map(|(_, gate)| vec![Vec::new(); 1 + gate.needs.len()]));
    while let Some((_, open)) = waiting.pop_first() {
        let (_, new) = flood(
            site,
            gates,
            &open,
            &states,
            start,
            (|ways| ways.with_slabs_fallen(), &mut spread),
        );
        if new.is_empty() {
            continue;
        }
        let cells = Cells::of(site, new.iter().copied());
        for ((number, gate), options) in
            gates.iter().zip(&mut options).filter(|it| !open.contains(&it.0.0))
        {
            let is_near = !cells.within(gate.surroundings).is_empty();
            let found =
                [is_near].into_iter().chain(gate.needs.iter().map(|&need| cells.contains(need)));
            let lists = options.iter_mut().zip(found).filter(|it| it.1);
            if lists.map(|(list, _)| list.push(open.clone())).count() == 0 {
                continue;
            }
            let sets = unions(number, options);
            if sets.len().max(seen.len()) > MOST_SETS {
                faults.report(Rule::Gates, gate.at, "the gates open in too many ways to be judged");
                return states;
            }
            for visited in sets.iter().map(|set| gates.needs_of(set)) {
                // One need may open several gates.
                let set = gates.opened_by(|need| visited.contains(&need.to_array()));
                waiting.extend(seen.insert(set.clone()).then_some((set.len(), set)));
            }
        }
        states.push(State { open, new });
    }
    states
}

/// Opens just these gates, and goes on from the floods of their subsets. Returns all cells, and the new ones.
pub(crate) fn flood(
    site: &mut Site,
    gates: &Gates,
    open: &Open,
    earlier: &[State],
    start: IVec3,
    (slabs, spread): (Slabs, impl FnMut(Patch, &mut Flood)),
) -> (Cells, Vec<Patch>) {
    gates.set_open(site, open);
    let subsets = earlier.iter().filter(|state| state.open.is_subset(open));
    let known = Cells::of(site, subsets.flat_map(|state| state.new.iter().copied()));
    let again = gates.near(open.iter().copied(), &known);
    Flood::resume(slabs(Ways::new(site)), known, &again, site.patch_of(start), spread)
}

/// The gate with one set from each list, in every way. It stops at one too many.
fn unions(gate: usize, lists: &[Vec<Open>]) -> BTreeSet<Open> {
    lists.iter().fold(BTreeSet::from([Open::from([gate])]), |sets, list| {
        let mut wider = BTreeSet::new();
        for set in sets.iter().flat_map(|set| list.iter().map(move |other| set | other)) {
            if wider.insert(set) && wider.len() > MOST_SETS {
                break;
            }
        }
        wider
    })
}
