//! What all readers and writers share.

// Saves need only a part of it.
#![cfg_attr(not(feature = "import"), allow(dead_code))]

#[cfg(any(feature = "export", feature = "game"))]
pub(crate) mod atomic;
#[cfg(any(feature = "import", feature = "game"))]
pub(crate) mod error;
#[cfg(any(feature = "import", feature = "game"))]
pub(crate) mod given;
pub(crate) mod png;
#[cfg(any(feature = "import", feature = "game"))]
pub(crate) mod text;
