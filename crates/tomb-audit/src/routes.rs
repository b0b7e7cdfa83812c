//! Rule 1: where safe moves lead, and from where they lead back.

use tomb_core::{Body, IVec3, Marker};

use crate::{
    Rule,
    cells::Cells,
    fault::Faults,
    flood::Flood,
    gates::{Gate, Gates, Open},
    moves::Ways,
    site::Site,
    states::{Floods, State},
    tiles::Patch,
};

pub(crate) struct Routes<'a> {
    pub(crate) ways: Ways<'a>,
    pub(crate) start: IVec3,
    pub(crate) reached: Cells,
    pub(crate) returning: Cells,
}

impl<'a> Routes<'a> {
    /// Opens each gate whose needs safe moves lead to, until there are no more. Returns the others too.
    pub(crate) fn opening<'g>(
        start: IVec3,
        site: &'a mut Site,
        gates: &'g Gates,
        states: [&mut Vec<State>; 2],
    ) -> (Self, Vec<&'g Gate>) {
        const DROP: u16 = Body::STANDARD.drop;
        let onward =
            |feet, flood: &mut Flood| flood.ways.moves_from(feet, DROP, |to| flood.visit(to));
        let backward =
            |feet, flood: &mut Flood| flood.ways.moves_into(feet, DROP, |from| flood.visit(from));
        let ([mut out, mut back], mut open) = (states.map(|it| Floods::new(it, site)), Open::new());
        loop {
            out.add(site, gates, &open, start, (|ways| ways, onward));
            back.add(site, gates, &open, start, (|ways| ways, backward));
            let opened = gates.opened_by(|need| out.cells.contains(need));
            if opened == open {
                let shut = gates.iter().filter(|(number, _)| !open.contains(number));
                let (reached, returning) = (out.cells, back.cells);
                let routes = Self { ways: Ways::new(site), start, reached, returning };
                return (routes, shut.map(|it| it.1).collect());
            }
            open = opened;
        }
    }

    /// The cells that safe moves lead to and back from.
    pub(crate) fn safe_patches(&self) -> impl Iterator<Item = Patch> {
        let safe = |feet: Patch| self.ways.footed(feet - self.returning.lacks(feet));
        self.reached.patches().map(safe).filter(|feet| !feet.is_empty())
    }

    pub(crate) fn check_start(&self, faults: &mut Faults) -> bool {
        let can_start = self.ways.is_walkable(self.start);
        if !can_start {
            faults.report(Rule::Routes, self.start, "the body has no footing at the start");
        }
        can_start
    }

    pub(crate) fn check(&self, markers: &[&Marker], faults: &mut Faults) {
        for &&Marker { kind, at, .. } in
            markers.iter().filter(|marker| marker.kind.is_destination())
        {
            let trouble = if !self.ways.is_walkable(at) {
                "a body cannot stand at"
            } else if !self.reached.contains(at) {
                "no safe moves lead to"
            } else if !self.returning.contains(at) {
                "no safe moves lead back from"
            } else {
                continue;
            };
            faults.report(Rule::Routes, at, &format!("{trouble} this `{}` marker", kind.name()));
        }
    }
}
