//! The triangles of a `.glb` as faces of cells, and the faces that a plan should have.

use std::collections::HashMap;

use serde_json::Value;
use tomb_art::Texture;
use tomb_core::{CellBox, IVec3, Look, Material, MaterialKind, Vec3};
use tomb_plan::Plan;
use tomb_voxel::Face;

use super::{
    plans,
    readers::{items, number, text, vector},
};

/// By cell, counted from the base, and normal: the name of the material, and whether it is the door's or a
/// gate's.
pub(super) type Faces = HashMap<[IVec3; 2], (String, bool)>;

/// Adds the faces that a node's triangles cover. They have to cover each once, and whole.
pub(super) fn cover(node: &Value, is_door: bool, faces: &mut Faces) {
    for surface in items(&node["surfaces"]) {
        let (before, mut area) = (faces.len(), 0.0);
        for triangle in items(&surface["corners"]).as_chunks::<3>().0 {
            let [a, b, c] = triangle.each_ref().map(vector);
            let cross = (b - a).cross(c - a);
            let normal = cross.normalize().round();
            area += cross.length() / 2.0;
            triangle.iter().for_each(|corner| check_mapping(corner, normal));

            let [min, max] = [a.min(b).min(c), a.max(b).max(c)].map(|end| end.as_ivec3());
            let along = Vec3::ONE - normal.abs();
            for corner in CellBox::new(min, max + normal.abs().as_ivec3()).cells() {
                // A point of the face that is on no diagonal.
                let point = corner.as_vec3() + Vec3::new(0.3137, 0.5719, 0.7433) * along;
                let is_left =
                    |[from, to]: [Vec3; 2]| (to - from).cross(point - from).dot(normal) > 0.0;
                if [[a, b], [b, c], [c, a]].into_iter().all(is_left) {
                    let normal = normal.as_ivec3();
                    let (face, name) =
                        ([corner - normal.max(IVec3::ZERO), normal], text(&surface["material"]));
                    assert_eq!(faces.insert(face, (name.to_owned(), is_door)), None, "{face:?}");
                }
            }
        }
        assert_eq!(area, (faces.len() - before) as f32);
    }
}

/// A corner has the normal of its winding, and a texture that is upright, unmirrored and runs on.
fn check_mapping(corner: &Value, normal: Vec3) {
    if let [_, _, _, x, y, z, u, v] = items(corner) {
        assert_eq!(Vec3::from([x, y, z].map(number)), normal);
        let Vec3 { x, y, z } = vector(corner);
        let expected = match normal.as_ivec3() {
            IVec3::Z => [x, -y],
            IVec3::NEG_Z => [-x, -y],
            IVec3::X => [-z, -y],
            IVec3::NEG_X => [z, -y],
            _ => [x, z],
        };
        for (found, metres) in [u, v].into_iter().zip(expected) {
            assert_eq!((number(found) - metres / Texture::CELLS as f32).fract(), 0.0);
        }
    }
}

/// The faces that can be seen and those that can be touched, found one by one.
pub(super) fn faces_of(plan: &Plan) -> [Faces; 2] {
    let (base, around) = (plan.settings().monument.base_position, plan.bounds().grown([1; 3]));
    let ground = Material::solid("ground");
    let material =
        |cell| if plans::is_ground(plan, cell) { &ground } else { plan.material_at(cell) };
    let materials: Vec<_> = around.cells().map(material).collect();
    let at = |cell| materials[around.index_of(cell).unwrap()];
    let is_door =
        |material: &Material| matches!(material.kind, MaterialKind::Door | MaterialKind::Gate);
    // A gate that the plan does not list stays with the walls.
    let is_apart = |cell| {
        at(cell).kind == MaterialKind::Door
            || plan.gates().iter().any(|it| it.bounds.contains(cell))
    };

    let art = plans::Art::of(plan);
    let [mut seen, mut felt] = [Faces::new(), Faces::new()];
    for cell in plan.bounds().cells().filter(|&cell| !std::ptr::eq(at(cell), &ground)) {
        for normal in Face::ALL.map(Face::normal) {
            let (own, next, face) = (at(cell), at(cell + normal), [cell - base, normal]);
            // A door hides only itself, because it can be taken away.
            let is_hidden = std::ptr::eq(own, next) || next.is_opaque() && !is_door(next);
            if matches!(own.look, Look::Block(_)) && !is_hidden {
                let (index, variant) = art.variant(own, cell);
                let number = if index > 0 { format!(" {}", index + 1) } else { String::new() };
                let top = if normal.y != 0 && variant.textures() == 2 { " top" } else { "" };
                seen.insert(face, (format!("{}{number}{top}", own.name), is_apart(cell)));
            }
            let is_covered = next.kind.blocks_bodies() && (own.kind == next.kind || !is_door(next));
            if own.kind.blocks_bodies() && !is_covered {
                felt.insert(face, ("collider".into(), is_apart(cell)));
            }
        }
    }
    [seen, felt]
}
