//! The game, played through its inputs.

mod descent;
mod fighting;
mod links;
mod moving;
mod replay;
mod rig;
mod rules;
