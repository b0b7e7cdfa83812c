//! Which wall each gate is in, and where its needs are.

use tomb_core::{CellBox, Facing, Floor, IVec3, MarkerKind};

use super::{
    scheme::{FloorScheme, Scheme},
    tour::{Tour, Wall},
};
use crate::{
    Cycle, FloorLayout, Gate, GateKind, Sign, Square,
    authored::{Template, site::RoomSite},
    build::{Measure, Site},
};

/// Layers of a gate. The lowest corridors have as many.
pub(super) const HEIGHT: i32 = 3;
/// What a barred door has to save, in squares of fresh ground, unless it closes a [`Cycle::Loop`].
const LEAST_SAVING: i32 = 12;

/// All the gates of a tomb, in its own frame.
#[derive(Default)]
pub(crate) struct Sited {
    /// From the top floor down, and the required ones in their order.
    pub(crate) gates: Vec<Gate>,
    /// The passages that have a trap if any has: their middles, and the side that it is in.
    pub(super) guarded: Vec<(CellBox, Facing, Floor)>,
    /// Each closet, with the way from its gate into it.
    pub(super) closets: Vec<(Square, Facing, Floor)>,
    /// For each floor, how many required gates come before its light well.
    pub(super) well_stages: Vec<u32>,
    /// The walls that the route must not lead through, and which are closed until it is traced.
    barred: Vec<(Floor, Wall)>,
    /// The places that authored rooms have for a key or a lever, of those that have been reached.
    offers: Vec<(MarkerKind, IVec3)>,
    stage: u32,
}

impl Sited {
    pub(crate) fn new(
        site: &Site,
        scheme: &Scheme,
        floors: &mut [FloorLayout],
        own_rooms: &[RoomSite],
        templates: &[Template],
    ) -> Self {
        let mut all = Self::default();
        let mut first_stages = Vec::new();
        for (number, floor) in floors.iter_mut().enumerate() {
            let loops =
                scheme.floors[number + 1..].iter().filter(|it| it.cycle == Some(Cycle::Loop));
            let own = &scheme.floors[number];
            let kept = if own.cycle == Some(Cycle::Loop) { 0 } else { loops.count() };
            let may_bar = all.barred.len() + kept < scheme.barred_doors();
            let [before, behind] = offers(site, floor, own_rooms, templates);
            first_stages.push(all.stage);
            all.offers.extend(before);
            all.site_floor(own, may_bar, &mut Tour::new(floor));
            all.offers.extend(behind);
        }
        all.spare_short_cuts(site, scheme, floors, &first_stages);
        all.gates.sort_by_key(|gate| gate.floor);
        let doors = all.gates.iter_mut().filter(|gate| gate.kind == GateKind::KeyDoor);
        doors.zip(Sign::ALL.iter().cycle()).for_each(|(door, &sign)| door.sign = Some(sign));
        all
    }

    pub(crate) fn open_short_cuts(&self, floors: &mut [FloorLayout]) {
        for (floor, wall) in &self.barred {
            floors[usize::from(floor.0)].connect(wall.square, wall.way);
        }
    }

    fn site_floor(&mut self, scheme: &FloorScheme, may_bar: bool, tour: &mut Tour) {
        let (first_stage, start) = (self.stage, tour.floor.stairs_up().foot());
        let is_before = tour.ways_from(start).to(tour.floor.grid().middle()).is_some();
        let exit = scheme.cycle.map(|cycle| self.site_cycle(cycle, scheme.cage, may_bar, tour));
        self.well_stages.push(if is_before { first_stage } else { self.stage });

        let (secrets, treasures): (Vec<_>, _) =
            scheme.closets.iter().partition(|closet| closet.1 == GateKind::SecretWall);
        // The way on is still closed, so their needs lie before it.
        for (closet, kind) in treasures {
            let wall = self.open_closet(closet, tour);
            let (need, _) = self.find_need(kind, wall.square, tour);
            let gate = self.add(kind, wall, vec![need], tour);
            (gate.cycle, gate.stage) = (Some(Cycle::Treasure), first_stage);
        }
        exit.into_iter().for_each(|wall| tour.floor.connect(wall.square, wall.way));
        for (closet, kind) in secrets {
            let wall = self.open_closet(closet, tour);
            let stage =
                if tour.floor.zone(wall.square) == Some(0) { first_stage } else { self.stage };
            let gate = self.add(kind, wall, Vec::new(), tour);
            (gate.needs, gate.stage) = (vec![gate.front()], stage);
        }
    }

    /// Returns the wall of the gate that leads on.
    fn site_cycle(
        &mut self,
        cycle: Cycle,
        cage: Option<Square>,
        may_bar: bool,
        tour: &mut Tour,
    ) -> Wall {
        let (kind, count) = match cycle {
            Cycle::Hub => (GateKind::KeyDoor, 2),
            Cycle::Plates => (GateKind::LeverGate, 3),
            Cycle::TwoWays | Cycle::Cage => (GateKind::LeverGate, 1),
            Cycle::Loop | Cycle::Treasure => (GateKind::KeyDoor, 1),
        };
        let bars = cage.map(|cage| self.open_closet(cage, tour));
        let exit = tour.approach(bars.map(|wall| wall.square));
        tour.reserve(exit);

        let (mut needs, mut here) = (Vec::new(), exit.square);
        for _ in 0..count {
            let (need, square) = match cycle {
                Cycle::Plates => self.seek(here, tour),
                _ => self.find_need(kind, here, tour),
            };
            needs.extend((!needs.contains(&need)).then_some(need));
            here = square;
        }
        let first = bars.unwrap_or(exit);
        let least_saving =
            if matches!(cycle, Cycle::Loop | Cycle::TwoWays) { 1 } else { LEAST_SAVING };
        match tour.short_cut(here, first.square, least_saving) {
            Some(wall) if cycle == Cycle::TwoWays => {
                tour.floor.connect(wall.square, wall.way);
                let passages = tour.passages(&tour.ways_from(first.square), here);
                passages.into_iter().step_by(2).take(3).for_each(|wall| self.guard(wall, tour));
            }
            Some(wall) if may_bar => {
                let (stage, door) = (self.stage, self.bar(wall, tour));
                (door.stage, door.cycle) = (stage, Some(cycle));
            }
            _ => {}
        }

        self.require(kind, first, needs, cycle, tour);
        if let Some(cage) = cage {
            let key = tour.floor.grid().cells(cage).side(first.way).centre() - first.way.step();
            self.require(GateKind::KeyDoor, exit, vec![key], cycle, tour);
        }
        exit
    }

    /// Deals the barred doors that no cycle took to the floors in turn. Each goes where it saves most.
    fn spare_short_cuts(
        &mut self,
        site: &Site,
        scheme: &Scheme,
        floors: &mut [FloorLayout],
        stages: &[u32],
    ) {
        let mut order = Vec::from_iter(0..floors.len());
        site.stream("short cuts").shuffle(&mut order);
        order.sort_by_key(|&floor| self.barred.iter().any(|it| usize::from(it.0.0) == floor));
        let rounds = site.grid.count().div_ceil(100);
        for number in order.repeat(rounds) {
            if self.barred.len() >= scheme.barred_doors() {
                return;
            }
            let tour = &mut Tour::new(&mut floors[number]);
            let (floor, ways) = (&*tour.floor, tour.ways_from(tour.floor.stairs_up().foot()));
            let rated = tour.free_walls().filter_map(|wall| {
                let saving =
                    ways.to(wall.square)?.length.checked_sub(ways.to(wall.beyond())?.length)?;
                // Near another, it would save little.
                let is_lone = |it: &(Floor, Wall)| {
                    it.0 != floor.floor() || it.1.square.distance(wall.square) > 4
                };
                let opens_from_behind = floor.zone(wall.square) >= floor.zone(wall.beyond());
                (saving > 1 && opens_from_behind && self.barred.iter().all(is_lone))
                    .then_some((saving, wall))
            });
            if let Some((_, wall)) = rated.max_by_key(|it| it.0) {
                let stage = stages.get(number + usize::from(floor.zone(wall.square) != Some(0)));
                self.bar(wall, tour).stage = stage.copied().unwrap_or(self.stage);
            }
        }
    }

    /// In an authored room if one offers a place. Returns its cell, and the square to go on from.
    fn find_need(&mut self, kind: GateKind, from: Square, tour: &mut Tour) -> (IVec3, Square) {
        let wanted = if kind == GateKind::KeyDoor { MarkerKind::Key } else { MarkerKind::Lever };
        match self.offers.iter().rposition(|offer| offer.0 == wanted) {
            Some(index) => (self.offers.remove(index).1, from),
            None => self.seek(from, tour),
        }
    }

    fn seek(&mut self, from: Square, tour: &mut Tour) -> (IVec3, Square) {
        let (place, ways) = tour.seek(from);
        tour.passages(&ways, place.square)
            .into_iter()
            .take(1)
            .for_each(|wall| self.guard(wall, tour));
        (place.cell, place.square)
    }

    fn guard(&mut self, wall: Wall, tour: &mut Tour) {
        tour.reserve(wall);
        self.guarded.push((wall.cells(tour.floor), wall.way.turned(1), tour.floor.floor()));
    }

    fn open_closet(&mut self, closet: Square, tour: &mut Tour) -> Wall {
        let wall = tour.door_of(closet);
        tour.floor.connect(wall.square, wall.way);
        self.closets.push((closet, wall.way, tour.floor.floor()));
        wall
    }

    /// A door that opens from the wall's own square.
    fn bar(&mut self, wall: Wall, tour: &mut Tour) -> &mut Gate {
        self.barred.push((tour.floor.floor(), wall));
        let door = self.add(GateKind::BarredDoor, wall.reversed(), Vec::new(), tour);
        door.needs.push(door.front() - 2 * door.facing.step());
        door
    }

    fn require(
        &mut self,
        kind: GateKind,
        wall: Wall,
        needs: Vec<IVec3>,
        cycle: Cycle,
        tour: &mut Tour,
    ) {
        let stage = self.stage;
        let gate = self.add(kind, wall, needs, tour);
        (gate.required, gate.cycle, gate.stage) = (true, Some(cycle), stage);
        self.stage += 1;
    }

    /// The wall's own square is the one that is reached first.
    fn add(&mut self, kind: GateKind, wall: Wall, needs: Vec<IVec3>, tour: &mut Tour) -> &mut Gate {
        tour.reserve(wall);
        let bounds = wall.cells(tour.floor).courses(0, HEIGHT);
        self.gates.push_mut(Gate {
            needs,
            ..Gate::new(kind, bounds, wall.way.opposite(), tour.floor.floor())
        })
    }
}

/// The places that a floor's authored rooms have for needs: in its first zone, and in the other.
fn offers(
    site: &Site,
    floor: &FloorLayout,
    rooms: &[RoomSite],
    templates: &[Template],
) -> [Vec<(MarkerKind, IVec3)>; 2] {
    let mut offers = [Vec::new(), Vec::new()];
    for room in rooms.iter().filter(|room| room.floor == floor.floor()) {
        let template = &templates[room.room];
        let frame = room.frame(template, &site.grid_of(room.floor));
        let zone = floor.zone(room.squares.min.toward(Facing::North)).unwrap_or(1);
        let needs = template.markers.iter().filter(|marker| marker.kind.is_need());
        offers[usize::from(zone)].extend(needs.map(|marker| (marker.kind, frame.cell(marker.at))));
    }
    offers
}
