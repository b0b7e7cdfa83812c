//! The furniture of each kind of room of one storey.

use tomb_core::{CellBox, Facing, IVec3, MaterialId, Stream};

use super::furniture::{Chamber, lattice, pool, statue_niche};
use crate::{
    ContainerKind,
    build::{Builder, Draw, Measure},
};

pub(super) fn pillared_hall(chamber: &Chamber, builder: &mut Builder) {
    for foot in lattice(chamber.middle(), IVec3::splat(4), IVec3::ONE) {
        chamber.column(foot, builder);
    }
    for bay in chamber.bays().into_iter().step_by(2) {
        builder.brazier(bay.at, bay.inward, chamber.floor);
    }
}

pub(super) fn crypt(chamber: &Chamber, stream: &mut Stream, builder: &mut Builder) {
    const BIER: IVec3 = IVec3::new(1, 1, 2);
    let p = builder.palette;
    for bay in chamber.bays() {
        for cell in bay.flanks().map(|flank| flank - bay.inward.step() + IVec3::Y) {
            builder.put(cell, if stream.chance(2, 3) { p.urn } else { MaterialId::AIR });
        }
    }
    for head in lattice(chamber.middle(), BIER + 2, BIER) {
        builder.place(CellBox::sized(head, BIER), p.basalt);
        if stream.chance(4, 5) {
            builder.put(head + IVec3::Y, p.mummy);
        }
    }
    for bay in chamber.bays().into_iter().step_by(3) {
        builder.put(bay.at, p.grave_flame);
    }
}

pub(super) fn shrine(chamber: &Chamber, builder: &mut Builder) {
    let p = builder.palette;
    let altar = chamber.middle().centre();
    builder.pave(chamber.middle(), p.lapis);
    builder.pave(chamber.middle().widened(-1), p.limestone);
    builder
        .place_round(CellBox::cell(altar).widened(2).intersection(chamber.middle()), p.limestone);
    builder.stack(altar + IVec3::Y, &[p.gold, p.spirit_flame]);
    for bay in chamber.bays() {
        builder.stack(bay.at, &[p.gold, p.jackal]);
    }
}

pub(super) fn treasury(chamber: &Chamber, stream: &mut Stream, builder: &mut Builder) {
    let p = builder.palette;
    for pier in chamber.piers() {
        builder.place_round(CellBox::cell(pier).widened(2).intersection(chamber.middle()), p.coins);
        for cell in CellBox::cell(pier).widened(2).intersection(chamber.middle()).cells() {
            if stream.chance(1, 5) {
                builder.put(cell, if stream.chance(1, 3) { p.urn } else { MaterialId::AIR });
            }
        }
        builder.put(pier, p.gold);
        builder.container(ContainerKind::Chest, pier + IVec3::Y, pier + IVec3::Z, chamber.floor);
    }
    for (n, bay) in chamber.bays().into_iter().enumerate() {
        if n % 2 == 0 {
            builder.brazier(bay.at, bay.inward, chamber.floor);
        } else {
            chamber.chest(bay, builder);
        }
        bay.flanks().into_iter().for_each(|flank| builder.put(flank, p.coins));
    }
}

pub(super) fn cistern(chamber: &Chamber, builder: &mut Builder) {
    let p = builder.palette;
    pool(chamber.middle(), builder);
    for pier in chamber.piers() {
        builder.put(pier - IVec3::Y, p.granite);
        chamber.column(pier, builder);
    }
    for bay in chamber.bays() {
        builder.put(bay.at, p.urn);
    }
}

pub(super) fn statue_gallery(chamber: &Chamber, builder: &mut Builder) {
    let p = builder.palette;
    builder.pave(chamber.middle(), p.granite);
    for bay in chamber.bays() {
        statue_niche(bay, p.lapis, builder);
    }
    for corner in chamber.middle().corners() {
        builder.brazier(corner, Facing::South, chamber.floor);
    }
    for pier in chamber.piers() {
        builder.place(CellBox::cell(pier).courses(0, chamber.height()), p.glyphs);
        for way in Facing::ALL {
            builder.stack(pier + way.step(), &[p.basalt, p.statue]);
        }
    }
}

pub(super) fn archive(chamber: &Chamber, stream: &mut Stream, builder: &mut Builder) {
    let (p, middle) = (builder.palette, chamber.middle());
    let shelf = IVec3::new(middle.size().x.min(5), 1, 1);
    for cells in
        lattice(middle, IVec3::new(7, 1, 4), shelf).map(|start| CellBox::sized(start, shelf))
    {
        builder.place(cells.courses(0, 4), p.ochre);
        builder.place(cells.courses(4, 5), p.frieze);
        let holes =
            [1, 3].into_iter().flat_map(|up| cells.grown([-1, 0, 0]).moved([0, up, 0]).cells());
        let (full, empty): (Vec<_>, _) =
            holes.map(CellBox::cell).partition(|_| stream.chance(3, 5));
        builder.place_all(full.into_iter(), p.urn);
        builder.place_all(empty.into_iter(), MaterialId::AIR);
    }
    for bay in chamber.bays() {
        builder.brazier(bay.at, bay.inward, chamber.floor);
    }
}

pub(super) fn storeroom(chamber: &Chamber, stream: &mut Stream, builder: &mut Builder) {
    const STACK: IVec3 = IVec3::new(3, 1, 3);
    let p = builder.palette;
    for cells in
        lattice(chamber.middle(), STACK + 1, STACK).map(|corner| CellBox::sized(corner, STACK))
    {
        builder.place_all(cells.cells().filter(|_| stream.chance(3, 4)).map(CellBox::cell), p.urn);
        let middle = cells.centre();
        if stream.chance(1, 3) {
            builder.container(ContainerKind::Chest, middle, middle + IVec3::Z, chamber.floor);
        } else {
            builder.stack(middle, &[p.red_beds, p.urn]);
        }
    }
    for (number, bay) in chamber.bays().into_iter().enumerate() {
        bay.flanks().into_iter().for_each(|flank| builder.put(flank, p.urn));
        match number % 2 {
            0 => builder.brazier(bay.at, bay.inward, chamber.floor),
            _ => chamber.chest(bay, builder),
        }
    }
}

pub(super) fn embalming_room(chamber: &Chamber, builder: &mut Builder) {
    const PLACE: IVec3 = IVec3::new(3, 1, 3);
    let p = builder.palette;
    for corner in lattice(chamber.middle(), PLACE + 2, PLACE) {
        let place = CellBox::sized(corner, PLACE);
        builder.pave(place, p.chalk);
        builder.place(place.grown([-1, 0, 0]), p.limestone);
        builder.put(place.side(Facing::North).centre() + IVec3::Y, p.mummy);
        place.corners().into_iter().for_each(|at| builder.put(at, p.urn));
    }
    for (number, bay) in chamber.bays().into_iter().enumerate() {
        builder.stack(bay.at, &[p.basalt, if number % 2 == 0 { p.grave_flame } else { p.jackal }]);
    }
}

pub(super) fn throne_room(chamber: &Chamber, stream: &mut Stream, builder: &mut Builder) {
    let (p, middle) = (builder.palette, chamber.middle());
    let ends = if middle.size().x > middle.size().z {
        [Facing::West, Facing::East]
    } else {
        [Facing::North, Facing::South]
    };
    let back = stream.one_of(&ends);
    let (ahead, across) = (-back.step(), back.turned(1).step().abs());
    let seat = CellBox::cell(middle.side(back).centre() + ahead);
    builder.pave(
        seat.grown(across).union(CellBox::cell(middle.side(back.opposite()).centre())),
        p.ochre,
    );
    builder.place(seat.widened(1).grown(across).intersection(middle), p.granite);
    builder.place(seat.moved(-ahead).grown(across).courses(1, 3), p.gold);
    builder.place(seat.moved(-ahead).courses(2, 4), p.sarcophagus);
    builder.place(seat.moved(-ahead).courses(4, 5), p.gold);
    builder.put(seat.min + IVec3::Y, p.statue);
    for side in [across, -across] {
        builder.brazier(seat.min + side + ahead + IVec3::Y, back.opposite(), chamber.floor);
    }
    chamber.bays().into_iter().for_each(|bay| chamber.post(bay.at, builder));
}

pub(super) fn garden(chamber: &Chamber, stream: &mut Stream, builder: &mut Builder) {
    let (p, bed) = (builder.palette, chamber.middle());
    builder.pave(bed, p.moss);
    for plant in [p.papyrus, p.tussock] {
        builder.place_all(bed.cells().filter(|_| stream.chance(1, 5)).map(CellBox::cell), plant);
    }
    let roof = bed.courses(chamber.height() - 1, chamber.height());
    builder
        .place_all(roof.cells().filter(|_| stream.chance(1, 7)).map(CellBox::cell), p.glow_worms);
    for pier in chamber.piers() {
        builder.stack(pier, &[p.palm_trunk, p.palm_trunk, p.palm_trunk, p.fronds]);
    }
    for bay in chamber.bays() {
        builder.put(bay.at, p.crystals);
    }
}

pub(super) fn ossuary(chamber: &Chamber, stream: &mut Stream, builder: &mut Builder) {
    let p = builder.palette;
    // A beast is laid out at each pier, with its head to the south.
    for pier in chamber.piers() {
        let bier = CellBox::cell(pier).widened(1);
        builder.pave(bier.widened(1), p.basalt);
        builder.place(bier.grown([-1, 0, 0]), p.ribs);
        builder.put(pier + IVec3::Z, p.skull);
    }
    for bay in chamber.bays() {
        builder.put(bay.at, p.grave_flame);
        for flank in bay.flanks() {
            builder.put(flank, stream.one_of(&[p.stones, p.urn, MaterialId::AIR]));
            builder.put(flank - bay.inward.step() + IVec3::Y, p.urn);
        }
    }
}
