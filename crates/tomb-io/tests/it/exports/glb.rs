//! Contract: a `.glb` is valid, and has the plan's faces, colliders, models, lights and markers.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    io::Cursor,
};

use serde_json::{Value, json};
use tomb_art::{self as art, PartKind};
use tomb_core::{CellBox, Facing, IVec3, Look, MaterialId, MaterialKind, Materials, Stroke, Vec3};
use tomb_plan::Plan;
use tomb_voxel::Face;

use super::{
    GLB, exported,
    glb_surfaces::{Faces, cover, faces_of},
    plans::{self, AWKWARD},
    readers::{self, from_hex, items, number, text, vector},
};

/// From a cell's lowest corner.
const FLOOR: Vec3 = Vec3::new(0.5, 0.0, 0.5);

struct Imported<'a> {
    plan: &'a Plan,
    file: Value,
}

impl<'a> Imported<'a> {
    /// Checks all that holds for any plan.
    fn checked(plan: &'a Plan) -> Option<Self> {
        let imported = Self { plan, file: readers::read("glb.mjs", &exported(GLB, plan))? };
        // Errors are of severity 0, and warnings of 1.
        let issues = items(&imported.file["issues"]);
        assert!(issues.iter().all(|issue| number(&issue["severity"]) > 1.0), "{issues:?}");
        imported.check_names();
        imported.check_faces();
        imported.check_models();
        imported.check_lights();
        imported.check_markers();
        Some(imported)
    }

    /// The nodes under a group, at any depth.
    fn group(&self, name: &str) -> Vec<&Value> {
        let group = items(&self.file["root"]["children"]).iter().find(|item| item["name"] == name);
        let children = group.into_iter().flat_map(|group| items(&group["children"]));
        let mut nodes = Vec::from_iter(children.rev());
        std::iter::from_fn(|| {
            nodes.pop().inspect(|node| nodes.extend(items(&node["children"]).iter().rev()))
        })
        .collect()
    }

    fn cell_at(&self, point: Vec3) -> IVec3 {
        point.floor().as_ivec3() + self.plan.settings().monument.base_position
    }

    fn check_names(&self) {
        let (extras, base) =
            (&self.file["root"]["extras"], self.plan.settings().monument.base_position);
        assert_eq!(
            [&extras["seed"], &extras["base_position"]],
            [&json!(AWKWARD), &json!(base.to_array())]
        );
        let mut names = HashSet::new();
        for group in items(&self.file["root"]["children"]) {
            for node in self.group(text(&group["name"])) {
                // three.js keeps the name in the file among the extras.
                let name = text(&node["extras"]["name"]);
                assert!(
                    names.insert(name)
                        && name.chars().all(|char| char.is_alphanumeric() || "_-".contains(char))
                );
                let is_collider = node["surfaces"][0]["material"] == "collider";
                assert_eq!(name.contains("-col"), is_collider, "{name}");
                assert_eq!(name.ends_with("-colonly"), is_collider, "{name}");
            }
        }
    }

    fn check_faces(&self) {
        let mut found = [Faces::new(), Faces::new()];
        for group in ["chunks", "door", "gates", "colliders"] {
            for node in self.group(group) {
                let is_collider = text(&node["name"]).ends_with("-colonly");
                cover(
                    node,
                    ["door", "gates"].contains(&group),
                    &mut found[usize::from(is_collider)],
                );
            }
        }
        for (found, expected) in found.into_iter().zip(faces_of(self.plan)) {
            let wrong = expected.iter().find(|&(face, what)| found.get(face) != Some(what));
            assert_eq!((wrong, found.len()), (None, expected.len()));
        }
    }

    fn check_models(&self) {
        let nodes = [self.group("chunks"), self.group("door"), self.group("gates")].concat();
        let mut models: HashMap<_, _> = (nodes.into_iter().filter(|node| node["box"].is_array()))
            .map(|node| (self.cell_at(vector(&node["at"])), node))
            .collect();
        let looks = plans::Art::of(self.plan);
        for cell in self.plan.bounds().cells() {
            let material = self.plan.material_at(cell);
            let Look::Model(_) = material.look else { continue };
            let (_, variant) = looks.variant(material, cell);
            let node = models.remove(&cell).unwrap();
            let front = vector(&node["front"]).round().as_ivec3();
            let facing = Facing::ALL.into_iter().find(|way| way.step() == front).unwrap();
            if variant.is_mounted() && !self.plan.is_level() {
                assert!(self.plan.material_at(cell - front).is_opaque(), "torch at {cell}");
            }
            let corner = vector(&node["at"]) - FLOOR;
            let [min, max] = [0, 1].map(|end| vector(&node["box"][end]) - corner);
            let around = |parts: &mut dyn Iterator<Item = art::Part>| {
                parts.fold([Vec3::MAX, Vec3::MIN], |[min, max], it| {
                    [min.min(it.min), max.max(it.max)]
                })
            };
            // A flame fills only some of its space.
            let [least, most] = [
                around(&mut variant.parts(facing).filter(|it| it.kind != PartKind::Flame)),
                around(&mut variant.parts(facing)),
            ];
            let is_within = |[low, high]: [Vec3; 2], [min, max]: [Vec3; 2]| {
                low.cmpge(min - 0.001).all() && high.cmple(max + 0.001).all()
            };
            assert!(is_within(least, [min, max]) && is_within([min, max], most), "{node}");
        }
        assert!(models.is_empty());
    }

    fn check_lights(&self) {
        let looks = plans::Art::of(self.plan);
        let has_flame = |cell: IVec3| {
            let material = self.plan.material_at(cell);
            let parts = || looks.variant(material, cell).1.parts(Facing::South);
            material.emission != [0; 3] && parts().any(|part| part.kind == PartKind::Flame)
        };
        let mut unlit: HashSet<_> =
            self.plan.bounds().cells().filter(|&cell| has_flame(cell)).collect();
        for node in self.group("lights") {
            let cell = self.cell_at(vector(&node["at"]));
            let mut under = (0..3).map(|down| cell - IVec3::Y * down);
            let is_lava = |cell| self.plan.material_at(cell).kind == MaterialKind::Lava;
            let source = under.find(|&it| unlit.remove(&it) || is_lava(it)).unwrap();
            let (light, emission) = (&node["light"], self.plan.material_at(source).emission);
            assert_eq!(light["range"], emission.into_iter().max().unwrap());
            let colour = vector(&light["colour"]);
            assert!(number(&light["intensity"]) > 1.0 && colour.max_element() == 1.0);
            assert_eq!(colour.x > colour.z, emission[0] > emission[2]);
            assert!(self.plan.is_level() || !self.plan.material_at(cell).is_opaque(), "{node}");
        }
        assert!(unlit.is_empty());
    }

    fn check_markers(&self) {
        let (nodes, mut counts) = (self.group("markers"), BTreeMap::new());
        assert_eq!(nodes.len(), self.plan.markers().len());
        for (node, marker) in nodes.into_iter().zip(self.plan.markers()) {
            let (kind, count) = (marker.kind.name(), counts.entry(marker.kind).or_insert(0));
            let name = format!("{kind}_{count}");
            *count += 1;
            assert_eq!(
                node["extras"],
                json!({ "name": name, "kind": kind, "floor": marker.floor.0 })
            );
            let cell = marker.at - self.plan.settings().monument.base_position;
            assert_eq!(
                (text(&node["name"]), vector(&node["at"])),
                (&*name, cell.as_vec3() + FLOOR)
            );
            assert!(vector(&node["front"]).abs_diff_eq(marker.facing.step().as_vec3(), 1e-6));
        }
    }
}

#[test]
fn a_tomb_is_all_there_with_shining_lava_and_clear_water() {
    let plan = plans::tomb();
    let Some(imported) = Imported::checked(&plan) else { return };
    assert!(imported.file["issues"] == json!([]) && !imported.group("door").is_empty());
    let gates =
        imported.group("gates").into_iter().filter(|node| node["extras"]["gate"].is_object());
    assert_eq!(gates.clone().count(), plan.gates().len());
    for (node, gate) in gates.zip(plan.gates()) {
        let mut faces = Faces::new();
        let colliders =
            items(&node["children"]).iter().filter(|it| text(&it["name"]).ends_with("-colonly"));
        colliders.for_each(|collider| cover(collider, true, &mut faces));
        assert!(
            faces.len() >= 12
                && faces
                    .keys()
                    .all(|[cell, _]| gate.bounds.contains(imported.cell_at(cell.as_vec3())))
        );
    }
    assert!(imported.group("lights").iter().any(|it| text(&it["name"]).starts_with("lava_light")));

    let [lava, water, rock, collider] =
        ["lava", "water", "rock", "collider"].map(|name| &imported.file["materials"][name]);
    assert_eq!([vector(&lava["glow"]), vector(&rock["glow"])], [Vec3::ONE, Vec3::ZERO]);
    assert!(lava["glowPicture"].is_string() && lava["glowPicture"] == lava["picture"]);
    assert!(water["transparent"] == true && number(&water["opacity"]) == 130.0 / 255.0);
    assert!(
        rock["transparent"] == false
            && number(&collider["opacity"]) < number(&collider["alphaTest"])
    );

    let (materials, atlas) = (plan.blueprint().materials(), plans::Art::of(&plan).0);
    for (name, face, top) in
        [("lava", Face::Up, ""), ("glyphs", Face::South, ""), ("siltstone", Face::Up, " top")]
    {
        let picture = text(&imported.file["materials"][format!("{name}{top}")]["picture"]);
        let png = Cursor::new(from_hex(&imported.file["pictures"][picture]));
        let mut reader = png::Decoder::new(png).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let per_cell = reader.next_frame(&mut pixels).unwrap().width / art::Texture::CELLS;
        let expected = atlas.variants(materials.id(name).unwrap())[0].paint(face, per_cell);
        assert!(pixels == expected.colour.as_flattened(), "{name}");
    }
}

#[test]
fn each_theme_has_its_own_variants_models_and_lights() {
    for plan in plans::themed_tombs() {
        let Some(imported) = Imported::checked(&plan) else { return };
        assert!(imported.file["materials"]["sandstone 2"]["picture"].is_string());
    }
}

#[test]
fn a_foundation_keeps_the_faces_that_lie_under_the_base() {
    Imported::checked(&plans::founded());
}

#[test]
fn a_level_has_every_model_and_a_users_own_materials() {
    let plan = plans::sampler();
    let Some(imported) = Imported::checked(&plan) else { return };
    assert_eq!(imported.file["materials"]["my:blue"]["colour"], 0x1e28aa);
    assert!(imported.file["materials"][AWKWARD]["picture"].is_string());
}

#[test]
fn a_chunk_may_have_no_faces_or_more_than_one_primitive_holds() {
    let mut materials = Materials::new();
    let stone = materials.add(tomb_core::Material::solid("stone")).unwrap();
    let cube = CellBox::sized([0; 3], [24; 3]);
    let hollow = Stroke::cuboid(
        cube.union(CellBox::cell([0, 0, 47])).union(CellBox::cell([47, 0, 0])),
        MaterialId::AIR,
    );
    Imported::checked(&plans::level(materials.clone(), vec![hollow.clone()]));
    let dots = cube.cells().filter(|&cell| cell % 2 == IVec3::ZERO);
    let dots = dots.map(|cell| Stroke::cuboid(CellBox::cell(cell), stone));
    let plan = plans::level(materials, [hollow].into_iter().chain(dots).collect());
    let Some(imported) = Imported::checked(&plan) else { return };
    assert!(items(&imported.group("chunks")[0]["surfaces"]).len() > 1);
}
