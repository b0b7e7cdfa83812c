//! Where in a tomb the spawner may place things.

use hashbrown::HashSet;
use tomb_core::{CellBox, Facing, Floor, IVec3, Marker, MarkerKind, MaterialKind, Vec3};
use tomb_plan::{FeatureKind, Plan};
use tomb_spawn::{SpawnEvent, Spawner, SpotFinder};

use crate::{
    GameError, Rules,
    arena::Arena,
    creatures::{Birth, Crowd},
    world::{
        generated::Generated,
        limits::{markers_near, surroundings},
        space::soles_in,
    },
};

/// Squares along the gold band before the first nest, to keep it away from the stairs.
const FIRST_NEST_AFTER: usize = 9;

/// The nests that a game of this plan will have, as markers. It does not run the game.
///
/// If the plan has nest markers, those are its nests, and the bands place no others.
pub fn nests(plan: &Plan, rules: &Rules) -> Result<Vec<Marker>, GameError> {
    rules.validate()?;
    if !has_spawner(plan, rules) || has_marked_nests(plan) {
        return Ok(standing_nests(plan, rules));
    }
    let (tomb, origin) = (Generated::new(plan), plan.settings().monument.base_position);
    let finder = SpotFinder::new(plan.seed().clone(), origin, &rules.spawns)?;
    let (bounds, first) = (plan.bounds(), first_nest(plan, rules));
    let (reserved, mut nests) = (reserved(plan, first), Vec::from_iter(first));
    // A floor or two at a time, from the top.
    for top in (bounds.min.y + 1..=origin.y).rev().step_by(32) {
        let slice = bounds.layers(top - 32, top);
        let spots =
            finder.in_box(&tomb, |cell| floor_to_spawn_on(&tomb, &reserved, cell), slice)?;
        let found = spots.into_iter().filter(|spot| spot.kind == MarkerKind::Nest.name());
        nests.extend(
            found.map(|spot| Marker::new(MarkerKind::Nest, spot.at, spot.facing, spot.floor)),
        );
    }
    Ok(nests)
}

/// The nests that are there from the start.
pub(crate) fn standing_nests(plan: &Plan, rules: &Rules) -> Vec<Marker> {
    match has_marked_nests(plan) && !rules.peaceful {
        true => markers_near(plan, MarkerKind::Nest).copied().collect(),
        false => Vec::from_iter(first_nest(plan, rules)),
    }
}

/// The creatures that stand on their kinds' markers from the start.
pub(crate) fn on_markers(Arena { plan, world, rules, kinds, .. }: &Arena) -> Vec<Birth> {
    let near = surroundings(plan);
    let posted = kinds.iter().filter(|kind| !rules.peaceful && !kind.marker.is_empty());
    let births = posted.flat_map(|kind| {
        let own = plan
            .markers()
            .iter()
            .filter(|it| it.kind.name() == kind.marker && near.contains(it.at));
        own.map(|marker| Birth::of(kind, soles_in(world, marker.at), marker.facing.opposite()))
    });
    births.collect()
}

fn has_marked_nests(plan: &Plan) -> bool {
    markers_near(plan, MarkerKind::Nest).next().is_some()
}

/// The spawner of a running game.
#[derive(Debug)]
pub(crate) struct Spawning {
    pub(crate) spawner: Spawner<String>,
    reserved: HashSet<IVec3>,
    /// Whether the plan's markers have placed the nests.
    pub(crate) skips_nests: bool,
}

impl Spawning {
    pub(crate) fn new(plan: &Plan, rules: &Rules) -> Result<Option<Self>, GameError> {
        if !has_spawner(plan, rules) {
            return Ok(None);
        }
        let origin = plan.settings().monument.base_position;
        let buried = plan.bounds().layers(plan.bounds().min.y, origin.y);
        let spawner = Spawner::new(plan.seed().clone(), origin, buried, rules.spawns.clone())?;
        let reserved = reserved(plan, first_nest(plan, rules));
        Ok(Some(Self { spawner, reserved, skips_nests: has_marked_nests(plan) }))
    }

    pub(crate) fn retune(&mut self, plan: &Plan, rules: &Rules) -> Result<(), GameError> {
        let tomb = Generated::new(plan);
        let floor_of = |cell| floor_to_spawn_on(&tomb, &self.reserved, cell);
        self.spawner.set_settings(rules.spawns.clone(), &tomb, floor_of)?;
        self.reserved = reserved(plan, first_nest(plan, rules));
        Ok(())
    }

    pub(crate) fn step(&mut self, players: &[Vec3], crowd: &mut Crowd, arena: &mut Arena) {
        let tomb = Generated::new(&arena.plan);
        self.spawner.search(&tomb, |cell| floor_to_spawn_on(&tomb, &self.reserved, cell), players);
        for event in self.spawner.land(&arena.world, players, crowd.active()) {
            if let SpawnEvent::Landed(spot) = event
                && !(self.skips_nests && spot.kind == MarkerKind::Nest.name())
                && let Ok(kind) = arena.kinds.get(&spot.kind)
            {
                crowd.add(Birth::of(kind, spot.point, spot.facing), arena).ok();
            }
        }
    }
}

fn has_spawner(plan: &Plan, rules: &Rules) -> bool {
    !rules.peaceful && !plan.is_level()
}

/// The nest that stands on the gold band from the start, so that a new player soon learns what one is.
/// There is none unless the top floor's bands have nests.
fn first_nest(plan: &Plan, rules: &Rules) -> Option<Marker> {
    let on_top = rules.spawns.bands.iter().filter(|band| band.floors.contains(&0));
    let bands = on_top.filter(|band| band.density.min(band.ceiling) > 0);
    let entry = bands
        .flat_map(|band| &band.entries)
        .find(|entry| entry.kind == MarkerKind::Nest.name() && entry.weight > 0)?;
    let top = plan.floors().first().filter(|_| has_spawner(plan, rules) && entry.width == 1)?;
    // Before the first gate, which may take a while to open.
    let gate = plan.solution().filter(|(_, gate)| gate.floor == top.floor()).last();
    let front = gate.and_then(|(_, gate)| top.grid().square_at(gate.front()));
    let route = top.route().split_inclusive(|&square| Some(square) == front).next()?;
    let needed = needed_by_players(plan);
    let has_room = |at: &IVec3| {
        let around =
            CellBox::cell(*at).grown([1, 0, 1]).layers(at.y, at.y + i32::from(entry.height));
        around.cells().all(|cell| plan.material_at(cell).kind == MaterialKind::Air)
            && plan.material_at(*at - IVec3::Y).kind == MaterialKind::Solid
            && floor_to_spawn_on(&Generated::new(plan), &needed, *at).is_some()
    };
    let squares = &route[FIRST_NEST_AFTER.min(route.len() / 2)..];
    let at = squares.iter().find_map(|&square| top.grid().cells(square).cells().find(has_room))?;
    Some(Marker::new(MarkerKind::Nest, at, Facing::South, top.floor()))
}

/// The cells where the spawner may place nothing.
fn reserved(plan: &Plan, first_nest: Option<Marker>) -> HashSet<IVec3> {
    let nest = first_nest.map(|nest| CellBox::cell(nest.at).grown([2, 0, 2]));
    let mut cells = needed_by_players(plan);
    cells.extend(nest.unwrap_or_default().cells());
    cells
}

/// The cells where a player has to be able to stand: on markers, and where a new try starts.
fn needed_by_players(plan: &Plan) -> HashSet<IVec3> {
    let marked =
        plan.markers().iter().filter(|marker| marker.kind.is_destination()).map(|marker| marker.at);
    let landings =
        plan.floors().iter().flat_map(|floor| floor.grid().cells(floor.stairs_up().foot()).cells());
    marked.chain(landings).collect()
}

/// The floor of a cell in which something may spawn: on a paved floor or on the ground of a cave,
/// and not on stairs, furniture, a bridge or the terrace, or in the vault.
fn floor_to_spawn_on(tomb: &Generated, reserved: &HashSet<IVec3>, cell: IVec3) -> Option<Floor> {
    let plan = tomb.plan;
    let floor = plan.floor_at(cell)?;
    let within = plan.features().iter().filter(|feature| feature.bounds.contains(cell));
    let is_ground = |cell: IVec3| tomb.is_opaque(cell - IVec3::Y);
    use FeatureKind::{AscendingGallery, Gateway, StoneBridge, Terrace, Vault};
    let suits = match within.map(|feature| feature.kind).max() {
        None => [plan.floors()[usize::from(floor.0)].grid().level(), plan.burial_chamber().min.y]
            .contains(&cell.y),
        Some(Gateway | StoneBridge | Vault | AscendingGallery | Terrace) => false,
        Some(_) => is_ground(cell) && Facing::ALL.iter().all(|way| is_ground(cell + way.step())),
    };
    (suits && !reserved.contains(&cell)).then_some(floor)
}
