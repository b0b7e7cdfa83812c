//! Random tombs, and their voxels in a plain array.

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use tomb_core::*;
use tomb_plan::{Plan, Settings};

/// `cases` tombs, the same ones each time. `TOMB_SWEEP=50` tries fifty times as many.
pub(crate) fn cases(cases: u32) -> Config {
    let times = std::env::var("TOMB_SWEEP").map_or(1, |times| times.parse().unwrap());
    let rng_seed = RngSeed::Fixed(1);
    Config {
        cases: cases * times,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 40,
        ..Config::default()
    }
}

/// Valid settings up to 192 across and 12 floors, often at the ends of their ranges.
pub(crate) fn any_settings() -> impl Strategy<Value = Settings> {
    let share = || prop_oneof![Just(0.0), Just(1.0), 0.0..1.0];
    let axis = || -1_000_000..=1_000_000;
    let sizes =
        (2_u32..=6, prop_oneof![0_u32..3, 0_u32..150], 1_u32..=12, 1_u32..=8, 2_u32..40, 1_u32..20);
    let shares = [(); 6].map(|()| share());
    (sizes, shares, [axis(), axis(), axis()], 0_u8..4).prop_map(
        |(sizes, shares, base, quarters)| {
            let mut settings = Settings::default();
            let Settings { monument, maze, lights, .. } = &mut settings;
            (
                maze.corridor_width,
                monument.base_size,
                maze.floors,
                monument.step_height,
                monument.trim_spacing,
                lights.torch_spacing,
            ) = sizes;
            monument.base_size = (monument.base_size + 28 + 9 * maze.corridor_width).min(192);
            [
                maze.loop_share,
                maze.room_density,
                maze.pit_density,
                maze.slab_density,
                lights.torch_density,
                lights.brazier_share,
            ] = shares;
            (monument.base_position, monument.facing) =
                (base.into(), Facing::North.turned(quarters));
            settings
        },
    )
}

pub(crate) fn default_tomb(seed: u64) -> Plan {
    Plan::new(seed, &Settings::default()).unwrap()
}

pub(crate) struct Voxels<'a> {
    plan: &'a Plan,
    /// The plan's bounds and some of the land around them.
    pub(crate) region: CellBox,
    ids: Vec<MaterialId>,
}

impl<'a> Voxels<'a> {
    pub(crate) fn carve(plan: &'a Plan) -> Self {
        let region = plan.bounds().grown([3; 3]);
        let [x, _, z] = region.size().to_array().map(|cells| cells as usize);
        let mut ids = vec![MaterialId::UNTOUCHED; region.volume() as usize];
        tomb_voxel::carve(plan.blueprint(), region, &mut ids, [1, x * z, x], |id| id).unwrap();
        Self { plan, region, ids }
    }

    pub(crate) fn id(&self, cell: IVec3) -> MaterialId {
        self.region.index_of(cell).map_or(MaterialId::UNTOUCHED, |index| self.ids[index])
    }

    pub(crate) fn material(&self, cell: IVec3) -> &'a Material {
        &self.plan.blueprint().materials()[self.id(cell)]
    }
}

impl Terrain for Voxels<'_> {
    fn kind_at(&self, cell: IVec3) -> MaterialKind {
        self.material(cell).kind
    }
}
