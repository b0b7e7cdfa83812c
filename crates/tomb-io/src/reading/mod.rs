//! What all readers share: their error, and the way from a path to bytes and text.

// Saves need only a part of it.
#![cfg_attr(not(feature = "import"), allow(dead_code))]

pub(crate) mod error;
pub(crate) mod text;
