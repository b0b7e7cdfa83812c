//! Point lights. In a game engine an emissive material shines, but lights nothing around it.

use std::collections::BTreeMap;

use tomb_art::brightness;
use tomb_core::{CellBox, IVec3, Material, MaterialId, MaterialKind, Materials, Vec3};
use tomb_voxel::{Face, Quad};

/// Of a light whose emission is 15.
const CANDELAS: f32 = 20.0;
/// Cells along the edge of a patch of lava that gets one light.
const PATCH: i32 = 8;
/// Faces of lava that are too few for a light of their own.
const PUDDLE: usize = 8;

/// The light of a flame, or of a patch of lava.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointLight {
    /// Counted as its mesh is.
    pub at: Vec3,
    /// What gives it, in the plan's table.
    pub source: MaterialId,
    /// In linear light, with its strongest channel at 1.
    pub colour: [f32; 3],
    /// How bright it is.
    pub candelas: f32,
    /// Metres that it reaches.
    pub range: u8,
}

impl PointLight {
    pub(super) fn of(source: MaterialId, materials: &Materials, at: Vec3) -> Option<Self> {
        let material = &materials[source];
        let range = material.emission.into_iter().max().filter(|&reach| reach > 0)?.min(15);
        let candelas = CANDELAS * brightness(material.emission).max_element();
        Some(Self { at, source, colour: hue(material).to_array(), candelas, range })
    }
}

/// The colour of a material's light, with its strongest channel at 1.
pub(super) fn hue(material: &Material) -> Vec3 {
    let light = brightness(material.emission);
    light / light.max_element().max(f32::MIN_POSITIVE)
}

/// A light over each patch of lava in a chunk.
pub(super) fn over_lava<'a>(
    quads: impl Iterator<Item = &'a Quad>,
    materials: &Materials,
) -> impl Iterator<Item = PointLight> {
    let mut patches = BTreeMap::<_, Vec<_>>::new();
    for quad in quads.filter(|quad| quad.face == Face::Up) {
        if materials.get(quad.material).is_some_and(|it| it.kind == MaterialKind::Lava) {
            let size = IVec3::new(quad.size[0].into(), 1, quad.size[1].into());
            for cell in CellBox::sized(quad.cell.map(i32::from), size).cells() {
                patches.entry((quad.material, (cell / PATCH).to_array())).or_default().push(cell);
            }
        }
    }
    let patches = patches.into_iter().filter(|(_, cells)| cells.len() > PUDDLE);
    patches.filter_map(|((id, _), cells)| {
        // The mean itself may be inside an island.
        let mean = cells.iter().sum::<IVec3>() / cells.len() as i32;
        let middle = cells.into_iter().min_by_key(|cell| cell.distance_squared(mean))?;
        PointLight::of(id, materials, middle.as_vec3() + Vec3::new(0.5, 2.75, 0.5))
    })
}
