//! The game, played through its inputs.

mod descent;
mod links;
mod moving;
mod replay;
mod rig;
mod rules;
