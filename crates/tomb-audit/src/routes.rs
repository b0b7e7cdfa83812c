//! Rule 1: where safe moves lead, and from where they lead back.

use tomb_core::{Body, CellBox, IVec3, Marker, MarkerKind, MaterialKind, Move, Terrain};
use tomb_nav::NavGraph;

use crate::{Rule, cells::Cells, fault::Faults, view::View};

/// A walk graph that has every drop in it, however long. Each rule picks those that it allows.
pub(crate) struct Ways<'a> {
    pub(crate) view: View<'a>,
    pub(crate) graph: NavGraph,
}

impl<'a> Ways<'a> {
    fn bake(view: View<'a>) -> Self {
        let mut body = Body::STANDARD;
        body.drop = Body::LONGEST_FALL;
        let graph = NavGraph::without_paths(body, IVec3::ZERO, view.region);
        let mut graph = graph.expect("the limits on voxels are within those on a graph");
        graph.bake(&view, u32::MAX);
        Self { view, graph }
    }

    /// The same, with the blocks of one kind, which lie in `runs`, taken for another.
    pub(crate) fn taking(
        &self,
        kind: MaterialKind,
        instead: MaterialKind,
        runs: &[CellBox],
    ) -> Self {
        let (view, mut graph) = (self.view.taking(kind, instead), self.graph.clone());
        runs.iter().for_each(|&run| graph.changed(run));
        graph.bake(&view, u32::MAX);
        Self { view, graph }
    }

    #[inline]
    fn allows(&self, step: &Move, drop: u16) -> bool {
        step.from.y - step.to.y <= drop.into() || self.view.kind_at(step.to) == MaterialKind::Water
    }

    fn leading_from(&self, start: IVec3, drop: u16) -> Cells {
        Cells::flood(self.view.region, [start], |cell, flood| {
            self.graph
                .moves_from(cell)
                .filter(|step| self.allows(step, drop))
                .for_each(|step| flood.visit(step.to));
        })
    }

    pub(crate) fn leading_to(&self, goals: impl IntoIterator<Item = IVec3>, drop: u16) -> Cells {
        Cells::flood(self.view.region, goals, |cell, flood| {
            self.graph
                .moves_into(cell)
                .filter(|step| self.allows(step, drop))
                .for_each(|step| flood.visit(step.from));
        })
    }
}

pub(crate) struct Routes<'a> {
    pub(crate) ways: Ways<'a>,
    pub(crate) start: IVec3,
    pub(crate) reached: Cells,
    returning: Cells,
}

impl<'a> Routes<'a> {
    pub(crate) fn from_scratch(view: View<'a>, start: IVec3) -> Self {
        Self::over(Ways::bake(view), start)
    }

    pub(crate) fn with_doors_open(&self, doors: &[CellBox]) -> Self {
        Self::over(self.ways.taking(MaterialKind::Door, MaterialKind::Air, doors), self.start)
    }

    fn over(ways: Ways<'a>, start: IVec3) -> Self {
        let drop = Body::STANDARD.drop;
        Self {
            reached: ways.leading_from(start, drop),
            returning: ways.leading_to([start], drop),
            ways,
            start,
        }
    }

    /// The cells that safe moves lead to and back from.
    pub(crate) fn safe_cells(&self) -> impl Iterator<Item = IVec3> {
        let is_safe = |&cell: &IVec3| self.reached.contains(cell) && self.returning.contains(cell);
        self.ways.graph.walkable_cells().filter(is_safe)
    }
}

pub(crate) fn check(markers: &[Marker], shut: &Routes, open: Option<&Routes>, faults: &mut Faults) {
    if !shut.ways.graph.is_walkable(shut.start) {
        return faults.report(Rule::Routes, shut.start, "the body has no footing at the start");
    }
    for &Marker { kind, at, .. } in markers.iter().filter(|marker| marker.kind.is_destination()) {
        let routes = open.filter(|_| kind == MarkerKind::Vault).unwrap_or(shut);
        let trouble = if !routes.ways.graph.is_walkable(at) {
            "a body cannot stand at"
        } else if !routes.reached.contains(at) {
            "no safe moves lead to"
        } else if !routes.returning.contains(at) {
            "no safe moves lead back from"
        } else {
            continue;
        };
        faults.report(Rule::Routes, at, &format!("{trouble} this `{}` marker", kind.name()));
    }
}
