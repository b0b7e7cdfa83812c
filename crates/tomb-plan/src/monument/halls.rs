//! The two great halls on the monument's axis, and the shaft of daylight that joins them.

use tomb_core::{CellBox, Facing, Floor, IVec3, MarkerKind};

use crate::{
    Square,
    build::{BURIAL_DROP, Builder, Measure, STOREY, Site},
    maze::{corridors::gallery_walls, grid::WALL, stairs::staircase},
    rooms::furniture::{Chamber, statue_niche},
};

pub(crate) const HALL_HEIGHT: i32 = 10;

/// What both halls share: painted walls with doors on the axis, kings in niches, thick columns, and
/// a ceiling that steps in `corbels` times.
fn great_hall(
    site: &Site,
    level: i32,
    floor: Floor,
    corbels: i32,
    builder: &mut Builder,
) -> Chamber {
    let p = builder.palette;
    let hall = Chamber::new(site.grid.at_level(level), site.great_hall(), HALL_HEIGHT, floor);
    let walls = [gallery_walls(p), [p.ochre, p.ochre, p.glyphs, p.gold, p.frieze]].concat();
    let on_axis = |square: Square, _| square.column == site.grid.middle().column;
    hall.excavate(&walls, on_axis, builder);
    for corbel in 1..=corbels {
        let course =
            hall.space.widened(-corbel).courses(HALL_HEIGHT + corbel - 1, HALL_HEIGHT + corbel);
        builder.excavate(course, &[p.limestone]);
        builder.roof(course, p.stars);
    }
    for bay in hall.bays() {
        statue_niche(bay, p.lapis, builder);
    }
    let around_shaft = site.shaft.widened(1).layers(level, level + 1);
    for pier in hall.piers().into_iter().filter(|&pier| !around_shaft.contains(pier)) {
        // Only the corners have columns, which leaves the middle open to view.
        let from_middle = (2 * pier + 1 - hall.space.min - hall.space.max).abs();
        if from_middle.x == from_middle.z {
            thick_column(pier, HALL_HEIGHT + corbels, builder);
        } else if from_middle.x > from_middle.z {
            builder.brazier(pier, Facing::South, floor);
        }
    }
    hall
}

fn thick_column(foot: IVec3, height: i32, builder: &mut Builder) {
    let p = builder.palette;
    let block = CellBox::cell(foot).widened(1);
    builder.place(block, p.granite);
    for arm in [[1, 0, 0], [0, 0, 1]] {
        builder.place(CellBox::cell(foot).grown(arm).courses(1, height), p.column);
    }
    builder.place(block.courses(height - 3, height - 2), p.gold);
    builder.place(block.courses(height - 2, height), p.frieze);
}

/// The hall at ground level, and the passage from it to the first stairs. Returns its space.
pub(crate) fn entrance_hall(site: &Site, builder: &mut Builder) -> CellBox {
    let p = builder.palette;
    let head = site.grid.cells(site.first_stairs().head());
    let passage = head.union(head.moved([0, 0, WALL]));
    builder.excavate(passage, &gallery_walls(p));
    builder.pave(passage, p.paving);
    builder.sconce(head, Facing::West, Floor(0), true);

    let hall = great_hall(site, 0, Floor(0), 3, builder);
    builder.pave(hall.space, p.paving);
    let kerb = site.shaft.widened(1);
    builder.pave(kerb.widened(1), p.granite);
    for side in Facing::ALL {
        builder.place(kerb.side(side), p.limestone);
    }
    for corner in kerb.corners() {
        builder.put(corner, p.gold);
        builder.brazier(corner + IVec3::Y, Facing::South, Floor(0));
    }
    hall.space
}

/// The chamber under the maze, and the long stairs down to it. Returns its space.
pub(crate) fn burial_chamber(site: &Site, builder: &mut Builder) -> CellBox {
    let (p, floor, stairs) = (builder.palette, site.last_floor(), site.last_stairs());
    let head = site.grid_of(floor).cells(stairs.head());
    staircase(head, stairs.down, 2 * site.grid.pitch() + WALL, BURIAL_DROP, floor, builder);

    let level = site.burial_level();
    let hall = great_hall(site, level, floor, 2, builder);
    builder.pave(hall.space, p.basalt);
    let aisle = hall.space.intersection(site.shaft.grown([0, i32::MAX, i32::MAX]));
    builder.pave(aisle, p.granite);
    false_door(aisle.side(Facing::North).moved(Facing::North.step()), builder);
    for bay in hall.bays() {
        builder.put(bay.at, p.chest);
        bay.flanks().into_iter().zip([p.urn, p.coins]).for_each(|(at, gift)| builder.put(at, gift));
    }

    let dais = site.shaft.grown([1, 0, 2]).moved([0, level, 0]);
    builder.place(dais, p.granite);
    for corner in dais.corners() {
        builder.put(corner, p.gold);
        builder.brazier(corner + IVec3::Y, Facing::South, floor);
    }
    sarcophagus(IVec3::new(0, level + 1, 0), builder);
    let before_dais = IVec3::new(0, level, dais.max.z);
    builder.mark(MarkerKind::BurialChamber, before_dais, Facing::North, floor);
    hall.space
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

/// The shaft from the oculus down into the burial chamber. Returns its space.
pub(crate) fn light_shaft(site: &Site, apex: i32, builder: &mut Builder) -> CellBox {
    let p = builder.palette;
    let above_hall = HALL_HEIGHT + 3;
    builder.band(site.shaft.widened(1).layers(above_hall, apex - 1), p.limestone);
    for y in (above_hall..apex).step_by(STOREY as usize) {
        builder.band(site.shaft.widened(1).layers(y, y + 1), p.gold);
    }
    let shaft = site.shaft.layers(site.burial_level(), apex);
    builder.hollow(shaft);
    shaft
}
