//! The tomb crates beside their peers: the same default tomb, one process, one thread.
//!
//! `docs/performance.md` says what each side's time includes.

mod agents;
mod baking;
mod carving;
mod lighting;
pub mod loading;
mod meshing;
mod rays;
mod recast;
mod rewinding;
mod searching;
mod subject;
pub mod timing;

use std::rc::Rc;

pub use subject::{Subject, default_plan, graph_of, world_of};

/// One piece of work, done two ways.
#[derive(Debug)]
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
pub struct Case {
    /// What the work is.
    pub name: &'static str,
    /// Who does it the other way.
    pub peer: &'static str,
    /// Gets both sides ready. It panics if they do not give equivalent answers.
    pub set_up: fn(&Rc<Subject>) -> Sides,
}

/// Every case, in the order of the table.
pub const CASES: &[Case] = &[
    Case { name: "mesh-flat", peer: "binary-greedy-meshing", set_up: meshing::flat },
    Case { name: "ray-short", peer: "fast-voxel-traversal", set_up: rays::short },
    Case { name: "ray-long", peer: "the faster ray caster", set_up: rays::long },
    Case { name: "nav-bake", peer: "rerecast", set_up: baking::whole },
    Case { name: "nav-repair", peer: "rerecast", set_up: baking::repair },
    Case { name: "path", peer: "pathfinding", set_up: searching::path },
    Case { name: "path-static", peer: "fast_paths", set_up: searching::static_path },
    Case { name: "path-prepare", peer: "fast_paths", set_up: searching::preparation },
    Case { name: "light-peer", peer: "voxel-light", set_up: lighting::beside_voxel_light },
    Case { name: "flow", peer: "pathfinding", set_up: searching::flow },
    Case { name: "agents", peer: "hecs", set_up: agents::standing },
    Case { name: "load", peer: "rerecast", set_up: loading::whole },
    Case { name: "rewind", peer: "Game::restore", set_up: rewinding::across_a_crater },
    Case { name: "carve", peer: "quick-noise", set_up: carving::beside_noise },
    Case { name: "mesh-lit", peer: "block-mesh-bgm", set_up: meshing::lit },
    Case { name: "light", peer: "a flat flood fill", set_up: lighting::beside_flood_fill },
    Case { name: "path-smooth", peer: "pathfinding", set_up: searching::smooth_path },
    Case { name: "agents-walk", peer: "hecs", set_up: agents::walking },
    Case { name: "agents-turns", peer: "hecs", set_up: agents::taking_turns },
    Case { name: "carve-layout", peer: "plain u16 arrays", set_up: carving::beside_array },
];

/// A case, ready to run. Each side returns a count, so that it cannot be optimised away.
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
pub struct Sides {
    /// Our side.
    pub run_ours: Box<dyn FnMut() -> usize>,
    /// The peer's side.
    pub run_peer: Box<dyn FnMut() -> usize>,
    /// How many rays, paths or the like each run does. Times are given for one.
    pub items: u32,
}

impl Sides {
    fn new(ours: impl FnMut() -> usize + 'static, peer: impl FnMut() -> usize + 'static) -> Self {
        Self { run_ours: Box::new(ours), run_peer: Box::new(peer), items: 1 }
    }
}
