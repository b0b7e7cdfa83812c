//! Rectangles as triangles with no T-junctions, since engines join polygons only by whole edges.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};
use tomb_core::{IVec3, Vec3};

use super::patches::{EIGHTHS, Patch, stride};
use crate::{NavRegion, TombScene, Triangles, chunk_name};

/// An engine matches vertices by the cell of a grid that they fall in. This keeps them off its lines.
const LIFT: f32 = 1.0 / 16.0;

/// One for each chunk too: Godot searches all of a region for the ends of each link in its bounds.
pub(super) fn regions(patches: &[Patch], scene: &TombScene) -> Vec<NavRegion> {
    let corners: HashSet<_> = patches.iter().flat_map(|patch| patch.corners).collect();
    let mut regions = BTreeMap::new();
    for patch in patches {
        let first = patch.corners[0].div_euclid(IVec3::splat(EIGHTHS));
        let chunk = scene.blocks.world.chunk_of(scene.blocks.world.origin() + first);
        let key = (patch.object, patch.object.is_none().then_some(chunk.coordinates().to_array()));
        let (NavRegion { triangles, .. }, places) = regions.entry(key).or_insert_with(|| {
            let name = patch.object.map_or(chunk_name(chunk), |it| scene.objects[it].name.clone());
            let (name, triangles) = (name + "_navigation", Triangles::default());
            (NavRegion { name, object: patch.object, triangles }, HashMap::new())
        });
        let outline = outline(patch).filter(|vertex| corners.contains(vertex)).collect();
        clip_ears(outline, |vertex| {
            triangles.indices.push(*places.entry(vertex).or_insert_with(|| {
                let point = vertex.as_vec3() / EIGHTHS as f32 + Vec3::Y * LIFT;
                triangles.positions.push(point.to_array());
                triangles.positions.len() as u32 - 1
            }));
        });
    }
    regions.into_values().map(|(region, _)| region).collect()
}

/// Every vertex of the tiles along its four sides, anticlockwise seen from above.
fn outline(&Patch { corners, .. }: &Patch) -> impl Iterator<Item = IVec3> {
    (0..4).flat_map(move |side| {
        let (from, span) = (corners[side], corners[(side + 1) % 4] - corners[side]);
        let (axis, length) = if span.x == 0 { (2, span.z.abs()) } else { (0, span.x.abs()) };
        // The vertices lie alike when seen from the other end.
        let start = from[axis] * span[axis].signum();
        let distances =
            std::iter::successors(Some(0), move |&gone| Some(gone + stride(start + gone)));
        distances
            .take_while(move |&gone| gone < length)
            .map(move |gone| from + span * gone / length)
    })
}

/// Cuts up a convex polygon, some of whose corners are straight, by the shortest cut each time.
fn clip_ears(mut polygon: Vec<IVec3>, mut emit: impl FnMut(IVec3)) {
    let area = |[a, b, c]: [IVec3; 3]| {
        let (u, v) = (b - a, c - a);
        i64::from(u.z) * i64::from(v.x) - i64::from(u.x) * i64::from(v.z)
    };
    let mut left: i64 = polygon.windows(2).map(|side| area([polygon[0], side[0], side[1]])).sum();
    while let count @ 3.. = polygon.len() {
        let ears = (0..count).map(|n| (n, [n + count - 1, n, n + 1].map(|n| polygon[n % count])));
        // An ear that took all the area would leave corners on its cut.
        let ears = ears.filter(|&(_, ear)| area(ear) > 0 && (area(ear) < left || count == 3));
        let Some((n, ear)) = ears.min_by_key(|(_, [a, _, c])| (c - a).abs().element_sum()) else {
            return;
        };
        left -= area(ear);
        ear.into_iter().for_each(&mut emit);
        polygon.remove(n);
    }
}
