//! The chamber under the maze, and the long stairs down to it.

use tomb_core::{CellBox, Facing, IVec3, MarkerKind};

use super::hall::{Hall, TALLEST};
use crate::{
    BurialDesign,
    build::{BURIAL_DROP, Builder, Draw, Measure, Site},
    maze::{grid::WALL, stairs::staircase},
    rooms::furniture::{lattice, pool},
};

/// Its measurements, which the vines need before it is furnished.
pub(crate) fn site_chamber(site: &Site) -> Hall {
    let stream = &mut site.stream("burial height");
    let corbels = if site.design.burial_chamber == BurialDesign::Corbelled {
        2
    } else {
        stream.between(0, 2)
    };
    Hall::new(site, site.burial_chamber(), site.burial_level(), stream.between(8, TALLEST), corbels)
}

pub(crate) fn burial_chamber(site: &Site, hall: &Hall, builder: &mut Builder) {
    let (p, floor, stairs) = (builder.palette, site.last_floor(), site.last_stairs());
    let head = site.grid_of(floor).cells(stairs.head());
    staircase(head, stairs.down, 2 * site.grid.pitch() + WALL, BURIAL_DROP, floor, builder);

    let (space, stream) = (hall.chamber.space, &mut site.stream("burial chamber"));
    hall.excavate(site, None, stream, builder);
    let [paving, runner] =
        stream.one_of(&[[p.basalt, p.granite], [p.granite, p.basalt], [p.limestone, p.lapis]]);
    let aisle = space.intersection(site.shaft.grown([0, i32::MAX, i32::MAX]));
    builder.pave(space, paving);
    builder.pave(aisle, runner);
    false_door(aisle.side(Facing::North).moved(Facing::North.step()), builder);
    for bay in hall.chamber.bays() {
        if stream.chance(1, 3) {
            hall.chamber.chest(bay, builder);
        } else {
            builder.put(bay.at, p.jackal);
        }
        for at in bay.flanks() {
            builder.put(at, stream.one_of(&[p.urn, p.coins]));
        }
    }

    let dais = site.shaft.grown([1, 0, 2]).moved([0, space.min.y, 0]);
    builder.place(dais, p.granite);
    for corner in dais.corners() {
        builder.put(corner, p.gold);
        builder.brazier(corner + IVec3::Y, Facing::South, floor);
    }
    match site.design.burial_chamber {
        BurialDesign::Corbelled => hall.thick_columns(site, builder),
        BurialDesign::Moat => {
            pool(dais.grown([4, 0, 3]).intersection(hall.chamber.middle()), builder);
            builder.place(dais.courses(-1, 0), runner);
            builder.place(aisle.grown([-1, 0, 0]).courses(-1, 0), runner);
        }
        BurialDesign::Canopy => canopy(dais, builder),
        BurialDesign::Guardians => {
            for (quarter, to_aisle) in hall.quarters(site) {
                builder.brazier(quarter.side(to_aisle).centre() + to_aisle.step(), to_aisle, floor);
                let ranks = lattice(quarter, IVec3::splat(2), IVec3::ONE);
                ranks.for_each(|foot| builder.stack(foot, &[p.limestone, p.statue]));
            }
        }
    }
    if site.design.burial_chamber != BurialDesign::Corbelled {
        let flame = stream.one_of(&[p.spirit_flame, p.grave_flame]);
        for (quarter, to_aisle) in hall.quarters(site) {
            let outer = quarter.side(to_aisle.opposite()).centre();
            builder.stack(outer, &[p.granite, p.gold, flame]);
        }
    }
    sarcophagus(IVec3::new(0, space.min.y + 1, 0), builder);
    let before_dais = IVec3::new(0, space.min.y, dais.max.z);
    builder.mark(MarkerKind::BurialChamber, before_dais, Facing::North, floor);
}

/// Posts on the dais, and a lintel that leaves the shaft open.
fn canopy(dais: CellBox, builder: &mut Builder) {
    let (p, frame) = (builder.palette, dais.grown([0, 0, -1]));
    for corner in frame.corners() {
        builder.place(CellBox::cell(corner).courses(1, 5), p.gold);
    }
    for side in Facing::ALL {
        builder.place(frame.side(side).courses(5, 6), p.sarcophagus);
        builder.place(frame.side(side).courses(6, 7), p.gold);
    }
}

/// Nested frames set flush in a wall: a door that only the dead can pass, unless the gateway to the
/// river opens it.
fn false_door(wall: CellBox, builder: &mut Builder) {
    let p = builder.palette;
    builder.lay(wall.courses(0, 8), p.gold);
    builder.lay(wall.grown([-1, 0, 0]).courses(0, 7), p.lapis);
    builder.lay(wall.grown([-2, 0, 0]).courses(0, 6), p.sarcophagus);
}

fn sarcophagus(centre: IVec3, builder: &mut Builder) {
    let p = builder.palette;
    let body = CellBox::cell(centre).grown([1, 0, 2]);
    builder.place(body, p.sarcophagus);
    builder.put(body.side(Facing::North).centre() + IVec3::Y, p.effigy);
}
