//! The game, played through its inputs.

mod carrying;
mod coop;
mod bot;
mod creatures;
mod crumbling;
mod descent;
mod fighting;
mod links;
mod moving;
mod populating;
mod quest;
mod replay;
mod rig;
mod rules;
mod saving;
