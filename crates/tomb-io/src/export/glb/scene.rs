//! The tree of nodes.

use std::{collections::BTreeMap, f64::consts::FRAC_1_SQRT_2, io};

use serde_json::{Value, json};
use tomb_art::Atlas;
use tomb_core::{Facing, IVec3, MaterialId, Vec3};
use tomb_plan::Plan;
use tomb_voxel::Fixture;

use super::{
    document::{Document, Store},
    lights::add_light,
    materials::{Looks, Paint, identifier},
    models::Prototype,
    pieces::{Owner, Piece},
};

pub(super) struct Scene<'a> {
    plan: &'a Plan,
    document: Document,
    looks: Looks<'a>,
    prototypes: BTreeMap<(MaterialId, usize), Prototype>,
    /// How many models have nodes. It keeps their names apart.
    models: u64,
    /// The light that all nodes of a material share, if it gives any.
    sources: BTreeMap<MaterialId, Option<u32>>,
    /// The nodes of each group.
    chunks: Vec<u32>,
    door: Vec<u32>,
    /// Those of each gate.
    gates: BTreeMap<usize, Vec<u32>>,
    colliders: Vec<u32>,
    lights: Vec<u32>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(plan: &'a Plan, atlas: &'a Atlas) -> Self {
        Self {
            plan,
            document: Document::new(),
            looks: Looks::new(atlas),
            prototypes: BTreeMap::new(),
            models: 0,
            sources: BTreeMap::new(),
            chunks: Vec::new(),
            door: Vec::new(),
            gates: BTreeMap::new(),
            colliders: Vec::new(),
            lights: Vec::new(),
        }
    }

    /// No more than the file will take.
    pub(super) fn bytes(&self) -> u64 {
        self.document.bytes()
    }

    /// Takes the piece's batches in the order of [`Piece::batches`].
    pub(super) fn add(&mut self, piece: &Piece) {
        let (IVec3 { x, y, z }, offset) = (piece.chunk.coordinates(), piece.chunk.offset());
        let name = match piece.owner {
            Owner::Tomb => format!("chunk_{x}_{y}_{z}"),
            Owner::Door => format!("door_{x}_{y}_{z}"),
            Owner::Gate(number) => format!("gate_{number}_{x}_{y}_{z}"),
        };
        let mut index = |paint| self.looks.index(paint, &mut self.document);
        let surfaces =
            piece.surfaces.iter().map(|(side, batch)| (index(Paint::Block(*side)), batch));
        let surfaces = surfaces.collect();
        let collider =
            piece.collider.iter().map(|batch| (index(Paint::Invisible), batch)).collect();

        let mesh = self.document.mesh(&name, surfaces, Store::Remade);
        let models: Vec<_> =
            piece.fixtures.iter().map(|fixture| self.add_model(fixture, offset)).collect();
        if mesh.is_some() || !models.is_empty() {
            let node = self.node(json!({
                "name": name,
                "translation": offset.to_array(),
                "mesh": mesh,
                "children": (!models.is_empty()).then_some(models),
            }));
            self.group(piece.owner, false).push(node);
        }
        piece.lava_lights.iter().for_each(|&(id, at)| self.add_light(id, offset, at));
        let name = format!("{name}_collider");
        if let Some(mesh) = self.document.mesh(&name, collider, Store::Remade) {
            // Godot turns a node with this suffix into a static body.
            let name = format!("{name}-colonly");
            let node =
                self.node(json!({ "name": name, "translation": offset.to_array(), "mesh": mesh }));
            self.group(piece.owner, true).push(node);
        }
    }

    fn group(&mut self, owner: Owner, is_collider: bool) -> &mut Vec<u32> {
        match owner {
            Owner::Tomb if is_collider => &mut self.colliders,
            Owner::Tomb => &mut self.chunks,
            Owner::Door => &mut self.door,
            Owner::Gate(number) => self.gates.entry(number).or_default(),
        }
    }

    fn add_gates(&mut self) -> Vec<u32> {
        let nodes = std::mem::take(&mut self.gates).into_iter().map(|(number, children)| {
            // The `kind` of a node is a marker's.
let extras = json!({ "gate": crate::export::info::gate_json(&self.plan.gates()[number]) });
            self.node(json!({ "name": format!("{}_{number}", self.plan.gates()[number].kind.name()), "children": children, "extras": extras }))
        });
        nodes.collect()
    }

    /// Returns the model's node, for its chunk's to hold. Its light goes with the other lights.
    fn add_model(&mut self, fixture: &Fixture, offset: IVec3) -> u32 {
        let cell = IVec3::from(fixture.cell.map(i32::from));
        let look = (fixture.material, self.looks.atlas.variant_at(fixture.material, offset + cell));
        let prototype = (self.prototypes.entry(look))
            .or_insert_with(|| Prototype::new(look, &mut self.looks, &mut self.document));
        let foot = floor_of(cell);
        let model = json!({
            "name": format!("{}_model_{}", prototype.name, self.models),
            "translation": foot.to_array(),
            "rotation": turn_to(fixture.facing),
            "mesh": prototype.mesh,
        });
        self.models += 1;
        if let Some(height) = prototype.light_height {
            self.add_light(fixture.material, offset, foot + Vec3::Y * height);
        }
        self.node(model)
    }

    fn add_light(&mut self, id: MaterialId, offset: IVec3, in_chunk: Vec3) {
        let material = &self.plan.blueprint().materials()[id];
        let source =
            self.sources.entry(id).or_insert_with(|| add_light(material, &mut self.document));
        if let Some(light) = *source {
            self.lights.push(self.document.nodes.push(json!({
                "name": format!("{}_light_{}", identifier(&material.name), self.lights.len()),
                "translation": (offset.as_vec3() + in_chunk).to_array(),
                "extensions": { "KHR_lights_punctual": { "light": light } },
            })));
        }
    }

    fn add_markers(&mut self) -> Vec<u32> {
        let (base, mut counts) = (self.plan.settings().monument.base_position, BTreeMap::new());
        let nodes = self.plan.markers().iter().map(|marker| {
            let (kind, count) = (marker.kind.name(), counts.entry(marker.kind).or_insert(0_u64));
            *count += 1;
            self.node(json!({
                "name": format!("{kind}_{}", *count - 1),
                "translation": floor_of(marker.at.saturating_sub(base)).to_array(),
                "rotation": turn_to(marker.facing),
                "extras": { "kind": kind, "floor": marker.floor.0 },
            }))
        });
        nodes.collect()
    }

    /// Adds a node without its fields that are null.
    fn node(&mut self, mut node: Value) -> u32 {
        node.as_object_mut()
            .into_iter()
            .for_each(|fields| fields.retain(|_, field| !field.is_null()));
        self.document.nodes.push(node)
    }

    pub(super) fn finish(mut self) -> io::Result<Document> {
        let (gates, markers) = (self.add_gates(), self.add_markers());
        let groups = [
            ("chunks", self.chunks),
            ("door", self.door),
            ("gates", gates),
            ("colliders", self.colliders),
            ("lights", self.lights),
            ("markers", markers),
        ];
        let nodes = &mut self.document.nodes;
        let groups = groups.into_iter().filter(|(_, children)| !children.is_empty());
        let groups = groups
            .map(|(name, children)| nodes.push(json!({ "name": name, "children": children })));
        let groups: Vec<_> = groups.collect();
        let root = nodes.push(json!({
            "name": "tomb",
            "children": groups,
            "extras": {
                "seed": self.plan.seed().to_string(),
                "base_position": self.plan.settings().monument.base_position.to_array(),
            },
        }));
        self.document.scenes.push(json!({ "nodes": [root] }));
        self.looks.add_textures(&mut self.document)?;
        Ok(self.document)
    }
}

/// The middle of a cell's floor.
fn floor_of(cell: IVec3) -> Vec3 {
    cell.as_vec3() + Vec3::new(0.5, 0.0, 0.5)
}

/// The quaternion that turns +z, glTF's front, to face this way. South needs none.
fn turn_to(facing: Facing) -> Value {
    match facing {
        Facing::North => json!([0, 1, 0, 0]),
        Facing::East => json!([0, FRAC_1_SQRT_2, 0, FRAC_1_SQRT_2]),
        Facing::South => Value::Null,
        Facing::West => json!([0, -FRAC_1_SQRT_2, 0, FRAC_1_SQRT_2]),
    }
}
