//! The two great halls on the monument's axis, and the shaft of daylight that joins them.

use tomb_core::{CellBox, Facing, Floor, IVec3, MarkerKind};

use super::{
    Mason, Measure,
    chamber::{Chamber, statue_niche},
    corridors::gallery_walls,
    stairs::staircase,
};
use crate::{
    Square,
    grid::WALL,
    site::{BURIAL_DROP, STOREY, Site},
};

pub(super) const HALL_HEIGHT: i32 = 10;

/// What both halls share: painted walls with doors on the axis, kings in niches, thick columns, and
/// a ceiling that steps in `corbels` times.
fn great_hall(site: &Site, level: i32, floor: Floor, corbels: i32, mason: &mut Mason) -> Chamber {
    let p = mason.palette;
    let hall = Chamber::new(site.grid.at_level(level), site.great_hall(), HALL_HEIGHT, floor);
    let walls = [gallery_walls(p), [p.ochre, p.ochre, p.glyphs, p.gold, p.frieze]].concat();
    let on_axis = |square: Square, _| square.column == site.grid.middle().column;
    hall.excavate(&walls, on_axis, mason);
    for corbel in 1..=corbels {
        let course =
            hall.space.widened(-corbel).courses(HALL_HEIGHT + corbel - 1, HALL_HEIGHT + corbel);
        mason.excavate(course, &[p.limestone]);
        mason.roof(course, p.stars);
    }
    for bay in hall.bays() {
        statue_niche(bay, p.lapis, mason);
    }
    let around_shaft = site.shaft.widened(1).layers(level, level + 1);
    for pier in hall.piers().into_iter().filter(|&pier| !around_shaft.contains(pier)) {
        // Only the corners have columns, which leaves the middle open to view.
        let from_middle = (2 * pier + 1 - hall.space.min - hall.space.max).abs();
        if from_middle.x == from_middle.z {
            thick_column(pier, HALL_HEIGHT + corbels, mason);
        } else if from_middle.x > from_middle.z {
            mason.brazier(pier, Facing::South, floor);
        }
    }
    hall
}

fn thick_column(foot: IVec3, height: i32, mason: &mut Mason) {
    let p = mason.palette;
    let block = CellBox::cell(foot).widened(1);
    mason.place(block, p.granite);
    for arm in [[1, 0, 0], [0, 0, 1]] {
        mason.place(CellBox::cell(foot).grown(arm).courses(1, height), p.column);
    }
    mason.place(block.courses(height - 3, height - 2), p.gold);
    mason.place(block.courses(height - 2, height), p.frieze);
}

/// The hall at ground level, and the passage from it to the first stairs. Returns its space.
pub(crate) fn entrance_hall(site: &Site, mason: &mut Mason) -> CellBox {
    let p = mason.palette;
    let head = site.grid.cells(site.first_stairs().head());
    let passage = head.union(head.moved([0, 0, WALL]));
    mason.excavate(passage, &gallery_walls(p));
    mason.pave(passage, p.paving);
    mason.sconce(head, Facing::West, Floor(0), true);

    let hall = great_hall(site, 0, Floor(0), 3, mason);
    mason.pave(hall.space, p.paving);
    let kerb = site.shaft.widened(1);
    mason.pave(kerb.widened(1), p.granite);
    for side in Facing::ALL {
        mason.place(kerb.side(side), p.limestone);
    }
    for corner in kerb.corners() {
        mason.put(corner, p.gold);
        mason.brazier(corner + IVec3::Y, Facing::South, Floor(0));
    }
    hall.space
}

/// The chamber under the maze, and the long stairs down to it. Returns its space.
pub(crate) fn burial_chamber(site: &Site, mason: &mut Mason) -> CellBox {
    let (p, floor, stairs) = (mason.palette, site.last_floor(), site.last_stairs());
    let head = site.grid_of(floor).cells(stairs.head());
    staircase(head, stairs.down, 2 * site.grid.pitch() + WALL, BURIAL_DROP, floor, mason);

    let level = site.burial_level();
    let hall = great_hall(site, level, floor, 2, mason);
    mason.pave(hall.space, p.basalt);
    let aisle = hall.space.intersection(site.shaft.grown([0, i32::MAX, i32::MAX]));
    mason.pave(aisle, p.granite);
    false_door(aisle.side(Facing::North).moved(Facing::North.step()), mason);
    for bay in hall.bays() {
        mason.put(bay.at, p.chest);
        bay.flanks().into_iter().zip([p.urn, p.coins]).for_each(|(at, gift)| mason.put(at, gift));
    }

    let dais = site.shaft.grown([1, 0, 2]).moved([0, level, 0]);
    mason.place(dais, p.granite);
    for corner in dais.corners() {
        mason.put(corner, p.gold);
        mason.brazier(corner + IVec3::Y, Facing::South, floor);
    }
    sarcophagus(IVec3::new(0, level + 1, 0), mason);
    let before_dais = IVec3::new(0, level, dais.max.z);
    mason.mark(MarkerKind::BurialChamber, before_dais, Facing::North, floor);
    hall.space
}

/// Nested frames set flush in a wall: a door that only the dead can pass, unless the gateway to the
/// river opens it.
fn false_door(wall: CellBox, mason: &mut Mason) {
    let p = mason.palette;
    mason.lay(wall.courses(0, 8), p.gold);
    mason.lay(wall.grown([-1, 0, 0]).courses(0, 7), p.lapis);
    mason.lay(wall.grown([-2, 0, 0]).courses(0, 6), p.sarcophagus);
}

fn sarcophagus(centre: IVec3, mason: &mut Mason) {
    let p = mason.palette;
    let body = CellBox::cell(centre).grown([1, 0, 2]);
    mason.place(body, p.sarcophagus);
    mason.put(body.side(Facing::North).centre() + IVec3::Y, p.effigy);
}

/// The shaft from the oculus down into the burial chamber. Returns its space.
pub(crate) fn light_shaft(site: &Site, apex: i32, mason: &mut Mason) -> CellBox {
    let p = mason.palette;
    let above_hall = HALL_HEIGHT + 3;
    mason.band(site.shaft.widened(1).layers(above_hall, apex - 1), p.limestone);
    for y in (above_hall..apex).step_by(STOREY as usize) {
        mason.band(site.shaft.widened(1).layers(y, y + 1), p.gold);
    }
    let shaft = site.shaft.layers(site.burial_level(), apex);
    mason.hollow(shaft);
    shaft
}
