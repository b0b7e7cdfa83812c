//! Contract: the navmesh leads to the vault and back, and a capsule can walk all of it.

use tomb_core::{Body, CellBox, IVec3, Look, MarkerKind, MaterialKind, Move, MoveKind, Vec3};
use tomb_nav::NavGraph;
use tomb_plan::Plan;
use tomb_scene::{NavLink, NavLinkKind, ObjectKind, TombScene};

use crate::{capsule::Colliders, name, routes::Routes, scene_of, scenes};

fn floor_of(plan: &Plan, cell: IVec3) -> Vec3 {
    (cell - plan.settings().monument.base_position).as_vec3() + Vec3::new(0.5, 0.0, 0.5)
}

fn ends(scene: &TombScene) -> [Vec3; 2] {
    let plan = scene.plan();
    let vault = plan.markers_of(MarkerKind::Vault).next().unwrap();
    [plan.entrance().at, vault.at].map(|cell| floor_of(plan, cell))
}

fn is_leap(link: &NavLink) -> bool {
    link.kind == NavLinkKind::Leap
}

#[test]
fn walks_and_leaps_lead_to_the_vault_and_back() {
    let mut faults = Vec::new();
    for scene in scenes(12) {
        let (navmesh, [entrance, vault]) = (scene.navmesh(), ends(&scene));
        let routes = Routes::new(&navmesh, |_| true, is_leap);
        if !(routes.leads(entrance, vault) && routes.leads(vault, entrance)) {
            faults.push(name(&scene));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn its_links_lead_to_every_need_and_container_and_back() {
    let mut faults = Vec::new();
    for scene in scenes(4) {
        let (plan, [entrance, _]) = (scene.plan(), ends(&scene));
        let routes = Routes::new(&scene.navmesh(), |_| true, |_| true);
        let places = plan.markers().iter();
        for marker in places.filter(|it| it.kind.is_need() || it.kind == MarkerKind::Loot) {
            let place = floor_of(plan, marker.at);
            if !(routes.leads(entrance, place) && routes.leads(place, entrance)) {
                faults.push(format!("{}: {marker:?}", name(&scene)));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn with_gates_shut_the_way_ends_at_the_next_one() {
    let scene = scene_of(7, &Default::default());
    let (plan, navmesh, [entrance, vault]) = (scene.plan(), scene.navmesh(), ends(&scene));
    let in_stage = |stage| {
        let is_open = |object: usize| match scene.objects()[object].kind {
            ObjectKind::Gate(Some(gate)) => plan.gates()[gate].stage < stage,
            _ => false,
        };
        Routes::new(&navmesh, is_open, |_| true)
    };
    for (_, gate) in plan.solution() {
        let [before, after] = [gate.stage, gate.stage + 1].map(in_stage);
        let behind = floor_of(plan, gate.front() - 2 * gate.facing.step());
        assert!(gate.needs.iter().all(|&need| before.leads(entrance, floor_of(plan, need))));
        assert!(!before.leads(entrance, behind) && after.leads(entrance, behind), "{gate:?}");
    }
    assert!(plan.solution().count() > 3 && !in_stage(u32::MAX).leads(entrance, vault));
}

/// Whether a step has none of the excuses: furniture, another step right under one of its ends, or a
/// ceiling within three cells of the ground near it.
fn is_plain(plan: &Plan, Move { from, to, .. }: Move) -> bool {
    let is_solid = |cell| plan.material_at(cell).kind.blocks_bodies();
    let mut near = CellBox::cell(from).grown([2, 0, 2]).cells();
    let is_floor = |cell: IVec3| {
        let [below, low, middle, high] = [-1, 0, 1, 2].map(|up| is_solid(cell + IVec3::Y * up));
        low || below && !middle && !high
    };
    matches!(plan.material_at(to - IVec3::Y).look, Look::Block(_)) && near.all(is_floor)
}

#[test]
fn a_capsule_walks_up_nearly_every_step_of_the_walk_graph() {
    for scene in scenes(1) {
        let (plan, colliders) = (scene.plan(), Colliders::of(&scene));
        let terrain = |cell| plan.material_at(cell).kind;
        let mut graph = NavGraph::without_paths(Body::STANDARD, [0; 3], plan.bounds()).unwrap();
        graph.bake(&terrain, u32::MAX);
        let moves = graph.walkable_cells().flat_map(|cell| graph.moves_from(cell));
        let (mut steps, mut walked) = (0, 0);
        for step in moves.filter(|step| step.kind == MoveKind::Step) {
            let is_block = matches!(plan.material_at(step.to - IVec3::Y).look, Look::Block(_));
            if is_block && terrain(step.from - IVec3::Y) == MaterialKind::Solid {
                let way = (step.to - step.from).with_y(0).as_vec3();
                let brink = floor_of(plan, step.from) + way / 2.0 + Vec3::Y;
                let outcome = colliders.walk(brink - (way + Vec3::Y) * 0.3, brink + way * 0.1);
                assert!(outcome.is_ok() || !is_plain(plan, step), "{step:?}: {outcome:?}");
                (steps, walked) = (steps + 1, walked + u32::from(outcome.is_ok()));
            }
        }

        assert!(walked * 10 >= steps * 9, "{}: {walked} of {steps}", name(&scene));
    }
}

#[test]
fn a_capsule_walks_every_edge_of_the_navmesh_over_no_lava_or_slab() {
    // Seed 3 has a stair of rock under a low ceiling.
    let mut ziggurat = tomb_plan::Settings::default();
    let form = tomb_plan::Setting::find("monument.form").unwrap();
    form.set(&mut ziggurat, tomb_plan::Value::Text("ziggurat".into())).unwrap();
    for scene in scenes(1).chain([scene_of(3, &ziggurat)]) {
        let (plan, colliders) = (scene.plan(), Colliders::of(&scene));
        let routes = Routes::new(&scene.navmesh(), |_| true, |_| false);
        let mut faults = Vec::new();
        for &[a, b, c] in &routes.triangles {
            let middle = (a + b + c) / 3.0;
            let lines = [[a, b], [b, c], [c, a], [middle, a]];
            faults.extend(lines.iter().filter_map(|&[from, to]| colliders.walk(from, to).err()));
            for point in [a, b, c, middle] {
                let feet = point.floor().as_ivec3() + plan.settings().monument.base_position;
                let under = (0..3).map(|depth| plan.material_at(feet - IVec3::Y * depth).kind);
                let mut kinds = under.filter(|&kind| {
                    matches!(
                        kind,
                        MaterialKind::Solid | MaterialKind::Lava | MaterialKind::Crumbling
                    )
                });
                assert_eq!(kinds.next(), Some(MaterialKind::Solid), "{}: {point}", name(&scene));
            }
        }
        assert!(
            faults.is_empty(),
            "{}: {} {:#?}",
            name(&scene),
            faults.len(),
            &faults[..faults.len().min(9)]
        );
    }
}
