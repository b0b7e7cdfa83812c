//! Contract: a `.glb` is valid, and three.js finds in it the plan's scene, lights and markers.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, HashSet},
    io::Cursor,
};

use serde_json::{Value, json};
use tomb_art as art;
use tomb_core::{CellBox, IVec3, MarkerKind, MaterialId, Materials, Stroke, Vec3};
use tomb_plan::Plan;
use tomb_scene::{LightMode, TombScene};
use tomb_voxel::Face;

use super::{
    GLB, exported,
    plans::{self, AWKWARD},
    readers::{self, from_hex, items, number, text, vector},
    scene::{self, Piece, indices_of},
};

/// From a cell's lowest corner.
const FLOOR: Vec3 = Vec3::new(0.5, 0.0, 0.5);

struct Imported<'a> {
    plan: &'a Plan,
    file: Value,
    palette: OnceCell<(u32, Vec<u8>)>,
}

impl<'a> Imported<'a> {
    /// Checks all that holds for any plan.
    fn checked(plan: &'a Plan, lighting: LightMode) -> Option<Self> {
        let (scene, pieces) = scene::checked(plan, lighting);
        let export: super::Export = match lighting {
            LightMode::Baked => GLB,
            _ => |plan, out, bar| tomb_io::write_glb_with(plan, LightMode::RealTime, out, bar),
        };
        let imported = Self {
            plan,
            palette: OnceCell::new(),
            file: readers::read("glb.mjs", &exported(export, plan))?,
        };
        // Errors are of severity 0, and warnings of 1.
        let issues = items(&imported.file["issues"]);
        assert!(issues.iter().all(|issue| number(&issue["severity"]) > 1.0), "{issues:?}");
        imported.check_names();
        imported.check_meshes(&scene, &pieces, lighting);
        imported.check_navigation_and_volumes(&scene);
        imported.check_lights(&pieces, lighting);
        imported.check_markers();
        Some(imported)
    }

    fn nodes(&self) -> BTreeMap<&str, &Value> {
        let groups = items(&self.file["root"]["children"]).iter();
        let nodes = groups.flat_map(|group| self.group(text(&group["name"])));
        nodes.map(|node| (text(&node["name"]), node)).collect()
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
                let is_unseen = node["surfaces"][0]["material"] == "collider";
                let has_suffix = name.ends_with("-colonly") || name.ends_with("-navmesh");
                assert_eq!(
                    [name.contains("-col") || name.contains("-nav"), has_suffix],
                    [is_unseen; 2],
                    "{name}"
                );
            }
        }
    }

    fn check_meshes(&self, scene: &TombScene, pieces: &[Piece], lighting: LightMode) {
        let mut nodes = self.nodes();
        let mut take = |name: &str| nodes.remove(name).map_or(&[][..], |it| items(&it["surfaces"]));
        for piece @ Piece { name, mesh, collider, .. } in pieces {
            let solid = piece.triangles(&collider.positions, &collider.indices);
            check_triangles(&Vec::from_iter(take(&format!("{name}_collider-colonly"))), &solid);
            let (surfaces, mut matched) = (take(name), 0);
            for batch in &mesh.batches {
                let (material, indices) =
                    (&scene.materials()[batch.material].name, indices_of(batch));
                let own = Vec::from_iter(surfaces.iter().filter(|it| it["material"] == *material));
                check_triangles(&own, &piece.triangles(&batch.positions, &indices));
                let corners = || indices.iter().map(|&n| n as usize);
                if scene.materials()[batch.material].is_model {
                    self.check_palette(&own, corners().map(|n| batch.colours[n]));
                } else {
                    check_sum(&own, "uv", corners().filter_map(|n| batch.uvs.get(n).copied()));
                    let baked = corners().filter(|_| lighting == LightMode::Baked);
                    check_sum(&own, "color", baked.map(|n| batch.colours[n]));
                }
                if lighting == LightMode::RealTime {
                    check_sum(&own, "normal", corners().map(|n| batch.normals[n]));
                }
                let is_unlit = lighting == LightMode::Baked || material == "model glow";
                assert_eq!(self.file["materials"][material]["unlit"], is_unlit);
                matched += own.len();
            }
            assert_eq!(matched, surfaces.len());
        }
        nodes.retain(|name, node| node["surfaces"] != json!([]) && !name.ends_with("-navmesh"));
        assert!(nodes.is_empty());
    }

    /// The pixels that the surfaces point at are, on the whole, these colours.
    fn check_palette(&self, surfaces: &[&Value], colours: impl Iterator<Item = [f32; 3]>) {
        let (size, pixels) =
            self.palette.get_or_init(|| self.picture(text(&surfaces[0]["material"])));
        let places = surfaces.iter().flat_map(|it| it["sums"]["places"].as_object().unwrap());
        let found = places.map(|(place, count)| {
            let place: Value = format!("[{place}]").parse().unwrap();
            let [x, y] = [0, 1].map(|axis| (number(&place[axis]) * *size as f32) as usize);
            let colour = pixels.as_chunks().0[y * *size as usize + x];
            Vec3::from(art::linear(colour)) * number(count)
        });
        let [found, expected] = [found.sum::<Vec3>(), colours.map(Vec3::from).sum()];
        assert!((found - expected).length() < 0.15 * expected.length(), "{found} {expected}");
    }

    /// The size and the pixels of a material's texture.
    fn picture(&self, material: &str) -> (u32, Vec<u8>) {
        let picture = text(&self.file["materials"][material]["picture"]);
        let png = Cursor::new(from_hex(&self.file["pictures"][picture]));
        let mut reader = png::Decoder::new(png).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        (reader.next_frame(&mut pixels).unwrap().width, pixels)
    }

    fn check_navigation_and_volumes(&self, scene: &TombScene) {
        let (navmesh, regions, links) =
            (scene.navmesh(), self.group("navigation"), self.group("links"));
        assert_eq!([regions.len(), links.len()], [navmesh.regions.len(), navmesh.links.len()]);
        let through = |object: Option<usize>| json!(object.map(|it| &scene.objects()[it].name));
        for (node, region) in regions.into_iter().zip(&navmesh.regions) {
            let corners =
                region.triangles.indices.iter().map(|&n| region.triangles.positions[n as usize]);
            check_sum(&[&node["surfaces"][0]], "position", corners);
            assert_eq!(node["extras"]["through"], through(region.object));
        }
        for (node, link) in links.into_iter().zip(&navmesh.links) {
            let (at, way) = (vector(&node["at"]), &node["extras"]["link"]);
            assert_eq!([at, at + vector(&way["to"])], [link.from, link.to]);
            assert!(way["kind"] == link.kind.name() && way["two_way"] == link.is_two_way);
            assert_eq!(node["extras"]["through"], through(link.object));
        }

        let base = self.plan.settings().monument.base_position;
        let volumes =
            self.group("volumes").into_iter().filter(|it| it["extras"]["volume"].is_string());
        let found = volumes.map(|node| {
            let boxes = items(&node["children"]).iter().map(|child| {
                let size = vector(&child["extras"]["size"]);
                CellBox::sized(
                    (vector(&child["at"]) - size / 2.0).as_ivec3() + base,
                    size.as_ivec3(),
                )
            });
            (text(&node["extras"]["volume"]), Vec::from_iter(boxes))
        });
        assert!(found.eq(scene.volumes().into_iter().map(|it| (it.name(), it.boxes))));
    }

    fn check_lights(&self, pieces: &[Piece], lighting: LightMode) {
        let all = pieces
            .iter()
            .flat_map(|it| it.mesh.lights.iter().map(|light| (it.place(light.at), light)));
        let mut left = Vec::from_iter(all);
        let most = if lighting == LightMode::Baked { 32 } else { usize::MAX };
        assert_eq!(self.group("lights").len(), left.len().min(most));
        for node in self.group("lights") {
            let place = left.iter().position(|(at, _)| at.abs_diff_eq(vector(&node["at"]), 1e-3));
            let (found, (_, light)) = (&node["light"], left.remove(place.unwrap()));
            assert!(found["range"] == light.range && number(&found["intensity"]) == light.candelas);
            assert_eq!(vector(&found["colour"]), light.colour.into());
        }
    }

    fn check_markers(&self) {
        let (nodes, mut counts) = (self.group("markers"), BTreeMap::new());
        assert_eq!(nodes.len(), self.plan.markers().len());
        for (node, marker) in nodes.into_iter().zip(self.plan.markers()) {
            let (kind, count) = (marker.kind.name(), counts.entry(marker.kind).or_insert(0));
            let name = format!("{kind}_{count}");
            *count += 1;
            let mut extras = json!({ "name": name, "kind": kind, "floor": marker.floor.0 });
            if marker.kind == MarkerKind::Trap {
                extras["trap"] =
                    json!({ "interval": 2, "damage": self.plan.settings().traps.damage });
            } else if let Some(gate) = node["extras"]["opens"].as_u64() {
                assert!(self.plan.gates()[gate as usize].needs.contains(&marker.at));
                extras["opens"] = gate.into();
            }
            assert_eq!(node["extras"], extras);
            assert_eq!(extras["opens"].is_u64(), marker.kind.is_need() && !self.plan.is_level());
            let cell = marker.at - self.plan.settings().monument.base_position;
            assert_eq!(
                (text(&node["name"]), vector(&node["at"])),
                (&*name, cell.as_vec3() + FLOOR)
            );
            assert!(vector(&node["front"]).abs_diff_eq(marker.facing.step().as_vec3(), 1e-6));
        }
    }
}

fn check_triangles(surfaces: &[&Value], triangles: &[[Vec3; 3]]) {
    let count = surfaces.iter().map(|it| number(&it["sums"]["count"]) as usize).sum::<usize>();
    assert_eq!(count, 3 * triangles.len());
    check_sum(surfaces, "position", triangles.as_flattened().iter().map(Vec3::to_array));
    check_sum(surfaces, "area", triangles.iter().map(|&[a, b, c]| (b - a).cross(c - a).to_array()));
}

/// Each value may be off by what 16 bits lose.
#[track_caller]
fn check_sum<const N: usize>(
    surfaces: &[&Value],
    name: &str,
    values: impl Iterator<Item = [f32; N]>,
) {
    let values = Vec::from_iter(values);
    for axis in 0..N {
        let found: f64 = surfaces.iter().map(|it| it["sums"][name][axis].as_f64().unwrap()).sum();
        let expected: f64 = values.iter().map(|value| f64::from(value[axis])).sum();
        assert!(
            (found - expected).abs() <= values.len() as f64 / 60_000.0,
            "{name}: {found} {expected}"
        );
    }
}

#[test]
fn a_tomb_has_its_gates_loot_rooms_and_tribute_in_extras() {
    let plan = plans::tomb();
    let Some(imported) = Imported::checked(&plan, LightMode::Baked) else { return };
    // The validator does not know OMI's extensions, and says so.
    assert!(items(&imported.file["issues"]).iter().all(|it| it["code"] == "UNSUPPORTED_EXTENSION"));
    let info: Value = tomb_io::info_json(&plan).parse().unwrap();
    let extras = |group, key| {
        let all = imported.group(group).into_iter().map(|node| node["extras"][key].clone());
        Vec::from_iter(all.filter(Value::is_object))
    };
    assert_eq!(extras("gates", "gate"), items(&info["gates"]));
    assert_eq!(extras("containers", "container"), items(&info["containers"]));
    assert!(!plan.gates().is_empty() && !plan.containers().is_empty());
    assert_eq!(extras("door", "door")[0]["tribute"], info["vault"]["tribute"]);
    let rooms = items(&info["floors"]).iter().flat_map(|floor| items(&floor["rooms"]));
    let kind_and_bounds = |room: &Value| [room["kind"].clone(), room["bounds"].clone()];
    let rooms = rooms.chain(items(&info["features"])).map(kind_and_bounds);
    assert!(rooms.eq(extras("rooms", "room").iter().map(kind_and_bounds)));
    // Removing a gate's node takes its collider along.
    for node in imported.group("gates").into_iter().filter(|it| it["extras"]["gate"].is_object()) {
        assert_eq!(
            node["children"][0]["name"],
            format!("{}_collider-colonly", text(&node["name"]))
        );
    }
}

#[test]
fn a_default_tomb_has_under_600_meshes() {
    for seed in [7, 11] {
        let file = exported(GLB, &Plan::new(seed, &Default::default()).unwrap());
        let length = u32::from_le_bytes(*file[12..].first_chunk().unwrap()) as usize;
        let json: Value = serde_json::from_slice(&file[20..][..length]).unwrap();
        let count = items(&json["nodes"]).iter().filter(|node| node["mesh"].is_u64()).count();
        assert!((100..600).contains(&count), "{count}");
    }
}

#[test]
fn with_all_lights_lava_shines_and_water_is_clear() {
    let plan = plans::tomb();
    let Some(imported) = Imported::checked(&plan, LightMode::RealTime) else { return };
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
        let (size, pixels) = imported.picture(&format!("{name}{top}"));
        let per_cell = size / art::Texture::CELLS;
        let expected = atlas.variants(materials.id(name).unwrap())[0].paint(face, per_cell);
        assert!(pixels == expected.colour.as_flattened(), "{name}");
    }
}

#[test]
fn each_theme_has_its_own_variants_models_and_lights() {
    for plan in plans::themed_tombs() {
        let Some(imported) = Imported::checked(&plan, LightMode::Baked) else { return };
        assert!(imported.file["materials"]["sandstone 2"]["picture"].is_string());
    }
}

#[test]
fn a_foundation_keeps_the_faces_that_lie_under_the_base() {
    Imported::checked(&plans::founded(), LightMode::Baked);
}

#[test]
fn a_level_has_every_model_and_a_users_own_materials() {
    let plan = plans::sampler();
    let Some(imported) = Imported::checked(&plan, LightMode::Baked) else { return };
    assert_eq!(imported.file["materials"]["my:blue"]["colour"], 0x1e28aa);
    assert!(imported.file["materials"][AWKWARD]["picture"].is_string());
}

#[test]
fn a_chunk_may_have_no_faces_or_more_than_one_primitive_holds() {
    let mut materials = Materials::new();
    let stone = materials.add(tomb_core::Material::solid("stone")).unwrap();
    let cube = CellBox::sized([0; 3], [60; 3]);
    let hollow = Stroke::cuboid(cube, MaterialId::AIR);
    Imported::checked(&plans::level(materials.clone(), vec![hollow.clone()]), LightMode::Baked);
    let dots = cube.cells().filter(|&cell| cell % 2 == IVec3::ZERO);
    let dots = dots.map(|cell| Stroke::cuboid(CellBox::cell(cell), stone));
    let plan = plans::level(materials, [hollow].into_iter().chain(dots).collect());
    let Some(imported) = Imported::checked(&plan, LightMode::Baked) else { return };
    assert!(imported.group("chunks").iter().any(|chunk| items(&chunk["surfaces"]).len() > 1));
}
