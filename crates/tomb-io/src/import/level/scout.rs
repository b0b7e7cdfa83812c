//! Finds spawn points in a map that lists none. Its work is bounded, whatever the map's size.

use std::collections::{BTreeMap, BTreeSet};

use tomb_core::{Body, CellBox, IVec3, Terrain};
use tomb_plan::{Level, PlayerSpawn};

/// Columns along each side of the map that are searched for floors.
const SAMPLES: i32 = 17;
/// The places that are tried for room before the player starts outside.
const TRIES: usize = 64;
/// The cells that a player must be able to walk to, unless the map is smaller.
const ROOM: usize = 48;
/// The cells around the player over which portals are sought.
const NEIGHBOURHOOD: usize = 768;
const PORTALS: usize = 4;
/// Cells from the feet up to a portal, where there is room: a fall that does not hurt.
const PORTAL_HEIGHT: i32 = 3;
/// The least distance between a portal and a player or another portal.
const SPACING: i32 = 4;

/// A roomy place near the middle of the main floor or, failing that, the ground to the south.
pub(super) fn player_spawn(level: &Level) -> PlayerSpawn {
    let bounds = level.map.bounds();
    let mut places = main_floor(level);
    places.sort_by_key(|&feet| feet.with_y(0).distance_squared(bounds.centre().with_y(0)));
    let room = ROOM.min(bounds.layers(0, 1).volume() as usize);
    let mut tried = places.into_iter().take(TRIES);
    let inside = tried.find(|&feet| walk(level, feet, room).len() == room);
    let outside = IVec3::new(bounds.centre().x, bounds.min.y, bounds.max.z - 1);
    PlayerSpawn::new(inside.unwrap_or(outside + IVec3::Z * Level::PLAYER_MARGIN))
}

/// Cells in open air, far apart, over ground from which the first player spawn can be walked to.
pub(super) fn portal_spawns(level: &Level) -> Vec<IVec3> {
    let mut taken: Vec<_> = level.player_spawns.iter().map(|spawn| spawn.at).collect();
    // Spawn points are validated later, so this one may be anywhere, and the others too.
    let near = level.map.bounds().grown([Level::PLAYER_MARGIN; 3]);
    if taken.is_empty()
        || taken.len() > Level::MAX_SPAWNS
        || !taken.iter().all(|&it| near.contains(it))
    {
        return Vec::new();
    }
    let ground = walk(level, taken[0], NEIGHBOURHOOD);
    let mut places: Vec<_> = ground.into_iter().filter_map(|it| portal_over(level, it)).collect();
    let columns = level.map.bounds().layers(i32::MIN, i32::MAX);
    if places.iter().filter(|&&place| columns.contains(place)).count() >= ROOM {
        places.retain(|&place| columns.contains(place));
    }

    let players = taken.len();
    for _ in 0..PORTALS {
        let gap =
            |place: &IVec3| taken.iter().map(|it| (it - place).with_y(0).length_squared()).min();
        let farthest = places.iter().copied().max_by_key(gap);
        taken.extend(farthest.filter(|place| gap(place) >= Some(SPACING * SPACING)));
    }
    taken.split_off(players)
}

/// Places to stand on the lowest layer that has plenty: the floor of a hall, and not its roof.
fn main_floor(level: &Level) -> Vec<IVec3> {
    let bounds = level.map.bounds();
    let mut layers = BTreeMap::<i32, BTreeSet<[i32; 3]>>::new();
    for sample in CellBox::sized([0; 3], [SAMPLES, 1, SAMPLES]).cells() {
        let column = bounds.min + (2 * sample + 1) * bounds.size() / (2 * SAMPLES);
        let cells = (bounds.min.y..=bounds.max.y).map(|y| column.with_y(y));
        for feet in cells.filter(|&feet| is_dry_ground(level, feet)) {
            layers.entry(feet.y).or_default().insert(feet.into());
        }
    }
    let most = layers.values().map(BTreeSet::len).max().unwrap_or(0);
    let floor = layers.into_values().find(|places| 3 * places.len() >= most);
    floor.into_iter().flatten().map(IVec3::from).collect()
}

/// Up to `limit` dry cells that a body can walk to and back from, the nearest first.
fn walk(level: &Level, start: IVec3, limit: usize) -> Vec<IVec3> {
    let near = level.map.bounds().grown([Level::PLAYER_MARGIN; 3]);
    let mut walker = Body::STANDARD;
    (walker.drop, walker.leap, walker.swims, walker.climbs) = (walker.step.into(), 0, false, false);
    let (mut cells, mut seen) = (vec![start], BTreeSet::from([start.to_array()]));
    for index in 0..limit {
        let Some(&from) = cells.get(index) else { break };
        let next = walker.safe_moves(level, from).into_iter().map(|step| step.to);
        cells.extend(next.filter(|&to| near.contains(to) && seen.insert(to.into())));
    }
    cells.truncate(limit);
    cells
}

/// The highest place with nothing around it, nor around the drop to these feet.
fn portal_over(level: &Level, feet: IVec3) -> Option<IVec3> {
    let is_clear = |up: &i32| {
        let layer = CellBox::cell(feet + IVec3::Y * *up).grown([1, 0, 1]);
        layer.cells().all(|cell| level.kind_at(cell).is_empty())
    };
    // The feet's own layer is left out, so that a step beside them is no obstacle.
    let highest = (1..=PORTAL_HEIGHT + 1).take_while(is_clear).last()?;
    (highest > 1).then(|| feet + IVec3::Y * (highest - 1))
}

fn is_dry_ground(level: &Level, feet: IVec3) -> bool {
    Body::STANDARD.footing(level, feet).is_some_and(|it| it.ground && !it.is_held())
}
