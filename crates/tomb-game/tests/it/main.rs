//! The game, played through its inputs.

mod descent;
mod moving;
mod replay;
mod rig;
mod rules;
