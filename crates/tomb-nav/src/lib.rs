#![doc = include_str!("../README.md")]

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
