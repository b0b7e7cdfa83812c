//! The game, played through its inputs.

mod bot;
mod carrying;
mod chasing;
mod coop;
mod creatures;
mod crumbling;
mod damage;
mod descent;
mod extremes;
mod fighting;
mod following;
mod hosting;
mod links;
mod moving;
mod pacing;
mod populating;
mod quest;
mod replay;
mod retrying;
mod rig;
mod rules;
mod saving;
mod steady;
mod walls;
