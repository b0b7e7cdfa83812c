//! The passes that decide what lies in which square.
//!
//! One rule makes every floor connected. A feature claims a rectangle of squares, and no two
//! rectangles touch, not even at a corner. None spans the grid, so the corridor squares around them
//! are all joined, and the maze is a spanning tree of those squares. Rooms, stairs and pits only
//! add ways to it. The same holds within each zone, if a gate parts the floor.
//! A cavern and the stairs behind it make one claim, which keeps off the rim.

pub(crate) mod arrangement;
mod characters;
mod claims;
pub(crate) mod corridors;
pub(crate) mod distances;
mod doorways;
mod finishes;
pub(crate) mod grid;
pub(crate) mod layout;
pub(crate) mod lights;
mod required;
pub(crate) mod reservations;
mod route;
pub(crate) mod square;
mod stacking;
pub(crate) mod stairs;
mod zones;
