//! Creatures, by the names of their models.

use std::f32::consts::TAU;

use libm::{cosf, sinf};
use tomb_art::{Figure, Part, PartKind};
use tomb_core::Vec3;
use tomb_game::{Appearance, CreatureState};
use tomb_voxel::LightLevel;

use super::{Figures, Pose};
use crate::scene::Camera;

impl Figures<'_> {
    /// With no `light` it is out of sight.
    pub(super) fn creature(
        &mut self,
        creature: &CreatureState,
        light: Option<LightLevel>,
        camera: &Camera,
    ) {
        let Appearance { model, ahead, stretch: [wide, tall], glow, walked, fills_box, .. } =
            creature.appearance;
        let at = creature.feet - creature.velocity * camera.lag;
        let pose = Pose {
            at,
            ahead,
            scale: Vec3::new(wide, tall, wide),
            glow: 1.0 + 6.0 * glow,
            light: light.unwrap_or_default(),
        };
        let atlas = &self.scene.atlas;
        let known = atlas.creature(model);
        let Some(figure) = known.or(atlas.creature("stranger")) else { return };
        let emission = emission_of(figure.glow);
        // What walks flashes all over as it is about to strike.
        let flashes = glow > 0.5 && !figure.leg.is_empty();
        match model {
            "portal" => self.list.lamp(at, emission, 1.0 + 3.0 * glow),
            _ if flashes => self.list.lamp(at + Vec3::Y * 1.2 + ahead * 0.7, emission, 2.0 * glow),
            _ if glow > 0.2 => {
                self.list.lamp(at + Vec3::Y * (creature.size[1] + 0.5), emission, 0.7 * glow)
            }
            _ => {}
        }
        let fit = if fills_box || known.is_none() { fit(figure, creature.size) } else { Vec3::ONE };
        let (pose, stride) = (Pose { scale: pose.scale * fit, ..pose }, 0.7 * sinf(walked * 3.2));
        match model {
            _ if light.is_none() => {}
            "portal" => self.portal(figure, pose, glow, camera.time),
            _ if flashes && glow > 0.8 => self.figure(&flashing(figure), pose, stride),
            _ => self.figure(figure, pose, stride),
        }
    }

    /// A ring of stones around a whirl of light, which grows as it charges.
    fn portal(&mut self, figure: &Figure, pose: Pose, charge: f32, time: f32) {
        let (middle, right) = (pose.at + Vec3::Y, Vec3::Y.cross(pose.ahead));
        let round = |turns: f32| right * cosf(turns * TAU) + Vec3::Y * sinf(turns * TAU);
        for stone in 0..14_u8 {
            let out = round(f32::from(stone) / 14.0 + time * 0.02);
            self.add(
                &figure.body,
                Pose { at: middle + out * 2.0, ahead: out, scale: Vec3::ONE, ..pose },
            );
        }
        for mote in 0..90_u8 {
            let inward = (f32::from(mote) / 90.0 + time * 0.2).fract();
            let at =
                middle + round(f32::from(mote % 3) / 3.0 + inward * 1.2) * 1.75 * (1.0 - inward);
            let size = 0.14 + (0.2 + 0.25 * charge) * inward;
            self.list.spark(at, size, figure.glow, (1.5 + 2.5 * inward) * (1.0 + charge));
        }
    }
}

/// The scale at which a figure fills a box of this width and height.
fn fit(figure: &Figure, [width, height]: [f32; 2]) -> Vec3 {
    let reach = figure
        .body
        .iter()
        .fold(Vec3::splat(0.01), |most, part| most.max(part.max.abs()).max(part.min.abs()));
    Vec3::new(width / 2.0 / reach.x, height / reach.y, width / 2.0 / reach.x)
}

/// The levels of a lamp of this colour. Each level is about a third brighter than the last.
fn emission_of(colour: [u8; 3]) -> [u8; 3] {
    colour.map(|channel| 5 + (u16::from(channel) * 10 / 255) as u8)
}

/// A figure whose body shines all over.
fn flashing(figure: &Figure) -> Figure {
    let mut lit = figure.clone();
    let shining = |part: &Part| {
        Part::new(figure.glow, PartKind::Glowing, [[0.0; 2]; 3]).between(part.min, part.max)
    };
    lit.body = figure.body.iter().map(shining).collect();
    lit
}
