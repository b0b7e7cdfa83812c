//! The treasure vault, its shell and its door.

use tomb_core::{CellBox, Facing, Floor, IVec3, MarkerKind, Stream};

use super::{grotto::Grotto, vault_site::FRONT};
use crate::{
    ContainerKind, FeatureKind, VaultDesign,
    build::{Builder, Draw, Measure, Site},
    rooms::furniture::lattice,
};

const DOOR_HEIGHT: i32 = 5;
const SIDES: [Facing; 2] = [Facing::West, Facing::East];

pub(super) fn vault(site: &Site, grotto: &Grotto, builder: &mut Builder) {
    let (p, floor, sealed) = (builder.palette, site.last_floor(), site.settings.vault.sealed);
    let (space, stream) = (grotto.vault.0, &mut site.stream("vault"));
    builder.lay(grotto.vault.shell(), if sealed { p.warded_stone } else { p.granite });
    builder.lay(space.grown([1; 3]), p.basalt);
    let mut walls = vec![p.basalt];
    walls.resize(
        space.size().y as usize - 4,
        stream.one_of(&[p.ochre, p.lapis, p.sarcophagus, p.granite]),
    );
    walls.extend([p.glyphs, p.glyphs, p.gold, p.frieze]);
    builder.excavate(space, &walls);
    builder.roof(space, p.stars);

    let doorstep = grotto.crossing.side(Facing::North);
    let inward = |cells: i32| doorstep.moved([0, 0, -cells]);
    facade(inward(1), grotto.vault.frontage(inward(1)), floor, builder);
    builder.hollow(inward(1).union(inward(FRONT)).courses(0, DOOR_HEIGHT));
    if sealed {
        let door = inward(2).courses(0, DOOR_HEIGHT);
        builder.place(door, p.offering_door);
        builder.record(FeatureKind::VaultDoor, door, floor);
    }
    let aisle = inward(FRONT).union(inward(FRONT + space.size().z));
    builder.pave(aisle, p.granite);
    for side in SIDES {
        // The floor between the aisle and one wall.
        let wing = space
            .courses(0, 1)
            .side(side)
            .union(aisle.side(side).moved(side.step()))
            .intersection(space);
        match site.design.vault {
            VaultDesign::Hoard => hoard(wing, side, stream, builder),
            VaultDesign::Nave => nave(wing, side, space.size().y, builder),
            VaultDesign::Pools => pools(wing, stream, builder),
            VaultDesign::Terraces => terraces(wing, side, stream, builder),
        }
        let chest = wing.side(side.opposite()).side(Facing::South).min;
        builder.container(ContainerKind::Chest, chest, chest - side.step(), floor);
    }
    idol(space, aisle, floor, builder);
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

/// Heaps that bank up against the wall a step at a time.
fn hoard(wing: CellBox, wall: Facing, stream: &mut Stream, builder: &mut Builder) {
    let p = builder.palette;
    for at in wing.cells() {
        let from_wall = wing.side(wall).distance_to(at);
        let height = (stream.between(1, 2) - from_wall).max(0);
        builder.place(CellBox::cell(at).courses(0, height), p.gold);
        let gift = match stream.below(10) {
            0 | 1 if from_wall <= 2 => p.urn,
            2..6 if from_wall >= 3 => continue,
            _ => p.coins,
        };
        builder.put(at + IVec3::Y * height, gift);
    }
}

fn nave(wing: CellBox, wall: Facing, height: i32, builder: &mut Builder) {
    let p = builder.palette;
    builder.place(wing.side(wall).union(wing.side(wall).moved(-wall.step())), p.coins);
    for foot in wing.side(wall.opposite()).moved(2 * wall.step()).cells().skip(1).step_by(3) {
        builder.place(CellBox::cell(foot).courses(0, height), p.gold);
        builder.place(CellBox::cell(foot).courses(1, height - 1), p.column);
        builder.stack(foot.with_x(wing.side(wall).min.x), &[p.gold, p.statue]);
        builder.put(foot.with_x(wing.side(wall).min.x) - IVec3::Z, p.urn);
    }
}

fn pools(wing: CellBox, stream: &mut Stream, builder: &mut Builder) {
    let (p, water) = (builder.palette, wing.widened(-1).intersection(wing.moved([0, 0, 3])));
    builder.pave(wing, p.faience);
    builder.place(water.courses(-1, 0), p.water);

    for at in lattice(water, IVec3::new(3, 1, 2), IVec3::ONE) {
        builder.stack(at - IVec3::Y, &[p.gold, stream.one_of(&[p.coins, p.coins, p.urn])]);
    }
    builder
        .place(wing.side(Facing::North).union(wing.side(Facing::North).moved([0, 0, 1])), p.coins);
}

fn terraces(wing: CellBox, wall: Facing, stream: &mut Stream, builder: &mut Builder) {
    let p = builder.palette;
    for (from_wall, offering) in (0..).zip([p.jackal, p.urn, p.coins]) {
        let (step, height) = (wing.side(wall).moved(-wall.step() * from_wall), 3 - from_wall);
        builder.place(step.courses(0, height), if from_wall == 1 { p.lapis } else { p.gold });
        for at in step.moved([0, height, 0]).cells().step_by(2) {
            builder.put(at, if stream.chance(1, 5) { p.coins } else { offering });
        }
    }
}

/// A king on a stepped dais at the end of the aisle.
fn idol(space: CellBox, aisle: CellBox, floor: Floor, builder: &mut Builder) {
    let (p, ground, back) = (builder.palette, space.courses(0, 1), aisle.side(Facing::North));
    let dais = back.widened(2).grown([0, 0, 1]).intersection(ground);
    builder.place(dais, p.limestone);
    let plinth = back.widened(1).intersection(ground).moved(IVec3::Y);
    builder.place(plinth, p.gold);
    builder.lay(back.moved([0, 0, -1]).grown([1, 0, 0]).courses(2, space.size().y - 1), p.stars);
    builder.put(back.centre() + 2 * IVec3::Y, p.idol);
    for side in SIDES {
        builder.put(dais.side(side).side(Facing::South).min + IVec3::Y, p.jackal);
        builder.brazier(plinth.side(side).side(Facing::South).min + IVec3::Y, Facing::South, floor);
        let beside_aisle = aisle.side(side).min + side.step();
        builder.brazier(beside_aisle.with_z(ground.centre().z + 1), side.opposite(), floor);
    }
}
