//! Makes the nodes of a baked level, a few in each frame.

use std::{
    collections::{BTreeMap, VecDeque},
    time::{Duration, Instant},
};

use godot::{
    classes::{
        Area3D, ArrayMesh, BoxShape3D, CollisionShape3D, Marker3D, MeshInstance3D,
        NavigationLink3D, NavigationRegion3D, NavigationServer3D, Shape3D, StandardMaterial3D,
        StaticBody3D,
    },
    prelude::*,
};
use tomb_embed::{
    tomb_core::{CellBox, Facing, Vec3},
    tomb_plan::Plan,
    tomb_scene::{
        NavLink, NavLinkKind, NavRegion, ObjectKind, SceneMesh, SceneObject, Triangles, Volume,
    },
};

use crate::{
    baked::{Baked, Piece},
    resources::{self, vector},
};

/// Of each frame. One piece may take longer.
const SLICE: Duration = Duration::from_millis(6);
/// Metres that an agent would rather walk than take a link.
const LINK_COST: f32 = 8.0;

/// A gate or the door, with the regions and links that lead through it.
struct Barrier {
    kind: ObjectKind,
    node: Gd<Node3D>,
    ways: Vec<Gd<Node3D>>,
}

pub(crate) struct Level {
    pub(crate) root: Gd<Node3D>,
    pub(crate) info: String,
    plan: Plan,
    waiting: VecDeque<Piece>,

    materials: BTreeMap<usize, Gd<StandardMaterial3D>>,
    /// How many nodes have been named after each kind.
    counts: BTreeMap<String, usize>,
    objects: usize,
    /// Those that are shut, by their places among the objects.
    barriers: BTreeMap<usize, Barrier>,
    /// The last region to be added, and a point of it.
    last_region: Option<(Gd<NavigationRegion3D>, Vector3)>,
}

impl Level {
    pub(crate) fn new(Baked { plan, info, pieces }: Baked) -> Self {
        Self {
            root: named(Node3D::new_alloc(), "level"),
            info,
            plan,
            waiting: pieces.into(),

            materials: BTreeMap::new(),
            counts: BTreeMap::new(),
            objects: 0,
            barriers: BTreeMap::new(),
            last_region: None,
        }
    }

    /// Adds some nodes, and returns whether all are there.
    pub(crate) fn advance(&mut self) -> bool {
        let start = Instant::now();
        while start.elapsed() < SLICE
            && let Some(piece) = self.waiting.pop_front()
        {
            self.add_piece(piece);
        }
        self.waiting.is_empty()
    }

    /// Godot builds its navigation map in the background, and has no paths until that is done.
    pub(crate) fn has_paths(&self) -> bool {
        self.last_region.iter().filter(|(region, _)| region.is_instance_valid()).all(
            |(region, at)| {
                let (server, map) = (NavigationServer3D::singleton(), region.get_navigation_map());
                server.map_get_iteration_id(map) > 0
                    && server.map_get_closest_point_owner(map, region.to_global(*at))
                        == region.get_rid()
            },
        )
    }

    pub(crate) fn is_shut(&self, kind: ObjectKind) -> bool {
        self.barriers.values().any(|barrier| barrier.kind == kind)
    }

    /// Frees a gate or the door, and lets agents through.
    pub(crate) fn open(&mut self, kind: ObjectKind) {
        for (_, mut barrier) in self.barriers.extract_if(.., |_, barrier| barrier.kind == kind) {
            // A script may have freed any of them.
            if barrier.node.is_instance_valid() {
                barrier.node.queue_free();
            }
            for way in barrier.ways.iter_mut().filter(|way| way.is_instance_valid()) {
                way.set("enabled", &true.to_variant());
            }
        }
    }

    pub(crate) fn gate_count(&self) -> usize {
        self.plan.gates().len()
    }

    fn add(&mut self, group: &str, node: Gd<impl Inherits<Node>>) {
        let mut parent = self.root.get_node_or_null(group).unwrap_or_else(|| {
            let parent = named(Node3D::new_alloc(), group);
            self.root.add_child(&parent);
            parent.upcast()
        });
        parent.add_child(&node.upcast::<Node>());
    }

    fn next_name(&mut self, kind: &str) -> String {
        let count = self.counts.entry(kind.into()).and_modify(|count| *count += 1).or_insert(0);
        format!("{kind}_{count}")
    }

    fn add_piece(&mut self, piece: Piece) {
        match piece {
            Piece::Material(place, look, texture) => {
                self.materials.insert(place, resources::material(&look, texture));
            }
            Piece::Chunk { name, offset, mesh, collider } => {
                if !mesh.batches.is_empty() {
                    let node = placed(named(self.instance(&mesh), &name), offset, Facing::South);
                    self.add("chunks", node);
                }
                if let Some(body) = body(&name, &collider) {
                    self.add("colliders", placed(body, offset, Facing::South));
                }
            }
            Piece::Object(object, mesh, collider) => self.add_object(&object, &mesh, &collider),
            Piece::Volume(volume) => self.add_volume(&volume),
            Piece::Markers => self.add_markers(),
            Piece::Links(links) => links.iter().for_each(|link| self.add_link(link)),
            Piece::Region(region) => self.add_region(&region),
        }
    }

    fn instance(&self, mesh: &SceneMesh) -> Gd<MeshInstance3D> {
        let (mut node, mut surfaces) = (MeshInstance3D::new_alloc(), ArrayMesh::new_gd());
        for (number, batch) in (0..).zip(&mesh.batches) {
            resources::add_surface(&mut surfaces, batch);
            surfaces.surface_set_material(number, &self.materials[&batch.material]);
        }
        node.set_mesh(&surfaces);
        node
    }

    fn add_object(&mut self, object: &SceneObject, mesh: &SceneMesh, collider: &Triangles) {
        let SceneObject { kind, ref name, origin, facing, .. } = *object;
        let mut node = placed(named(self.instance(mesh), name), origin, facing);
        body(name, collider).inspect(|body| node.add_child(body));
        if let ObjectKind::Gate(Some(n)) | ObjectKind::Container(n) | ObjectKind::Need(n) = kind {
            node.set_meta("number", &(n as i64).to_variant());
        }
        if let ObjectKind::Gate(_) | ObjectKind::Door = kind {
            let barrier = Barrier { kind, node: node.clone().upcast(), ways: Vec::new() };
            self.barriers.insert(self.objects, barrier);
        }
        self.objects += 1;
        self.add(kind.group(), node);
    }

    fn middle_of(&self, cells: CellBox) -> Vec3 {
        let corner = cells.min - self.plan.settings().monument.base_position;
        corner.as_vec3() + cells.size().as_vec3() / 2.0
    }

    fn add_volume(&mut self, volume: &Volume) {
        let name = self.next_name(&format!("{}_volume", volume.name()));
        let mut area = named(Area3D::new_alloc(), &name);
        area.set_meta("volume", &volume.name().to_variant());
        for &cells in &volume.boxes {
            let mut shape = BoxShape3D::new_gd();
            shape.set_size(vector(cells.size().as_vec3()));
            area.add_child(&placed(holder(shape.upcast()), self.middle_of(cells), Facing::South));
        }
        self.add("volumes", area);
    }

    fn add_markers(&mut self) {
        for marker in self.plan.markers().to_vec() {
            let node = named(Marker3D::new_alloc(), &self.next_name(marker.kind.name()));
            let floor = self.middle_of(CellBox::cell(marker.at)) - Vec3::Y / 2.0;
            let mut node = placed(node, floor, marker.facing);
            node.set_meta("kind", &marker.kind.name().to_variant());
            node.set_meta("floor", &marker.floor.0.to_variant());
            self.add("markers", node);
        }
    }

    fn add_link(&mut self, link: &NavLink) {
        let name = self.next_name(&format!("{}_link", link.kind.name()));
        let mut node = named(NavigationLink3D::new_alloc(), &name);
        node.set_start_position(vector(link.from));
        node.set_end_position(vector(link.to));
        node.set_bidirectional(link.is_two_way);
        node.set_enter_cost(LINK_COST);
        node.set_navigation_layers(match link.kind {
            NavLinkKind::Leap | NavLinkKind::Drop => 1,
            NavLinkKind::Jump => 2,
            NavLinkKind::Climb => 4,
            _ => 8,
        });
        node.set_meta("link", &link.kind.name().to_variant());
        self.add_way("links", node.upcast(), link.object);
    }

    fn add_region(&mut self, region: &NavRegion) {
        let mut node = named(NavigationRegion3D::new_alloc(), &region.name);
        // The regions share their edges exactly, and a search for near ones takes seconds.
        node.set_use_edge_connections(false);
        node.set_navigation_mesh(&resources::navigation_mesh(&region.triangles));
        if let (None, Some(triangle)) = (region.object, region.triangles.indices.first_chunk::<3>())
        {
            // Not a corner, which another region may share.
            let corners = triangle.map(|index| vector(region.triangles.positions[index as usize]));
            self.last_region = Some((node.clone(), corners.into_iter().sum::<Vector3>() / 3.0));
        }
        self.add_way("navigation", node.upcast(), region.object);
    }

    fn add_way(&mut self, group: &str, mut node: Gd<Node3D>, through: Option<usize>) {
        if let Some(barrier) = through.and_then(|object| self.barriers.get_mut(&object)) {
            node.set("enabled", &false.to_variant());
            barrier.ways.push(node.clone());
        }
        self.add(group, node);
    }
}

fn named<T: Inherits<Node>>(mut node: Gd<T>, name: &str) -> Gd<T> {
    node.upcast_mut::<Node>().set_name(name);
    node
}

/// With its +z the way that it faces, as in the `.glb`.
fn placed<T: Inherits<Node3D>>(mut node: Gd<T>, at: Vec3, facing: Facing) -> Gd<T> {
    let ahead = vector(facing.step().as_vec3());
    let basis = Basis::from_cols(Vector3::UP.cross(ahead), Vector3::UP, ahead);
    node.upcast_mut::<Node3D>().set_transform(Transform3D::new(basis, vector(at)));
    node
}

fn holder(shape: Gd<Shape3D>) -> Gd<CollisionShape3D> {
    let mut node = CollisionShape3D::new_alloc();
    node.set_shape(&shape);
    node
}

fn body(owner: &str, triangles: &Triangles) -> Option<Gd<StaticBody3D>> {
    (!triangles.indices.is_empty()).then(|| {
        let mut body = named(StaticBody3D::new_alloc(), &format!("{owner}_collider"));
        body.add_child(&holder(resources::shape(triangles).upcast()));
        body
    })
}
