//! Walk through a generated pyramid tomb. This crate draws the game and holds none of its rules.

// The native lint sees all the code that a page has no use for.
#![cfg_attr(target_family = "wasm", allow(dead_code))]

mod args;
mod audio;
#[cfg(not(target_family = "wasm"))]
mod headless;
mod hud;
mod inspector;
mod items;
mod map;
mod overlay;
mod platform;
mod play;
#[cfg(not(target_family = "wasm"))]
mod program;
mod scene;
#[cfg(test)]
mod skip;
mod source;
mod style;
mod views;
mod window;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    program::main()
}

/// The page calls `window::page::start` once it has loaded the module.
#[cfg(target_family = "wasm")]
fn main() {}
