//! The tree of nodes, and those of them that have a mesh.

use std::{collections::BTreeMap, f64::consts::FRAC_1_SQRT_2, io};

use serde_json::{Value, json};
use tomb_core::{Facing, Vec3};
use tomb_plan::Plan;
use tomb_scene::{
    LightMode, NavMesh, ObjectKind, PointLight, SceneMesh, SceneObject, TombScene, Triangles,
    chunk_name,
};
use tomb_voxel::{ChunkPos, Mesher};

use super::{
    document::Document,
    level, lights,
    materials::Materials,
    meshes::{self, Primitives},
};
use crate::export::info::{box_json, container_json, gate_json};

const GROUPS: [&str; 14] = [
    "chunks",
    "door",
    "gates",
    "slabs",
    "containers",
    "needs",
    "treasure",
    "colliders",
    "navigation",
    "links",
    "volumes",
    "rooms",
    "lights",
    "markers",
];

pub(super) struct Nodes<'a> {
    pub(super) document: Document,
    scene: &'a TombScene,
    lighting: LightMode,
    materials: Materials<'a>,
    primitives: Primitives,
    groups: BTreeMap<&'static str, Vec<u32>>,
    lights: Vec<PointLight>,
}

impl<'a> Nodes<'a> {
    pub(super) fn new(scene: &'a TombScene, lighting: LightMode) -> Self {
        let mut document = Document::default();
        Self {
            primitives: Primitives::new(lighting, &mut document),
            materials: Materials::new(scene, lighting),
            groups: BTreeMap::new(),
            lights: Vec::new(),
            document,
            scene,
            lighting,
        }
    }

    pub(super) fn add_chunk(&mut self, chunk: ChunkPos, mesh: SceneMesh) {
        let (name, offset) = (chunk_name(chunk), chunk.offset());
        if let Some(index) = self.mesh(&name, &mesh) {
            let node = json!({ "name": name, "translation": offset.to_array(), "mesh": index });
            self.add("chunks", node);
        }
        self.keep_lights(mesh, |at| offset.as_vec3() + at);
    }

    pub(super) fn add_collider(&mut self, chunk: ChunkPos, collider: &Triangles) {
        if let Some(mut node) = self.collider(&chunk_name(chunk), collider) {
            node["translation"] = json!(chunk.offset().to_array());
            self.add("colliders", node);
        }
    }

    fn add(&mut self, group: &'static str, node: Value) {
        self.groups.entry(group).or_default().push(self.document.nodes.push(node));
    }

    fn keep_lights(&mut self, mesh: SceneMesh, place: impl Fn(Vec3) -> Vec3) {
        self.lights.extend(mesh.lights.into_iter().map(|mut light| {
            light.at = place(light.at);
            light
        }));
    }

    fn mesh(&mut self, name: &str, mesh: &SceneMesh) -> Option<u32> {
        let mut primitives = Vec::new();
        for batch in &mesh.batches {
            let material = self.materials.index(Some(batch.material), &mut self.document);
            let material = (material, self.scene.materials()[batch.material].is_model);
            primitives.extend(self.primitives.of_batch(batch, material, &mut self.document));
        }
        (!primitives.is_empty())
            .then(|| self.document.meshes.push(json!({ "name": name, "primitives": primitives })))
    }

    /// A node that is never seen. By its suffix, Godot makes a static body or a navigation region of it.
    fn unseen(&mut self, name: &str, suffix: &str, triangles: &Triangles) -> Value {
        let material = self.materials.index(None, &mut self.document);
        let primitive = meshes::of_triangles(triangles, material, &mut self.document);
        let mesh = self.document.meshes.push(json!({ "name": name, "primitives": [primitive] }));
        json!({ "name": format!("{name}-{suffix}"), "mesh": mesh })
    }

    fn collider(&mut self, owner: &str, triangles: &Triangles) -> Option<Value> {
        let name = format!("{owner}_collider");
        (!triangles.indices.is_empty()).then(|| self.unseen(&name, "colonly", triangles))
    }

    fn add_objects(&mut self) {
        let (scene, mut mesher) = (self.scene, Mesher::new());
        for object @ SceneObject { name, .. } in scene.objects() {
            let mesh = scene.object_mesh(object, &mut mesher);
            let collider = self.collider(name, &scene.object_collider(object));
            let node = json!({
                "name": name,
                "translation": object.origin.to_array(),
                "rotation": turn_to(object.facing),
                "mesh": self.mesh(name, &mesh),
                "children": collider.map(|collider| [self.document.nodes.push(collider)]),
                "extras": { object.kind.name(): extras_of(object, scene.plan()) },
            });
            self.add(object.kind.group(), node);
            let ahead = object.facing.step().as_vec3();
            let out = |at: Vec3| Vec3::Y.cross(ahead) * at.x + Vec3::Y * at.y + ahead * at.z;
            self.keep_lights(mesh, |at| object.origin + out(at));
        }
    }

    pub(super) fn finish(mut self, navmesh: &NavMesh) -> io::Result<Document> {
        let (plan, objects) = (self.scene.plan(), self.scene.objects());
        self.add_objects();
        for region in &navmesh.regions {
            let through = region.object.map(|object| &objects[object].name);
            let mut node = self.unseen(&region.name, "navmesh", &region.triangles);
            node["extras"] = json!(through.map(|name| json!({ "through": name })));
            self.add("navigation", node);
        }
        let Self { mut document, mut groups, lights, .. } = self;
        let lights =
            if self.lighting == LightMode::Baked { lights::spread(lights) } else { lights };
        groups.extend([
            ("links", level::links(&navmesh.links, objects, &mut document)),
            ("volumes", level::volumes(self.scene, &mut document)),
            ("rooms", level::rooms(plan, &mut document)),
            ("lights", lights::add(&lights, plan, &mut document)),
            ("markers", level::markers(plan, &mut document)),
        ]);

        let groups = GROUPS.into_iter().filter_map(|name| {
            let children = groups.get(name).filter(|children| !children.is_empty())?;
            Some(document.nodes.push(json!({ "name": name, "children": children })))
        });
        let groups: Vec<_> = groups.collect();
        let root = document.nodes.push(json!({
            "name": "tomb",
            "children": groups,
            "extras": {
                "seed": plan.seed().to_string(),
                "base_position": plan.settings().monument.base_position.to_array(),
                "tribute": plan.tribute(),
            },
        }));
        document.scenes.push(json!({ "nodes": [root] }));
        self.materials.add_textures(&mut document)?;
        Ok(document)
    }
}

fn extras_of(object: &SceneObject, plan: &Plan) -> Value {
    match object.kind {
        ObjectKind::Door => json!({ "bounds": box_json(object.bounds), "tribute": plan.tribute() }),
        ObjectKind::Gate(Some(number)) => gate_json(&plan.gates()[number]),
        ObjectKind::Container(number) => container_json(&plan.containers()[number]),
        ObjectKind::Need(gate) => json!({ "opens": gate }),
        _ => json!({ "bounds": box_json(object.bounds) }),
    }
}

/// The quaternion that turns +z, glTF's front, to face this way. South needs none.
pub(super) fn turn_to(facing: Facing) -> Value {
    match facing {
        Facing::North => json!([0, 1, 0, 0]),
        Facing::East => json!([0, FRAC_1_SQRT_2, 0, FRAC_1_SQRT_2]),
        Facing::South => Value::Null,
        Facing::West => json!([0, -FRAC_1_SQRT_2, 0, FRAC_1_SQRT_2]),
    }
}
