//! Making a game, a slice at a time.

use std::sync::Arc;

use tomb_core::{Blueprint, Facing, IVec3, Marker, MarkerKind, Materials, Theme, Vec3};
use tomb_plan::{Desert, Plan, Prop, PropKind, Settings};
use tomb_spawn::{PlacedProp, Scatter, ScatterSettings};
use tomb_voxel::ChunkPos;

use super::{Game, spawning, traps::Traps};
use crate::{
    GameError, LoadError, Rules, Snapshot,
    arena::Arena,
    creatures::Birth,
    world::{ground, limits::markers_near, space::soles_in},
};

// What one slice does: each about a millisecond or two.
const MAP_CHUNKS: usize = 16;
const NAVIGATION_CHUNKS: u32 = 16;
const PORTALS: usize = 64;
const PROP_TRIES: u32 = 32;

/// The stages of loading, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    /// The blocks are carved.
    Map,
    /// The walk graph is baked.
    Navigation,
    /// The place where players start is made ready.
    Player,
    /// The portals are hung.
    Portals,
    /// The props are scattered, and the walk graph is mended around them.
    Props,
    /// The game is ready.
    Done,
}

impl Stage {
    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["map", "navigation", "player", "portals", "props", "done"][self as usize]
    }
}

/// How far a [`Loader`] has got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LoadProgress {
    /// The stage that is next to be worked on.
    pub stage: Stage,
    /// The share of all the work that is done, from 0 to 1. It never falls.
    pub share: f32,
}

/// Makes a [`Game`] in small slices, so that a host can draw a loading bar meanwhile. The game is
/// the same however the slices are spread over frames.
///
/// ```
/// use tomb_game::{Loader, Rules, Stage, tomb_plan::{Plan, Settings}};
///
/// let mut loader = Loader::new(Plan::new(7, &Settings::default())?, Rules::default())?;
/// while loader.advance().stage != Stage::Done {}
/// assert!(loader.finish().props().len() > 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Loader {
    game: Game,
    progress: LoadProgress,
    /// What is left of the current stage's list, last first.
    chunks: Vec<ChunkPos>,
    chunk_count: usize,
    portals: Vec<(Vec3, Facing)>,
    scatter: Option<Scatter<PropKind>>,
}

impl Loader {
    /// Checks the rules and plans the desert. Nothing is carved yet.
    pub fn new(plan: Plan, rules: Rules) -> Result<Self, GameError> {
        let desert = if plan.is_level() { None } else { Desert::around(&plan) };
        let world = ground::world_of(&plan, desert.as_ref(), None, &rules)?;
        let markers =
            markers_near(&plan, MarkerKind::Portal).chain(desert.iter().flat_map(Desert::markers));
        let portals = markers.filter(|marker| marker.kind == MarkerKind::Portal && !rules.peaceful);
        let mut portals: Vec<_> =
            portals.map(|portal| (soles_in(&world, portal.at), portal.facing)).collect();
        portals.reverse();
        let nests = spawning::standing_nests(&plan, &rules);
        let scatter = desert.as_ref().map(|desert| scatter_over(desert, &plan)).transpose()?;
        let mut game = Game::empty(plan, desert, world, rules)?;
        game.traps = Traps::set(&mut game.arena);
        for Marker { at, facing, .. } in nests {
            let feet = soles_in(game.world(), at);
            game.crowd
                .add(Birth::of(game.arena.kinds.get("nest")?, feet, facing), &mut game.arena)?;
        }
        for birth in spawning::on_markers(&game.arena) {
            game.crowd.add(birth, &mut game.arena)?;
        }
        Ok(Self { portals, scatter, ..Self::of(game) })
    }

    /// Starts to load a saved game, as [`Game::restore`] does. Any error comes now.
    pub fn resume(snapshot: Snapshot, rules: Rules) -> Result<Self, LoadError> {
        Game::unpack(snapshot, rules).map(Self::of)
    }

    /// Like [`resume`](Self::resume), in another theme. If that has other props, they are scattered
    /// anew, clear of the players.
    pub fn resume_in(
        mut snapshot: Snapshot,
        rules: Rules,
        theme: Arc<Theme>,
    ) -> Result<Self, LoadError> {
        let old = snapshot.plan.clone();
        snapshot.plan = old.with_theme(theme.clone()).map_err(GameError::from)?;
        snapshot.desert = snapshot.desert.map(|desert| desert.rethemed(&old, &theme));
        snapshot.scenery = snapshot.scenery.map(|scenery| old.rethemed(&scenery, &theme));
        let land = |theme: &Theme| (theme.props.clone(), theme.land.density);
        let Some(desert) =
            snapshot.desert.as_ref().filter(|_| land(&old.settings().theme) != land(&theme))
        else {
            return Self::resume(snapshot, rules);
        };
        let scatter = Some(scatter_over(desert, &snapshot.plan)?);
        // The old props' materials stay, since a player may carry some.
        let materials =
            snapshot.scenery.as_ref().map(Blueprint::materials).cloned().unwrap_or_default();
        snapshot.scenery = Blueprint::new(old.blueprint().origin(), materials, Vec::new()).ok();
        snapshot.props.clear();
        Ok(Self { scatter, ..Self::resume(snapshot, rules)? })
    }

    fn of(game: Game) -> Self {
        let areas = game.arena.navigation.areas();
        let chunks: Vec<_> = areas.flat_map(|area| game.world().chunks_in(area)).collect();
        Self {
            game,
            progress: LoadProgress { stage: Stage::Map, share: 0.0 },
            chunk_count: chunks.len(),
            chunks,
            portals: Vec::new(),
            scatter: None,
        }
    }

    /// The materials that the game's world will have, but for those of its theme's own props.
    pub fn materials(&self) -> &Materials {
        self.game.world().materials()
    }

    /// The plan that the game will have.
    pub fn plan(&self) -> &Plan {
        self.game.plan()
    }

    /// The rules that it will have. After [`resume`](Self::resume), their settings are the save's.
    pub fn rules(&self) -> &Rules {
        self.game.rules()
    }

    /// As [`Game::retune`], so that any error comes before the loading.
    pub fn retune(&mut self, rules: Rules) -> Result<(), GameError> {
        self.game.retune(rules)
    }

    /// How far it has got.
    pub fn progress(&self) -> LoadProgress {
        self.progress
    }

    /// Does one slice, whose work is bounded however large the tomb is.
    pub fn advance(&mut self) -> LoadProgress {
        // Each stage with its part of the bar, and the share of it that is done.
        let (next, part, done) = match self.progress.stage {
            Stage::Map => (Stage::Navigation, 0.0..0.15, self.carve()),
            Stage::Navigation => (Stage::Player, 0.15..0.7, self.bake()),
            Stage::Player => (Stage::Portals, 0.7..0.72, self.ready_start()),
            Stage::Portals => (Stage::Props, 0.72..0.74, self.hang_portals()),
            Stage::Props | Stage::Done => (Stage::Done, 0.74..1.0, self.scatter_props()),
        };
        let share = if done < 1.0 { part.start + (part.end - part.start) * done } else { part.end };
        self.progress.share = self.progress.share.max(share);
        if done >= 1.0 {
            self.progress.stage = next;
        }
        self.progress
    }

    /// Does all that is left, and gives the game, with no players yet.
    pub fn finish(mut self) -> Game {
        while self.advance().stage != Stage::Done {}
        self.game
    }

    fn carve(&mut self) -> f32 {
        let world = &mut self.game.arena.world;
        let rest = self.chunks.len().saturating_sub(MAP_CHUNKS);
        self.chunks.drain(rest..).for_each(|chunk| world.load(world.cells_of(chunk)));
        share_done(rest, self.chunk_count)
    }

    fn bake(&mut self) -> f32 {
        let Arena { world, navigation, .. } = &mut self.game.arena;
        let progress = navigation.bake(world, NAVIGATION_CHUNKS);
        share_done((progress.total - progress.done) as usize, progress.total as usize)
    }

    fn ready_start(&mut self) -> f32 {
        let arena = &mut self.game.arena;
        let (feet, _) = crate::world::start::start(&arena.plan, &arena.world, 0);
        arena.load_around(feet);
        1.0
    }

    fn hang_portals(&mut self) -> f32 {
        let (Game { arena, crowd, .. }, rest) =
            (&mut self.game, self.portals.len().saturating_sub(PORTALS));
        for (feet, facing) in self.portals.drain(rest..).rev() {
            let birth = arena.kinds.get("portal").map(|kind| Birth::of(kind, feet, facing));
            birth.and_then(|birth| crowd.add(birth, arena)).ok();
        }
        f32::from(rest == 0)
    }

    /// Scatters them, then paints them, carves their chunks again, and mends the graph.
    fn scatter_props(&mut self) -> f32 {
        let Game {
            arena: Arena { world, navigation, plan, .. },
            desert,
            props,
            scenery,
            players,
            ..
        } = &mut self.game;
        if let Some((scatter, desert)) = self.scatter.as_mut().zip(desert.as_ref()) {
            let is_ground = |cell: IVec3| cell.y + 1 == desert.ground_at(cell);
            let prop = |prop: &PlacedProp<PropKind>| Prop::new(prop.kind, prop.at, prop.facing);
            let theme = &plan.settings().theme;
            let has_room = |prop: Prop| {
                let near = prop.footprint().grown([1, 2, 1]);
                desert.has_room_for(prop)
                    && desert.has_room_around(prop, theme)
                    && players.iter().all(|player| !near.contains(world.cell_at(player.feet())))
            };
            let progress =
                scatter.run_where(world, is_ground, |placed| has_room(prop(placed)), PROP_TRIES);
            if progress.is_done() {
                props.extend(scatter.placed().iter().map(prop));
                let blueprint = Prop::blueprint_in(theme, world.origin(), props.iter().copied());
                let blueprint =
                    blueprint.expect("they lie within the desert, which is one blueprint");
                let blueprint = with_materials_of(scenery.as_ref(), blueprint);
                blueprint.strokes().iter().for_each(|stroke| navigation.changed(stroke.bounds));
                self.chunks.extend(world.chunks_in(blueprint.bounds()));
                self.chunk_count = self.chunks.len();
                world
                    .add_generator(scenery.insert(blueprint).clone())
                    .expect("the world has the tomb's materials already");
                self.scatter = None;
            }
            return 0.3 * progress.share();
        }
        if !self.chunks.is_empty() {
            return 0.3 + 0.1 * self.carve();
        }
        Some(self.bake()).filter(|&done| done < 1.0).map_or(1.0, |done| 0.4 + 0.59 * done)
    }
}

/// The same blueprint, with those materials of another that it lacks.
fn with_materials_of(other: Option<&Blueprint>, blueprint: Blueprint) -> Blueprint {
    let Some(other) = other else { return blueprint };
    let mut materials = blueprint.materials().clone();
    // One whose name is taken is there already.
    other.materials().iter().for_each(|(_, material)| _ = materials.add(material.clone()));
    Blueprint::new(blueprint.origin(), materials, blueprint.strokes().to_vec()).unwrap_or(blueprint)
}

/// Never 1 while something is left.
fn share_done(left: usize, total: usize) -> f32 {
    if left == 0 { 1.0 } else { (1.0 - left as f32 / total as f32).min(0.999) }
}

fn scatter_over(desert: &Desert, plan: &Plan) -> Result<Scatter<PropKind>, GameError> {
    let entry = |(kind, weight): (PropKind, u32)| {
        let width = 2 * kind.reach() as u8 + 1;
        let prop = tomb_spawn::PropEntry::new(kind, weight, [width; 2]);
        if kind.is_limited_by_slope() { prop.with_slope_limit() } else { prop }.with_foundation(1)
    };
    let Settings { theme, desert: asked, .. } = plan.settings();
    let props: Vec<_> = PropKind::all_in(theme).into_iter().map(entry).collect();
    let count = asked.props as f32 * theme.land.density.unwrap_or(1.0);
    let mut settings = ScatterSettings::new(props, count as u32);
    settings.keep_clear = desert.keep_clear().to_vec();
    Ok(Scatter::new(plan.seed().clone(), desert.bounds(), settings)?)
}
