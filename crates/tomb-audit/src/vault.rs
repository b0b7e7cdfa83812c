//! Rules 3 and 4: the vault opens only by its door, and there is gold enough to pay for that.

use std::collections::VecDeque;

use tomb_core::{IVec3, Marker, MaterialKind};

use crate::{Rule, cells::Cells, fault::Faults, routes::Routes, tiles::Patch};

pub(crate) const AXES: [IVec3; 6] =
    [IVec3::X, IVec3::NEG_X, IVec3::Z, IVec3::NEG_Z, IVec3::NEG_Y, IVec3::Y];
/// Cells from the head, counted along the axes.
const REACH: u32 = 4;

/// Digs outward from inside, through all that is open or breakable.
pub(crate) fn check_seal(shut: &Routes, vaults: &[&Marker], faults: &mut Faults) {
    let (site, voxels) = (shut.ways.site, shut.ways.site.view.voxels);
    for vault in vaults {
        let mut dug = Cells::new(site);
        let mut dig =
            |cell: IVec3| site.patch_of(cell).is_some_and(|patch| !dug.insert(patch).is_empty());
        // Each cell comes with the first block that was broken on the way to it.
        let mut queue = VecDeque::from_iter(dig(vault.at).then_some((vault.at, None)));
        while let Some((cell, breach)) = queue.pop_front() {
            if voxels.kind_at(cell) == MaterialKind::Untouched || shut.reached.contains(cell) {
                let how = if breach.is_some() {
                    "dug or blasted into"
                } else {
                    "entered without the door"
                };
                let text = format!("the vault can be {how} here");
                faults.report(Rule::Seal, breach.unwrap_or(cell), &text);
                break;
            }
            for next in AXES.map(|way| cell + way) {
                let is_wall = voxels.kind_at(next).blocks_bodies();
                if (!is_wall || voxels.is_breakable(next)) && dig(next) {
                    queue.push_back((next, breach.or(is_wall.then_some(next))));
                }
            }
        }
    }
}

pub(crate) fn check_gold(shut: &Routes, tribute: u32, faults: &mut Faults) {
    let (site, wanted) = (shut.ways.site, 2 * u64::from(tribute));
    let mut seen = Cells::new(site);
    let heads = shut.safe_patches().map(|feet| seen.insert(feet.raised(1)));
    let (mut front, mut gold) = (Vec::from_iter(heads), 0);
    for _ in 0..REACH {
        if gold >= wanted {
            break;
        }
        let before = gold_among(&site.gold, &seen);
        let mut next = Vec::new();
        let mut look_into = |cells: Patch| {
            let new = seen.insert(cells);
            let open = site.only(new, MaterialKind::Lava).bits | shut.ways.open(new).bits;
            next.extend((open != 0).then(|| new.only(open)));
        };
        for cells in front {
            site.grid.beside(cells, &mut look_into);
            [-1, 1].into_iter().for_each(|layers| look_into(cells.raised(layers)));
        }
        gold += gold_among(&site.gold, &seen) - before;
        front = next;
    }
    if gold < wanted {
        let detail = format!("{gold} gold blocks are in reach, but twice the tribute is {wanted}");
        faults.report(Rule::Gold, shut.start, &detail);
    }
}

fn gold_among(gold: &[Patch], cells: &Cells) -> u64 {
    gold.iter().map(|&gold| u64::from((gold - cells.lacks(gold)).bits.count_ones())).sum()
}
