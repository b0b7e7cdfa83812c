//! The crate's contracts, through its public API.

mod extremes;
mod input;
mod landings;
mod props;
mod queue;
mod sources;
mod spots;
mod worlds;
