//! The floors, with all that has a fixed place in them, and the stairs from each to the next.

use tomb_core::{Facing, Floor, Stream};

use super::required::Required;
use crate::{
    Character, FloorLayout, Room, RoomKind, Square, Squares, Stairs,
    build::{Draw, Site},
    underworld::siting::CavernSite,
};

pub(super) fn stack_floors(
    site: &Site,
    caverns: &[CavernSite],
    required: &Required,
) -> Vec<FloorLayout> {
    let (mut up, characters) = (site.first_stairs(), &mut site.stream("characters"));
    let mut floors: Vec<FloorLayout> = Vec::new();
    for floor in (0..=site.last_floor().0).map(Floor) {
        let down = match caverns.iter().find(|cavern| cavern.floor == floor) {
            Some(cavern) => cavern.stairs(),
            None if floor == site.last_floor() => site.last_stairs(),
            None => choose_stairs(site, caverns, required, floor, up),
        };
        let character = site.settings.maze.character.unwrap_or(draw_character(&floors, characters));
        let mut layout = FloorLayout::new(floor, character, site.grid_of(floor), [up, down]);
        layout.add_room(Room::new(RoomKind::LightWell, site.light_well()));
        caverns.iter().for_each(|cavern| cavern.claim(&mut layout));
        floors.push(layout);
        up = down;
    }
    required.claim(&mut floors);
    floors
}

/// Unlike the two floors above.
fn draw_character(above: &[FloorLayout], stream: &mut Stream) -> Character {
    let is_fresh =
        |character| above.iter().rev().take(2).all(|floor| floor.character() != character);
    let weights = Character::ALL.iter().map(|&character| (character, is_fresh(character).into()));
    stream.by_weight(weights).unwrap_or_default()
}

/// A flight well away from the one that arrives, in a square that is free on both floors. It keeps off
/// the rim, so that there are two ways round everything.
fn choose_stairs(
    site: &Site,
    caverns: &[CavernSite],
    required: &Required,
    floor: Floor,
    up: Stairs,
) -> Stairs {
    let (stream, below) = (&mut site.floor_stream("stairs", floor), Floor(floor.0 + 1));
    let mut taken = vec![up.flight.into(), site.last_stairs().flight.into(), site.light_well()];
    for cavern in caverns.iter().filter(|cavern| cavern.reaches(floor) || cavern.reaches(below)) {
        taken.extend([cavern.squares, cavern.stairs().flight.into()]);
    }
    taken.extend(required.kept_clear_on(floor).chain(required.kept_clear_on(below)));
    let is_free =
        |&square: &Square| !taken.iter().any(|claim: &Squares| claim.grown(1).contains(square));
    let free: Vec<_> = site.grid.squares().grown(-1).iter().filter(is_free).collect();

    // A floor is never left from the square in which it is entered.
    let next = caverns.iter().find(|cavern| cavern.floor == below);
    let next = next.map_or(site.last_stairs().head(), CavernSite::approach);
    let draw = |_| {
        let flight = stream.one_of(&free);
        let ways = Facing::ALL.map(|down| Stairs { flight, down });
        let suit = ways.map(|way| (way, u32::from(way.head() != up.foot() && way.foot() != next)));
        stream.by_weight(suit.into_iter())
    };
    let farthest = (0..4).filter_map(draw).max_by_key(|stairs| stairs.flight.distance(up.flight));
    farthest.expect("at most two of a flight's four ways are ruled out")
}
