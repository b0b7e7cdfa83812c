mod camera;
mod effects;
mod figures;
mod hit_log;
mod workers;

use std::{collections::HashMap, sync::Arc, time::Duration};

pub(crate) use camera::{Camera, wear};
use effects::Effects;
use figures::Lights;
use tomb_art::Atlas;
use tomb_core::{CellBox, Vec3};
use tomb_game::{Event, Game, Player};
use tomb_render::{Counts, MeshId, Renderer};
use tomb_voxel::{
    ChunkPos, Detail, Focus, LightLevel, Occlusion, OcclusionEvent, Sight, StreamEvent, Streamer,
    WorldEvent,
};
use workers::Workers;

use crate::{
    args::Args,
    items,
    platform::Instant,
    views::{Absent, View},
};

/// The time that a frame may spend on taking in the workers' results.
const INTAKE: Duration = Duration::from_millis(2);
/// Chunks that a frame may read for the flames' shadows.
const SHADOW_BUDGET: usize = 4;
/// Metres within which the desert is built: from any corner of the default one to the opposite.
const DESERT_DISTANCE: u32 = 460;

/// The game, and the chunks that are built around its player.
pub(crate) struct Scene {
    pub(crate) game: Game,
    pub(crate) atlas: Arc<Atlas>,

    /// The one whose eyes the camera has, as last seen. In a replay they may leave.
    followed: Player,
    streamer: Streamer,
    workers: Workers,
    meshes: HashMap<ChunkPos, MeshId>,
    lights: Lights,
    occlusion: Occlusion,
    pub(crate) uses_occlusion: bool,
    logs_hits: bool,
    view_distance: u32,
    focused_on: Option<ChunkPos>,
    /// Whether all around the player has been built at least once in this tomb.
    has_loaded: bool,
    most_pending: usize,
    pub(crate) effects: Effects,
}

impl Scene {
    /// Follows the game's first player, who joins if there is none.
    pub(crate) fn new(mut game: Game, args: &Args) -> Self {
        if game.players().is_empty() {
            game.join();
        }
        Self {
            followed: game.players()[0].clone(),
            effects: Effects::new(&game),
            atlas: Atlas::new(game.world().materials(), &game.plan().settings().theme).into(),

            game,
            streamer: Streamer::new(Detail::LitMeshes),
            workers: Workers::new(),
            meshes: HashMap::new(),
            lights: Lights::new(),
            occlusion: Occlusion::new(),
            uses_occlusion: !args.no_occlusion,
            logs_hits: args.log_hits,
            view_distance: args.view_distance,
            focused_on: None,
            has_loaded: false,
            most_pending: 0,
        }
    }

    pub(crate) fn player(&self) -> &Player {
        self.game.player(self.followed.id()).unwrap_or(&self.followed)
    }

    /// What the theme calls the door's tribute.
    pub(crate) fn tribute(&self) -> String {
        items::name(self.game.gold(), self)
    }

    /// What the theme calls the land.
    pub(crate) fn land_word(&self) -> &str {
        self.atlas.theme().land.word.as_deref().unwrap_or_default()
    }

    /// Follows the player who joined after this one, or else the first.
    pub(crate) fn follow_next(&mut self) {
        let players = self.game.players();
        let next =
            players.iter().find(|player| player.id() > self.followed.id()).or(players.first());
        self.followed = next.unwrap_or(&self.followed).clone();
    }

    /// The share of the first view that has been built, or `None` once it all has.
    pub(crate) fn building(&self) -> Option<f32> {
        let left = self.streamer.pending() as f32 / self.most_pending.max(1) as f32;
        (!self.has_loaded).then_some(1.0 - left)
    }

    /// Moves the player to a view. Returns whether they have to fly to stay there.
    pub(crate) fn jump_to(&mut self, view: View, is_recorded: bool) -> Result<bool, Absent> {
        let pose = view.pose(&mut self.game, is_recorded)?;
        self.game.teleport(self.followed.id(), pose.feet, pose.gaze);
        Ok(pose.airborne)
    }

    /// Takes in the step that the game has just made.
    pub(crate) fn follow_step(&mut self) {
        match self.game.player(self.followed.id()) {
            Some(player) => self.followed.clone_from(player),
            None => self.follow_next(),
        }
        self.effects.follow(&self.game);
        for event in self.game.events() {
            if let Event::World(WorldEvent::ChunkChanged { cells, .. }) = *event {
                self.streamer.changed(self.game.world(), cells);
            }
            if let Some(line) = hit_log::describe(&self.game, event).filter(|_| self.logs_hits) {
                crate::platform::output::note(line);
            }
        }
    }

    /// All of a frame but the game's steps and the HUD.
    pub(crate) fn draw(
        &mut self,
        renderer: &mut Renderer,
        encoder: &mut wgpu::CommandEncoder,
        frame: &wgpu::Texture,
        camera: &Camera,
    ) -> Counts {
        self.stream(renderer);
        let view = camera.for_renderer(self.game.world());
        self.look(view.sight([frame.width(), frame.height()].into()));
        renderer.update_shadows(self.game.world(), camera.eye, SHADOW_BUDGET);
        let (mut list, mut lights) = (renderer.draw_list(), std::mem::take(&mut self.lights));
        figures::draw(self, camera, &mut lights, &mut list);
        self.lights = lights;
        renderer.draw(encoder, frame, self.game.world(), &self.occlusion, &view, list)
    }

    /// Keeps the workers busy and passes on what they have finished, without waiting for them.
    pub(crate) fn stream(&mut self, renderer: &mut Renderer) {
        self.refocus();
        self.workers.exchange(&mut self.streamer, self.game.world_mut(), Instant::now() + INTAKE);
        self.deliver(renderer);
    }

    /// Waits until all around the player is built.
    pub(crate) fn load(&mut self, renderer: &mut Renderer) {
        self.refocus();
        self.workers.finish_all(&mut self.streamer, self.game.world_mut());
        self.deliver(renderer);
    }

    /// Finds what a camera cannot see.
    fn look(&mut self, sight: Sight) {
        let events = match self.uses_occlusion {
            true => self.occlusion.update(self.game.world(), sight),
            false => self.occlusion.reveal_all(),
        };
        for event in events {
            match *event {
                OcclusionEvent::Occluded(chunk) => self.game.set_occluded(chunk, true),
                OcclusionEvent::Revealed(chunk) => self.game.set_occluded(chunk, false),
                _ => {}
            }
        }
    }

    /// The voxel light at a point, if it is known yet.
    pub(crate) fn light_at(&self, point: Vec3) -> Option<LightLevel> {
        let world = self.game.world();
        self.streamer.light().at(world, world.cell_at(point))
    }

    /// The player's view. It starts fully adapted to the light there.
    pub(crate) fn camera(&self) -> Camera {
        let (eye, gaze) = (self.player().eye(), self.player().gaze());
        let outdoors = self.outdoors(eye);
        Camera { eye, gaze, outdoors, time: 0.0, lag: 0.0, target: None, shows_hand: false }
    }

    /// The same with what only a player needs: the outline of the block in sight, and the hand.
    pub(crate) fn player_camera(&self) -> Camera {
        let target = self.player().target(self.game.world()).map(|hit| hit.cell);
        Camera { target, shows_hand: true, ..self.camera() }
    }

    /// 1 under the open sky, falling to 0 inside the tomb. The shaft counts as inside.
    fn outdoors(&self, eye: Vec3) -> f32 {
        let (world, shaft) = (self.game.world(), self.game.plan().shaft());
        let cell = world.cell_at(eye);
        let unlit = if cell.y < world.origin().y { 0 } else { 15 };
        let sky = self.streamer.light().at(world, cell).map_or(unlit, |light| light.sky);
        let lit_by_shaft =
            shaft.contains(cell) || sky < 15 && shaft.grown([15, 0, 15]).contains(cell);
        if lit_by_shaft { 0.0 } else { f32::from(sky) / 15.0 }
    }

    fn refocus(&mut self) {
        let world = self.game.world();
        let cell = world.cell_at(self.player().eye());
        let chunk = world.chunk_of(cell);
        if self.focused_on.replace(chunk) != Some(chunk) {
            let near = Focus::around(world.cells_of(chunk).centre(), self.view_distance);
            // The monument is seen from any distance, but its inside only from near by.
            let bounds = self.game.plan().bounds();
            let monument: CellBox = bounds.layers(world.origin().y, bounds.max.y);
            let far = Focus::around(cell, Focus::MAX_RADIUS).within(monument);

            let desert = Focus::around(cell, DESERT_DISTANCE).within(self.game.land_bounds());
            self.streamer.set_focus(self.game.world_mut(), &[near, far, desert]);
            self.most_pending = self.most_pending.max(self.streamer.pending());
        }
    }

    fn deliver(&mut self, renderer: &mut Renderer) {
        for event in self.streamer.drain_events() {
            if let StreamEvent::Meshed(chunk, _) | StreamEvent::Dropped(chunk) = event {
                self.meshes.remove(&chunk).into_iter().for_each(|old| renderer.remove(old));
            }
            match event {
                StreamEvent::Meshed(chunk, mesh) => {
                    self.meshes.extend(renderer.insert(chunk, &mesh).map(|id| (chunk, id)))
                }
                StreamEvent::Loaded => self.has_loaded = true,
                _ => {}
            }
        }
    }
}
