//! Rule 2: no fall ends in a trap.

use std::collections::BTreeSet;

use tomb_core::{Body, CellBox, Facing, IVec3, MaterialKind, Terrain};

use crate::{Rule, cells::Cells, fault::Faults, routes::Routes, view::View};

const BODY: Body = Body::STANDARD;
/// The longest fall that never kills.
const SURVIVABLE: u16 = 8;
/// The widest hole in a floor that counts as a pit, rather than as the edge of a cavern.
const WIDEST_PIT: i32 = 8;
/// The farthest under the feet that lava can lie and count as a pool in the floor, not a pit.
const DEEPEST_POOL: i32 = 2;

pub(crate) fn check(routes: &Routes, slabs: &[CellBox], faults: &mut Faults) {
    let (ways, view) = (&routes.ways, &routes.ways.view);
    let [standing, fallen] = [MaterialKind::Solid, MaterialKind::Air]
        .map(|kind| ways.taking(MaterialKind::Crumbling, kind, slabs));
    // Only here can a slab that stands allow a move, other than a fall, that one that fell does not.
    let mut near_slabs = Cells::new(view.region);
    for run in slabs {
        run.grown([i32::from(BODY.leap) + 1; 3])
            .cells()
            .for_each(|cell| _ = near_slabs.insert(cell));
        if let Some(slab) = run.cells().find(|&slab| fall(view, slab, |_| {}).is_some()) {
            faults.report(Rule::Falls, slab, "this cracked slab drops into lava");
        }
    }

    let escapes = ways.leading_to([routes.start], SURVIVABLE);
    let is_hosts_affair = hosts_affairs(routes);
    Cells::flood(view.region, [routes.start], |feet, flood| {
        let is_trapped = || {
            ways.graph.is_walkable(feet)
                || fallen.graph.is_walkable(feet) && !escapes_from_under_slab(view, feet, &escapes)
        };
        if !escapes.contains(feet) && !is_hosts_affair(feet) && is_trapped() {
            faults.report(Rule::Falls, feet, "a body that lands here has no way back");
        }
        fallen.graph.moves_from(feet).for_each(|step| flood.visit(step.to));
        if near_slabs.contains(feet) {
            standing.graph.moves_from(feet).for_each(|step| flood.visit(step.to));
        }
        for_each_brink(&fallen.view, feet, |brink| {
            let to_lava = fall(view, brink, |landing| flood.visit(landing));
            // A pit is as deep as it is under the floor, however high the body jumps.
            let rim = brink.with_y(brink.y.min(feet.y));
            if to_lava.is_some_and(|depth| depth - (brink.y - rim.y) > DEEPEST_POOL)
                && is_in_a_floor(view, rim - IVec3::Y)
            {
                faults.report(Rule::Falls, brink, "this pit drops into lava");
            }
        });
    });
}

/// Hills have pits and cliffs of their own. A body that stands on the host's ground is the host's
/// affair if the tomb has taken no way from it: neither one to the start, nor one out of the region.
fn hosts_affairs(routes: &Routes) -> impl Fn(IVec3) -> bool {
    let View { land, voxels, .. } = routes.ways.view;
    let floods = land.level.is_none().then(|| {
        let led_back = land.leading_to([routes.start].into_iter(), SURVIVABLE);
        let led_out = land.leading_to(land.rim(), SURVIVABLE);
        (led_back, led_out, routes.ways.leading_to(land.rim(), SURVIVABLE))
    });
    move |feet| {
        floods.as_ref().is_some_and(|(led_back, led_out, leads_out)| {
            feet == land.surface(feet)
                && voxels.block(feet - IVec3::Y).kind() == MaterialKind::Untouched
                && !led_back.contains(feet.with_y(0))
                && (leads_out.contains(feet) || !led_out.contains(feet.with_y(0)))
        })
    }
}

/// For a body that is where a slab was. It can count on the slabs that it fell through being gone,
/// each with all that joins it on its level, and on no others.
fn escapes_from_under_slab(view: &View, feet: IVec3, escapes: &Cells) -> bool {
    let is_slab = |cell: &IVec3| view.kind_at(*cell) == MaterialKind::Crumbling;
    let above = (feet.y..view.region.max.y).map(|y| feet.with_y(y));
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
        body.safe_moves(&terrain, cell)
            .into_iter()
            .map(|it| it.to)
            .filter(|&to| view.region.contains(to))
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

/// The cells that a body can start to fall from: where it is, if it lets go of a vine or a slab gives
/// way, and each cell along the arc of a jump off an edge.
fn for_each_brink(fallen: &View, feet: IVec3, mut found: impl FnMut(IVec3)) {
    let is_open = |cell: IVec3| BODY.passes(fallen.kind_at(cell));
    let fits = |cell: IVec3| is_open(cell) && is_open(cell + IVec3::Y);
    if is_open(feet - IVec3::Y) {
        found(feet - IVec3::Y);
    }
    let ways = Facing::ALL.map(Facing::step).into_iter();
    for way in ways.filter(|&way| !fallen.kind_at(feet + way - IVec3::Y).blocks_bodies()) {
        let top_of_jump = (0..=i32::from(BODY.leap) + 1).map(|out| feet + way * out + IVec3::Y);
        top_of_jump.take_while(|&cell| fits(cell)).skip(2).for_each(&mut found);

        let mut at = feet;
        for out in 1.. {
            // Past the length of a leap, a body has to fall ever further to get one cell further out.
            let beyond = (out - i32::from(BODY.leap) - 1).max(0);
            let level = feet.y - (5 * beyond * beyond + 5) / 6;
            while at.y > level && at.y > fallen.region.min.y && is_open(at - IVec3::Y) {
                at.y -= 1;
            }
            if at.y > level || !fits(at + way) {
                break;
            }
            at += way;
            found(at);
        }
    }
}

/// Follows a fall, and hands `land` each cell where it can end: on any slab, and past all of them.
/// If it ends in lava instead, returns how far down that is.
fn fall(view: &View, from: IVec3, mut land: impl FnMut(IVec3)) -> Option<i32> {
    for feet in (view.region.min.y..=from.y).rev().map(|y| from.with_y(y)) {
        let is_caught = matches!(view.kind_at(feet), MaterialKind::Water | MaterialKind::Climbable);
        match view.kind_at(feet - IVec3::Y) {
            MaterialKind::Crumbling if !is_caught => land(feet),
            MaterialKind::Lava if !is_caught => return Some(from.y - feet.y + 1),
            below if is_caught || below.blocks_bodies() => {
                land(feet);
                break;
            }
            _ => {}
        }
    }
    None
}

/// Whether a cell is open, with floor on two opposite sides: a pit or a trench.
fn is_in_a_floor(view: &View, cell: IVec3) -> bool {
    let is_floor = |cell| view.kind_at(cell).blocks_bodies();
    let has_rim = |way: Facing| (1..=WIDEST_PIT).any(|out| is_floor(cell + way.step() * out));
    !is_floor(cell)
        && [Facing::North, Facing::East]
            .into_iter()
            .any(|way| has_rim(way) && has_rim(way.opposite()))
}
