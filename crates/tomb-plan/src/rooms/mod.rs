//! How each kind of room is lined and furnished.

pub(crate) mod furniture;

use furniture::{Chamber, statue_niche};
use tomb_core::{CellBox, Facing, IVec3, MarkerKind, MaterialId, Stream};

use crate::{
    FloorLayout, RoomKind,
    build::{Builder, Measure, Palette, Site},
};

/// The layer of a gallery's gold band, which runs on through the rooms on the route.
const TRIM_LAYER: usize = 3;

pub(crate) fn rooms(site: &Site, floor: &FloorLayout, builder: &mut Builder) {
    let stream = &mut site.floor_stream("furniture", floor.floor());
    for room in floor.rooms() {
        let height = floor.room_bounds(room).size().y;
        let chamber = &Chamber::new(*floor.grid(), room.squares, height, floor.floor());
        let Finish { paving, mut walls, ceiling } = finish(room.kind, builder.palette);
        if floor.route().iter().any(|&square| room.squares.contains(square)) {
            walls[TRIM_LAYER] = builder.palette.gold;
        }
        chamber.excavate(&walls[..height as usize], |at, way| floor.is_open(at, way), builder);
        builder.pave(chamber.space, paving);
        builder.roof(chamber.space, ceiling);
        match room.kind {
            RoomKind::LightWell => chamber.wellhead(site.shaft, builder),
            RoomKind::PillaredHall => pillared_hall(chamber, builder),
            RoomKind::Crypt => crypt(chamber, stream, builder),
            RoomKind::Shrine => shrine(chamber, builder),
            RoomKind::Treasury => treasury(chamber, stream, builder),
            RoomKind::Cistern => cistern(chamber, builder),
            RoomKind::StatueGallery => statue_gallery(chamber, builder),
        }
        let in_lane = chamber.middle().widened(1).side(Facing::West).centre();
        builder.mark(MarkerKind::Room, in_lane, Facing::East, floor.floor());
    }
}

struct Finish {
    paving: MaterialId,
    walls: [MaterialId; 6],
    ceiling: MaterialId,
}

fn finish(kind: RoomKind, p: Palette) -> Finish {
    let (paving, [plinth, low, high, cornice], ceiling) = match kind {
        RoomKind::LightWell => {
            (p.paving, [p.granite, p.glyphs, p.limestone, p.frieze], p.limestone)
        }
        RoomKind::PillaredHall => (p.paving, [p.granite, p.glyphs, p.glyphs, p.frieze], p.stars),
        RoomKind::Crypt => (p.paving, [p.basalt, p.rock, p.rock, p.rock], p.rock),
        RoomKind::Shrine => (p.basalt, [p.lapis, p.limestone, p.glyphs, p.lapis], p.stars),
        RoomKind::Treasury => (p.granite, [p.basalt, p.ochre, p.frieze, p.gold], p.ochre),
        RoomKind::Cistern => {
            (p.limestone, [p.faience, p.faience, p.limestone, p.frieze], p.limestone)
        }
        RoomKind::StatueGallery => {
            (p.limestone, [p.granite, p.sandstone, p.sandstone, p.glyphs], p.sandstone)
        }
    };
    Finish { paving, walls: [plinth, low, low, high, high, cornice], ceiling }
}

/// The cells of the room's middle that lie `pitch` apart, as a centred pattern of things that each
/// take up `size`.
fn lattice(chamber: &Chamber, pitch: IVec3, size: IVec3) -> impl Iterator<Item = IVec3> + use<> {
    let middle = chamber.middle();
    let places = CellBox::new(middle.min, middle.max - size + 1);
    let start = places.min + (places.size() - 1) % pitch / 2;
    places.cells().filter(move |&cell| (cell - start) % pitch == IVec3::ZERO)
}

fn pillared_hall(chamber: &Chamber, builder: &mut Builder) {
    for foot in lattice(chamber, IVec3::splat(4), IVec3::ONE) {
        chamber.column(foot, builder);
    }
    for bay in chamber.bays().into_iter().step_by(2) {
        builder.brazier(bay.at, bay.inward, chamber.floor);
    }
}

fn crypt(chamber: &Chamber, stream: &mut Stream, builder: &mut Builder) {
    const BIER: IVec3 = IVec3::new(1, 1, 2);
    let p = builder.palette;
    for bay in chamber.bays() {
        for cell in bay.flanks().map(|flank| flank - bay.inward.step() + IVec3::Y) {
            builder.put(cell, if stream.chance(2, 3) { p.urn } else { MaterialId::AIR });
        }
    }
    for head in lattice(chamber, BIER + 2, BIER) {
        builder.place(CellBox::sized(head, BIER), p.basalt);
        if stream.chance(4, 5) {
            builder.put(head + IVec3::Y, p.mummy);
        }
    }
    for bay in chamber.bays().into_iter().step_by(3) {
        builder.put(bay.at, p.grave_flame);
    }
}

fn shrine(chamber: &Chamber, builder: &mut Builder) {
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

fn treasury(chamber: &Chamber, stream: &mut Stream, builder: &mut Builder) {
    let p = builder.palette;
    for pier in chamber.piers() {
        builder.place_round(CellBox::cell(pier).widened(2).intersection(chamber.middle()), p.coins);
        for cell in CellBox::cell(pier).widened(2).intersection(chamber.middle()).cells() {
            if stream.chance(1, 5) {
                builder.put(cell, if stream.chance(1, 3) { p.urn } else { MaterialId::AIR });
            }
        }
        builder.stack(pier, &[p.gold, p.chest]);
    }
    for (n, bay) in chamber.bays().into_iter().enumerate() {
        if n % 2 == 0 {
            builder.brazier(bay.at, bay.inward, chamber.floor);
        } else {
            builder.put(bay.at, p.chest);
        }
        bay.flanks().into_iter().for_each(|flank| builder.put(flank, p.coins));
    }
}

fn cistern(chamber: &Chamber, builder: &mut Builder) {
    let p = builder.palette;
    let pool = chamber.middle().courses(-1, 0);
    builder.lay(pool.widened(1).courses(-1, 1), p.faience);
    builder.place(pool, p.water);
    for pier in chamber.piers() {
        builder.put(pier - IVec3::Y, p.granite);
        chamber.column(pier, builder);
    }
    for bay in chamber.bays() {
        builder.put(bay.at, p.urn);
    }
}

fn statue_gallery(chamber: &Chamber, builder: &mut Builder) {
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
