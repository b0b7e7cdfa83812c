//! A level seen from above. Walls come from the voxels, and colours from the layout.

use tomb_core::{CellBox, IVec2, IVec3, MarkerKind, MaterialId, MaterialKind, glam::Vec3Swizzles};
use tomb_plan::{FloorLayout, Plan, RoomKind, SquareKind, Zone};

use super::{
    NEST, PORTAL, authored,
    canvas::{BRAZIER, Colour, PAPER, Sketch, WATER, shaded},
    gates, underworld,
};

const WALL: Colour = [58, 48, 42];
const CORRIDOR: Colour = [150, 136, 116];
const GALLERY: Colour = [226, 180, 72];
const BALCONY: Colour = [204, 176, 226];
const STAIRS_DOWN: Colour = [70, 200, 96];
const STAIRS_UP: Colour = [250, 250, 250];
const PIT: Colour = [0, 0, 0];
const SLAB: Colour = [226, 64, 52];
const DAYLIGHT: Colour = [255, 250, 200];
const TORCH: Colour = [255, 150, 40];
const TRAP: Colour = [0, 255, 230];
const ROOMS: [(RoomKind, Colour); 15] = [
    (RoomKind::LightWell, [206, 196, 166]),
    (RoomKind::PillaredHall, [196, 134, 104]),
    (RoomKind::Crypt, [108, 116, 124]),
    (RoomKind::Shrine, [132, 128, 214]),
    (RoomKind::Treasury, [184, 196, 84]),
    (RoomKind::Cistern, [96, 184, 184]),
    (RoomKind::StatueGallery, [196, 140, 184]),
    (RoomKind::Archive, [170, 96, 72]),
    (RoomKind::Storeroom, [214, 164, 120]),
    (RoomKind::EmbalmingRoom, [176, 196, 204]),
    (RoomKind::ThroneRoom, [84, 96, 176]),
    (RoomKind::Garden, [112, 176, 96]),
    (RoomKind::Ossuary, [222, 214, 200]),
    (RoomKind::Atrium, [150, 214, 200]),
    (RoomKind::ColossusHall, [168, 84, 124]),
];

pub(super) fn legend(plan: &Plan) -> Vec<(String, Colour)> {
    let features = [
        ("gallery", GALLERY),
        ("balcony", BALCONY),
        ("stairs down", STAIRS_DOWN),
        ("stairs up", STAIRS_UP),
        ("pit", PIT),
        ("cracked slab", SLAB),
        ("light shaft", DAYLIGHT),
        ("water", WATER),
        ("torch", TORCH),
        ("brazier", BRAZIER),
        ("arrow trap", TRAP),
    ];
    let rooms = ROOMS.map(|(kind, colour)| (kind.name().replace('_', " "), colour));
    let named = |(name, colour): (&str, Colour)| (name.to_owned(), colour);
    let spawners = [(MarkerKind::Nest, NEST), (MarkerKind::Portal, PORTAL)].into_iter();
    let spawners = spawners.filter_map(|(kind, entry)| plan.markers_of(kind).next().map(|_| entry));
    let rest = underworld::LEGEND.into_iter().chain(spawners).map(named);
    features
        .map(named)
        .into_iter()
        .chain(gates::legend(plan))
        .chain(rooms)
        .chain(rest)
        .chain(authored::legend(plan))
        .collect()
}

/// The level on which feet stand at height `level`, over the columns of `area`.
pub(super) fn floor_plan(
    (plan, zones): (&Plan, &[Zone]),
    area: CellBox,
    level: i32,
    layout: Option<&FloorLayout>,
    scale: i32,
) -> Sketch {
    let region = area.layers(level - 1, level + 3);
    let blocks = super::Blocks::carve(plan, region);
    let mut sketch = Sketch::new(region.size().xz() * scale);
    let corner_of = |cell: IVec3| (cell - region.min).xz() * scale;
    let flight_up = layout.map_or(CellBox::EMPTY, |floor| {
        let (grid, stairs) = (floor.grid(), floor.stairs_up());
        grid.cells(stairs.flight).union(grid.cells(stairs.flight).moved(stairs.down.step() * 3))
    });
    let (authored, zones) = (authored::colours_on(plan, layout), gates::colours_on(zones, layout));
    for feet in area.layers(level, level + 1).cells() {
        let [below, at, head, over] = [-1, 0, 1, 2].map(|up| blocks.at(feet + IVec3::Y * up));
        let kind = |id: MaterialId| plan.blueprint().materials()[id].kind;
        let of_room = authored.get(&[feet.x, feet.z]).copied();
        let ground = of_room.or_else(|| colour_of_place(layout?, feet));
        let ground = ground
            .or_else(|| zones.get(&layout?.grid().square_at(feet)?).copied())
            .unwrap_or(CORRIDOR);
        let colour = if flight_up.contains(feet) {
            STAIRS_UP
        } else if [at, head, over].iter().all(|&id| kind(id).blocks_bodies()) {
            WALL
        } else if underworld::is_in_a_cavern(plan, feet) {
            // Its dome or its bed. On the floor where it is crossed, it is drawn over this.
            shaded(WALL, 60)
        } else if plan.shaft().contains(feet) && !kind(at).blocks_bodies() {
            DAYLIGHT
        } else if kind(at).blocks_bodies() {
            shaded(ground, 62)
        } else {
            match kind(below) {
                _ if kind(head) == MaterialKind::Climbable => underworld::VINE,
                MaterialKind::Untouched => PAPER,
                MaterialKind::Water => WATER,
                MaterialKind::Lava if of_room.is_some() => underworld::LAVA,
                MaterialKind::Crumbling => SLAB,
                MaterialKind::Air if is_pit(layout, feet) => PIT,
                MaterialKind::Air if ground == BALCONY => shaded(ground, 40),
                MaterialKind::Air if of_room.is_some() => shaded(ground, 80),
                MaterialKind::Air => STAIRS_DOWN,
                _ => ground,
            }
        };
        sketch.rectangle(corner_of(feet), IVec2::splat(scale), colour);
    }
    for feature in underworld::features_on(plan, level) {
        for (column, colour) in underworld::from_above(plan, feature) {
            sketch.rectangle(corner_of(column), IVec2::splat(scale), colour);
        }
    }
    for marker in plan.markers().iter().filter(|marker| region.contains(marker.at)) {
        let colour = match marker.kind {
            MarkerKind::Torch => TORCH,
            MarkerKind::Brazier => BRAZIER,
            MarkerKind::Trap => TRAP,
            MarkerKind::Loot => gates::LOOT,
            MarkerKind::Nest => NEST.1,
            MarkerKind::Portal => PORTAL.1,
            MarkerKind::Destination(_) | MarkerKind::Point(_) => authored::MARKER,
            _ => continue,
        };
        sketch.rectangle(corner_of(marker.at), IVec2::splat(scale), colour);
    }
    gates::draw(plan, region, scale, &mut sketch);
    sketch
}

fn is_pit(layout: Option<&FloorLayout>, cell: IVec3) -> bool {
    layout.and_then(|floor| floor.kind(floor.grid().square_at(cell)?)) == Some(SquareKind::Pit)
}

fn colour_of_place(floor: &FloorLayout, cell: IVec3) -> Option<Colour> {
    let square = floor.grid().square_at(cell)?;
    match floor.kind(square)? {
        SquareKind::Gallery => Some(GALLERY),
        SquareKind::Balcony => Some(BALCONY),
        SquareKind::Room => {
            let room = floor.rooms().iter().find(|room| room.squares.contains(square))?;
            ROOMS.iter().find(|(kind, _)| *kind == room.kind).map(|&(_, colour)| colour)
        }
        _ => None,
    }
}
