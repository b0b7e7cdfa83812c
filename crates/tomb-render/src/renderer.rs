use std::sync::Arc;

use slotmap::SlotMap;
use tomb_art::Atlas;
use tomb_core::{Vec3, glam::UVec2};
use tomb_voxel::{ChunkPos, Mesh, Occlusion, World};

use crate::{
    atlas::Textures,
    camera::{Camera, Frustum},
    counts::{Counts, Tally},
    culling::{self, Seen},
    draw_list::DrawList,
    frame::{Environment, Frame},
    geometry::{ChunkGeometry, Geometry, Layer},
    gpu::{self, Gpu, attachment, begin_pass},
    occluders::Occluders,
    passes::Passes,
    post::{MipChain, Post},
    quality::Quality,
    weather::Weather,
};

const OPAQUE: &[Layer] = &[Layer::Blocks, Layer::Models];
const WRITE_DEPTH: wgpu::Operations<f32> =
    wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Store };
const USE_UP_DEPTH: wgpu::Operations<f32> =
    wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Discard };

slotmap::new_key_type! {
    /// A mesh that a [`Renderer`] holds. Once that is removed, it names no other.
    pub struct MeshId;
}

/// Draws the chunks of one world, and all that moves among them.
pub struct Renderer {
    gpu: Gpu,
    atlas: Arc<Atlas>,
    textures: Textures,
    weather: Weather,
    occluders: Occluders,
    passes: Passes,
    post: Post,
    quality: Quality,
    targets: Option<Targets>,
    environment: Environment,
    meshes: SlotMap<MeshId, ChunkGeometry>,
    /// The last frame's draw list, for its buffer.
    moving: Option<Geometry>,
    sun_map_is_current: bool,
}

/// The textures that depend on the size of the screen.
struct Targets {
    size: UVec2,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    mip_chain: MipChain,
}

impl Renderer {
    /// Paints an atlas's textures, on rayon's current thread pool. `format` is the screen's.
    pub fn new(
        gpu: &Gpu,
        atlas: impl Into<Arc<Atlas>>,
        format: wgpu::TextureFormat,
        quality: Quality,
    ) -> Self {
        let mut renderer = Self::unpainted(gpu, atlas, format, quality);
        renderer.paint(u8::MAX);
        renderer
    }

    /// The same with blank textures, for a thread that must not stall. [`paint`](Self::paint) them
    /// a few at a time.
    pub fn unpainted(
        gpu: &Gpu,
        atlas: impl Into<Arc<Atlas>>,
        format: wgpu::TextureFormat,
        quality: Quality,
    ) -> Self {
        let (atlas, occluders) = (atlas.into(), Occluders::new(gpu));
        let textures = Textures::new(gpu, &atlas);
        Self {
            gpu: gpu.clone(),
            passes: Passes::new(gpu, &textures.view(), &occluders, quality.samples),
            post: Post::new(gpu, format),
            weather: Weather::of(&atlas),
            atlas,
            textures,
            occluders,
            quality,
            targets: None,
            environment: Environment::default(),
            meshes: SlotMap::default(),
            moving: None,
            sun_map_is_current: false,
        }
    }

    /// Paints up to so many more of the atlas's layers. Returns how many are still blank.
    pub fn paint(&mut self, layers: u8) -> u8 {
        self.textures.paint(&self.gpu, &self.atlas, layers)
    }

    /// Changes [`Quality::megapixels`], from the next frame on.
    pub fn set_megapixels(&mut self, megapixels: f32) {
        self.quality.megapixels = megapixels;
    }

    /// What it draws with.
    pub fn atlas(&self) -> &Arc<Atlas> {
        &self.atlas
    }

    /// Removes all meshes, for a new world of the same atlas.
    pub fn reset(&mut self, environment: Environment) {
        self.meshes.clear();
        self.occluders.clear();
        (self.environment, self.sun_map_is_current) = (environment, false);
    }

    /// Adds a chunk's lit mesh, unless that is empty. Call it whenever the chunk has changed, and
    /// remove the old one.
    pub fn insert(&mut self, chunk: ChunkPos, mesh: &Mesh) -> Option<MeshId> {
        self.occluders.outdate(chunk);
        (!mesh.is_empty()).then(|| {
            self.sun_map_is_current &= !self.environment.casts_shadow(chunk);
            self.meshes.insert(ChunkGeometry::new(&self.gpu, &self.atlas, chunk, mesh))
        })
    }

    /// Removes a mesh, if it is still there.
    pub fn remove(&mut self, id: MeshId) {
        if let Some(old) = self.meshes.remove(id) {
            self.sun_map_is_current &= !self.environment.casts_shadow(old.chunk);
        }
    }

    /// Reads up to `budget` chunks around the eye, for the lamps' shadows. Call it before each frame.
    pub fn update_shadows(&mut self, world: &World, eye: Vec3, budget: usize) {
        self.occluders.update(&self.gpu, world, eye, budget);
    }

    /// An empty list, for one frame.
    pub fn draw_list(&self) -> DrawList {
        DrawList { atlas: self.atlas.clone(), instances: Default::default(), lamps: Vec::new() }
    }

    /// Encodes a frame. Submit it before the next is drawn.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        screen: &wgpu::Texture,
        world: &World,
        occlusion: &Occlusion,
        camera: &Camera,
        list: DrawList,
    ) -> Counts {
        let screen_size = UVec2::new(screen.width(), screen.height());
        let size = self.quality.scene_size(screen_size);
        let targets = self.targets.take().filter(|targets| targets.size == size);
        let targets = targets.unwrap_or_else(|| self.make_targets(size));
        let moving = Geometry::new(&self.gpu, &list.instances, list.lamps, self.moving.take());

        // A lamp lights what is in sight even when it is not, so culling leaves the lamps alone.
        let reach = Occluders::RANGE + ChunkPos::SIZE as f32;
        let is_near =
            |mesh: &&ChunkGeometry| culling::middle_of(mesh.chunk).distance(camera.eye) < reach;
        let near = self.meshes.values().filter(is_near).map(|mesh| &mesh.geometry);
        let lamps = near.chain([&moving]).flat_map(|geometry| geometry.lamps.iter().copied());
        let frustum = Frustum::new(camera, screen_size);
        let frame = Frame::new(world, &self.environment, self.weather, camera, &frustum, lamps);
        self.gpu.queue.write_buffer(&self.passes.frame_buffer, 0, bytemuck::bytes_of(&frame));

        let (mut seen, mut counts) =
            culling::cull(self.meshes.values(), world, occlusion, &frustum, camera.eye);
        let Counts { scene: tally, sun_map, .. } = &mut counts;
        if !std::mem::replace(&mut self.sun_map_is_current, true) {
            let casters =
                self.meshes.values().filter(|mesh| self.environment.casts_shadow(mesh.chunk));
            let casters: Vec<_> = casters.map(|mesh| Seen::whole(&mesh.geometry)).collect();
            let passes = &self.passes;
            self.draw_depth(encoder, &passes.sun_depth, &passes.sun_map, &casters, sun_map);
        }
        seen.insert(0, Seen::whole(&moving));
        self.draw_depth(encoder, &self.passes.depth, &targets.depth, &seen, tally);
        self.draw_colour(encoder, &targets, &seen, tally);
        let view = screen.create_view(&Default::default());
        self.post.draw(encoder, &targets.mip_chain, &view, tally);
        (self.targets, self.moving) = (Some(targets), Some(moving));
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
        seen.iter().for_each(|seen| seen.draw(pass, OPAQUE, tally));
    }

    fn draw_colour(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        targets: &Targets,
        nearest_first: &[Seen],
        tally: &mut Tally,
    ) {
        let picture = targets.mip_chain.picture();
        let mut colour = attachment(targets.multisampled.as_ref().unwrap_or(picture), false);
        if targets.multisampled.is_some() {
            // Nothing reads the samples again, so a GPU that draws in tiles need not write them out.
            (colour.resolve_target, colour.ops.store) = (Some(picture), wgpu::StoreOp::Discard);
        }
        let pass = &mut begin_pass(encoder, Some(colour), Some((&targets.depth, USE_UP_DEPTH)));
        pass.set_bind_group(0, &self.passes.frame_group, &[]);
        pass.set_bind_group(1, &self.passes.texture_group, &[]);
        pass.set_pipeline(&self.passes.opaque);
        nearest_first.iter().for_each(|seen| seen.draw(pass, OPAQUE, tally));
        pass.set_pipeline(&self.passes.sky);
        tally.draw(pass, 3, 0..1);
        pass.set_pipeline(&self.passes.translucent);
        nearest_first.iter().rev().for_each(|seen| seen.draw(pass, &[Layer::Translucent], tally));
        pass.set_pipeline(&self.passes.sprites);
        nearest_first.iter().rev().for_each(|seen| seen.draw(pass, &[Layer::Sprites], tally));
    }

    fn make_targets(&self, size: UVec2) -> Targets {
        let target = |format| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            let texture = self.gpu.texture(format, size.extend(1), usage, |target| {
                target.sample_count = self.quality.samples
            });
            texture.create_view(&Default::default())
        };
        Targets {
            size,
            depth: target(gpu::DEPTH),
            multisampled: (self.quality.samples > 1).then(|| target(gpu::HDR)),
            mip_chain: self.post.mip_chain(&self.gpu, size),
        }
    }
}
