//! Torches, statues and the like, as the sides of their boxes that can be seen.

use tomb_art::{Part, PartKind, Variant, linear};
use tomb_core::{Material, Vec3};
use tomb_voxel::{Face, Fixture};

use super::lights::hue;

/// The boxes that stand for a flame: each one's corners, as shares of the space that the flame has to
/// flicker in, and whether it is of the bright core.
const TONGUES: [([f32; 3], [f32; 3], bool); 5] = [
    ([0.3, 0.0, 0.3], [0.7, 0.2, 0.7], false),
    ([0.33, 0.2, 0.52], [0.45, 0.38, 0.64], false),
    ([0.57, 0.2, 0.35], [0.67, 0.33, 0.45], false),
    ([0.4, 0.2, 0.4], [0.6, 0.45, 0.6], true),
    ([0.48, 0.45, 0.44], [0.57, 0.62, 0.53], true),
];
/// Over the highest tongue, which would otherwise put all in shadow.
const LIGHT_HEIGHT: f32 = 0.72;

/// Counted from the lowest corner of its cell.
pub(super) struct Model {
    pub(super) sides: Vec<Side>,
    /// Where the light of its flame is, if it has one.
    pub(super) flame: Option<Vec3>,
}

pub(super) struct Side {
    pub(super) corners: [Vec3; 4],
    pub(super) face: Face,
    pub(super) kind: PartKind,
    pub(super) colour: Vec3,
}

impl Model {
    pub(super) fn new(material: &Material, variant: &Variant, fixture: &Fixture) -> Self {
        let (mut boxes, mut flame) = (Vec::new(), None);
        for part in variant.parts_of(fixture) {
            if part.kind == PartKind::Flame {
                boxes.extend(tongues(part, hue(material)));
                flame = Some(part.min + (part.max - part.min) * Vec3::new(0.5, LIGHT_HEIGHT, 0.5));
            } else {
                boxes.push(part);
            }
        }
        let mut sides = Vec::new();
        for &part @ Part { kind, .. } in &boxes {
            let (mut solid, colour) = (part, linear(part.colour).into());
            // A cloud's own sides would run through its middle.
            solid.kind = PartKind::Matte;
            for (face, corners) in Face::ALL.map(|face| (face, solid.side(face))) {
                let in_front = corners.map(|corner| corner + face.normal().as_vec3() / 1024.0);
                let hides = |other: &Part| {
                    let holds = |at: &Vec3| at.cmpge(other.min).all() && at.cmple(other.max).all();
                    other.kind != PartKind::Mist && in_front.iter().all(holds)
                };
                if !boxes.iter().any(hides) {
                    sides.push(Side { corners, face, kind, colour });
                }
            }
        }
        Self { sides, flame }
    }
}

/// The boxes of a flame, coloured from the hue of its light.
fn tongues(flame: Part, hue: Vec3) -> [Part; 5] {
    TONGUES.map(|(min, max, is_core)| {
        let [min, max] =
            [min, max].map(|share| flame.min + Vec3::from(share) * (flame.max - flame.min));
        let shade = |share: f32| if is_core { share } else { 0.8 * share * share.sqrt() };
        let colour = hue.to_array().map(|share| (shade(share) * 255.0) as u8);
        Part::new(colour, PartKind::Glowing, [[0.0; 2]; 3]).between(min, max)
    })
}
