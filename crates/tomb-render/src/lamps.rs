//! The sources of light that are worked out pixel by pixel. The others show by their voxel light.

use std::collections::BTreeMap;

use tomb_art::{Atlas, Part, PartKind};
use tomb_core::{IVec3, Material, Vec3};
use tomb_voxel::{ChunkPos, Face, Mesh};

use crate::{camera::Camera, occluders::Occluders};

pub(super) type Vector = [f32; 4];

pub(super) const LAMPS: usize = 24;
/// The longest reach of a lamp, in metres.
const LAMP_REACH: f32 = 15.0;
/// Cells along the edge of a patch of lava or falling water that counts as one lamp.
const PATCH: i32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Lamp {
    pub(super) at: Vec3,
    /// From 0 to 15 in each channel.
    pub(super) emission: [u8; 3],
    /// 1 for a flame.
    pub(super) strength: f32,
    /// How far its light is from coming out of one point, in square metres.
    pub(super) spread: f32,
    pub(super) flickers: bool,
}

/// Water and glow worms are many and dim, so they are left to the voxel light.
fn is_bright(material: &Material) -> bool {
    material.emission.iter().any(|&level| level > 10)
}

/// A lamp for each model that shines, and for each patch of lava or of a cascade.
pub(super) fn in_mesh(mesh: &Mesh, chunk: ChunkPos, atlas: &Atlas) -> Vec<Lamp> {
    let materials = atlas.materials();
    let cell_of = |local: [u8; 3]| chunk.offset() + IVec3::from(local.map(i32::from));
    let models = mesh.fixtures.iter().filter_map(|fixture| {
        let material = Some(&materials[fixture.material]).filter(|material| is_bright(material))?;
        let shines = |part: &Part| matches!(part.kind, PartKind::Flame | PartKind::Glowing);
        let variant = atlas.variant_at(fixture.material, cell_of(fixture.cell));
        let parts = atlas.variants(fixture.material)[variant].parts(fixture.facing);
        // The first flame, or else what glows, or else any part.
        let part = parts.min_by_key(|part| (part.kind != PartKind::Flame, !shines(part)))?;
        // Over the middle of the cell, so that the wall behind is not lit only edge-on.
        let at = cell_of(fixture.cell).as_vec3()
            + Vec3::new(0.5, part.min.y * 0.4 + part.max.y * 0.6, 0.5);
        let flickers = part.kind == PartKind::Flame;
        Some(Lamp { at, emission: material.emission, strength: 1.0, spread: 0.0, flickers })
    });

    let mut patches = BTreeMap::new();
    let quads = mesh.opaque.quads.iter().chain(&mesh.translucent.quads);
    for quad in quads.filter(|quad| is_bright(&materials[quad.material])) {
        let material = &materials[quad.material];
        let [across, up] = quad.face.axes();
        for n in 0..i32::from(quad.size[0]) * i32::from(quad.size[1]) {
            let cell = cell_of(quad.cell)
                + across * (n % i32::from(quad.size[0]))
                + up * (n / i32::from(quad.size[0]));
            let lift = if quad.face == Face::Up { 2.0 } else { 3.0 };
            let patch = (cell.div_euclid(IVec3::splat(PATCH)).to_array(), material.emission);
            let (sum, faces) = patches.entry(patch).or_insert((Vec3::ZERO, 0.0));
            *sum += cell.as_vec3() + 0.5 + quad.face.normal().as_vec3() * lift;
            *faces += 1.0;
        }
    }
    let glowing = patches.into_iter().map(|((_, emission), (sum, faces)): (_, (Vec3, f32))| Lamp {
        at: sum / faces,
        emission,
        strength: faces / 18.0,
        spread: 14.0,
        flickers: false,
    });
    models.chain(glowing.filter(|lamp| lamp.strength > 0.3)).collect()
}

/// The lamps that matter most, and the distance by which they have all faded out.
pub(super) fn nearest(
    camera: &Camera,
    lamps: impl Iterator<Item = Lamp>,
) -> ([[Vector; 2]; LAMPS], f32) {
    // Height counts for more, because a flame on another floor is almost never seen.
    let distance = |lamp: &Lamp| ((lamp.at - camera.eye) * Vec3::new(1.0, 3.0, 1.0)).length();
    let farthest = Occluders::RANGE - LAMP_REACH;
    let mut near: Vec<_> = lamps.filter(|lamp| distance(lamp) < farthest).collect();
    // By place too, so that the order in which meshes came does not show.
    near.sort_by_cached_key(|lamp| {
        (distance(lamp).to_bits(), lamp.at.to_array().map(f32::to_bits))
    });
    let range = near.get(LAMPS).map_or(farthest, distance);

    let mut packed = [[[0.0; 4]; 2]; LAMPS];
    for (slot, lamp) in packed.iter_mut().zip(&near) {
        let phase = lamp.at.dot(Vec3::new(1.7, 0.9, 2.3));
        let waver = |rate: f32| libm::sinf((camera.time + phase) * rate) * f32::from(lamp.flickers);
        let flicker = 1.0 + 0.09 * waver(7.3) + 0.06 * waver(12.9) + 0.04 * waver(23.1);
        let sway = Vec3::new(waver(5.1), waver(8.7), waver(6.3)) * 0.02;
        let fade = ((range - distance(lamp)) / (0.3 * range)).clamp(0.0, 1.0);
        let levels = Vec3::from(lamp.emission.map(f32::from)) / LAMP_REACH;
        // Voxel light loses its weaker channels with distance. The high power matches that warmth.
        let hue = (levels / levels.max_element()).map(|level| libm::powf(level, 4.6));
        let colour = hue * libm::powf(levels.max_element(), 4.0) * lamp.strength * flicker * fade;
        let (at, reach) = (lamp.at + sway, levels.max_element().min(1.0) * LAMP_REACH);
        *slot = [[at.x, at.y, at.z, reach], [colour.x, colour.y, colour.z, lamp.spread]];
    }
    (packed, range)
}
