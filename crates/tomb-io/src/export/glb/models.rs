//! Torches, statues and the like. Each is one mesh, which all its nodes share.

use std::collections::BTreeMap;

use tomb_art::{Part, PartKind};
use tomb_core::{Facing, MaterialId, Vec3};

use super::{
    document::{Document, Store},
    geometry::Batch,
    lights::hue,
    materials::{Looks, Paint, identifier},
};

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

/// A model stands on its origin, and faces +z.
pub(super) struct Prototype {
    /// Safe to name nodes with.
    pub(super) name: String,
    pub(super) mesh: Option<u32>,
    /// Over the floor of the cell, if it has a flame.
    pub(super) light_height: Option<f32>,
}

impl Prototype {
    pub(super) fn new(
        (id, variant): (MaterialId, usize),
        looks: &mut Looks,
        document: &mut Document,
    ) -> Self {
        let (material, variant) =
            (&looks.atlas.materials()[id], &looks.atlas.variants(id)[variant]);
        let (mut boxes, mut flame) = (BTreeMap::<_, Vec<_>>::new(), None);
        let mut add = |paint, corners: [Vec3; 2], colour| {
            let [min, max] = corners.map(|corner| corner - Vec3::new(0.5, 0.0, 0.5));
            let solid = Part::new(colour, PartKind::Matte, [[0.0; 2]; 3]).between(min, max);
            boxes.entry(paint).or_default().push(solid);
        };
        for part @ Part { min, max, colour, .. } in variant.parts(Facing::South) {
            match part.kind {
                PartKind::Metal => add(Paint::Metal, [min, max], colour),
                PartKind::Glowing => add(Paint::Shining(colour), [min, max], colour),
                PartKind::Mist => add(Paint::Mist, [min, max], colour),
                PartKind::Flame => {
                    for (corners, colour) in tongues(part, hue(material)) {
                        add(Paint::Shining(colour), corners, colour);
                    }
                    flame = Some(min.y + (max.y - min.y) * LIGHT_HEIGHT);
                }
                _ => add(Paint::Matte, [min, max], colour),
            }
        }
        let name = identifier(&material.name);
        let batches: Vec<_> =
            boxes.iter().map(|(&paint, parts)| (paint, Batch::boxes(parts))).collect();
        let mut painted = Vec::new();
        for (paint, batches) in &batches {
            let material = looks.index(*paint, document);
            painted.extend(batches.iter().map(|batch| (material, batch)));
        }
        let mesh = document.mesh(&format!("{name}_model"), painted, Store::Held);
        Self { name, mesh, light_height: flame }
    }
}

/// The boxes of a flame and their colours, from the hue of its light.
fn tongues(flame: Part, hue: [f32; 3]) -> [([Vec3; 2], [u8; 3]); 5] {
    TONGUES.map(|(min, max, is_core)| {
        let corners =
            [min, max].map(|share| flame.min + Vec3::from(share) * (flame.max - flame.min));
        let colour = hue.map(|share| if is_core { share } else { 0.8 * share * share.sqrt() });
        (corners, colour.map(|share| (share * 255.0) as u8))
    })
}
