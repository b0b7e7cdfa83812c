//! Which of the places where a body can land have no way back.

use std::collections::BTreeSet;

use tomb_core::{Body, Facing, IVec3, MaterialKind, Terrain};

use crate::{cells::Cells, routes::Routes, tiles::Patch, view::View};

const BODY: Body = Body::STANDARD;
/// The longest fall that never kills.
const SURVIVABLE: u16 = 8;

pub(crate) fn among(landings: &Cells, routes: &Routes) -> Vec<IVec3> {
    let (ways, site) = (routes.ways, routes.ways.site);
    let with_footing = |feet: Patch| {
        feet.only(ways.footed(feet).bits | ways.with_slabs_fallen().footed(feet).bits)
    };
    let suspects: Vec<_> = (landings.patches().map(|feet| routes.returning.lacks(feet)))
        .filter(|&feet| !feet.is_empty() && !with_footing(feet).is_empty())
        .collect();
    if suspects.is_empty() {
        return Vec::new();
    }
    let escapes = ways.leading_to([routes.start], SURVIVABLE);
    let is_hosts_affair = hosts_affairs(routes);
    let stuck = suspects.into_iter().map(|feet| escapes.lacks(with_footing(feet)));
    (stuck.flat_map(|feet| site.grid.cells_of(feet)))
        .filter(|&feet| !is_hosts_affair(feet))
        .filter(|&feet| {
            ways.is_walkable(feet) || !escapes_from_under_slab(&site.view, feet, &escapes)
        })
        .collect()
}

/// Hills have pits and cliffs of their own. A body that stands on the host's ground is the host's
/// affair if the tomb has taken no way from it: neither one to the start, nor one out of the region.
fn hosts_affairs(routes: &Routes) -> impl Fn(IVec3) -> bool {
    let View { land, voxels, .. } = routes.ways.site.view;
    let floods = land.level.is_none().then(|| {
        let led_back = land.leading_to([routes.start].into_iter(), SURVIVABLE);
        let led_out = land.leading_to(land.rim(), SURVIVABLE);
        (led_back, led_out, routes.ways.leading_to(land.rim(), SURVIVABLE))
    });
    move |feet| {
        floods.as_ref().is_some_and(|(led_back, led_out, leads_out)| {
            feet == land.surface(feet)
                && voxels.kind_at(feet - IVec3::Y) == MaterialKind::Untouched
                && !led_back(feet)
                && (leads_out.contains(feet) || !led_out(feet))
        })
    }
}

/// For a body that is where a slab was. It can count on the slabs that it fell through being gone,
/// each with all that joins it on its level, and on no others.
fn escapes_from_under_slab(view: &View, feet: IVec3, escapes: &Cells) -> bool {
    let is_slab = |cell: &IVec3| view.kind_at(*cell) == MaterialKind::Crumbling;
    let above = (feet.y..view.land.region.max.y).map(|y| feet.with_y(y));
    let fallen_through = above.take_while(|cell| is_slab(cell) || BODY.passes(view.kind_at(*cell)));
    let beside = |cell: IVec3| Facing::ALL.map(|way| cell + way.step()).into_iter().filter(is_slab);
    let gone: BTreeSet<_> =
        spread(fallen_through.filter(is_slab), beside).map(<[i32; 3]>::from).collect();

    let terrain = |cell: IVec3| {
        if gone.contains(&cell.to_array()) { MaterialKind::Air } else { view.kind_at(cell) }
    };
    let mut body = BODY;
    body.drop = SURVIVABLE;
    let onward = |cell| {
        let ends = body.safe_moves(&terrain, cell).into_iter().map(|step| step.to);
        ends.filter(|&to| view.land.region.contains(to))
    };
    spread([feet].into_iter(), onward).any(|cell| escapes.contains(cell))
}

/// A flood that costs only as much as is taken from it.
fn spread<I: Iterator<Item = IVec3>>(
    starts: impl Iterator<Item = IVec3>,
    next: impl Fn(IVec3) -> I,
) -> impl Iterator<Item = IVec3> {
    let mut open: Vec<_> = starts.collect();
    let mut seen: BTreeSet<_> = open.iter().map(IVec3::to_array).collect();
    std::iter::from_fn(move || {
        let cell = open.pop()?;
        open.extend(next(cell).filter(|other| seen.insert(other.to_array())));
        Some(cell)
    })
}
