use std::sync::OnceLock;

use tomb_audit::{Brief, Fault, Ground, Voxels};
use tomb_core::{Body, CellBox, IVec3, MarkerKind, MaterialKind, Seed};
use tomb_game::Rules;
use tomb_nav::{NavGraph, Path, Pathfinder};
use tomb_plan::Plan;
use tomb_scene::{LightMode, TombScene};
use tomb_voxel::World;

use crate::{EmbedError, TombSource};

/// Whether a path may lead through the gates and the vault's door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "it is complete")]
pub enum Gates {
    /// As a game starts.
    Shut,
    /// All of them.
    Open,
}

/// A plan and its rules, with all that a host asks of them.
#[derive(Debug)]
pub struct EmbeddedTomb {
    plan: Plan,
    rules: Rules,
    nested: OnceLock<Plan>,
    scene: OnceLock<TombScene>,
    /// By [`Gates`].
    graphs: [OnceLock<NavGraph>; 2],
}

impl EmbeddedTomb {
    /// Plans the tomb of a seed.
    pub fn new(seed: impl Into<Seed>, source: &TombSource) -> Result<Self, EmbedError> {
        let (settings, rules) = source.read()?;
        Ok(Self::from_plan(Plan::new(seed, &settings)?, rules))
    }

    /// Takes any plan, such as a level's or a file's.
    pub fn from_plan(plan: Plan, rules: Rules) -> Self {
        let (nested, scene, graphs) = Default::default();
        Self { plan, rules, nested, scene, graphs }
    }

    /// The plan.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The plan with a marker for each nest that the game's spawner will place in it, unless it has
    /// them already.
    pub fn plan_with_nests(&self) -> Result<&Plan, EmbedError> {
        if self.plan.markers_of(MarkerKind::Nest).next().is_some() {
            return Ok(&self.plan);
        }
        kept(&self.nested, || {
            Ok(self.plan.clone().with_markers(tomb_game::nests(&self.plan, &self.rules)?))
        })
    }

    /// What `tomb info --json` prints.
    pub fn info(&self) -> Result<String, EmbedError> {
        self.plan_with_nests().map(tomb_io::info_json)
    }

    /// Fills `blocks` with the index of each cell's material. As in a `.npy`, z runs fastest, then y,
    /// then x. The box may reach past the plan, where all is 0: untouched.
    pub fn blocks(&self, cells: CellBox, blocks: &mut [u16]) -> Result<(), EmbedError> {
        if cells.max.cmplt(cells.min).any() {
            return Err(EmbedError::Reversed(cells));
        }
        let [_, height, depth] = cells.size().to_array().map(|cells| cells as usize);
        blocks.iter_mut().take(cells.volume() as usize).for_each(|block| *block = 0);
        let strides = [height.saturating_mul(depth), depth, 1];
        Ok(tomb_voxel::carve(self.plan.blueprint(), cells, blocks, strides, |id| id.index())?)
    }

    /// The tomb as meshes with baked light, colliders and a navmesh.
    pub fn scene(&self) -> Result<&TombScene, EmbedError> {
        kept(&self.scene, || Ok(TombScene::new(&self.plan, LightMode::Baked)?))
    }

    /// The standard body's way between two cells.
    pub fn path(
        &self,
        from: impl Into<IVec3>,
        to: impl Into<IVec3>,
        gates: Gates,
    ) -> Result<Path, EmbedError> {
        let graph = kept(&self.graphs[gates as usize], || self.bake(gates))?;
        Ok(Pathfinder::new().find(graph, from.into(), to.into(), u32::MAX))
    }

    fn bake(&self, gates: Gates) -> Result<NavGraph, EmbedError> {
        let blueprint = self.plan.blueprint().with_changed_materials(|material| {
            let opens = matches!(material.kind, MaterialKind::Gate | MaterialKind::Door);
            if opens && gates == Gates::Open {
                material.kind = MaterialKind::Decor;
            }
        });
        let mut world = World::new(self.plan.settings().monument.base_position);
        world.add_generator(blueprint).map_err(tomb_game::GameError::from)?;
        world.load(self.plan.bounds());
        // A body can stand on the highest block.
        let bounds = self.plan.bounds().grown(IVec3::Y).intersection(CellBox::SPACE);
        let mut graph = NavGraph::new(Body::STANDARD, world.origin(), bounds)?;
        graph.bake(&world, u32::MAX);
        Ok(graph)
    }

    /// The faults that `tomb check` finds. A tomb is audited from outside, and a level from its
    /// player spawn.
    pub fn audit(&self) -> Result<Vec<Fault>, EmbedError> {
        let plan = self.plan_with_nests()?;
        let mut brief = Brief::new(plan.settings().monument.base_position.y, plan.markers());
        let hills = plan.host_ground().map(|ground| |x, z| ground.height_at(x, z));
        brief.ground = hills.as_ref().map_or(brief.ground, |heights| Ground::Heights(heights));
        brief.tribute = plan.tribute();
        brief.start = plan.player_spawns().next().map(|spawn| spawn.at);

        let role_of = |material: &_| self.rules.role_of(material);
        Ok(tomb_audit::audit(&Voxels::carve_with_roles(plan.blueprint(), role_of)?, &brief))
    }
}

/// Two threads that come at once may both make it, and one's is kept.
fn kept<T>(
    place: &OnceLock<T>,
    make: impl FnOnce() -> Result<T, EmbedError>,
) -> Result<&T, EmbedError> {
    place.get().map_or_else(|| make().map(|made| place.get_or_init(|| made)), Ok)
}
