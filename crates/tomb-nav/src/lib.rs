#![doc = include_str!("../README.md")]

mod bake;
mod build;
mod chunk;
mod distances;
mod flow;
mod gates;
mod graph;
mod line;
mod path;
mod probe;
mod regions;
mod search;
mod waves;
mod web;

pub use bake::Progress;
pub use flow::FlowField;
pub use graph::{NavError, NavGraph};
pub use path::{Path, PathOutcome, Waypoint};
pub use search::Pathfinder;
pub use tomb_core;
