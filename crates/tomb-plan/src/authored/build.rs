//! Places the authored rooms, and digs from their doorways to the corridors.

use std::collections::BTreeMap;

use tomb_core::{CellBox, Facing, Floor, IVec3, Marker, MarkerKind};

use super::{Library, PlacedRoom, site::RoomSite, stencils};
use crate::{
    Container,
    build::{Builder, Frame, Measure, STOREY, Site},
};

/// Run it before the corridors, so that a gallery's lining and gold band win over a passage's.
pub(crate) fn authored_rooms(
    site: &Site,
    library: Library,
    rooms: &[RoomSite],
    builder: &mut Builder,
) -> Vec<PlacedRoom> {
    // Copies that are turned the same way share their stencils.
    let mut turned = BTreeMap::new();
    let build = |&placed: &RoomSite| {
        let (template, grid) = (&library.templates[placed.room], site.grid_of(placed.floor));
        let frame = placed.frame(template, &grid);
        for (cells, out) in placed.passages(template, &grid) {
            passage(cells, out, builder);
        }
        // The gates mark those places for a need that they use.
        for &marker in template.markers.iter().filter(|marker| !marker.kind.is_need()) {
            let Marker { kind, at, facing, .. } = frame.marker(marker);
            // The layer that feet stand on goes with them.
            let is_upstairs = at.y >= grid.level() + STOREY - 1;
            let floor = Floor(placed.floor.0 - u16::from(is_upstairs));
            builder.mark(kind, at, facing, floor);
            let faced = template.container_at(marker.at + marker.facing.step(), &library.materials);
            if let Some(container) = faced.filter(|_| kind == MarkerKind::Loot) {
                builder.containers.push(Container::new(container, at + facing.step(), at, floor));
            }
        }

        let world = builder.placement.around(frame);
        let strokes = turned.entry((placed.room, world.quarters)).or_insert_with(|| {
            let turn = Frame { origin: IVec3::ZERO, ..world };
            stencils(template.voxels(&library.materials).map(|(cell, id)| (turn.cell(cell), id)))
        });
        builder.place_strokes(strokes, world.origin);
        let name = &site.settings.rooms[placed.room].name;
        let bounds = world.cells(template.bounds);
        PlacedRoom::new(name, bounds, world.facing(Facing::South), placed.floor)
    };
    let placed = rooms.iter().map(build).collect();
    builder.materials = library.materials;
    placed
}

/// Lined like the way into a cavern, so that it shows from the corridor.
fn passage(cells: CellBox, out: Facing, builder: &mut Builder) {
    let (p, height) = (builder.palette, cells.size().y);
    let lining = cells.grown(out.turned(1).step().abs());
    builder.lay(lining, p.limestone);
    builder.lay(lining.courses(1, height), p.glyphs);
    builder.lay(lining.courses(height, height + 1), p.frieze);
    builder.hollow(cells);
}
