//! The game, played through its inputs.

mod bot;
mod carrying;
mod coop;
mod creatures;
mod crumbling;
mod damage;
mod descent;
mod extremes;
mod fighting;
mod hosting;
mod links;
mod moving;
mod pacing;
mod populating;
mod quest;
mod replay;
mod rig;
mod rules;
mod saving;
mod steady;
