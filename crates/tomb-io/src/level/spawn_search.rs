//! Seats a map that lists no spawn points, and finds some. Its searches are bounded, whatever the
//! map's size.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap},
};

use tomb_core::{Body, CellBox, IVec3, Terrain};
use tomb_plan::{Level, PlayerSpawn};

/// Columns along each side of the map that are searched for floors.
const SAMPLES: i32 = 17;
/// The cells that are searched for a way in, besides those around the map.
const WAY_IN: usize = 1 << 14;
/// The places that portals must have to choose from, to hang over the map alone.
const ROOM: usize = 48;
/// The cells around the player over which portals are sought.
const NEIGHBOURHOOD: usize = 768;
const PORTALS: usize = 4;
/// Cells from the feet up to a portal, where there is room: a fall that does not hurt.
const PORTAL_HEIGHT: i32 = 3;
/// The least distance between a portal and a player or another portal.
const SPACING: i32 = 4;

/// It takes only those moves that can be made both ways.
const WALKER: Body = {
    let mut body = Body::STANDARD;
    (body.drop, body.leap, body.swims, body.climbs) = (body.step as u16, 0, false, false);
    body
};

/// The level, sunk so far that its main floor can be walked onto, if its base is too thick for that.
/// A map that is much taller than a base would be, such as a tower, stays on the ground.
pub(super) fn seated(level: Level) -> Level {
    let (bounds, Some(floor)) = (level.map.bounds(), main_floor(&level)) else { return level };
    let leads_in = |level: &Level| reached(level).iter().any(|cell| cell.y == floor);
    if leads_in(&level) {
        return level;
    }
    let mut rim: Vec<_> =
        rim_samples(bounds).filter_map(|sample| floors_of(&level, sample).next()).collect();
    rim.sort_unstable();
    // One layer of the base stays in sight as a step, as with a map that has a thin one.
    let heights = [floor].into_iter().chain(rim.get(rim.len() / 2).copied());
    let depths = heights.map(|height| height - 1 - bounds.min.y);
    let deepest = bounds.size().x.min(bounds.size().z) / 2;
    let mut tries = depths
        .filter(|depth| (1..=deepest).contains(depth))
        .flat_map(|depth| level.sunk(depth as u32));
    tries.find(leads_in).unwrap_or_else(|| level.clone())
}

/// A place on the map from which the ground outside can be walked to and back: if it can be, a roomy
/// one near the middle of the main floor. With none, the ground to the south.
pub(super) fn player_spawn(level: &Level) -> PlayerSpawn {
    let (bounds, floor) = (level.map.bounds(), main_floor(level));
    let mut places = reached(level);
    places.sort_by_key(|&feet| (Some(feet.y) != floor, remoteness(bounds, feet)));
    let is_roomy = |feet: &&IVec3| {
        let around = CellBox::cell(**feet + IVec3::Y).grown([1, 0, 1]);
        around.cells().all(|cell| WALKER.passes(level.kind_at(cell)))
    };
    let outside = IVec3::new(bounds.centre().x, level.ground_level(), bounds.max.z - 1);
    let inside = places.iter().find(is_roomy).copied();
    PlayerSpawn::new(inside.unwrap_or(outside + IVec3::Z * Level::PLAYER_MARGIN))
}

/// Places within the map's columns that lead to and from the ground around it. In a large map, those
/// on the way to its middle.
fn reached(level: &Level) -> Vec<IVec3> {
    let (bounds, ground) = (level.map.bounds(), level.ground_level());
    let columns = bounds.layers(i32::MIN, i32::MAX);
    let rank = |cell: IVec3| Reverse((remoteness(bounds, cell), cell.to_array()));
    let around = bounds.grown([1; 3]).layers(ground, ground + 1);
    let mut open: BinaryHeap<_> =
        around.cells().filter(|&cell| !columns.contains(cell)).map(rank).collect();
    let (mut cells, mut seen) = (Vec::new(), BTreeSet::new());
    while let Some(Reverse((_, from))) = open.pop().filter(|_| cells.len() < WAY_IN) {
        let next = WALKER.safe_moves(level, from).into_iter().map(|step| step.to);
        for to in next.filter(|&to| columns.contains(to) && seen.insert(to.to_array())) {
            cells.push(to);
            open.push(rank(to));
        }
    }
    cells
}

fn remoteness(bounds: CellBox, cell: IVec3) -> i32 {
    (cell - bounds.centre()).with_y(0).length_squared()
}

/// Cells in open air, far apart, over ground from which the first player spawn can be walked to.
pub(super) fn portal_spawns(level: &Level) -> Vec<IVec3> {
    let mut taken: Vec<_> = level.player_spawns.iter().map(|spawn| spawn.at).collect();
    // Spawn points are validated later, so this one may be anywhere, and the others too.
    let near = level.map.bounds().grown([Level::PLAYER_MARGIN; 3]);
    if taken.is_empty()
        || taken.len() > Level::MAX_SPAWNS
        || !taken.iter().all(|&cell| near.contains(cell))
    {
        return Vec::new();
    }
    let ground = walk(level, taken[0], NEIGHBOURHOOD);
    let mut places: Vec<_> =
        ground.into_iter().filter_map(|cell| portal_over(level, cell)).collect();
    let columns = level.map.bounds().layers(i32::MIN, i32::MAX);
    if places.iter().filter(|&&place| columns.contains(place)).count() >= ROOM {
        places.retain(|&place| columns.contains(place));
    }

    let players = taken.len();
    for _ in 0..PORTALS {
        let gap = |place: &IVec3| {
            taken.iter().map(|other| (other - place).with_y(0).length_squared()).min()
        };
        let farthest = places.iter().copied().max_by_key(gap);
        taken.extend(farthest.filter(|place| gap(place) >= Some(SPACING * SPACING)));
    }
    taken.split_off(players)
}

/// The lowest layer that has plenty of places to stand: the floor of a hall, and not its roof.
fn main_floor(level: &Level) -> Option<i32> {
    let mut layers = BTreeMap::<i32, usize>::new();
    let columns: BTreeSet<_> =
        samples(level.map.bounds()).map(|sample| sample.to_array()).collect();
    for y in columns.into_iter().flat_map(|column| floors_of(level, column.into())) {
        *layers.entry(y).or_default() += 1;
    }
    let most = *layers.values().max()?;
    layers.into_iter().find(|&(_, places)| 3 * places >= most).map(|layer| layer.0)
}

fn samples(bounds: CellBox) -> impl Iterator<Item = IVec3> {
    let grid = CellBox::sized([0; 3], [SAMPLES, 1, SAMPLES]).cells();
    grid.map(move |sample| bounds.min + (2 * sample + 1) * bounds.size() / (2 * SAMPLES))
}

/// Columns along each of the four edges.
fn rim_samples(bounds: CellBox) -> impl Iterator<Item = IVec3> {
    let diagonal = samples(bounds).step_by(SAMPLES as usize + 1);
    let sides = move |cell: IVec3| {
        [bounds.min, bounds.max - 1].map(|end| [cell.with_x(end.x), cell.with_z(end.z)])
    };
    diagonal.flat_map(sides).flatten()
}

/// The layers in which a body stands on dry ground in a column, from the bottom up.
fn floors_of(level: &Level, column: IVec3) -> impl Iterator<Item = i32> {
    let bounds = level.map.bounds();
    (bounds.min.y..=bounds.max.y).filter(move |&y| is_dry_ground(level, column.with_y(y)))
}

/// Up to `limit` dry cells that a body can walk to and back from, the nearest first.
fn walk(level: &Level, start: IVec3, limit: usize) -> Vec<IVec3> {
    let near = level.map.bounds().grown([Level::PLAYER_MARGIN; 3]);
    let (mut cells, mut seen) = (vec![start], BTreeSet::from([start.to_array()]));
    for index in 0..limit {
        let Some(&from) = cells.get(index) else { break };
        let next = WALKER.safe_moves(level, from).into_iter().map(|step| step.to);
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
    Body::STANDARD.footing(level, feet).is_some_and(|footing| footing.ground && !footing.is_held())
}
