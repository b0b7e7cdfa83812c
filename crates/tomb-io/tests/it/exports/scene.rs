//! Contract: a scene has each face, model and light of its plan, and no other.

use std::collections::{HashMap, HashSet};

use tomb_art::{PartKind, Texture};
use tomb_core::{CellBox, Facing, IVec3, Look, Material, MaterialKind, Vec3};
use tomb_plan::Plan;
use tomb_scene::{Batch, LightMode, ObjectKind, SceneMesh, TombScene, Triangles, chunk_name};
use tomb_voxel::{Face, Light, Mesher, World};

use super::plans;

/// By cell, counted from the base, and normal: the name of the material, and whether it is an object's.
type Faces = HashMap<[IVec3; 2], (String, bool)>;

/// A chunk or an object.
pub(super) struct Piece {
    pub(super) name: String,
    pub(super) mesh: SceneMesh,
    pub(super) collider: Triangles,
    origin: Vec3,
    ahead: Vec3,
    is_object: bool,
}

impl Piece {
    pub(super) fn all(scene: &TombScene) -> Vec<Self> {
        let mut mesher = Mesher::new();
        let mut pieces = Vec::from_iter(scene.chunks().into_iter().map(|chunk| Self {
            name: chunk_name(chunk),
            mesh: scene.mesh(chunk, &mut mesher),
            collider: scene.collider(chunk, &mut mesher),
            origin: chunk.offset().as_vec3(),
            ahead: Vec3::Z,
            is_object: false,
        }));
        pieces.extend(scene.objects().iter().map(|object| Self {
            name: object.name.clone(),
            mesh: scene.object_mesh(object, &mut mesher),
            collider: scene.object_collider(object),
            origin: object.origin,
            ahead: object.facing.step().as_vec3(),
            is_object: true,
        }));
        pieces
    }

    /// In the scene's space.
    pub(super) fn place(&self, point: impl Into<Vec3>) -> Vec3 {
        let Vec3 { x, y, z } = point.into();
        self.origin + Vec3::Y.cross(self.ahead) * x + Vec3::Y * y + self.ahead * z
    }

    pub(super) fn triangles(&self, positions: &[[f32; 3]], indices: &[u32]) -> Vec<[Vec3; 3]> {
        let corners = indices.as_chunks::<3>().0.iter();
        corners.map(|triangle| triangle.map(|n| self.place(positions[n as usize]))).collect()
    }
}

pub(super) fn indices_of(batch: &Batch) -> Vec<u32> {
    Batch::indices(batch.positions.len() / 4).collect()
}

/// Checks all that holds for any plan.
pub(super) fn checked(plan: &Plan, lighting: LightMode) -> (TombScene, Vec<Piece>) {
    let scene = TombScene::new(plan, lighting).unwrap();
    let pieces = Piece::all(&scene);
    check_faces(&scene, &pieces);
    check_models(&scene, &pieces);
    check_lights(plan, &pieces);
    check_volumes(&scene);
    (scene, pieces)
}

fn cell_at(plan: &Plan, point: Vec3) -> IVec3 {
    point.floor().as_ivec3() + plan.settings().monument.base_position
}

fn is_of_model(scene: &TombScene, batch: &Batch) -> bool {
    scene.materials()[batch.material].is_model
}

fn check_faces(scene: &TombScene, pieces: &[Piece]) {
    let (plan, [mut seen, mut felt]) = (scene.plan(), [Faces::new(), Faces::new()]);
    for piece in pieces {
        for batch in piece.mesh.batches.iter().filter(|batch| !is_of_model(scene, batch)) {
            let (material, indices) = (&scene.materials()[batch.material], indices_of(batch));
            let triangles = piece.triangles(&batch.positions, &indices);
            for (triangle, corners) in triangles.iter().zip(indices.chunks(3)) {
                let normal = normal_of(*triangle);
                for (&point, &n) in triangle.iter().zip(corners) {
                    // Out by the margin, so that no crack shows, and no collider.
                    let growth = (point - point.round()) / Batch::MARGIN;
                    assert_eq!(growth.dot(normal), 1.0);
                    assert!(material.opacity < 1.0 || growth.abs() == Vec3::ONE);
                    assert_eq!(piece.place(batch.normals[n as usize]) - piece.origin, normal);
                    assert_eq!(batch.uvs.is_empty(), !material.is_textured());
                    batch
                        .uvs
                        .get(n as usize)
                        .inspect(|&&uv| check_mapping(point.round(), normal, uv));
                }
            }
            let rounded = triangles.iter().map(|triangle| triangle.map(Vec3::round));
            cover(rounded, (&material.name, piece.is_object), &mut seen);
        }
        // The rest are ramps, which stand in the open.
        let is_on_block = |&triangle: &[Vec3; 3]| {
            let behind = triangle.iter().sum::<Vec3>() / 3.0 + 0.013 - normal_of(triangle) / 8.0;
            plan.material_at(cell_at(plan, behind)).kind.blocks_bodies()
        };
        let solid = piece.triangles(&piece.collider.positions, &piece.collider.indices);
        cover(solid.into_iter().filter(is_on_block), ("collider", piece.is_object), &mut felt);
    }
    for (found, expected) in [seen, felt].into_iter().zip(faces_of(plan)) {
        let wrong = expected.iter().find(|&(face, what)| found.get(face) != Some(what));
        assert_eq!((wrong, found.len()), (None, expected.len()));
    }
}

fn normal_of([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize().round()
}

/// Adds the faces that some triangles cover. They have to cover each once, and whole.
fn cover(triangles: impl Iterator<Item = [Vec3; 3]>, what: (&str, bool), faces: &mut Faces) {
    let (before, mut area) = (faces.len(), 0.0);
    for [a, b, c] in triangles {
        let normal = normal_of([a, b, c]);
        area += (b - a).cross(c - a).length() / 2.0;
        let [min, max] = [a.min(b).min(c), a.max(b).max(c)].map(|end| end.as_ivec3());
        let along = Vec3::ONE - normal.abs();
        for corner in CellBox::new(min, max + normal.abs().as_ivec3()).cells() {
            // A point of the face that is on no diagonal.
            let point = corner.as_vec3() + Vec3::new(0.3137, 0.5719, 0.7433) * along;
            let is_left = |[from, to]: [Vec3; 2]| (to - from).cross(point - from).dot(normal) > 0.0;
            if [[a, b], [b, c], [c, a]].into_iter().all(is_left) {
                let normal = normal.as_ivec3();
                let face = [corner - normal.max(IVec3::ZERO), normal];
                assert_eq!(faces.insert(face, (what.0.to_owned(), what.1)), None, "{face:?}");
            }
        }
    }
    assert_eq!(area, (faces.len() - before) as f32);
}

/// A texture is upright and unmirrored, and runs on.
fn check_mapping(Vec3 { x, y, z }: Vec3, normal: Vec3, uv: [f32; 2]) {
    let expected = match normal.as_ivec3() {
        IVec3::Z => [x, -y],
        IVec3::NEG_Z => [-x, -y],
        IVec3::X => [-z, -y],
        IVec3::NEG_X => [z, -y],
        _ => [x, z],
    };
    for (found, metres) in uv.into_iter().zip(expected) {
        assert_eq!((found - metres / Texture::CELLS as f32).fract(), 0.0);
    }
}

/// The top of each model's highest box is there, and no box is far from a model.
fn check_models(scene: &TombScene, pieces: &[Piece]) {
    let (plan, key) = (scene.plan(), |point: Vec3| (point * 64.0 + 0.37).floor().as_ivec3());
    let mut vertices = HashSet::new();
    for piece in pieces {
        let batches = piece.mesh.batches.iter().filter(|batch| is_of_model(scene, batch));
        vertices.extend(batches.flat_map(|it| &it.positions).map(|&at| key(piece.place(at))));
    }
    let (looks, mut near) = (plans::Art::of(plan), HashSet::new());
    let cells =
        HashSet::<_>::from_iter(vertices.iter().map(|&at| cell_at(plan, at.as_vec3() / 64.0)));
    for cell in plan.bounds().cells() {
        let material = plan.material_at(cell);
        let Look::Model(_) = material.look else { continue };

        let (_, variant) = looks.variant(material, cell);
        let corner = (cell - plan.settings().monument.base_position).as_vec3();
        let reach = variant.parts(Facing::South).map(|it| it.max.max(1.0 - it.min).max_element());
        near.extend(
            CellBox::cell(cell).grown([reach.fold(1.0, f32::max).ceil() as i32; 3]).cells(),
        );
        let has_wall = |facing: &Facing| plan.material_at(cell - facing.step()).is_opaque();
        let fits = |facing: Facing| {
            let parts = variant.parts(facing).filter(|it| it.kind != PartKind::Flame);
            let top = parts.max_by(|a, b| a.max.y.total_cmp(&b.max.y)).map(|mut it| {
                it.kind = PartKind::Matte;
                it.side(Face::Up)
            });
            top.into_iter().flatten().all(|at| vertices.contains(&key(corner + at)))
        };
        let mut facings =
            Facing::ALL.into_iter().filter(|way| !variant.is_mounted() || has_wall(way));
        let is_loose = variant.is_mounted() && plan.is_level();
        assert!(
            facings.any(fits) || is_loose && cells.contains(&cell),
            "{} at {cell}",
            material.name
        );
    }
    assert!(cells.is_subset(&near));
}

fn check_lights(plan: &Plan, pieces: &[Piece]) {
    let looks = plans::Art::of(plan);
    let has_flame = |cell: IVec3| {
        let material = plan.material_at(cell);
        let parts = || looks.variant(material, cell).1.parts(Facing::South);
        material.emission != [0; 3] && parts().any(|part| part.kind == PartKind::Flame)
    };
    let mut unlit: HashSet<_> = plan.bounds().cells().filter(|&cell| has_flame(cell)).collect();
    for (piece, light) in
        pieces.iter().flat_map(|it| it.mesh.lights.iter().map(move |light| (it, light)))
    {
        let cell = cell_at(plan, piece.place(light.at));
        let mut under = (0..3).map(|down| cell - IVec3::Y * down);
        let is_lava = |cell| plan.material_at(cell).kind == MaterialKind::Lava;
        let source = under.find(|&it| unlit.remove(&it) || is_lava(it)).unwrap();
        let (colour, emission) = (Vec3::from(light.colour), plan.material_at(source).emission);
        assert_eq!(light.range, emission.into_iter().max().unwrap());
        assert!(light.candelas > 1.0 && colour.max_element() == 1.0);
        assert_eq!(colour.x > colour.z, emission[0] > emission[2]);
        assert!(plan.is_level() || !plan.material_at(cell).is_opaque(), "{light:?}");
    }
    assert!(unlit.is_empty());
}

fn check_volumes(scene: &TombScene) {
    let (plan, mut found) = (scene.plan(), HashMap::new());
    for volume in scene.volumes() {
        for cell in volume.boxes.iter().flat_map(|cells| cells.cells()) {
            assert_eq!(found.insert(cell, volume.kind), None);
        }
    }
    let kinds = plan.bounds().cells().map(|cell| (cell, plan.material_at(cell).kind));
    let wanted = [MaterialKind::Lava, MaterialKind::Water, MaterialKind::Climbable];
    assert!(found == kinds.filter(|(_, kind)| wanted.contains(kind)).collect());
}

/// The faces that can be seen and those that can be touched, found one by one.
fn faces_of(plan: &Plan) -> [Faces; 2] {
    let (base, around) = (plan.settings().monument.base_position, plan.bounds().grown([1; 3]));
    let ground = Material::solid("ground");
    let material =
        |cell| if plans::is_ground(plan, cell) { &ground } else { plan.material_at(cell) };
    let materials: Vec<_> = around.cells().map(material).collect();
    let at = |cell| materials[around.index_of(cell).unwrap()];
    let is_apart = |material: &Material| {
        matches!(material.kind, MaterialKind::Door | MaterialKind::Gate | MaterialKind::Crumbling)
    };

    let art = plans::Art::of(plan);
    let [mut seen, mut felt] = [Faces::new(), Faces::new()];
    for cell in plan.bounds().cells().filter(|&cell| !std::ptr::eq(at(cell), &ground)) {
        for normal in Face::ALL.map(Face::normal) {
            let (own, next, face) = (at(cell), at(cell + normal), [cell - base, normal]);
            // An object can be moved, so it hides only itself, and nothing else hides it.
            let is_within = is_apart(own) && own.kind == next.kind;
            let is_fixed = !is_apart(own) && !is_apart(next);
            let is_hidden = is_within || is_fixed && (std::ptr::eq(own, next) || next.is_opaque());
            if matches!(own.look, Look::Block(_)) && !is_hidden {
                let (index, variant) = art.variant(own, cell);
                let number = if index > 0 { format!(" {}", index + 1) } else { String::new() };
                let top = if normal.y != 0 && variant.textures() == 2 { " top" } else { "" };
                seen.insert(face, (format!("{}{number}{top}", own.name), is_apart(own)));
            }
            let is_covered = is_within || is_fixed && next.kind.blocks_bodies();
            if own.kind.blocks_bodies() && !is_covered {
                felt.insert(face, ("collider".into(), is_apart(own)));
            }
        }
    }
    [seen, felt]
}

#[test]
fn each_slab_gate_and_container_is_one_object_that_stands_on_its_origin() {
    let plan = Plan::new(7, &Default::default()).unwrap();
    let scene = TombScene::new(&plan, LightMode::RealTime).unwrap();
    let of_kind = |kind| Vec::from_iter(scene.objects().iter().filter(|it| it.kind == kind));
    let bounds = |kind| Vec::from_iter(of_kind(kind).iter().map(|it| it.bounds));
    for (number, gate) in plan.gates().iter().enumerate() {
        assert_eq!(bounds(ObjectKind::Gate(Some(number))), [gate.bounds]);
        let is_seen = gate.need_kind() != tomb_core::MarkerKind::Latch;
        assert_eq!(
            of_kind(ObjectKind::Need(number)).len(),
            usize::from(is_seen) * gate.needs.len()
        );
    }
    for (number, container) in plan.containers().iter().enumerate() {
        let [object] = of_kind(ObjectKind::Container(number))[..] else { panic!("{container:?}") };
        assert_eq!(object.bounds, CellBox::cell(container.at));
        assert_eq!((container.front - container.at).with_y(0), object.facing.step());
    }
    let slabs =
        plan.floors().iter().flat_map(|it| it.squares_of(tomb_plan::SquareKind::CrackedSlab));
    assert_eq!(of_kind(ObjectKind::Slab).len(), slabs.count());
    assert_eq!(bounds(ObjectKind::Door), [plan.vault_door().unwrap()]);
    assert_eq!(plan.material_at(bounds(ObjectKind::Treasure)[0].min).name, "idol");

    for object in scene.objects() {
        let mesh = scene.object_mesh(object, &mut Mesher::new());
        let points = mesh.batches.iter().flat_map(|it| &it.positions).map(|&at| Vec3::from(at));
        let [min, max] =
            points.fold([Vec3::MAX, Vec3::MIN], |[min, max], at| [min.min(at), max.max(at)]);
        assert!(
            (-0.01..1.0).contains(&min.y) && (min + max).with_y(0.0).length() < 1.0,
            "{}",
            object.name
        );
    }
}

#[test]
fn baked_light_follows_the_voxel_light_and_occlusion() {
    let plan = plans::tomb();
    let scene = TombScene::new(&plan, LightMode::Baked).unwrap();
    let (mut world, mut light) = (World::new(plan.settings().monument.base_position), Light::new());
    world.add_generator(plan.blueprint().clone()).unwrap();
    light.build(&world, plan.bounds());
    // By the level of firelight: the brightness of floors in the open, and of those by a wall.
    let mut found = HashMap::<_, Vec<_>>::new();
    for piece in Piece::all(&scene).iter().filter(|piece| !piece.is_object) {
        for batch in
            piece.mesh.batches.iter().filter(|it| scene.materials()[it.material].name == "paving")
        {
            for n in (0..batch.positions.len()).filter(|&n| batch.normals[n][1] == 1.0) {
                let corner = cell_at(&plan, piece.place(batch.positions[n]).round());
                let around = CellBox::sized(corner - IVec3::new(1, 0, 1), [2, 1, 2]).cells();
                let open = Vec::from_iter(around.filter(|&it| !plan.material_at(it).is_opaque()));
                let levels = Vec::from_iter(open.iter().filter_map(|&it| light.at(&world, it)));
                let reddest = levels.iter().map(|it| it.colour[0]).max().unwrap();
                if levels.iter().all(|it| it.sky == 0 && it.colour[0] >= it.colour[2]) {
                    found.entry((reddest, open.len())).or_default().push(batch.colours[n][0]);
                }
            }
        }
    }
    let mean = |key| found[&key].iter().sum::<f32>() / found[&key].len() as f32;
    let [dark, dim, bright] = [3, 7, 11].map(|level| mean((level, 4)));
    assert!(0.03 < dark && 2.0 * dark < dim && 1.5 * dim < bright, "{dark} {dim} {bright}");
    assert!(mean((7, 2)) < 0.8 * dim);
}
