//! A room as it will be built into a tomb, and the checks that it is closed and fits its storeys.

mod markers;
mod region;
mod routes;

use std::collections::{BTreeMap, btree_map::Entry};

use region::Region;
use tomb_core::{
    CellBox, Facing, Floor, IVec3, Marker, MaterialId, MaterialKind, Materials, Terrain,
};

use super::{AuthoredRoom, check_size};
use crate::{
    CellFault, ContainerKind, Grid, RoomError, Square, Squares,
    build::{Frame, Measure, STOREY},
    maze::{corridors::CORRIDOR_HEIGHT, grid::WALL},
};

/// Layers of a room under its sill: the paving, and the ceiling of the floor below as a pool's bed.
const DEPTH: i32 = 2;
/// Layers from the sill up to the highest ceiling.
const HEADROOM: i32 = STOREY - DEPTH;

/// A checked room, in its own space. As a [`Terrain`] it stands in endless stone, with the first
/// cell of a passage outside each doorway.
#[derive(Debug)]
pub(crate) struct Template {
    pub(crate) bounds: CellBox,
    /// The layer that goes on the level of the maze.
    pub(crate) sill: i32,
    /// Whether it reaches through the floor above.
    pub(crate) is_tall: bool,
    /// Cells by which it may reach into the walls round its squares. The last is the corridor's.
    overhang: i32,
    /// The cells just outside each doorway, and the way out.
    pub(crate) thresholds: Vec<(CellBox, Facing)>,
    /// All on floor 0.
    pub(crate) markers: Vec<Marker>,
    /// For each cell of the bounds. What is untouched is left to the tomb's stone.
    blocks: Vec<(MaterialId, MaterialKind)>,
}

impl Template {
    /// Adds the room's materials to the table, whose ids the template then uses.
    pub(crate) fn new(room: &AuthoredRoom, table: &mut Materials) -> Result<Self, RoomError> {
        room.check_ranges()?;
        let bounds =
            room.doorways.iter().fold(room.map.bounds(), |all, &doorway| all.union(doorway));
        check_size(bounds)?;
        let thresholds = room.doorways.iter().map(|&doorway| threshold(doorway, bounds));
        let thresholds = thresholds.collect::<Result<_, _>>()?;
        let mut corners = room.doorways.iter().map(|doorway| doorway.min);
        let sill = corners.clone().fold(i32::MAX, |sill, at| sill.min(at.y));
        CellFault::UnevenDoorway
            .at_any(corners.find(|at| at.y != sill && at.y != sill + STOREY))?;
        // On the route, a passage must not come out between two squares of different zones.
        let overhang = if room.on_route { 0 } else { WALL - 1 };

        let blocks = paint(room, bounds, table)?;
        let mut template = Self {
            bounds,
            sill,
            is_tall: false,
            overhang,
            thresholds,
            markers: Vec::new(),
            blocks,
        };
        template.hollow_out(&room.doorways)?;
        template.is_tall = template.check_storeys()?;
        if room.on_route && template.sides_with_doorways().count() < 2 {
            return Err(RoomError::NoWayThrough);
        }
        markers::check_blocks(&template)?;
        let safe = routes::safe_cells(&template)?;
        routes::check_falls(&template)?;
        template.markers = markers::markers(&template, &room.markers, &safe, table)?;
        Ok(template)
    }

    /// Cells along its longer side.
    pub(crate) fn across(&self) -> i32 {
        self.bounds.size().x.max(self.bounds.size().z)
    }

    /// The most cells along a side that so many squares have room for.
    pub(crate) fn cells_in(&self, squares: i32, pitch: i32) -> i32 {
        squares * pitch - WALL + 2 * self.overhang
    }

    fn squares_for(&self, cells: i32, pitch: i32) -> i32 {
        ((cells - self.cells_in(0, pitch) + pitch - 1) / pitch).max(1)
    }

    /// Squares along its longer side.
    pub(crate) fn squares_across(&self, pitch: i32) -> i32 {
        self.squares_for(self.across(), pitch)
    }

    /// The squares that it takes from a corner, when it is turned.
    pub(crate) fn footprint(&self, grid: &Grid, corner: Square, quarters: u8) -> Squares {
        let size = Frame { origin: IVec3::ZERO, quarters }.cells(self.bounds).size();
        let [columns, rows] = [size.x, size.z].map(|cells| self.squares_for(cells, grid.pitch()));
        Squares::sized(corner, columns, rows)
    }

    /// Those of its lowest storey.
    pub(crate) fn sides_with_doorways(&self) -> impl Iterator<Item = Facing> {
        let has_one = |&side: &Facing| {
            self.thresholds.iter().any(|&(cells, out)| out == side && cells.min.y == self.sill)
        };
        Facing::ALL.into_iter().filter(has_one)
    }

    /// The first threshold of each storey that has any.
    fn first_thresholds(&self) -> impl Iterator<Item = (CellBox, Facing)> {
        let first_at = |y| self.thresholds.iter().copied().find(|(cells, _)| cells.min.y == y);
        [self.sill, self.sill + STOREY].into_iter().filter_map(first_at)
    }

    /// What to paint. Of the layer that is the ceiling below, that is only what shows from above.
    pub(crate) fn voxels(&self, table: &Materials) -> impl Iterator<Item = (IVec3, MaterialId)> {
        let is_covered = |cell: IVec3| table[self.block(cell + IVec3::Y).0].is_opaque();
        let shows = move |&cell: &IVec3| cell.y > self.sill - DEPTH || !is_covered(cell);
        let voxels = self.bounds.cells().filter(shows).map(|cell| (cell, self.block(cell).0));
        voxels.filter(|&(_, id)| id != MaterialId::UNTOUCHED)
    }

    pub(crate) fn block(&self, cell: IVec3) -> (MaterialId, MaterialKind) {
        let outside = (MaterialId::UNTOUCHED, MaterialKind::Untouched);
        self.bounds.index_of(cell).map_or(outside, |index| self.blocks[index])
    }

    pub(crate) fn container_at(&self, cell: IVec3, table: &Materials) -> Option<ContainerKind> {
        let name = &table[self.block(cell).0].name;
        ContainerKind::ALL.iter().copied().find(|kind| kind.material() == name)
    }

    pub(crate) fn cells_of(&self, kind: MaterialKind) -> impl Iterator<Item = IVec3> {
        self.bounds.cells().filter(move |&cell| self.block(cell).1 == kind)
    }

    /// A marker that faces the middle, unless it has a facing.
    pub(crate) fn marker(&self, marker: super::RoomMarker) -> Marker {
        let inward = crate::build::frame::along(self.bounds.centre() - marker.at);
        Marker::new(marker.kind, marker.at, marker.facing.unwrap_or(inward), Floor(0))
    }

    /// Turns the untouched cells within the walls into air, if there is no gap in those.
    fn hollow_out(&mut self, doorways: &[CellBox]) -> Result<(), RoomError> {
        let (bounds, kind) = (self.bounds, |cell| self.block(cell).1);
        // There is stone over any room, so the top is no part of the rim.
        let within = bounds.widened(-1).layers(bounds.min.y + 1, bounds.max.y);
        let in_doorway = |cell: IVec3| doorways.iter().any(|doorway| doorway.contains(cell));
        let on_rim = |&cell: &IVec3| !within.contains(cell) && !in_doorway(cell);
        let is_open = |&cell: &IVec3| bounds.contains(cell) && kind(cell) != MaterialKind::Solid;
        let is_blank = |cell: &IVec3| is_open(cell) && kind(*cell) == MaterialKind::Untouched;

        let openings = doorways.iter().flat_map(|doorway| doorway.cells()).filter(is_open);
        let inside = Region::flood(openings, |cell| neighbours(cell).filter(is_open));
        CellFault::Open.at_any(inside.cells.iter().copied().filter(on_rim))?;
        let rim = || bounds.cells().filter(on_rim).filter(is_open);
        CellFault::Open.at_any(rim().filter(|cell| !is_blank(cell)))?;
        let outside = Region::flood(rim(), |cell| neighbours(cell).filter(is_blank));

        for (cell, block) in bounds.cells().zip(&mut self.blocks) {
            if block.1 == MaterialKind::Untouched && !outside.contains(cell) {
                *block = (MaterialId::AIR, MaterialKind::Air);
            }
        }
        Ok(())
    }

    /// Returns whether it takes two.
    fn check_storeys(&self) -> Result<bool, RoomError> {
        let (bed, ceiling) = (self.sill - DEPTH, self.sill + HEADROOM);
        let painted =
            || self.bounds.cells().filter(|&cell| self.block(cell).0 != MaterialId::UNTOUCHED);
        let is_open = |cell| self.kind_at(cell) != MaterialKind::Solid;
        CellFault::TooDeep.at_any(painted().filter(|cell| cell.y < bed))?;
        let over =
            |ceiling| painted().filter(move |&cell| cell.y + i32::from(is_open(cell)) > ceiling);
        CellFault::TooHigh.at_any(over(ceiling + STOREY))?;
        Ok(over(ceiling).next().is_some())
    }
}

impl Terrain for Template {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        match self.block(cell).1 {
            MaterialKind::Untouched
                if self.thresholds.iter().any(|threshold| threshold.0.contains(cell)) =>
            {
                MaterialKind::Air
            }
            MaterialKind::Untouched => MaterialKind::Solid,
            kind => kind,
        }
    }
}

fn neighbours(cell: IVec3) -> impl Iterator<Item = IVec3> {
    IVec3::AXES.into_iter().flat_map(move |axis| [cell - axis, cell + axis])
}

/// The cells outside a doorway, which are no higher than a corridor, and the way out.
fn threshold(doorway: CellBox, bounds: CellBox) -> Result<(CellBox, Facing), RoomError> {
    let wall = |way: Facing| bounds.side(way).grown(-way.turned(1).step().abs());
    let out = Facing::ALL.into_iter().find(|&way| wall(way).encloses(doorway));
    let height = doorway.size().y;
    let out = out.filter(|_| height >= 2).ok_or(CellFault::MisplacedDoorway.at(doorway.min))?;
    Ok((doorway.courses(0, height.min(CORRIDOR_HEIGHT)).moved(out.step()), out))
}

fn paint(
    room: &AuthoredRoom,
    bounds: CellBox,
    table: &mut Materials,
) -> Result<Vec<(MaterialId, MaterialKind)>, RoomError> {
    let mut own = vec![MaterialId::UNTOUCHED; bounds.volume() as usize];
    room.map.runs(bounds, |run, id| {
        run.cells().filter_map(|cell| bounds.index_of(cell)).for_each(|index| own[index] = id);
    });
    let mut adopted = BTreeMap::new();
    let adopt = |id| {
        let material = &room.map.materials()[id];
        let id = match adopted.entry(id) {
            _ if material.kind == MaterialKind::Untouched => MaterialId::UNTOUCHED,
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => *new.insert(super::materials::adopt(table, material)?),
        };
        Ok((id, material.kind))
    };
    own.into_iter().map(adopt).collect()
}
