//! Voxel light as vertex colours.

use tomb_art::{Atlas, Finish, linear};
use tomb_core::{Facing, Vec3, theme::Colour};
use tomb_voxel::{Corner, Face};

/// What is lost for each of the three cells that can crowd a corner.
const OCCLUSION: f32 = 0.19;
/// The least light. Some engines keep a vertex colour in 8 bits, and would band under this.
const GLOOM: f32 = 0.055;
const FIRE: f32 = 1.5;
const SUN: f32 = 1.5;
const SKY: f32 = 1.5;
/// Baked metal has no highlights, and would look like clay without more light.
const SHEEN: f32 = 1.0;

/// How a scene is lit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LightMode {
    /// Firelight, daylight and ambient occlusion are in the vertex colours.
    #[default]
    Baked,
    /// None is, so there are far fewer quads. The host lights them.
    RealTime,
}

/// The light at a corner of a face.
#[derive(Clone, Copy, Default)]
pub(super) struct Shade {
    /// Red, green, blue and daylight, from 0 to 1.
    pub(super) levels: [f32; 4],
    /// The opaque cells among the four in front.
    pub(super) occlusion: u8,
}

impl From<Corner> for Shade {
    fn from(corner: Corner) -> Self {
        Self { levels: corner.light(), occlusion: corner.occlusion() }
    }
}

#[derive(Debug)]
pub(crate) struct Baker {
    pub(super) lighting: LightMode,
    gloom: Vec3,
    /// By face, in the open. The sun casts no shadow.
    daylight: [Vec3; 6],
}

impl Baker {
    pub(crate) fn new(lighting: LightMode, atlas: &Atlas, front: Facing) -> Self {
        let colour = |colour: Option<Colour>| Vec3::from(linear(colour.unwrap_or_default().0));
        let (theme, to_sun) = (atlas.theme(), atlas.to_sun(front));
        let sun = colour(theme.sun.colour) * theme.sun.strength.unwrap_or_default() * SUN;
        let mut daylight = [Vec3::ZERO; 6];
        for face in Face::ALL {
            let normal = face.normal().as_vec3();
            let sky = colour(theme.sky.bounce).lerp(colour(theme.sky.light), 0.5 + 0.5 * normal.y);
            // Some of it wraps round, as the light of the sky near the sun does.
            daylight[face as usize] = sky * SKY + sun * (0.75 * normal.dot(to_sun) + 0.25).max(0.0);
        }
        Self { lighting, gloom: colour(theme.fog.gloom).lerp(Vec3::ONE, 0.5) * GLOOM, daylight }
    }

    /// What multiplies a surface that shines with the share `glow` of its colour.
    pub(super) fn light(&self, shade: Shade, face: Face, finish: Finish, glow: f32) -> Vec3 {
        if self.lighting == LightMode::RealTime {
            return Vec3::ONE;
        }
        let ([.., day], levels) = (shade.levels, Vec3::from_slice(&shade.levels));
        // A level is a reach, so the hue is much deeper than the levels' ratio.
        let brightest = levels.max_element();
        let hue = (levels + 0.3) / (brightest + 0.3);
        let fire =
            hue * hue * hue.lerp(Vec3::ONE, 0.5) * brightest * brightest * brightest.sqrt() * FIRE;
        // Voxel light has no direction. Without this, a box would show no edges.
        let form = match face {
            Face::Up => 1.0,
            Face::Down => 0.7,
            Face::East | Face::West => 0.78,
            _ => 0.92,
        };
        let light = self.gloom + fire + self.daylight[face as usize] * day * day * day;
        let light = light * (1.0 + SHEEN * finish.metallic());
        // Brought down to 1 or less in its own hue.
        let light = light / light.max_element().max(1.0);
        (light * form * (1.0 - OCCLUSION * f32::from(shade.occlusion))).max(Vec3::splat(glow))
    }
}
