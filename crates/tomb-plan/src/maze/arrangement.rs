//! What lies in which square, in two steps, since a search may need only the first.

use super::{
    characters, claims, doorways, required, route, stacking,
    zones::{self, Zone},
};
use crate::{
    FloorLayout,
    authored::{Template, site::RoomSite},
    build::Site,
    underworld::siting::{CavernSite, site_caverns},
};

pub(crate) struct Arrangement {
    pub(crate) caverns: Vec<CavernSite>,
    pub(crate) own_rooms: Vec<RoomSite>,
    pub(crate) floors: Vec<FloorLayout>,
    /// Those of each floor, in the order in which they are passed.
    zones: Vec<Vec<Zone>>,
}

impl Arrangement {
    /// Features claim their squares, the largest first.
    pub(crate) fn claim(site: &Site, templates: &[Template]) -> Self {
        let caverns = site_caverns(site);
        let required = required::site_rooms(site, &caverns, templates);
        let mut floors = stacking::stack_floors(site, &caverns, &required);
        let divide = |floor: &mut _| zones::divide(floor, &caverns, &required.own, templates);
        let zones: Vec<_> = floors.iter_mut().map(divide).collect();
        let mut own_rooms = required.own;
        let mut claims = claims::Claims::new(site, &mut floors, &zones);
        claims.draw_own_rooms(templates, &mut own_rooms);
        claims.draw_rooms(&own_rooms);
        claims.draw_holes();
        own_rooms.sort_by_key(|room| room.floor);
        Self { caverns, own_rooms, floors, zones }
    }

    /// The maze grows around the claims, and is joined to them.
    pub(crate) fn grow(&mut self, site: &Site, templates: &[Template]) {
        let mut balconies = Vec::new();
        for (floor, zones) in self.floors.iter_mut().zip(&self.zones).rev() {
            let stream = &mut site.floor_stream("maze", floor.floor());
            zones.iter().for_each(|zone| characters::fill(floor, zone, stream));
            doorways::join_all(site, &self.caverns, &balconies, floor);
            self.own_rooms.iter().for_each(|room| room.join(site, &templates[room.room], floor));
            characters::open_loops(site, floor);
            route::trace_gallery(floor, &self.own_rooms);
            let tall = floor.rooms().iter().filter(|room| room.kind.has_two_storeys());
            balconies = tall.map(|room| room.squares).collect();
        }
    }

    /// Water and rubble take some corridors. They close no way, so a search can do without them.
    pub(crate) fn weather(&mut self, site: &Site) {
        for number in 0..self.floors.len() {
            let (above, floors) = self.floors.split_at_mut(number);
            characters::weather(site, above.last(), &mut floors[0]);
        }
    }
}
