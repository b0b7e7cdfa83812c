//! The wasm of the npm package. `js/` wraps it, and is all that users see. Options and results cross as
//! JSON, and arrays as views that JavaScript copies.

#![cfg(target_family = "wasm")]
#![expect(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]

mod catalogue;
mod explorer;
mod failure;
mod memory;
mod scene;
mod search;
mod source;
mod tomb;
