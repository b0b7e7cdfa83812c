//! Where a body can go in a room, and that it can always leave.
//!
//! These checks know nothing of the maze, and are a little stricter than the audit. So a room that
//! passes them passes the audit wherever it is put.

use std::collections::BTreeMap;

use tomb_core::{Body, CellBox, Facing, IVec3, MaterialKind, Terrain};

use super::{Template, region::Region};
use crate::{
    CellFault, RoomError,
    build::{Measure, STOREY},
};

const BODY: Body = Body::STANDARD;
/// The farthest under the feet that lava can lie and be a pool, and not the end of a pit.
const DEEPEST_POOL: i32 = 2;
/// Cells that a jump carries a body before it has fallen more than one.
const JUMP: i32 = 4;

/// The cells that safe moves lead to from the doorways, and back from. All the doorways are among
/// them, or it fails.
pub(super) fn safe_cells(template: &Template) -> Result<Region, RoomError> {
    let safe = round_trips(template, template);
    for &(threshold, out) in &template.thresholds {
        if !safe.contains(threshold.min) {
            let fault = unless_by_slab(template, threshold.min, CellFault::DoorwayCutOff);
            return Err(fault.at(threshold.min - out.step()));
        }
    }
    Ok(safe)
}

/// Why a cell is not safe: because of a slab, or else for this fault.
pub(super) fn unless_by_slab(template: &Template, cell: IVec3, fault: CellFault) -> CellFault {
    let serves = |kind| round_trips(template, &with_slabs_as(kind, template)).contains(cell);
    if serves(MaterialKind::Solid) || serves(MaterialKind::Air) {
        CellFault::ReliesOnSlab
    } else {
        fault
    }
}

fn with_slabs_as(instead: MaterialKind, template: &Template) -> impl Terrain {
    move |cell| match template.kind_at(cell) {
        MaterialKind::Crumbling => instead,
        kind => kind,
    }
}

fn round_trips(template: &Template, terrain: &impl Terrain) -> Region {
    let onward = |cell| BODY.safe_moves(terrain, cell).into_iter().map(|step| step.to);
    let from = |(threshold, _): (CellBox, _)| {
        let reached = Region::flood([threshold.min], onward);
        Region::leading_to(|cell| cell == threshold.min, &reached.cells, BODY, terrain).cells
    };
    // The maze joins the two storeys, so the room need not.
    Region::flood(template.first_thresholds().flat_map(from), |_| [])
}

/// No fall ends in lava or in a trap, whichever slabs have fallen.
pub(super) fn check_falls(template: &Template) -> Result<(), RoomError> {
    let fallen = &with_slabs_as(MaterialKind::Air, template);
    let is_slab = |cell: IVec3| template.kind_at(cell) == MaterialKind::Crumbling;
    let is_held = |feet: IVec3| BODY.footing(fallen, feet).is_some() || is_slab(feet - IVec3::Y);
    let sills = || template.thresholds.iter().map(|(cells, _)| cells.courses(0, 1));
    // More than a real body can get to: this one jumps a cell high, and then glides any way.
    let reach = Region::flood(sills().flat_map(CellBox::cells), |feet| {
        let ways = Facing::ALL.map(Facing::step).into_iter().chain([IVec3::NEG_Y]);
        let ways = ways.chain(is_held(feet).then_some(IVec3::Y));
        ways.map(move |way| feet + way).filter(|&to| BODY.fits(fallen, to))
    });

    let slabs = template.cells_of(MaterialKind::Crumbling);
    CellFault::FallIntoLava.at_any(slabs.filter(|&slab| lava_under(fallen, slab).is_some()))?;
    let stances = reach.cells.iter().copied().filter(|&feet| is_held(feet));
    CellFault::FallIntoLava
        .at_any(stances.filter(|&feet| is_high_over_lava(fallen, &reach, feet)))?;

    let mut hardy = BODY;
    hardy.drop = STOREY as u16;
    let is_outside = |cell: IVec3| sills().any(|sill| sill.contains(cell));
    let escapes = Region::leading_to(is_outside, &reach.cells, hardy, template);
    // A body can count on a slab being gone only if it is where that slab was.
    let (slab_of, mut by_slabs_gone) = (slabs_by_cell(template), BTreeMap::<_, Vec<_>>::new());
    let slab_at = |cell: IVec3| slab_of.get(&cell.to_array());
    for &feet in reach.cells.iter().filter(|&&feet| !escapes.contains(feet)) {
        if BODY.footing(fallen, feet).is_some() {
            by_slabs_gone.entry([feet, feet + IVec3::Y].map(slab_at)).or_default().push(feet);
        }
    }
    by_slabs_gone.into_iter().try_for_each(|(gone, cells)| {
        let terrain = |cell| match slab_at(cell) {
            slab @ Some(_) if gone.contains(&slab) => MaterialKind::Air,
            _ => template.kind_at(cell),
        };
        let free = Region::leading_to(|cell| escapes.contains(cell), &cells, hardy, &terrain);
        CellFault::NoWayBack.at_any(cells.into_iter().filter(|&cell| !free.contains(cell)))
    })
}

/// For each cracked block, the first of those that join it in its layer and fall with it.
fn slabs_by_cell(template: &Template) -> BTreeMap<[i32; 3], [i32; 3]> {
    let mut slabs = BTreeMap::new();
    for first in template.cells_of(MaterialKind::Crumbling) {
        if !slabs.contains_key(&first.to_array()) {
            let slab = Region::flood([first], |cell| {
                let beside = Facing::ALL.map(|way| cell + way.step()).into_iter();
                beside.filter(|&cell| template.kind_at(cell) == MaterialKind::Crumbling)
            });
            slabs.extend(slab.cells.iter().map(|cell| (cell.to_array(), first.to_array())));
        }
    }
    slabs
}

/// The lava in which a fall from a cell ends.
fn lava_under(fallen: &impl Terrain, from: IVec3) -> Option<IVec3> {
    let lets_fall = |kind: MaterialKind| kind.is_empty() || kind == MaterialKind::Decor;
    let end =
        (0..).map(|down| from - IVec3::Y * down).find(|&cell| !lets_fall(fallen.kind_at(cell)))?;
    (fallen.kind_at(end) == MaterialKind::Lava).then_some(end)
}

/// Whether a jump from these feet can end in lava that is too far under them to be a pool.
fn is_high_over_lava(fallen: &impl Terrain, reach: &Region, feet: IVec3) -> bool {
    let arc = |way: Facing| {
        let column =
            move |out: i32| [-1, 0, 1].map(|up| (feet + way.step() * out).with_y(feet.y + up));
        (0..=JUMP).map(column).take_while(|cells| cells.iter().any(|&cell| reach.contains(cell)))
    };
    let mut brinks =
        Facing::ALL.into_iter().flat_map(arc).flatten().filter(|&cell| reach.contains(cell));
    brinks.any(|brink| {
        lava_under(fallen, brink).is_some_and(|lava| brink.y.min(feet.y) - lava.y > DEEPEST_POOL)
    })
}
