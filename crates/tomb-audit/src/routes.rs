//! Rule 1: where safe moves lead, and from where they lead back.

use tomb_core::{Body, IVec3, Marker};

use crate::{
    Rule,
    cells::Cells,
    fault::Faults,
    gates::{Gate, Gates, Open},
    moves::{Flood, Ways},
    site::Site,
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
    ) -> (Self, Vec<&'g Gate>) {
        let (drop, mut reached, mut open) = (Body::STANDARD.drop, Cells::new(site), Open::new());
        let mut newly = Vec::new();
        loop {
            gates.set_open(site, &open);
            let (ways, again) = (Ways::new(site), gates.near(newly, &reached));
            let spread =
                |feet, flood: &mut Flood| ways.moves_from(feet, drop, |to| flood.visit(to));
            reached = Flood::resume(ways, reached, &again, site.patch_of(start), spread).0;
            newly = Vec::from_iter(
                gates.opened_by(|need| reached.contains(need)).difference(&open).copied(),
            );
            if newly.is_empty() {
                break;
            }
            open.extend(&newly);
        }
        let shut =
            gates.iter().filter(|(number, _)| !open.contains(number)).map(|it| it.1).collect();
        let ways = Ways::new(site);
        (Self { ways, start, reached, returning: ways.leading_to([start], drop) }, shut)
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
