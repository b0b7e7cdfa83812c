use tomb_core::{Body, CellBox, IVec3, MaterialId, Seed};
use tomb_nav::NavGraph;
use tomb_plan::{FloorLayout, Plan, Settings, SquareKind};
use tomb_voxel::{ChunkPos, Light, World};

use crate::timing::settle_allocator;

const SEED: u64 = 7;

/// The default tomb, alone in a world, with its gates open, loaded, lit and navigable.
pub struct Subject {
    pub(crate) plan: Plan,
    pub(crate) world: World,
    pub(crate) light: Light,
    pub(crate) graph: NavGraph,
    /// The chunks that the tomb's bounds meet.
    pub(crate) chunks: Vec<ChunkPos>,
}

impl Subject {
    /// The empty cells in the lowest three layers of the maze's corridors and galleries.
    pub(crate) fn corridor_cells(&self) -> Vec<IVec3> {
        let mut cells = Vec::new();
        for floor in self.plan.floors() {
            let kinds = [SquareKind::Corridor, SquareKind::Gallery];
            for square in kinds.into_iter().flat_map(|kind| floor.squares_of(kind)) {
                let level = floor.grid().level();
                cells.extend(floor.grid().cells(square).layers(level, level + 3).cells());
            }
        }
        cells.retain(|&cell| self.world.block_at(cell) == MaterialId::AIR);
        cells
    }

    /// Pairs of random cells in passages: one on the top floor, and one on the bottom floor.
    pub(crate) fn descents(&self, count: usize) -> Vec<[IVec3; 2]> {
        let floors = self.plan.floors();
        let passages = |floor: &FloorLayout| {
            let squares = floor.squares_of(SquareKind::Corridor);
            let cells = squares.flat_map(|square| floor.grid().cells(square).cells());
            cells.filter(|&cell| self.graph.is_walkable(cell)).collect::<Vec<_>>()
        };
        let cells = [&floors[0], &floors[floors.len() - 1]].map(passages);
        let mut stream = Seed::from(SEED).stream("descents");
        let mut pick = |cells: &Vec<_>| *stream.pick(cells).expect("a floor has passages");
        (0..count).map(|_| cells.each_ref().map(&mut pick)).collect()
    }
}

/// The tomb that is measured.
pub fn default_plan() -> Plan {
    Plan::new(SEED, &Settings::default()).expect("the defaults are valid")
}

/// A tomb alone in a world, with nothing loaded.
pub fn world_of(plan: &Plan) -> World {
    let mut world = World::new(IVec3::ZERO);
    world.add_generator(plan.blueprint().clone()).expect("a new world has room");
    world
}

/// The same with every gate open, so that a path leads from the top to the bottom.
pub(crate) fn open_world_of(plan: &Plan) -> World {
    let mut world = world_of(plan);
    for cell in plan.gates().iter().flat_map(|gate| gate.bounds.cells()) {
        world.place(cell, MaterialId::AIR).expect("it is in the world");
    }
    world.clear_events();
    world
}

/// The standard body's graph, baked with all that paths need.
pub fn graph_of(world: &World, bounds: CellBox) -> NavGraph {
    let mut graph = NavGraph::new(Body::STANDARD, IVec3::ZERO, bounds).expect("a tomb fits");
    graph.bake(world, u32::MAX);
    graph
}

impl Default for Subject {
    fn default() -> Self {
        Self::new(open_world_of)
    }
}

impl Subject {
    /// With its gates shut, as it is planned.
    pub(crate) fn shut() -> Self {
        Self::new(world_of)
    }

    fn new(world_of: fn(&Plan) -> World) -> Self {
        settle_allocator();
        let plan = default_plan();
        let mut world = world_of(&plan);
        // A block beyond each end puts the chunks around the tomb within bounds, so they stay loaded.
        let around = plan.bounds().grown([ChunkPos::SIZE; 3]);
        for corner in [around.min, around.max - 1] {
            world.place(corner, MaterialId::AIR).expect("the corner is in space");
        }
        world.load(CellBox::SPACE);
        let mut light = Light::new();
        light.build(&world, around);
        let chunks = world.chunks_in(plan.bounds()).collect();
        let graph = graph_of(&world, plan.bounds());
        Self { plan, world, light, graph, chunks }
    }
}
