//! The passes that decide what lies in which square.
//!
//! One rule makes every floor connected. A feature claims a rectangle of squares, and no two
//! rectangles touch, not even at a corner. None spans the grid, so the corridor squares around them
//! are all joined, and the maze is a spanning tree of those squares. Rooms, stairs and pits only
//! add ways to it. A cavern and the stairs behind it make one claim, which keeps off the rim.

pub(crate) mod claims;
pub(crate) mod corridors;
pub(crate) mod grid;
pub(crate) mod layout;
pub(crate) mod lights;
pub(crate) mod spanning_tree;
pub(crate) mod square;
pub(crate) mod stairs;
