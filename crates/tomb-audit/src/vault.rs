//! Rules 3 and 4: the vault opens only by its door, and there is gold enough to pay for that.

use std::collections::VecDeque;

use tomb_core::{IVec3, Marker, MarkerKind, MaterialKind, Terrain};

use crate::{
    Rule,
    cells::{AXES, Cells},
    fault::Faults,
    routes::Routes,
};

/// Cells from the head, counted along the axes.
const REACH: u32 = 4;

/// Digs outward from inside, through all that is open or breakable.
pub(crate) fn check_seal(shut: &Routes, markers: &[Marker], faults: &mut Faults) {
    let view = &shut.ways.view;
    for vault in markers.iter().filter(|marker| marker.kind == MarkerKind::Vault) {
        let mut dug = Cells::new(view.region);
        // Each cell comes with the first block that was broken on the way to it.
        let mut queue = VecDeque::from_iter(dug.insert(vault.at).then_some((vault.at, None)));
        while let Some((cell, breach)) = queue.pop_front() {
            if view.voxels.block(cell).kind() == MaterialKind::Untouched
                || shut.reached.contains(cell)
            {
                let how = if breach.is_some() {
                    "dug or blasted into"
                } else {
                    "entered without the door"
                };
                faults.report(
                    Rule::Seal,
                    breach.unwrap_or(cell),
                    &format!("the vault can be {how} here"),
                );
                break;
            }
            for next in AXES.map(|way| cell + way) {
                let block = view.voxels.block(next);
                let is_wall = block.kind().blocks_bodies();
                if (!is_wall || block.is_breakable()) && dug.insert(next) {
                    queue.push_back((next, breach.or(is_wall.then_some(next))));
                }
            }
        }
    }
}

pub(crate) fn check_gold(shut: &Routes, tribute: u32, faults: &mut Faults) {
    let (view, wanted) = (&shut.ways.view, 2 * u64::from(tribute));
    if wanted == 0 {
        return;
    }
    let mut seen = Cells::new(view.region);
    let mut front: Vec<_> =
        shut.safe_cells().map(|feet| feet + IVec3::Y).filter(|&head| seen.insert(head)).collect();
    let mut gold = 0;
    for _ in 0..REACH {
        front = front
            .iter()
            .flat_map(|&cell| AXES.map(|way| cell + way))
            .filter(|&next| seen.insert(next))
            .collect();
        gold += front
            .iter()
            .map(|&cell| view.voxels.block(cell))
            .filter(|it| it.is_gold() && it.is_breakable())
            .count() as u64;
        if gold >= wanted {
            return;
        }
        front.retain(|&cell| !view.kind_at(cell).blocks_bodies());
    }
    faults.report(
        Rule::Gold,
        shut.start,
        &format!("{gold} gold blocks are in reach, but twice the tribute is {wanted}"),
    );
}
