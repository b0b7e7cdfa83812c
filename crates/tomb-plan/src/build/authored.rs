//! Casts the authored rooms, and digs from their doorways to the corridors.

use std::collections::BTreeMap;

use tomb_core::{CellBox, Facing, IVec3, Marker};

use super::{Mason, Measure};
use crate::{
    PlacedRoom,
    arrange::RoomSite,
    authored::{Stock, stencils},
    frame::Frame,
    site::Site,
};

/// Run it before the corridors, so that a gallery's lining and gold band win over a passage's.
pub(crate) fn authored_rooms(
    site: &Site,
    stock: Stock,
    rooms: &[RoomSite],
    mason: &mut Mason,
) -> Vec<PlacedRoom> {
    // Copies that are turned the same way share their stencils.
    let mut casts = BTreeMap::new();
    let build = |&it: &RoomSite| {
        let (mould, grid) = (&stock.moulds[it.room], site.grid_of(it.floor));
        let frame = it.frame(mould, &grid);
        for (cells, out) in it.passages(mould, &grid) {
            passage(cells, out, mason);
        }
        for &marker in &mould.markers {
            let Marker { kind, at, facing, .. } = frame.marker(marker);
            mason.mark(kind, at, facing, it.floor);
        }

        let world = mason.placement.around(frame);
        let strokes = casts.entry((it.room, world.quarters)).or_insert_with(|| {
            let turn = Frame { origin: IVec3::ZERO, ..world };
            stencils(mould.voxels(&stock.materials).map(|(cell, id)| (turn.cell(cell), id)))
        });
        mason.cast(strokes, world.origin);
        let name = &site.settings.rooms[it.room].name;
        PlacedRoom::new(name, world.cells(mould.bounds), world.facing(Facing::South), it.floor)
    };
    let placed = rooms.iter().map(build).collect();
    mason.materials = stock.materials;
    placed
}

/// Lined like the way into a cavern, so that it shows from the corridor.
fn passage(cells: CellBox, out: Facing, mason: &mut Mason) {
    let (p, height) = (mason.palette, cells.size().y);
    let lining = cells.grown(out.turned(1).step().abs());
    mason.lay(lining, p.limestone);
    mason.lay(lining.courses(1, height), p.glyphs);
    mason.lay(lining.courses(height, height + 1), p.frieze);
    mason.hollow(cells);
}
