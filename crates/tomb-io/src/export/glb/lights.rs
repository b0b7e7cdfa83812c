//! Point lights. In a game engine an emissive material shines, but lights nothing around it.

use std::collections::BTreeMap;

use serde_json::json;
use tomb_core::{CellBox, IVec3, Material, MaterialId, MaterialKind, Materials, Vec3};
use tomb_voxel::{Face, Quad};

use super::{document::Document, materials::identifier};
use crate::export::emission::brightness;

/// Of a light whose emission is 15.
const CANDELAS: f32 = 20.0;
/// Cells along the edge of a patch of lava that gets one light.
const PATCH: i32 = 8;
/// Faces of lava that are too few for a light of their own.
const PUDDLE: usize = 8;

/// Adds the light of a material that gives any, and returns its index.
pub(super) fn add_light(material: &Material, document: &mut Document) -> Option<u32> {
    let reach = material.emission.into_iter().max().filter(|&reach| reach > 0)?.min(15);
    Some(document.lights.push(json!({
        "name": identifier(&material.name),
        "type": "point",
        "color": hue(material),
        "intensity": CANDELAS * brightness([reach; 3])[0],
        "range": reach,
    })))
}

/// The colour of a material's light, with its strongest channel at 1.
pub(super) fn hue(material: &Material) -> [f32; 3] {
    let light = brightness(material.emission);
    let strongest = light.into_iter().fold(f32::MIN_POSITIVE, f32::max);
    light.map(|channel| channel / strongest)
}

/// A point over each patch of lava in a chunk.
pub(super) fn over_lava<'a>(
    quads: impl Iterator<Item = &'a Quad>,
    materials: &Materials,
) -> Vec<(MaterialId, Vec3)> {
    let mut patches = BTreeMap::<_, Vec<_>>::new();
    for quad in quads.filter(|quad| quad.face == Face::Up) {
        if materials[quad.material].kind == MaterialKind::Lava {
            let size = IVec3::new(quad.size[0].into(), 1, quad.size[1].into());
            for cell in CellBox::sized(quad.cell.map(i32::from), size).cells() {
                patches.entry((quad.material, (cell / PATCH).to_array())).or_default().push(cell);
            }
        }
    }
    let patches = patches.into_iter().filter(|(_, cells)| cells.len() > PUDDLE);
    let lights = patches.filter_map(|((id, _), cells)| {
        // The mean itself may be inside an island.
        let mean = cells.iter().sum::<IVec3>() / cells.len() as i32;
        let middle = cells.into_iter().min_by_key(|cell| cell.distance_squared(mean))?;
        Some((id, middle.as_vec3() + Vec3::new(0.5, 2.75, 0.5)))
    });
    lights.collect()
}
