//! A Godot add-on with one node, `Tomb`. The README is its manual.

#![expect(unsafe_code, reason = "a GDExtension has no other entry")]

mod baked;
mod level;
mod resources;
mod tomb;

use godot::prelude::*;

struct Extension;

// SAFETY: The trait is the entry point that Godot calls, and is unsafe because the engine's side of
// each call cannot be checked. This crate calls Godot only through the safe bindings, and only on the
// main thread. `cargo xtask godot` loads it and runs every function.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {}
