//! Navigation straight from voxels: a walk graph that is repaired as blocks change, with paths and
//! flow fields over it. It sees your world through [`Terrain`](tomb_core::Terrain).
//!
//! ```
//! use tomb_nav::{NavGraph, Outcome, Pathfinder, tomb_core::*};
//!
//! // A floor, and a wall across it with a gap at one end.
//! let world = |cell: IVec3| {
//!     let solid = cell.y < 0 || cell.x == 20 && cell.z < 30;
//!     if solid { MaterialKind::Solid } else { MaterialKind::Air }
//! };
//! let mut graph = NavGraph::new(Body::STANDARD, [0; 3], CellBox::new([0; 3], [40, 4, 40]))?;
//! while !graph.bake(&world, 4).is_done() {} // Four chunks a frame.
//!
//! let path = Pathfinder::new().find(&graph, [2, 0, 2], [38, 0, 2], u32::MAX);
//! assert_eq!(path.outcome, Outcome::Reached);
//! assert!(path.waypoints.len() < 6 && path.waypoints.iter().any(|it| it.cell.z == 30));
//! # Ok::<(), tomb_nav::NavError>(())
//! ```

mod bake;
mod chunk;
mod exits;
mod flow;
mod graph;
mod line;
mod path;
mod probe;
mod search;
mod window;

pub use bake::Progress;
pub use flow::FlowField;
pub use graph::{NavError, NavGraph};
pub use path::{Outcome, Path, Waypoint};
pub use search::Pathfinder;
pub use tomb_core;
