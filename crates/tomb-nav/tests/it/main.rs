//! The graph is held against the plain rules of `Body`, and searches against plain searches.

mod extremes;
mod graph;
mod queries;
mod searches;
mod worlds;
