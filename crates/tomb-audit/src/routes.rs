//! Rule 1: where safe moves lead, and from where they lead back.

use tomb_core::{Body, IVec3, Marker};

use crate::{Rule, cells::Cells, fault::Faults, moves::Ways, site::Site, tiles::Patch};

pub(crate) struct Routes<'a> {
    pub(crate) ways: Ways<'a>,
    pub(crate) start: IVec3,
    pub(crate) reached: Cells<'a>,
    pub(crate) returning: Cells<'a>,
}

impl<'a> Routes<'a> {
    pub(crate) fn starting_at(start: IVec3, site: &'a Site<'a>) -> Self {
        let (ways, drop) = (Ways::new(site), Body::STANDARD.drop);
        let (reached, returning) = (ways.leading_from(start, drop), ways.leading_to([start], drop));
        Self { ways, start, reached, returning }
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
