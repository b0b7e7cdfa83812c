//! The treasure vault, its shell and its door.

use tomb_core::{CellBox, Facing, Floor, IVec3, MarkerKind, Stream};

use super::{Mason, Measure, grotto::Grotto};
use crate::{FeatureKind, site::Site};

const WIDTH: i32 = 13;
const LENGTH: i32 = 11;
const HEIGHT: i32 = 7;
const DOOR_HEIGHT: i32 = 5;
/// Cells from the grotto to the inside: the facade, the shell and the lining.
const FRONT: i32 = 3;
const SIDES: [Facing; 2] = [Facing::West, Facing::East];

/// The floor cells inside the vault that `crossing` leads to.
fn footprint(crossing: CellBox) -> CellBox {
    let front = crossing.min.z - FRONT;
    let aisle = CellBox::new(crossing.min.with_z(front - LENGTH), crossing.max.with_z(front));
    aisle.grown([(WIDTH + 1 - crossing.size().x) / 2, 0, 0])
}

/// The vault with its lining and the shell around that.
pub(super) fn shell(crossing: CellBox) -> CellBox {
    footprint(crossing).courses(0, HEIGHT).grown([2; 3])
}

/// The crossing, made as wide as the vault's facade.
pub(super) fn frontage(crossing: CellBox) -> CellBox {
    crossing.grown([crossing.min.x - footprint(crossing).min.x + 1, 0, 0])
}

pub(super) fn vault(site: &Site, grotto: &Grotto, mason: &mut Mason) {
    let (p, floor, sealed) = (mason.palette, site.last_floor(), site.settings.vault.sealed);
    let space = footprint(grotto.crossing).courses(0, HEIGHT);
    mason.lay(shell(grotto.crossing), if sealed { p.warded_stone } else { p.granite });
    mason.lay(space.grown([1; 3]), p.basalt);
    let walls = [p.basalt, p.ochre, p.ochre, p.glyphs, p.glyphs, p.gold, p.frieze];
    mason.excavate(space, &walls);
    mason.roof(space, p.stars);

    let doorstep = grotto.crossing.side(Facing::North);
    let inward = |cells: i32| doorstep.moved([0, 0, -cells]);
    facade(inward(1), frontage(inward(1)), floor, mason);
    mason.hollow(inward(1).union(inward(FRONT)).courses(0, DOOR_HEIGHT));
    if sealed {
        let door = inward(2).courses(0, DOOR_HEIGHT);
        mason.place(door, p.offering_door);
        mason.record(FeatureKind::VaultDoor, door, floor);
    }
    let aisle = inward(FRONT).union(inward(FRONT + LENGTH));
    treasure(space, aisle, floor, &mut site.stream("vault"), mason);
    mason.mark(MarkerKind::VaultDoor, inward(1).centre(), Facing::North, floor);
    mason.mark(MarkerKind::Vault, inward(FRONT + 2).centre(), Facing::North, floor);
    mason.record(FeatureKind::Vault, space, floor);
}

/// A temple front cut into the grotto's wall, with guardians on both sides of the door.
fn facade(doorway: CellBox, front: CellBox, floor: Floor, mason: &mut Mason) {
    let p = mason.palette;
    let courses =
        [p.granite, p.glyphs, p.glyphs, p.glyphs, p.limestone, p.limestone, p.lapis, p.frieze];
    (0..).zip(courses).for_each(|(up, it)| mason.lay(front.courses(up, up + 1), it));
    mason.pave(front, p.granite);
    mason.lay(doorway.grown([1, 0, 0]).courses(0, DOOR_HEIGHT + 1), p.lapis);
    mason.lay(doorway.grown([2, 0, 0]).courses(DOOR_HEIGHT + 1, DOOR_HEIGHT + 2), p.gold);
    for side in SIDES {
        let beside = |cells: i32| doorway.side(side).min + side.step() * cells + IVec3::Z;
        mason.stack(beside(2), &[p.basalt, p.statue]);
        mason.brazier(beside(4), Facing::South, floor);
    }
}

/// A king on a stepped dais at the end of the aisle, and heaps of gold to both sides.
fn treasure(space: CellBox, aisle: CellBox, floor: Floor, stream: &mut Stream, mason: &mut Mason) {
    let (p, ground) = (mason.palette, space.courses(0, 1));
    mason.pave(aisle, p.granite);
    let back = aisle.side(Facing::North);
    let dais = back.widened(2).grown([0, 0, 1]).intersection(ground);
    for at in ground.cells().filter(|&at| aisle.distance_to(at) > 0 && !dais.contains(at)) {
        // The heaps bank up against the side walls a step at a time.
        let from_wall = (at.x - ground.min.x).min(ground.max.x - 1 - at.x);
        let height = (stream.between(1, 2) - from_wall).max(0);
        mason.place(CellBox::cell(at).courses(0, height), p.gold);
        let gift = match stream.below(10) {
            0 if from_wall == 0 => p.chest,
            1 if from_wall <= 2 => p.urn,
            2..6 if from_wall >= 3 => continue,
            _ => p.coins,
        };
        mason.put(at + IVec3::Y * height, gift);
    }
    mason.place(dais, p.limestone);
    let plinth = back.widened(1).intersection(ground).moved(IVec3::Y);
    mason.place(plinth, p.gold);
    mason.lay(back.moved([0, 0, -1]).grown([1, 0, 0]).courses(2, HEIGHT - 1), p.stars);
    mason.put(back.centre() + 2 * IVec3::Y, p.idol);
    for side in SIDES {
        mason.put(dais.side(side).side(Facing::South).min + IVec3::Y, p.jackal);
        mason.brazier(plinth.side(side).side(Facing::South).min + IVec3::Y, Facing::South, floor);
        let beside_aisle = aisle.side(side).min + side.step();
        mason.brazier(beside_aisle.with_z(ground.centre().z + 1), side.opposite(), floor);
    }
}
