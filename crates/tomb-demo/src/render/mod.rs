//! Draws a game's chunks, and all that moves among them.

mod atlas;
mod blockers;
mod counts;
mod culling;
mod figures;
mod fixtures;
mod frame;
mod geometry;
mod gpu;
mod lamps;
mod passes;
mod post;
mod quality;
mod tile;
mod watch;

use std::collections::BTreeMap;

use atlas::Atlas;
use blockers::Blockers;
pub(crate) use counts::{Counts, Tally};
use culling::Seen;
pub(crate) use frame::{Camera, wear};
use frame::{Frame, Frustum};
use geometry::{ChunkGeometry, Geometry, Layer};
pub(crate) use gpu::{Gpu, attachment, begin_pass};
use passes::Passes;
use post::{Post, Pyramid};
pub(crate) use quality::Quality;
use tomb_core::{Materials, Vec3, glam::UVec2};
use tomb_game::Game;
use tomb_voxel::{ChunkPos, Mesh, World};

use crate::scene::Scene;

const OPAQUE: &[Layer] = &[Layer::Blocks, Layer::Models];
const WRITE_DEPTH: wgpu::Operations<f32> =
    wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Store };
const USE_UP_DEPTH: wgpu::Operations<f32> =
    wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Discard };

pub(crate) struct Renderer {
    gpu: Gpu,
    atlas: Atlas,
    blockers: Blockers,
    passes: Passes,
    post: Post,
    quality: Quality,
    targets: Option<Targets>,
    /// In order, so that a view is drawn the same each time.
    chunks: BTreeMap<ChunkPos, ChunkGeometry>,
    /// All that moves, as of the last frame.
    figures: Option<Geometry>,
    shades: figures::Shades,
    sun_map_is_current: bool,
}

/// The textures that depend on the size of the screen.
struct Targets {
    size: UVec2,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    pyramid: Pyramid,
}

/// What is above ground can shade things from the sun, and so can the walls of a rift.
fn casts_sun_shadow(game: &Game, chunk: ChunkPos) -> bool {
    let is_in_tomb = game.plan().bounds().encloses(game.world().cells_of(chunk));
    chunk.offset().y >= 0 || chunk.offset().y >= -ChunkPos::SIZE && !is_in_tomb
}

impl Renderer {
    pub(crate) fn new(
        gpu: &Gpu,
        materials: &Materials,
        format: wgpu::TextureFormat,
        quality: Quality,
    ) -> Self {
        let (atlas, blockers) = (Atlas::new(gpu, materials), Blockers::new(gpu));
        Self {
            gpu: gpu.clone(),
            passes: Passes::new(gpu, &atlas, &blockers, quality.samples),
            post: Post::new(gpu, format),
            atlas,
            blockers,
            quality,
            targets: None,
            chunks: BTreeMap::new(),
            figures: None,
            shades: figures::Shades::new(),
            sun_map_is_current: false,
        }
    }

    /// Replaces or removes a chunk's mesh.
    pub(crate) fn set_chunk(&mut self, game: &Game, chunk: ChunkPos, mesh: Option<&Mesh>) {
        self.blockers.outdate(chunk);
        let mut changed = self.chunks.remove(&chunk).is_some();
        if let Some(mesh) = mesh.filter(|mesh| !mesh.is_empty()) {
            self.chunks.insert(
                chunk,
                ChunkGeometry::new(&self.gpu, &self.atlas, game.world(), chunk, mesh),
            );
            changed = true;
        }
        self.sun_map_is_current &= !(changed && casts_sun_shadow(game, chunk));
    }

    /// Forgets all chunks, for another world.
    pub(crate) fn clear(&mut self) {
        self.chunks.clear();
        self.shades.clear();
        self.blockers.clear();
        self.sun_map_is_current = false;
    }

    /// Reads up to `budget` chunks around the eye for the flames' shadows.
    pub(crate) fn catch_up(&mut self, world: &World, eye: Vec3, budget: usize) {
        self.blockers.update(&self.gpu, world, eye, budget);
    }

    pub(crate) fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        screen: &wgpu::Texture,
        scene: &Scene,
        camera: &Camera,
    ) -> Counts {
        let screen_size = UVec2::new(screen.width(), screen.height());
        let size = self.quality.scene_size(screen_size);
        let targets = self.targets.take().filter(|targets| targets.size == size);
        let targets = targets.unwrap_or_else(|| self.make_targets(size));
        let (tiles, lamps) = figures::gather(scene, &self.atlas, camera, &mut self.shades);
        let figures = Geometry::new(&self.gpu, &tiles, lamps, self.figures.take());

        // A lamp lights what is in sight even when it is not, so culling leaves the lamps alone.
        let is_near = |chunk: &ChunkPos| {
            culling::middle_of(*chunk).distance(camera.eye)
                < Blockers::RANGE + ChunkPos::SIZE as f32
        };
        let near =
            self.chunks.iter().filter(|(chunk, _)| is_near(chunk)).map(|(_, it)| &it.geometry);
        let lamps = near.chain([&figures]).flat_map(|geometry| geometry.lamps.iter().copied());
        let frustum = Frustum::new(camera, screen_size);
        let frame = Frame::new(&scene.game, camera, &frustum, lamps);
        self.gpu.queue.write_buffer(&self.passes.frame_buffer, 0, bytemuck::bytes_of(&frame));

        let (mut seen, mut counts) = culling::cull(&self.chunks, scene, &frustum, camera.eye);
        let Counts { scene: tally, sun_map, .. } = &mut counts;
        if !std::mem::replace(&mut self.sun_map_is_current, true) {
            let casters =
                self.chunks.iter().filter(|(chunk, _)| casts_sun_shadow(&scene.game, **chunk));
            let casters: Vec<_> = casters.map(|(_, it)| Seen::whole(&it.geometry)).collect();
            self.draw_depth(
                encoder,
                &self.passes.sun_depth,
                &self.passes.sun_map,
                &casters,
                sun_map,
            );
        }
        seen.insert(0, Seen::whole(&figures));
        self.draw_depth(encoder, &self.passes.depth, &targets.depth, &seen, tally);
        self.draw_colour(encoder, &targets, &seen, tally);
        self.post.draw(encoder, &targets.pyramid, &screen.create_view(&Default::default()), tally);
        (self.targets, self.figures) = (Some(targets), Some(figures));
        counts
    }

    fn draw_depth(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        pipeline: &wgpu::RenderPipeline,
        depth: &wgpu::TextureView,
        seen: &[Seen],
        tally: &mut Tally,
    ) {
        let pass = &mut begin_pass(encoder, None, Some((depth, WRITE_DEPTH)));
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.passes.frame_group, &[]);
        seen.iter().for_each(|it| it.draw(pass, OPAQUE, tally));
    }

    fn draw_colour(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        targets: &Targets,
        nearest_first: &[Seen],
        tally: &mut Tally,
    ) {
        let picture = targets.pyramid.picture();
        let mut colour = attachment(targets.multisampled.as_ref().unwrap_or(picture), false);
        if targets.multisampled.is_some() {
            // Nothing reads the samples again, so a GPU that draws in tiles need not write them out.
            (colour.resolve_target, colour.ops.store) = (Some(picture), wgpu::StoreOp::Discard);
        }
        let pass = &mut begin_pass(encoder, Some(colour), Some((&targets.depth, USE_UP_DEPTH)));
        pass.set_bind_group(0, &self.passes.frame_group, &[]);
        pass.set_bind_group(1, &self.passes.texture_group, &[]);
        pass.set_pipeline(&self.passes.opaque);
        nearest_first.iter().for_each(|it| it.draw(pass, OPAQUE, tally));
        pass.set_pipeline(&self.passes.sky);
        tally.draw(pass, 3, 0..1);
        pass.set_pipeline(&self.passes.translucent);
        nearest_first.iter().rev().for_each(|it| it.draw(pass, &[Layer::Translucent], tally));
        pass.set_pipeline(&self.passes.sprites);
        nearest_first.iter().rev().for_each(|it| it.draw(pass, &[Layer::Sprites], tally));
    }

    fn make_targets(&self, size: UVec2) -> Targets {
        let target = |format| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            let texture = self.gpu.texture(format, size.extend(1), usage, |it| {
                it.sample_count = self.quality.samples
            });
            texture.create_view(&Default::default())
        };
        Targets {
            size,
            depth: target(gpu::DEPTH),
            multisampled: (self.quality.samples > 1).then(|| target(gpu::HDR)),
            pyramid: self.post.pyramid(&self.gpu, size),
        }
    }
}
