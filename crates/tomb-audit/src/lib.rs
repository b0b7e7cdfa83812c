#![doc = include_str!("../README.md")]

mod brief;
mod bypass;
mod cells;
mod dead_ends;
mod falls;
mod fault;
mod flood;
mod gates;
mod ground;
mod kinds;
mod moves;
#[cfg(test)]
mod reference;
mod routes;
mod site;
mod states;
mod structure;
mod tiles;
mod treasure;
mod vault;
mod view;
mod voxels;

pub use brief::Brief;
use fault::Faults;
pub use fault::{Fault, Rule};
use gates::Gates;
pub use ground::Ground;
use ground::Land;
use routes::Routes;
use site::Site;
pub use tomb_core;
use tomb_core::{Marker, MarkerKind, MaterialKind};
pub use voxels::{Voxels, VoxelsError};

/// Checks every [`Rule`]. No faults means that the tomb can be played.
///
/// The faults come in the order of the rules. Those of one rule that lie close together are reported
/// once, and a rule reports at most 16.
pub fn audit(voxels: &Voxels, brief: &Brief) -> Vec<Fault> {
    inspect(voxels, brief).sorted()
}

fn inspect(voxels: &Voxels, brief: &Brief) -> Faults {
    let mut found = Faults::default();
    let faults = &mut found;
    let approach = brief.markers.iter().find(|marker| marker.kind == MarkerKind::Approach);
    let start = brief.start.or(approach.map(|foot| foot.at));
    let land = Land::around(voxels, brief.ground, start);
    let mut site = Site::new(voxels, &land);
    structure::check_rock(&site, faults);
    site.fill_in_ground();
    structure::check_banks(&site, faults);
    structure::check_mountings(&site.view, brief.markers, faults);

    let gates = &Gates::find(&mut site, brief.markers, faults);

    let start = start.unwrap_or(land.surface(land.region.min));
    let is_sealed = !site.doors.is_empty();
    // A sealed vault may hold loot and needs too.
    let may_be_inside =
        |kind: MarkerKind| matches!(kind, MarkerKind::Vault | MarkerKind::Loot) || kind.is_need();
    let (inside, outside): (Vec<&Marker>, Vec<_>) =
        brief.markers.iter().partition(|it| is_sealed && may_be_inside(it.kind));
    let vaults =
        Vec::from_iter(inside.iter().copied().filter(|marker| marker.kind == MarkerKind::Vault));

    let (mut can_start, mut floods) = (true, [const { Vec::new() }; 4]);
    for door in
        [MaterialKind::Solid, MaterialKind::Air].into_iter().take(1 + usize::from(is_sealed))
    {
        let is_first = door == MaterialKind::Solid;
        let is_last = is_first != is_sealed;
        site.take_doors_for(door);
        if !is_first {
            let near_doors = gates::near_doors(&site);
            floods.iter_mut().for_each(|states| states::keep_far_from(near_doors, states, &site));
        }
        let [landings, escapes, out, back] = &mut floods;
        gates.set_open(&mut site, &Default::default());
        falls::check(&mut site, gates, start, [landings, escapes], faults);
        if is_last {
            bypass::check(&mut site, gates, start, brief.markers, faults);
        }
        let (routes, shut) = Routes::opening(start, &mut site, gates, [out, back]);
        if is_first {
            can_start = routes.check_start(faults);
            vault::check_seal(&routes, &vaults, faults);
            vault::check_gold(&routes, brief.tribute, faults);
        }
        if can_start {
            routes.check(if is_first { &outside } else { &inside }, faults);
        }
        if is_last {
            treasure::check(&routes, brief.markers, faults);
            for gate in shut.iter().filter(|_| can_start) {
                faults.report(
                    Rule::Gates,
                    gate.at,
                    "no safe moves lead to all that this gate needs",
                );
            }
        }
    }
    found
}
