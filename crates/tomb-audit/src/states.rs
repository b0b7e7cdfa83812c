//! Where a body can get with each set of gates open.
//!
//! Opening a gate only adds moves, so the worst case for a cell is a least set of gates that gets a body
//! there. Each such set is found from smaller ones, and its flood goes on from theirs.

use std::collections::{BTreeSet, VecDeque};

use tomb_core::{CellBox, IVec3};

use crate::{
    Rule,
    cells::Cells,
    fault::Faults,
    flood::{self, Flood},
    gates::{Gates, Open},
    moves::Ways,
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

/// Keeps the states that would come out the same after a change that only the cells of `near` can be
/// aware of.
pub(crate) fn keep_far_from(near: CellBox, states: &mut Vec<State>, site: &Site) {
    let is_far = |state: &&State| !state.new.iter().any(|&cells| site.grid.meets(cells, near));
    states.truncate(states.iter().take_while(is_far).count());
}

/// The floods by one kind of move, for one set of gates after another.
pub(crate) struct Floods<'a> {
    /// The smaller sets come first.
    states: &'a mut Vec<State>,
    /// Those that are known, and have not been asked for yet.
    kept: VecDeque<State>,
    /// All that the latest set gets a body to.
    pub(crate) cells: Cells,
    /// The states that make up `cells`, each with those of its cells that an earlier one has too. The
    /// next set shares most of them.
    parts: Vec<(usize, Vec<Patch>)>,
}

impl<'a> Floods<'a> {
    /// Fills `states` anew. Those that are there now are not flooded again.
    pub(crate) fn new(states: &'a mut Vec<State>, site: &Site) -> Self {
        let kept = std::mem::take(states).into();
        Self { states, kept, cells: Cells::new(site), parts: Vec::new() }
    }

    /// Opens just these gates, and adds their state. It goes on from the floods of their subsets.
    pub(crate) fn add(
        &mut self,
        site: &mut Site,
        gates: &Gates,
        open: &Open,
        start: IVec3,
        (slabs, spread): (Slabs, impl FnMut(Patch, &mut Flood)),
    ) {
        gates.set_open(site, open);
        let kept = self.kept.pop_front_if(|state| state.open == *open);
        let is_known = kept.is_some();
        self.states.extend(kept);
        self.gather(open);
        if !is_known {
            let (ways, again) = (slabs(Ways::new(site)), gates.near(open, &self.cells));
            let new = flood::resume(ways, &mut self.cells, &again, site.patch_of(start), spread);
            self.parts.push((self.states.len(), Vec::new()));
            self.states.push(State { open: open.clone(), new });
        }
    }

    /// Makes `cells` those of the states within a set.
    fn gather(&mut self, open: &Open) {
        let subsets = (0..self.states.len()).filter(|&it| self.states[it].open.is_subset(open));
        let subsets = Vec::from_iter(subsets);
        let shared =
            self.parts.iter().zip(&subsets).take_while(|(part, it)| part.0 == **it).count();
        self.keep_parts(shared);
        for &state in &subsets[shared..] {
            let all = self.states[state].new.iter();
            let known = all.map(|&cells| cells - self.cells.insert(cells));
            self.parts.push((state, known.filter(|cells| !cells.is_empty()).collect()));
        }
    }

    fn keep_parts(&mut self, count: usize) {
        for (state, known) in self.parts.drain(count..).rev() {
            self.states[state].new.iter().for_each(|&cells| self.cells.remove(cells));
            known.into_iter().for_each(|cells| _ = self.cells.insert(cells));
        }
    }

    /// Takes back the latest [`add`](Self::add).
    fn undo(&mut self) {
        self.keep_parts(self.parts.len() - 1);
        self.states.pop();
    }
}

/// Fills `states` with that of each least set that gets a body to any cell, as [`Floods`] does.
pub(crate) fn explore(
    states: &mut Vec<State>,
    site: &mut Site,
    gates: &Gates,
    start: IVec3,
    faults: &mut Faults,
    mut spread: impl FnMut(Patch, &mut Flood),
) {
    let mut floods = Floods::new(states, site);
    let mut waiting = BTreeSet::from([(0, Open::new())]);
    let (mut seen, mut cells) = (BTreeSet::new(), Cells::new(site));
    // For each gate, the sets that get a body near it, and then those that get it to each need.
    let mut options =
        Vec::from_iter(gates.iter().map(|(_, gate)| vec![Vec::new(); 1 + gate.needs.len()]));
    while let Some((_, open)) = waiting.pop_first() {
        floods.add(site, gates, &open, start, (|ways| ways.with_slabs_fallen(), &mut spread));
        let added = floods.states.last().map_or(&[][..], |state| &state.new);
        if added.is_empty() {
            floods.undo();
            continue;
        }
        added.iter().for_each(|&new| _ = cells.insert(new));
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
                floods.undo();
                return;
            }
            for visited in sets.iter().map(|set| gates.needs_of(set)) {
                // One need may open several gates.
                let set = gates.opened_by(|need| visited.contains(&need.to_array()));
                waiting.extend(seen.insert(set.clone()).then_some((set.len(), set)));
            }
        }
        added.iter().for_each(|&new| cells.remove(new));
    }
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
