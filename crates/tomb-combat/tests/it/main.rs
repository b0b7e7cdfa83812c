//! Hits are held against exact geometry and brute force, and long frames against short ones.

mod bad_values;
mod blasts;
mod bolts;
mod exact;
mod melee;
mod scenes;
mod snapshots;
mod traps;
mod vitals;
