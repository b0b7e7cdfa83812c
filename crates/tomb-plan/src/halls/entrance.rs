//! The hall at ground level, and the passage from it to the first stairs.

use tomb_core::{CellBox, Facing, Floor, IVec3};

use super::hall::{Hall, TALLEST};
use crate::{
    HallDesign,
    build::{Builder, Draw, Measure, Site},
    maze::{corridors::gallery_walls, grid::WALL},
    rooms::furniture::{colossus, lattice, pool},
};

/// `side` is the wall that a gallery ascends from.
pub(crate) fn entrance_hall(site: &Site, side: Option<Facing>, builder: &mut Builder) -> Hall {
    let (p, design, stream) =
        (builder.palette, site.design.entrance_hall, &mut site.stream("entrance hall"));
    let head = site.grid.cells(site.first_stairs().head());
    let passage = head.union(head.moved([0, 0, WALL]));
    builder.excavate(passage, &gallery_walls(p));
    builder.pave(passage, p.paving);
    builder.sconce(head, Facing::West, Floor(0), true);

    let (height, corbels) = match design {
        HallDesign::Corbelled => (stream.between(8, TALLEST), 3),
        HallDesign::Hypostyle => (stream.between(8, TALLEST), 0),
        HallDesign::Pools => (stream.between(8, 9), 1),
        HallDesign::Colossi => (TALLEST, 2),
    };
    let hall = Hall::new(site, site.entrance_hall(), 0, height, corbels);
    hall.excavate(site, side, stream, builder);
    builder.pave(hall.chamber.space, stream.one_of(&[p.paving, p.limestone]));
    kerb(site.shaft.widened(1), builder);
    if design == HallDesign::Corbelled {
        hall.thick_columns(site, builder);
    }
    for (quarter, to_aisle) in hall.quarters(site) {
        match design {
            HallDesign::Corbelled => continue,
            HallDesign::Hypostyle => {
                let feet = lattice(quarter, IVec3::new(4, 1, 3), IVec3::ONE);
                feet.for_each(|foot| hall.chamber.column(foot, builder));
            }
            HallDesign::Pools => {
                pool(quarter, builder);
                builder
                    .stack(quarter.centre() - IVec3::Y, &[p.granite, p.limestone, p.spirit_flame]);
                for corner in quarter.corners() {
                    builder.stack(corner - IVec3::Y, &[p.moss, p.papyrus]);
                }
            }
            HallDesign::Colossi => colossus(quarter, to_aisle, p.limestone, Floor(0), builder),
        }
        let by_aisle = quarter.side(to_aisle).centre() + to_aisle.step();
        builder.brazier(by_aisle, to_aisle, Floor(0));
    }
    hall
}

fn kerb(kerb: CellBox, builder: &mut Builder) {
    let p = builder.palette;
    builder.pave(kerb.widened(1), p.granite);
    Facing::ALL.into_iter().for_each(|side| builder.place(kerb.side(side), p.limestone));
    for corner in kerb.corners() {
        builder.put(corner, p.gold);
        builder.brazier(corner + IVec3::Y, Facing::South, Floor(0));
    }
}
