use tomb_core::{CellBox, IVec3, MaterialId};
use tomb_plan::{Plan, Settings};
use tomb_voxel::{ChunkPos, Light, World};

/// The default tomb, alone in a world, loaded and lit.
pub struct Subject {
    pub(crate) plan: Plan,
    pub(crate) world: World,
    pub(crate) light: Light,
    /// The chunks that the tomb's bounds meet.
    pub(crate) chunks: Vec<ChunkPos>,
}

pub(crate) fn world_of(plan: &Plan) -> World {
    let mut world = World::new(IVec3::ZERO);
    world.add_generator(plan.blueprint().clone()).expect("a new world has room");
    world
}

impl Default for Subject {
    fn default() -> Self {
        let plan = Plan::new(7, &Settings::default()).expect("the defaults are valid");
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
        Self { plan, world, light, chunks }
    }
}
