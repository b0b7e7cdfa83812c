//! Slabs that break into shards, shake, and fall.

use libm::sinf;
use tomb_art::{Part, PartKind};
use tomb_core::{CellBox, IVec3, MaterialKind, Terrain, Vec2, Vec3, theme::Paint};
use tomb_render::Transform;

use super::{Figures, effects::Age, scatter, stream_of};
use crate::scene::Camera;

/// A piece of a slab's top.
struct Shard {
    middle: Vec3,
    size: Vec2,
    /// Its own random direction.
    jitter: Vec3,
}

impl Shard {
    /// Where the floor's texture is at its corner.
    fn texture_corner(&self) -> Vec2 {
        Vec2::new(self.middle.x, self.middle.z) - self.size / 2.0
    }
}

impl Figures<'_> {
    /// The shards lie just over the blocks, and part to show a glow between them.
    pub(super) fn decaying_slab(&mut self, cells: CellBox, decay: f32, camera: &Camera) {
        let world = self.scene.game.world();
        for cell in cells.cells().filter(|&cell| world.kind_at(cell) == MaterialKind::Crumbling) {
            let top = world.centre_of(cell) + Vec3::Y * 0.5;
            let light = self.light_at(top + Vec3::Y * 0.5);
            let bed =
                Part::new([255, 196, 140], PartKind::Glowing, [[-8., 8.], [0., 0.06], [-8., 8.]]);
            self.list.parts(&[bed], Transform::at(top), 0.5 * decay * decay, light);
            for shard in shards(top, cell) {
                let shake = shard.jitter * sinf(camera.time * 47.0 + shard.jitter.y * 9.0) * decay;
                let size = shard.size - 0.012 - 0.045 * decay * (1.2 + shard.jitter.z);
                let transform = Transform::at(shard.middle + shake * 0.02)
                    .turned(shard.jitter * 0.13 * decay * decay + shake * 0.04)
                    .scaled(Vec3::new(size.x, 0.03 + 0.11 * decay, size.y));
                let texture = (shard.texture_corner(), 1.0);
                self.list.block(world.block_at(cell), transform, texture, light);
            }
            self.dust(top, cell, decay);
        }
        self.list.lamp(world.centre_of(cells.centre()) + Vec3::Y * 1.2, [13, 12, 10], 0.3 * decay);
    }

    pub(super) fn falling_slab(&mut self, cells: CellBox, Age { seconds, left }: Age) {
        let world = self.scene.game.world();
        let slab =
            world.materials().iter().find(|(_, material)| material.kind == MaterialKind::Crumbling);
        let Some((material, _)) = slab else { return };
        for cell in cells.cells() {
            let top = world.centre_of(cell) + Vec3::Y * 0.5;
            let light = self.light_at(top + Vec3::Y * 0.5);
            for shard in shards(top, cell) {
                let drop = 0.15 + (10.0 + 3.0 * shard.jitter.y) * seconds * seconds;
                let size = Vec3::new(shard.size.x, 0.35, shard.size.y) * (4.0 * left).min(0.85);
                let transform = Transform::at(shard.middle - Vec3::Y * drop)
                    .turned(shard.jitter * 5.0 * seconds)
                    .scaled(size);
                self.list.block(material, transform, (shard.texture_corner(), 1.0), light);
            }
            self.dust(top - Vec3::Y * seconds, cell, left);
        }
    }

    pub(super) fn dust(&mut self, top: Vec3, cell: IVec3, thickness: f32) {
        let way = scatter(&mut stream_of(cell, "dust"));
        let at = top + way.with_y(0.9 + 0.3 * way.y) * 0.45 * thickness.sqrt();
        let colour = self.scene.atlas.theme().paints[&Paint::Dust].0;
        self.list.sprite(at, (1.0 + 0.3 * way.x) * thickness, colour, PartKind::Mist);
    }
}

/// Two uneven strips, each broken in two at its own place.
fn shards(top: Vec3, cell: IVec3) -> [Shard; 4] {
    let stream = &mut stream_of(cell, "shards");
    let (cuts, is_crosswise) = (scatter(stream) * 0.22, stream.chance(1, 2));
    [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(strip, piece)| {
        let span = |cut: f32, side: usize| [[-0.5, cut], [cut, 0.5]][side];
        let mut spans = [span(cuts.z, strip), span(cuts[strip], piece)];
        spans.rotate_left(usize::from(is_crosswise));
        let [low, high] = [0, 1].map(|end| Vec2::new(spans[0][end], spans[1][end]));
        let middle = low.midpoint(high);
        Shard {
            middle: top + Vec3::new(middle.x, 0.0, middle.y),
            size: high - low,
            jitter: scatter(stream),
        }
    })
}
