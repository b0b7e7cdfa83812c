//! The ways between floors, and to the outside.

use strum::{VariantArray, VariantNames};
use tomb_core::{CellBox, Floor, IVec3};

use super::Plan;
use crate::{
    FeatureKind, FloorLayout, SquareKind, Squares, Stairs,
    build::{Measure, STOREY},
};

/// A part of the world that a [`Link`] leads from or to, from the top down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Storey {
    /// The land, and the faces of the monument.
    Outside,
    /// The upper chamber and its gallery.
    Upper,
    /// The entrance hall.
    Ground,
    /// A floor of the maze.
    Floor(Floor),
    /// The burial chamber, and all behind it.
    Depths,
}

/// What a [`Link`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum LinkKind {
    /// The entrance, or the door to the terrace. It leads both ways.
    Door,
    /// Stairs. They lead both ways.
    Stairs,
    /// An open hole.
    Pit,
    /// A hole under a cracked slab.
    CrackedSlab,
    /// A room of two storeys that has doorways on both. Only a room of your own may have a way up.
    Balcony,
    /// The light shaft, from the oculus down. A body can fall through many of these at once. There is
    /// none where a grate caps the shaft.
    Shaft,
}

tomb_core::names!(LinkKind);

/// A way from one storey to a lower one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Link {
    /// What it is.
    pub kind: LinkKind,
    /// The higher end.
    pub from: Storey,
    /// The lower end.
    pub to: Storey,
    /// The cells that it leads through. For a flight of stairs they are those over its square.
    pub bounds: CellBox,
}

impl Plan {
    /// Every way between two storeys that needs no digging, from the top down. A level has none.
    pub fn links(&self) -> Vec<Link> {
        let Some(last) = self.floors().last() else { return Vec::new() };
        let mut links = Vec::new();
        let mut link = |kind, from, to, bounds| links.push(Link { kind, from, to, bounds });
        let bounds_of = |kind| self.feature(kind).map(|feature| feature.bounds);
        let flight = |floor: &FloorLayout, stairs: Stairs| floor.grid().cells(stairs.flight);

        let mut above = (Storey::Outside, self.shaft().max.y);
        let upper = bounds_of(FeatureKind::UpperChamber).map(|cells| (Storey::Upper, cells.min.y));
        let floors =
            self.floors().iter().map(|floor| (Storey::Floor(floor.floor()), floor.grid().level()));
        let storeys =
            upper.into_iter().chain([(Storey::Ground, self.entrance_hall().min.y)]).chain(floors);
        for (storey, level) in storeys.chain([(Storey::Depths, self.burial_chamber().min.y)]) {
            let cells = self.shaft().layers(level, above.1);
            if !self.material_at(cells.max.saturating_sub(IVec3::ONE)).kind.blocks_bodies() {
                link(LinkKind::Shaft, above.0, storey, cells);
            }
            above = (storey, level);
        }
        link(
            LinkKind::Door,
            Storey::Outside,
            Storey::Ground,
            CellBox::cell(self.entrance().at).courses(0, 2),
        );
        if let Some(terrace) = bounds_of(FeatureKind::Terrace) {
            link(LinkKind::Door, Storey::Outside, Storey::Upper, terrace);
        }
        if let Some(gallery) = bounds_of(FeatureKind::AscendingGallery) {
            link(LinkKind::Stairs, Storey::Upper, Storey::Ground, gallery);
        }
        let depth = self.burial_chamber().min.y - last.grid().level();
        link(
            LinkKind::Stairs,
            Storey::Floor(last.floor()),
            Storey::Depths,
            flight(last, last.stairs_down()).courses(depth, 0),
        );

        for (number, floor) in self.floors().iter().enumerate() {
            let (above, to) = (self.floors()[..number].last(), Storey::Floor(floor.floor()));
            let from = above.map_or(Storey::Ground, |above| Storey::Floor(above.floor()));
            link(LinkKind::Stairs, from, to, flight(floor, floor.stairs_up()).courses(0, STOREY));
            let Some(above) = above else { continue };
            for (hole, kind) in
                [(SquareKind::Pit, LinkKind::Pit), (SquareKind::CrackedSlab, LinkKind::CrackedSlab)]
            {
                for square in above.squares_of(hole) {
                    link(kind, from, to, floor.grid().cells(square).courses(0, STOREY));
                }
            }
            let own = self.placed_rooms().iter().filter(|room| room.floor == floor.floor());
            let rooms = floor.rooms().iter().map(|room| floor.room_bounds(room));
            for bounds in rooms
                .chain(own.map(|room| room.bounds))
                .filter(|&room| is_entered_from(above, room))
            {
                link(LinkKind::Balcony, from, to, bounds);
            }
        }
        links.sort_by_key(|link| (link.from, link.to, link.kind));
        links
    }
}

/// Whether a room reaches up to a floor, and has a doorway there.
fn is_entered_from(floor: &FloorLayout, room: CellBox) -> bool {
    let grid = floor.grid();
    let corners = grid.square_at(room.min + 1).zip(grid.square_at(room.max - 2));
    let Some((min, last)) = corners.filter(|_| room.max.y > grid.level()) else { return false };
    let squares = Squares::sized(min, last.column - min.column + 1, last.row - min.row + 1);
    squares.rim().any(|(square, way)| floor.is_open(square, way))
}
