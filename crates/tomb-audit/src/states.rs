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

/// The floods by one kind of move, for one set of gates after another.
pub(crate) struct Floods {
    /// The smaller sets come first.
    pub(crate) states: Vec<State>,
    /// Those from before a restart that would come out the same again.
    kept: VecDeque<State>,
    /// All that the latest set gets a body to.
    pub(crate) cells: Cells,
    /// The states that make up `cells`, each with what it added. The next set shares most of them.
    parts: Vec<(usize, Vec<Patch>)>,
}

impl Floods {
    pub(crate) fn new(site: &Site) -> Self {
        let (states, kept, parts) = Default::default();
        Self { states, kept, cells: Cells::new(site), parts }
    }

    /// Starts again, after a change to the site that only the cells of `near` can be aware of.
    pub(crate) fn restart(&mut self, site: &Site, near: CellBox) {
        let is_far = |state: &State| !state.new.iter().any(|&it| site.grid.meets(it, near));
        self.keep_parts(0);
        self.kept = self.states.drain(..).take_while(is_far).collect();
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
            self.parts.push((self.states.len(), new.clone()));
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
            let added = self.states[state].new.iter().map(|&cells| self.cells.insert(cells));
            self.parts.push((state, added.collect()));
        }
    }

    fn keep_parts(&mut self, count: usize) {
        self.parts.drain(count..).flat_map(|part| part.1).for_each(|it| self.cells.remove(it));
    }

    /// Takes back the latest [`add`](Self::add).
    fn undo(&mut self) {
        self.keep_parts(self.parts.len() - 1);
        self.states.pop();
    }
}

/// Adds the state of each least set that gets a body to any cell.
pub(crate) fn explore(
    floods: &mut Floods,
    site: &mut Site,
    gates: &Gates,
    start: IVec3,
    faults: &mut Faults,
    mut spread: impl FnMut(Patch, &mut Flood),
) {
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
