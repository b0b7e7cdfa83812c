//! The game, played through its inputs.

mod creatures;
mod descent;
mod fighting;
mod links;
mod moving;
mod populating;
mod replay;
mod rig;
mod rules;
