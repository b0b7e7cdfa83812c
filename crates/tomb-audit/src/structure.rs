//! Rules 5 to 7, which look at blocks and their neighbours and need no walking.

use std::collections::BTreeSet;

use tomb_core::{Body, Facing, IVec3, Marker, MarkerKind, MaterialKind, Terrain};

use crate::{Rule, fault::Faults, site::Site, tiles::Patch, view::View};

pub(crate) fn check_banks(site: &Site, faults: &mut Faults) {
    for liquid in [MaterialKind::Water, MaterialKind::Lava] {
        let leaks_of = |pool: Patch| {
            let under = site.only(pool.raised(-1), MaterialKind::Air);
            site.grid
                .cells_of(pool.only(under.bits | site.with_beside(pool, MaterialKind::Air).bits))
        };
        let leaks = site.patches(|kinds| kinds.of(liquid)).flat_map(leaks_of).collect();
        faults.report_all(Rule::Liquids, leaks, &format!("this {} would flow away", liquid.name()));
    }
}

/// Rule 6, which has to be judged before untouched cells are taken for rock.
pub(crate) fn check_rock(site: &Site, faults: &mut Faults) {
    use MaterialKind::*;
    let mut bare = Vec::new();
    let hollows = site.patches(|kinds| kinds.open() | kinds.of(Lava));
    for hollow in hollows {
        let [under, over] = [-1, 1].map(|layers| site.only(hollow.raised(layers), Untouched));
        let cells = hollow.only(under.bits | over.bits | site.with_beside(hollow, Untouched).bits);
        if !cells.is_empty() {
            bare.extend(site.grid.cells_of(cells).filter(|&cell| site.view.is_below_ground(cell)));
        }
    }
    faults.report_all(Rule::OwnRock, bare, "this hollow touches an untouched cell");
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
