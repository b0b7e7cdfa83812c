#![doc = include_str!("../README.md")]

mod build;
mod chunk;
mod flow;
mod graph;
mod line;
mod path;
mod probe;
mod search;
mod wavefront;

pub use flow::FlowField;
pub use graph::{NavError, NavGraph, bake::Progress};
pub use path::{Path, PathOutcome, Waypoint};
pub use search::Pathfinder;
pub use tomb_core;
