//! What lies in which square, in two steps, since a search may need only the first.

use super::{
    characters, claims, doorways, required, route, stacking,
    zones::{self, Part},
};
use crate::{
    FloorLayout, GateKind,
    authored::{Template, site::RoomSite},
    build::Site,
    gates::{scheme::Scheme, siting::Sited},
    underworld::siting::{CavernSite, site_caverns},
};

pub(crate) struct Arrangement {
    pub(crate) caverns: Vec<CavernSite>,
    pub(crate) own_rooms: Vec<RoomSite>,
    pub(crate) floors: Vec<FloorLayout>,
    /// Empty until the maze has grown.
    pub(crate) gates: Sited,
    scheme: Scheme,
    /// Those of each floor, in the order in which they are passed.
    zones: Vec<Vec<Part>>,
}

impl Arrangement {
    /// Floors are parted into zones, and features claim their squares, the largest first.
    pub(crate) fn claim(site: &Site, templates: &[Template]) -> Self {
        let caverns = site_caverns(site);
        let required = required::site_rooms(site, &caverns, templates);
        let mut floors = stacking::stack_floors(site, &caverns, &required);
        let divide = |floor: &mut _| zones::divide(floor, &caverns, &required.own, templates);
        let mut zones: Vec<_> = floors.iter_mut().map(divide).collect();
        let mut scheme = Scheme::draw(site, |floor| {
            let halves = zones::split(&mut floors[floor], &caverns, &required.own);
            halves.map(|halves| zones[floor] = halves).is_some()
        });
        let mut own_rooms = required.own;
        let mut claims = claims::Claims::new(site, &mut floors, &zones);
        claims.draw_own_rooms(templates, &mut own_rooms);
        claims.draw_rooms(&own_rooms);
        scheme.claim_cages(|floor| claims.cage(floor));
        scheme.claim_closets(site, |floor, kind, stream| {
            claims.closet(floor, kind == GateKind::SecretWall, stream)
        });
        claims.draw_holes();
        own_rooms.sort_by_key(|room| room.floor);
        Self { caverns, own_rooms, floors, gates: Sited::default(), scheme, zones }
    }

    /// The maze grows around the claims and is joined to them, and then the gates join its zones.
    pub(crate) fn grow(&mut self, site: &Site, templates: &[Template]) {
        let mut tall_rooms = Vec::new();
        for (floor, zones) in self.floors.iter_mut().zip(&self.zones).rev() {
            let stream = &mut site.floor_stream("maze", floor.floor());
            zones.iter().for_each(|zone| characters::fill(floor, zone, stream));
            // A jump from a balcony must skip no gate.
            let last = zones.len() as u8 - 1;
            let balcony = |(squares, zone)| (squares, (zone == Some(0)).then_some(last));
            let balconies = Vec::from_iter(tall_rooms.drain(..).map(balcony));
            let joined = doorways::join_all(site, &self.caverns, &balconies, floor);
            self.own_rooms.iter().for_each(|room| room.join(site, &templates[room.room], floor));
            characters::open_loops(site, floor);
            let tall = floor.rooms().iter().zip(joined).filter(|it| it.0.kind.has_two_storeys());
            tall_rooms.extend(tall.map(|(room, zone)| (room.squares, zone)));
        }
        self.gates = Sited::new(site, &self.scheme, &mut self.floors, &self.own_rooms, templates);
        self.floors.iter_mut().for_each(|floor| route::trace_gallery(floor, &self.own_rooms));
        self.gates.open_short_cuts(&mut self.floors);
    }

    /// Water and rubble take some corridors. They close no way, so a search can do without them.
    pub(crate) fn weather(&mut self, site: &Site) {
        for number in 0..self.floors.len() {
            let (above, floors) = self.floors.split_at_mut(number);
            characters::weather(site, above.last(), &mut floors[0]);
        }
    }
}
