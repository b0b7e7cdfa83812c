//! The land of a game: its blocks, its limits, its walk graphs and its start.

pub(crate) mod generated;
pub(crate) mod ground;
pub(crate) mod land;
pub(crate) mod limits;
pub(crate) mod navigation;
pub(crate) mod space;
pub(crate) mod start;
