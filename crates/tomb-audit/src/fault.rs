use std::fmt;

use tomb_core::IVec3;

/// What makes a tomb playable, judged before any mining or blast, for the standard body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Rule {
    /// Safe moves lead from outside to each marked place and back; into the vault, once its door is
    /// open; and to within reach of the treasure. No route relies on a cracked slab, standing or fallen.
    Routes = 1,
    /// Wherever a body can land, it has a way back by safe moves and drops of up to 8. Lava is exempt,
    /// but no pit or slab drops into it. So is the host's own ground, where the tomb has taken no way
    /// from it.
    Falls,
    /// A sealed vault cannot be walked, dug or blasted into.
    Seal,
    /// Gold worth twice the tribute is within 4 cells of the head of a body on the routes, and is not
    /// [too hard](crate::Voxels::HARDEST_GOLD) to mine.
    Gold,
    /// Water and lava have no air or decor beside or under them.
    Liquids,
    /// Below ground, no hollow touches an untouched cell.
    OwnRock,
    /// Each torch and trap is in an open cell with a wall behind it. Each nest has a floor, and two
    /// free cells in its place and on each side.
    Mountings,
    /// Safe moves lead to all that each gate needs, through gates that can be opened before it. Each has
    /// solid blocks over and under it, and touches no liquid.
    Gates,
    /// Wherever a body can land, with whichever gates open that it could have opened, it has a way back,
    /// opening others on the way.
    SoftLocks,
    /// No walk, leap or steered fall of any height gets to the treasure while a required gate is shut.
    Bypass,
}

impl Rule {
    /// The rule's number, from 1 to 10.
    pub const fn number(self) -> u8 {
        self as u8
    }

    /// The name in files and JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Routes => "routes",
            Self::Falls => "falls",
            Self::Seal => "seal",
            Self::Gold => "gold",
            Self::Liquids => "liquids",
            Self::OwnRock => "own_rock",
            Self::Mountings => "mountings",
            Self::Gates => "gates",
            Self::SoftLocks => "soft_locks",
            Self::Bypass => "bypass",
        }
    }
}

/// A place where a rule is broken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The rule.
    pub rule: Rule,
    /// The cell, in world space.
    pub at: IVec3,
    /// What is wrong there.
    pub detail: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rule, at, detail } = self;
        write!(f, "rule {} ({}) at {at}: {detail}", rule.number(), rule.name())
    }
}

#[derive(Default)]
pub(crate) struct Faults {
    kept: Vec<Fault>,
    #[cfg(test)]
    pub(crate) all: std::collections::BTreeSet<(Rule, [i32; 3], String)>,
}

impl Faults {
    const MOST_OF_A_RULE: usize = 16;
    /// Cells within which the same fault is not reported again.
    const SAME_PLACE: u32 = 8;

    pub(crate) fn report(&mut self, rule: Rule, at: IVec3, detail: &str) {
        #[cfg(test)]
        self.all.insert((rule, at.into(), detail.into()));
        let of_rule = || self.kept.iter().filter(|known| known.rule == rule);
        let is_near = |known: &Fault| {
            (0..3).all(|axis| known.at[axis].abs_diff(at[axis]) <= Self::SAME_PLACE)
        };
        if of_rule().count() < Self::MOST_OF_A_RULE
            && !of_rule().any(|known| known.detail == detail && is_near(known))
        {
            self.kept.push(Fault { rule, at, detail: detail.to_owned() });
        }
    }

    /// Reports from the lowest layer up, so the order in which the cells were found does not show.
    pub(crate) fn report_all(&mut self, rule: Rule, mut cells: Vec<IVec3>, detail: &str) {
        cells.sort_unstable_by_key(|cell| [cell.y, cell.z, cell.x]);
        cells.into_iter().for_each(|cell| self.report(rule, cell, detail));
    }

    pub(crate) fn sorted(mut self) -> Vec<Fault> {
        self.kept.sort_by_key(|fault| fault.rule);
        self.kept
    }
}
