//! The treasure vault, its shell and its door.

use tomb_core::{CellBox, Facing, Floor, IVec3, MarkerKind, Stream};

use super::{
    grotto::Grotto,
    vault_site::{FRONT, HEIGHT, LENGTH, SIDES, footprint, frontage, shell},
};
use crate::{
    FeatureKind,
    build::{Builder, Measure, Site},
};

const DOOR_HEIGHT: i32 = 5;

pub(super) fn vault(site: &Site, grotto: &Grotto, builder: &mut Builder) {
    let (p, floor, sealed) = (builder.palette, site.last_floor(), site.settings.vault.sealed);
    let space = footprint(grotto.crossing).courses(0, HEIGHT);
    builder.lay(shell(grotto.crossing), if sealed { p.warded_stone } else { p.granite });
    builder.lay(space.grown([1; 3]), p.basalt);
    let walls = [p.basalt, p.ochre, p.ochre, p.glyphs, p.glyphs, p.gold, p.frieze];
    builder.excavate(space, &walls);
    builder.roof(space, p.stars);

    let doorstep = grotto.crossing.side(Facing::North);
    let inward = |cells: i32| doorstep.moved([0, 0, -cells]);
    facade(inward(1), frontage(inward(1)), floor, builder);
    builder.hollow(inward(1).union(inward(FRONT)).courses(0, DOOR_HEIGHT));
    if sealed {
        let door = inward(2).courses(0, DOOR_HEIGHT);
        builder.place(door, p.offering_door);
        builder.record(FeatureKind::VaultDoor, door, floor);
    }
    let aisle = inward(FRONT).union(inward(FRONT + LENGTH));
    treasure(space, aisle, floor, &mut site.stream("vault"), builder);
    builder.mark(MarkerKind::VaultDoor, inward(1).centre(), Facing::North, floor);
    builder.mark(MarkerKind::Vault, inward(FRONT + 2).centre(), Facing::North, floor);
    builder.record(FeatureKind::Vault, space, floor);
}

/// A temple front cut into the grotto's wall, with guardians on both sides of the door.
fn facade(doorway: CellBox, front: CellBox, floor: Floor, builder: &mut Builder) {
    let p = builder.palette;
    let courses =
        [p.granite, p.glyphs, p.glyphs, p.glyphs, p.limestone, p.limestone, p.lapis, p.frieze];
    (0..).zip(courses).for_each(|(up, material)| builder.lay(front.courses(up, up + 1), material));
    builder.pave(front, p.granite);
    builder.lay(doorway.grown([1, 0, 0]).courses(0, DOOR_HEIGHT + 1), p.lapis);
    builder.lay(doorway.grown([2, 0, 0]).courses(DOOR_HEIGHT + 1, DOOR_HEIGHT + 2), p.gold);
    for side in SIDES {
        let beside = |cells: i32| doorway.side(side).min + side.step() * cells + IVec3::Z;
        builder.stack(beside(2), &[p.basalt, p.statue]);
        builder.brazier(beside(4), Facing::South, floor);
    }
}

/// A king on a stepped dais at the end of the aisle, and heaps of gold to both sides.
fn treasure(
    space: CellBox,
    aisle: CellBox,
    floor: Floor,
    stream: &mut Stream,
    builder: &mut Builder,
) {
    let (p, ground) = (builder.palette, space.courses(0, 1));
    builder.pave(aisle, p.granite);
    let back = aisle.side(Facing::North);
    let dais = back.widened(2).grown([0, 0, 1]).intersection(ground);
    for at in ground.cells().filter(|&at| aisle.distance_to(at) > 0 && !dais.contains(at)) {
        // The heaps bank up against the side walls a step at a time.
        let from_wall = (at.x - ground.min.x).min(ground.max.x - 1 - at.x);
        let height = (stream.between(1, 2) - from_wall).max(0);
        builder.place(CellBox::cell(at).courses(0, height), p.gold);
        let gift = match stream.below(10) {
            0 if from_wall == 0 => p.chest,
            1 if from_wall <= 2 => p.urn,
            2..6 if from_wall >= 3 => continue,
            _ => p.coins,
        };
        builder.put(at + IVec3::Y * height, gift);
    }
    builder.place(dais, p.limestone);
    let plinth = back.widened(1).intersection(ground).moved(IVec3::Y);
    builder.place(plinth, p.gold);
    builder.lay(back.moved([0, 0, -1]).grown([1, 0, 0]).courses(2, HEIGHT - 1), p.stars);
    builder.put(back.centre() + 2 * IVec3::Y, p.idol);
    for side in SIDES {
        builder.put(dais.side(side).side(Facing::South).min + IVec3::Y, p.jackal);
        builder.brazier(plinth.side(side).side(Facing::South).min + IVec3::Y, Facing::South, floor);
        let beside_aisle = aisle.side(side).min + side.step();
        builder.brazier(beside_aisle.with_z(ground.centre().z + 1), side.opposite(), floor);
    }
}
