//! Worlds for the tests, and a plain search.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use tomb_core::{MaterialKind::*, *};
use tomb_nav::NavGraph;
use tomb_plan::{Plan, Settings};
use tomb_voxel::World;

pub(crate) fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Config::default()
    }
}

/// The standard body, or one of any other build.
pub(crate) fn any_body() -> impl Strategy<Value = Body> {
    let fields =
        (0.3_f32..2.5, 0.5_f32..4.0, 0_u8..=3, 0_u16..12, 0_u8..=4, any::<bool>(), any::<bool>());
    let other = fields.prop_map(|fields| {
        let mut body = Body::STANDARD;
        (body.width, body.height, body.step, body.drop, body.leap, body.swims, body.climbs) =
            fields;
        body
    });
    prop_oneof![Just(Body::STANDARD), other]
}

pub(crate) fn baked(body: Body, terrain: &impl Terrain, bounds: CellBox) -> NavGraph {
    let mut graph = NavGraph::new(body, IVec3::ZERO, bounds).unwrap();
    assert!(graph.bake(terrain, u32::MAX).is_done());
    graph
}

/// A floor under y = 0, with solid boxes on it.
pub(crate) fn yard(walls: &[CellBox]) -> impl Terrain {
    move |cell: IVec3| {
        if cell.y < 0 || walls.iter().any(|wall| wall.contains(cell)) { Solid } else { Air }
    }
}

/// Random ledges, pools, vines and slabs, over several chunks each way.
pub(crate) struct Jumble {
    pub(crate) bounds: CellBox,
    pub(crate) stream: Stream,
    kinds: Vec<MaterialKind>,
}

impl Jumble {
    pub(crate) fn new(seed: u64) -> Self {
        let bounds = CellBox::sized([-1_000_007, -21, 13], [37, 44, 35]);
        let kinds = bounds.cells().map(|cell| if cell.y == bounds.min.y { Solid } else { Air });
        let mut jumble =
            Self { bounds, stream: Seed::from(seed).stream("jumble"), kinds: kinds.collect() };
        (0..420).for_each(|_| _ = jumble.edit());
        jumble
    }

    /// Paints a random box, and returns it.
    pub(crate) fn edit(&mut self) -> CellBox {
        const BRUSHES: [(MaterialKind, [i32; 3]); 10] = [
            (Solid, [12, 1, 12]),
            (Solid, [12, 1, 12]),
            (Solid, [5, 3, 5]),
            (Solid, [1, 1, 1]),
            (Air, [3, 9, 3]),
            (Water, [5, 5, 5]),
            (Climbable, [1, 14, 1]),
            (Climbable, [2, 8, 2]),
            (Crumbling, [3, 1, 3]),
            (Lava, [2, 1, 2]),
        ];
        let (kind, most) = *self.stream.pick(&BRUSHES).unwrap();
        let corner = self.bounds.min
            + IVec3::from(self.bounds.size().to_array().map(|n| self.stream.between(0, n - 1)));
        let cells = CellBox::sized(corner, most.map(|most| self.stream.between(1, most)))
            .intersection(self.bounds);
        cells.cells().for_each(|cell| self.kinds[self.bounds.index_of(cell).unwrap()] = kind);
        cells
    }
}

impl Terrain for Jumble {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        self.bounds.index_of(cell).map_or(Air, |index| self.kinds[index])
    }
}

/// With its gates open.
pub(crate) fn tomb(seed: u64) -> (Plan, World, NavGraph) {
    let plan = Plan::new(seed, &Settings::default()).unwrap();
    let mut world = World::new(IVec3::ZERO);
    world.add_generator(plan.blueprint().clone()).unwrap();
    for cell in plan.gates().iter().flat_map(|gate| gate.bounds.cells()) {
        world.place(cell, MaterialId::AIR).unwrap();
    }
    world.clear_events();
    world.load(plan.bounds());
    let graph = baked(Body::STANDARD, &world, plan.bounds());
    (plan, world, graph)
}

/// A move's cost in millimetres, as `Path::cost` documents it.
pub(crate) fn price(step: Move) -> u32 {
    let span = (step.to - step.from).abs();
    match step.kind {
        MoveKind::Swim => 1500,
        MoveKind::Climb => 2000,
        MoveKind::Leap => 1000 * (span.x + span.z + 1) as u32,
        _ => 1000 + 500 * span.y as u32,
    }
}

/// Dijkstra's search over single cells.
pub(crate) fn cheapest<I>(starts: &[IVec3], mut next: impl FnMut(IVec3) -> I) -> HashMap<IVec3, u32>
where
    I: IntoIterator<Item = (IVec3, u32)>,
{
    let mut open: BinaryHeap<_> =
        starts.iter().map(|start| Reverse((0, start.to_array()))).collect();
    let mut costs = HashMap::new();
    while let Some(Reverse((cost, cell))) = open.pop() {
        if let std::collections::hash_map::Entry::Vacant(entry) = costs.entry(cell.into()) {
            entry.insert(cost);
            let steps = next(cell.into()).into_iter();
            open.extend(steps.map(|(to, price)| Reverse((cost + price, to.to_array()))));
        }
    }
    costs
}
