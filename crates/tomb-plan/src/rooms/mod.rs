//! How each kind of room is lined and furnished.

mod furnishings;
pub(crate) mod furniture;
mod two_storeys;

use furniture::Chamber;
use tomb_core::MaterialId;

use crate::{
    ContainerKind, FloorLayout, RoomKind,
    build::{Builder, Palette, Site},
    maze::layout::ROOM_HEIGHT,
};

/// The layer of a gallery's gold band, which runs on through the rooms on the route.
const TRIM_LAYER: usize = 3;

pub(crate) fn rooms(
    site: &Site,
    above: Option<&FloorLayout>,
    floor: &FloorLayout,
    builder: &mut Builder,
) {
    let stream = &mut site.floor_stream("furniture", floor.floor());
    for room in floor.rooms() {
        let height = floor.room_bounds(room).size().y.min(ROOM_HEIGHT);
        let chamber = &Chamber::new(*floor.grid(), room.squares, height, floor.floor());
        let Finish { paving, mut walls, ceiling } = finish(room.kind, builder.palette);
        let mut top = chamber.space;
        if let Some(above) = above.filter(|_| room.kind.has_two_storeys()) {
            top = two_storeys::balcony(above, room.squares, &walls, builder);
        }
        if floor.route().iter().any(|&square| room.squares.contains(square)) {
            walls[TRIM_LAYER] = builder.palette.gold;
        }
        chamber.excavate(&walls[..height as usize], |at, way| floor.is_open(at, way), builder);
        builder.pave(chamber.space, paving);
        builder.roof(top, ceiling);
        match room.kind {
            RoomKind::LightWell => chamber.wellhead(site.shaft, builder),
            RoomKind::PillaredHall => furnishings::pillared_hall(chamber, builder),
            RoomKind::Crypt => furnishings::crypt(chamber, stream, builder),
            RoomKind::Shrine => furnishings::shrine(chamber, builder),
            RoomKind::Treasury => furnishings::treasury(chamber, stream, builder),
            RoomKind::Cistern => furnishings::cistern(chamber, builder),
            RoomKind::StatueGallery => furnishings::statue_gallery(chamber, builder),
            RoomKind::Archive => furnishings::archive(chamber, stream, builder),
            RoomKind::Storeroom => furnishings::storeroom(chamber, stream, builder),
            RoomKind::EmbalmingRoom => furnishings::embalming_room(chamber, builder),
            RoomKind::ThroneRoom => furnishings::throne_room(chamber, stream, builder),
            RoomKind::Garden => furnishings::garden(chamber, stream, builder),
            RoomKind::Ossuary => furnishings::ossuary(chamber, stream, builder),
            RoomKind::Atrium => two_storeys::atrium(chamber, builder),
            RoomKind::ColossusHall => two_storeys::colossus_hall(chamber, stream, builder),
        }
        if let Some(kind) = container(room.kind) {
            chamber.stow(kind, |at, way| floor.is_open(at, way), builder);
        }
        chamber.mark(builder);
    }
}

/// What rewards a visit.
fn container(kind: RoomKind) -> Option<ContainerKind> {
    use RoomKind::*;
    match kind {
        LightWell => None,
        Crypt | EmbalmingRoom | Ossuary | StatueGallery => Some(ContainerKind::Sarcophagus),
        Treasury | Shrine | ThroneRoom | Archive | ColossusHall => Some(ContainerKind::Chest),
        PillaredHall | Cistern | Storeroom | Garden | Atrium => Some(ContainerKind::Urn),
    }
}

struct Finish {
    paving: MaterialId,
    walls: [MaterialId; ROOM_HEIGHT as usize],
    ceiling: MaterialId,
}

fn finish(kind: RoomKind, p: Palette) -> Finish {
    use RoomKind::*;
    let (paving, [plinth, low, high, cornice], ceiling) = match kind {
        LightWell => (p.paving, [p.granite, p.glyphs, p.limestone, p.frieze], p.limestone),
        PillaredHall => (p.paving, [p.granite, p.glyphs, p.glyphs, p.frieze], p.stars),
        Crypt => (p.paving, [p.basalt, p.rock, p.rock, p.rock], p.rock),
        Shrine => (p.basalt, [p.lapis, p.limestone, p.glyphs, p.lapis], p.stars),
        Treasury => (p.granite, [p.basalt, p.ochre, p.frieze, p.gold], p.ochre),
        Cistern => (p.limestone, [p.faience, p.faience, p.limestone, p.frieze], p.limestone),
        StatueGallery => {
            (p.limestone, [p.granite, p.sandstone, p.sandstone, p.glyphs], p.sandstone)
        }
        Archive => (p.limestone, [p.ochre, p.glyphs, p.glyphs, p.glyphs], p.limestone),
        Storeroom => (p.gravel, [p.red_beds, p.red_beds, p.sandstone, p.sandstone], p.red_beds),
        EmbalmingRoom => (p.basalt, [p.basalt, p.chalk, p.glyphs, p.basalt], p.chalk),
        ThroneRoom => (p.limestone, [p.basalt, p.lapis, p.glyphs, p.frieze], p.stars),
        Garden => (p.paving, [p.moss, p.limestone, p.faience, p.frieze], p.lapis),
        Ossuary => (p.shingle, [p.shale, p.shale, p.chalk, p.chalk], p.shale),
        Atrium => (p.limestone, [p.granite, p.limestone, p.glyphs, p.frieze], p.stars),
        ColossusHall => (p.paving, [p.basalt, p.glyphs, p.ochre, p.frieze], p.stars),
    };
    Finish { paving, walls: [plinth, low, low, high, high, cornice], ceiling }
}
