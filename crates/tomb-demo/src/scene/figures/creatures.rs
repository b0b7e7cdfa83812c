//! Creatures, by the names of their models.

use std::f32::consts::TAU;

use libm::{cosf, sinf};
use tomb_art::Figure;
use tomb_core::Vec3;
use tomb_game::{Appearance, CreatureState};
use tomb_voxel::LightLevel;

use super::{Figures, Pose};
use crate::scene::Camera;

const VIOLET: [u8; 3] = [196, 140, 255];

impl Figures<'_> {
    /// With no `light` it is out of sight.
    pub(super) fn creature(
        &mut self,
        creature: &CreatureState,
        light: Option<LightLevel>,
        camera: &Camera,
    ) {
        let Appearance { model, ahead, stretch: [wide, tall], glow, walked, .. } =
            creature.appearance;
        let at = creature.feet - creature.velocity * camera.lag;
        let pose = Pose {
            at,
            ahead,
            scale: Vec3::new(wide, tall, wide),
            glow: 1.0 + 6.0 * glow,
            light: light.unwrap_or_default(),
        };
        match model {
            "kamikaze" if glow > 0.5 => {
                self.list.lamp(at + Vec3::Y * 1.2 + ahead * 0.7, [15, 9, 7], 2.0)
            }
            "portal" => self.list.lamp(at, [12, 10, 15], 1.0 + 3.0 * glow),
            "urn" if glow > 0.0 => self.list.lamp(at + Vec3::Y * 1.8, [12, 14, 10], glow),
            _ => {}
        }
        match model {
            _ if light.is_none() => {}
            "urn" => self.add(Figure::Urn, pose),
            "blob" => self.add(Figure::Blob, pose),
            "kamikaze" => self.kamikaze(pose, walked),
            "portal" => self.portal(pose, glow, camera.time),
            _ => {
                let [width, height] = creature.size;
                self.add(
                    Figure::Stranger,
                    Pose { scale: pose.scale * Vec3::new(width, height, width), ..pose },
                );
            }
        }
    }

    fn kamikaze(&mut self, pose: Pose, walked: f32) {
        self.add(Figure::Kamikaze, pose);
        if pose.glow > 4.0 {
            self.add(Figure::Flash, pose);
        }
        for side in [-1.0, 1.0] {
            let hip = pose.at + Vec3::Y.cross(pose.ahead) * side * 0.14 + Vec3::Y * 0.75;
            let swing = Vec3::Y * side * 0.7 * sinf(walked * 3.2);
            self.add(
                Figure::Leg,
                Pose { at: hip, ahead: (pose.ahead + swing).normalize(), ..pose },
            );
        }
    }

    /// A ring of stones around a whirl of light, which grows as it charges.
    fn portal(&mut self, pose: Pose, charge: f32, time: f32) {
        let (middle, right) = (pose.at + Vec3::Y, Vec3::Y.cross(pose.ahead));
        let round = |turns: f32| right * cosf(turns * TAU) + Vec3::Y * sinf(turns * TAU);
        for stone in 0..14_u8 {
            let out = round(f32::from(stone) / 14.0 + time * 0.02);
            self.add(
                Figure::PortalStone,
                Pose { at: middle + out * 2.0, ahead: out, scale: Vec3::ONE, ..pose },
            );
        }
        for mote in 0..90_u8 {
            let inward = (f32::from(mote) / 90.0 + time * 0.2).fract();
            let at =
                middle + round(f32::from(mote % 3) / 3.0 + inward * 1.2) * 1.75 * (1.0 - inward);
            let size = 0.14 + (0.2 + 0.25 * charge) * inward;
            self.list.spark(at, size, VIOLET, (1.5 + 2.5 * inward) * (1.0 + charge));
        }
    }
}
