//! Rules 5 to 7, which look at blocks and their neighbours and need no walking.

use std::collections::BTreeSet;

use tomb_core::{Body, CellBox, Facing, IVec3, Marker, MarkerKind, MaterialKind, Terrain};

use crate::{Rule, cells::AXES, fault::Faults, view::View};

/// Where the blocks that can go away lie, as runs along x.
#[derive(Default)]
pub(crate) struct Survey {
    pub(crate) slabs: Vec<CellBox>,
    pub(crate) doors: Vec<CellBox>,
}

pub(crate) fn check_blocks(view: &View, faults: &mut Faults) -> Survey {
    let mut survey = Survey::default();
    for mut start in view.voxels.bounds().row_starts() {
        for blocks in view.voxels.row(start).chunk_by(PartialEq::eq) {
            let (run, kind) =
                (CellBox::sized(start, [blocks.len() as i32, 1, 1]), blocks[0].kind());
            start.x = run.max.x;
            match kind {
                MaterialKind::Crumbling => survey.slabs.push(run),
                MaterialKind::Door => survey.doors.push(run),
                MaterialKind::Water | MaterialKind::Lava => check_banks(view, run, kind, faults),
                _ => {}
            }
            if !kind.blocks_bodies() && kind != MaterialKind::Untouched {
                check_rock(view, run, faults);
            }
        }
    }
    survey
}

fn check_banks(view: &View, run: CellBox, liquid: MaterialKind, faults: &mut Faults) {
    let leaks = |cell: IVec3| {
        let beside_and_under = AXES.into_iter().filter(|way| way.y <= 0);
        beside_and_under
            .map(|way| view.kind_at(cell + way))
            .any(|it| matches!(it, MaterialKind::Air | MaterialKind::Decor))
    };
    if let Some(cell) = run.cells().find(|&cell| leaks(cell)) {
        faults.report(Rule::Liquids, cell, &format!("this {} would flow away", liquid.name()));
    }
}

fn check_rock(view: &View, run: CellBox, faults: &mut Faults) {
    let length = run.size().x as usize;
    for way in AXES {
        // The row is only a short cut: it ends where it leaves the bounds.
        let (row, cell) =
            (view.voxels.row(run.min + way), |x: usize| run.min + IVec3::X * x as i32);
        let block =
            |x: usize| row.get(x).copied().unwrap_or_else(|| view.voxels.block(cell(x) + way));
        let is_untouched = |&x: &usize| block(x).kind() == MaterialKind::Untouched;
        let mut touching = (0..length).filter(is_untouched).map(cell);
        if let Some(cell) = touching.find(|&cell| view.is_below_ground(cell)) {
            faults.report(Rule::OwnRock, cell, "this hollow touches an untouched cell");
        }
    }
}

pub(crate) fn check_mountings(view: &View, markers: &[Marker], faults: &mut Faults) {
    let nests = markers.iter().filter(|marker| marker.kind == MarkerKind::Nest);
    let nests: BTreeSet<_> = nests.map(|nest| nest.at.to_array()).collect();
    for &Marker { kind, at, facing, .. } in markers {
        let is_nest = |way: Facing| nests.contains(&at.saturating_add(way.step()).to_array());
        let kind_toward = |way: IVec3| view.kind_at(at.saturating_add(way));
        let has_room = |way: IVec3| Body::STANDARD.fits(view, at.saturating_add(way));
        let trouble = match kind {
            MarkerKind::Torch | MarkerKind::Trap if !Body::STANDARD.passes(view.kind_at(at)) => {
                "is inside a block"
            }
            MarkerKind::Torch | MarkerKind::Trap
                if kind_toward(-facing.step()) != MaterialKind::Solid =>
            {
                "has no wall behind it"
            }
            MarkerKind::Nest if kind_toward(IVec3::NEG_Y) != MaterialKind::Solid => "has no floor",
            MarkerKind::Nest if !has_room(IVec3::ZERO) => "lacks two free cells in its place",
            MarkerKind::Nest if !Facing::ALL.map(Facing::step).into_iter().all(has_room) => {
                "lacks two free cells on a side"
            }
            MarkerKind::Nest if Facing::ALL.into_iter().any(is_nest) => {
                "has another nest on a side"
            }
            _ if kind.is_destination() && nests.contains(&at.to_array()) => "has a nest on it",
            _ => continue,
        };
        faults.report(Rule::Mountings, at, &format!("this {} {trouble}", kind.name()));
    }
}
