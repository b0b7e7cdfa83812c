//! The passes that turn the arrangement into strokes and markers.

pub(crate) mod builder;
mod draw;
pub(crate) mod frame;
pub(crate) mod measure;
pub(crate) mod noise;
pub(crate) mod palette;
pub(crate) mod site;

pub(crate) use builder::{Builder, Sconce};
pub(crate) use draw::Draw;
pub(crate) use frame::{Frame, along};
pub(crate) use measure::Measure;
pub(crate) use noise::{FULL, ValueNoise, dome, wave};
pub(crate) use palette::Palette;
pub(crate) use site::{
    BURIAL_DROP, CAVERN_CLEARANCE, STOREY, Site, base_size_for, least_cavern_squares,
    squares_across,
};
