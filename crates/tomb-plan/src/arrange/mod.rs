//! The passes that decide what lies in which square.
//!
//! One rule makes every floor connected. A feature claims a rectangle of squares, and no two
//! rectangles touch, not even at a corner. None spans the grid, so the corridor squares around them
//! are all joined, and the maze is a spanning tree of those squares. Rooms, stairs and pits only
//! add ways to it. A cavern and the stairs behind it make one claim, which keeps off the rim.

mod authored;
mod bookings;
mod caverns;
mod claims;
mod maze;

pub(crate) use authored::{RoomSite, claim_drawn_rooms, site_required_rooms};
pub(crate) use bookings::Bookings;
pub(crate) use caverns::{CavernSite, site_caverns};
pub(crate) use claims::{claim_pits_and_slabs, claim_rooms, stack_floors};
pub(crate) use maze::{grow_maze, trace_gallery};
