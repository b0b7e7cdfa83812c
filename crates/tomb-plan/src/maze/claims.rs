//! Features claim their squares before the maze grows.

use tomb_core::{Facing, Floor, Stream};

use crate::{
    FloorLayout, Room, RoomKind, Square, SquareKind, Squares, Stairs, authored::site::RoomSite,
    build::Site, settings::Share, underworld::siting::CavernSite,
};

pub(crate) const FURNISHED: [RoomKind; 6] = [
    RoomKind::PillaredHall,
    RoomKind::Crypt,
    RoomKind::Shrine,
    RoomKind::Treasury,
    RoomKind::Cistern,
    RoomKind::StatueGallery,
];

/// Whether the squares lie on the grid and touch no earlier claim.
pub(crate) fn can_claim(floor: &FloorLayout, squares: Squares) -> bool {
    let unclaimed = |square| matches!(floor.kind(square), None | Some(SquareKind::Corridor));
    squares.iter().all(|square| floor.kind(square).is_some())
        && squares.grown(1).iter().all(unclaimed)
}

pub(crate) fn shuffled_squares(site: &Site, stream: &mut Stream) -> Vec<Square> {
    let mut squares: Vec<_> = site.grid.squares().iter().collect();
    stream.shuffle(&mut squares);
    squares
}

fn add_room(floor: &mut FloorLayout, kind: RoomKind, squares: Squares) {
    squares.iter().for_each(|square| floor.assign(square, SquareKind::Room));
    floor.rooms.push(Room { kind, squares });
}

/// Makes the floors, each with its light well, its share of the caverns and the required rooms, and
/// the stairs to the next.
pub(crate) fn stack_floors(
    site: &Site,
    caverns: &[CavernSite],
    rooms: &[RoomSite],
) -> Vec<FloorLayout> {
    let mut up = site.first_stairs();
    let stack = |floor| {
        let down = match caverns.iter().find(|cavern| cavern.floor == floor) {
            Some(cavern) => cavern.stairs(),
            None if floor == site.last_floor() => site.last_stairs(),
            None => choose_stairs(site, caverns, rooms, floor, up),
        };
        let mut layout = FloorLayout::new(floor, site.grid_of(floor), up, down);
        add_room(&mut layout, RoomKind::LightWell, site.light_well());
        caverns.iter().for_each(|cavern| cavern.claim(&mut layout));
        rooms.iter().filter(|room| room.floor == floor).for_each(|room| room.claim(&mut layout));
        up = down;
        layout
    };
    (0..=site.last_floor().0).map(Floor).map(stack).collect()
}

/// A flight well away from the one that arrives, in a square that is free on both floors.
fn choose_stairs(
    site: &Site,
    caverns: &[CavernSite],
    rooms: &[RoomSite],
    floor: Floor,
    up: Stairs,
) -> Stairs {
    let stream = &mut site.floor_stream("stairs", floor);
    let mut taken = vec![up.flight.into(), site.last_stairs().flight.into(), site.light_well()];
    for cavern in
        caverns.iter().filter(|cavern| cavern.reaches(floor) || cavern.reaches(Floor(floor.0 + 1)))
    {
        taken.extend([cavern.squares, cavern.stairs().flight.into()]);
    }
    let is_beside = |room: &&RoomSite| (floor.0..=floor.0 + 1).contains(&room.floor.0);
    taken.extend(rooms.iter().filter(is_beside).map(|room| room.squares));
    let on_grid = |square| site.grid.squares().contains(square);
    let fitting: Vec<_> = (site.grid.squares().iter())
        .filter(|&square| !taken.iter().any(|claim: &Squares| claim.grown(1).contains(square)))
        .flat_map(|flight| Facing::ALL.map(|down| Stairs { flight, down }))
        .filter(|stairs| on_grid(stairs.head()) && on_grid(stairs.foot()))
        .collect();
    let draws = (0..4).filter_map(|_| stream.pick(&fitting).copied());
    let farthest = draws.max_by_key(|stairs| stairs.flight.distance(up.flight));
    farthest.expect("no cavern or room reaches the middle lines, and the flights cannot fill them")
}

/// How many rooms a floor asks for, besides the authored ones that it has.
pub(crate) fn rooms_wanted(site: &Site, floor: Floor, authored: &[RoomSite]) -> usize {
    let wanted = Share::new(site.settings.maze.room_density).of(site.grid.count(), 25);
    wanted.saturating_sub(authored.iter().filter(|room| room.floor == floor).count())
}

/// Scatters rooms. Kinds are dealt from a shuffled deck, so any six rooms in a row all differ.
pub(crate) fn claim_rooms(site: &Site, authored: &[RoomSite], floors: &mut [FloorLayout]) {
    let mut deck = FURNISHED;
    site.stream("room kinds").shuffle(&mut deck);
    let mut dealt = 0;
    for floor in floors {
        let stream = &mut site.floor_stream("rooms", floor.floor());
        let enough = dealt + rooms_wanted(site, floor.floor(), authored);
        for corner in shuffled_squares(site, stream) {
            if dealt == enough {
                break;
            }
            let drawn = Squares::sized(corner, stream.between(2, 4), stream.between(2, 3));
            let sizes = [drawn, Squares::sized(corner, 2, 3), Squares::sized(corner, 2, 2)];
            if let Some(squares) = sizes.into_iter().find(|&squares| can_claim(floor, squares)) {
                add_room(floor, deck[dealt % deck.len()], squares);
                dealt += 1;
            }
        }
    }
}

/// Scatters holes, open or under a cracked slab, each over a plain corridor square.
pub(crate) fn claim_pits_and_slabs(site: &Site, floors: &mut [FloorLayout]) {
    let maze = &site.settings.maze;
    let holes = [
        ("pits", SquareKind::Pit, maze.pit_density),
        ("slabs", SquareKind::CrackedSlab, maze.slab_density),
    ];
    // From the bottom up, so that the floor below is settled and no hole lands on another.
    for lower in (1..floors.len()).rev() {
        let (above, below) = floors.split_at_mut(lower);
        let (floor, below) = (&mut above[lower - 1], &below[0]);
        for (pass, kind, density) in holes {
            let mut wanted = Share::new(density).of(site.grid.count(), 40);
            for square in shuffled_squares(site, &mut site.floor_stream(pass, floor.floor())) {
                if wanted == 0 {
                    break;
                }
                let lands_safely = below.kind(square) == Some(SquareKind::Corridor);
                if lands_safely && can_claim(floor, square.into()) {
                    floor.assign(square, kind);
                    wanted -= 1;
                }
            }
        }
    }
}
