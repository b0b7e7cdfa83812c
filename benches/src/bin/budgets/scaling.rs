//! Ten times the volume may cost at most twelve times the time and memory, stage by stage.

use tomb_benches::{
    graph_of,
    timing::{medians, readable},
    world_of,
};
use tomb_plan::{Plan, Settings};
use tomb_voxel::{Light, Mesh, Mesher, World};

use crate::Effort;

/// A tomb with all that any stage starts from.
struct Tomb {
    plan: Plan,
    world: World,
    light: Light,
}

/// Each makes its whole result, and drops it.
type Stage = (&'static str, fn(&Tomb));

const STAGES: [Stage; 5] = [
    ("plan", |it| drop(planned(it.plan.settings()))),
    ("carve", |it| drop(carved(&it.plan))),
    ("light", |it| drop(lit(&it.plan, &it.world))),
    ("mesh", |it| drop(meshed(it))),
    ("navigation", |it| drop(graph_of(&it.world, it.plan.bounds()))),
];

pub(crate) fn measure(effort: Effort) {
    // The defaults are 128, 6 and 3. These give the bounds ten times the volume.
    let larger = if effort == Effort::Trial { sized(136, 6, 3) } else { sized(292, 13, 7) };
    let [small, large] = [Settings::default(), larger].map(|settings| {
        let plan = planned(&settings);
        let world = carved(&plan);
        Tomb { light: lit(&plan, &world), plan, world }
    });
    let [from, to] = [&small, &large].map(|it| it.plan.bounds());
    let growth = to.volume() as f64 / from.volume() as f64;
    println!("  {} cells against {}: {growth:.2} times the volume", to.size(), from.size());

    let mut all = [[0.0; 2]; 2];
    for (name, run) in STAGES {
        let peaks =
            [&small, &large].map(|it| allocation_counter::measure(|| run(it)).bytes_max as f64);
        let [mut on_small, mut on_large] = [&small, &large].map(|it| {
            move || {
                run(it);
                0
            }
        });
        let times = match effort {
            Effort::Full => {
                medians([&mut on_small, &mut on_large]).map(|median| median.as_nanos() as f64)
            }
            Effort::Trial => [1.0; 2],
        };
        show(name, [times, peaks]);
        all = [(all[0], times), (all[1], peaks)].map(|(sum, it)| [sum[0] + it[0], sum[1] + it[1]]);
    }
    show("sum", all);
}

fn show(name: &str, [times, bytes]: [[f64; 2]; 2]) {
    let ([short, long], [less, more]) = (times.map(readable), bytes.map(megabytes));
    let [slower, larger] = [times, bytes].map(|[small, large]| large / small);
    println!(
        "  {name:<10} {short:>8} to {long:>8}, {slower:>4.1} times;  peak heap {less:>8} to {more:>8}, {larger:>4.1} times"
    );
}

pub(crate) fn megabytes(bytes: f64) -> String {
    format!("{:.1} MB", bytes / 1e6)
}

pub(crate) fn sized(base_size: u32, floors: u32, caverns: u32) -> Settings {
    let mut settings = Settings::default();
    settings.monument.base_size = base_size;
    (settings.maze.floors, settings.caverns.count) = (floors, caverns);
    settings
}

pub(crate) fn planned(settings: &Settings) -> Plan {
    Plan::new(7, settings).expect("the settings are valid")
}

fn carved(plan: &Plan) -> World {
    let mut world = world_of(plan);
    world.load(plan.bounds());
    world
}

fn lit(plan: &Plan, world: &World) -> Light {
    let mut light = Light::new();
    light.build(world, plan.bounds());
    light
}

fn meshed(Tomb { plan, world, light }: &Tomb) -> Vec<Mesh> {
    let mut mesher = Mesher::new();
    let mesh_of = |chunk| {
        let mut mesh = Mesh::default();
        mesher.lit(world, light, chunk, &mut mesh);
        mesh
    };
    world.chunks_in(plan.bounds()).map(mesh_of).collect()
}
