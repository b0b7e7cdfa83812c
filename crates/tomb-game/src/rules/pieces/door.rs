use std::time::Duration;

use tomb_core::{CellBox, IVec3};

use crate::save::record;

/// The time from one course of a dissolving door to the next.
const COURSE_TIME: Duration = Duration::from_millis(250);

/// A door that takes a tribute once, and then dissolves from the top down.
///
/// ```
/// use std::time::Duration;
/// use tomb_game::{pieces::{Offering, OfferingDoor}, tomb_core::CellBox};
///
/// let cells = CellBox::new([0, 0, 0], [3, 5, 1]);
/// let mut door = OfferingDoor::new(cells, 12);
/// assert_eq!(door.strike([1, 1, 0], 9), Some(Offering::Refused { missing: 3 }));
/// assert_eq!(door.strike([1, 1, 0], 20), Some(Offering::Accepted { paid: 12 }));
/// assert_eq!(door.strike([1, 1, 0], 20), None);
/// assert_eq!(door.step(Duration::from_secs(2)), cells);
/// assert!(door.is_open());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OfferingDoor {
    standing: CellBox,
    tribute: u32,
    /// Once it is paid: the time since the last course went.
    dissolving: Option<Duration>,
}

record!(OfferingDoor { standing, tribute, dissolving });

/// What an [`OfferingDoor`] answers to a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Offering {
    /// It stays whole, and takes nothing.
    Refused {
        /// How much more it wants.
        missing: u32,
    },
    /// It starts to dissolve.
    Accepted {
        /// What to take from whoever struck it: exactly the tribute.
        paid: u32,
    },
}

impl OfferingDoor {
    /// A closed door of these blocks.
    pub fn new(cells: CellBox, tribute: u32) -> Self {
        Self { standing: cells.intersection(CellBox::SPACE), tribute, dissolving: None }
    }

    /// Tells it that a block was damaged by someone who holds this much `gold`. It answers only if
    /// the block is one of its own, and it has not been paid.
    pub fn strike(&mut self, cell: impl Into<IVec3>, gold: u32) -> Option<Offering> {
        if self.is_paid() || !self.standing.contains(cell) {
            return None;
        }
        Some(if gold < self.tribute {
            Offering::Refused { missing: self.tribute - gold }
        } else {
            self.dissolving = Some(Duration::ZERO);
            Offering::Accepted { paid: self.tribute }
        })
    }

    /// Lets time pass, and returns the blocks to turn into air now, which is mostly an empty box.
    pub fn step(&mut self, delta: Duration) -> CellBox {
        let standing = self.standing;
        let Some(time) = self.dissolving.as_mut().filter(|_| !standing.is_empty()) else {
            return CellBox::EMPTY;
        };
        let (passed, course) = (time.saturating_add(delta).as_nanos(), COURSE_TIME.as_nanos());
        *time = Duration::from_nanos((passed % course) as u64);
        let top = standing.max.y - (passed / course).min(standing.size().y as u128) as i32;
        self.standing.max.y = top;
        standing.layers(top, standing.max.y)
    }

    /// What it asks.
    pub fn tribute(&self) -> u32 {
        self.tribute
    }

    /// The blocks that have not dissolved.
    pub fn standing(&self) -> CellBox {
        self.standing
    }

    /// Whether it has had its tribute.
    pub fn is_paid(&self) -> bool {
        self.dissolving.is_some()
    }

    /// Whether all of it is gone.
    pub fn is_open(&self) -> bool {
        self.standing.is_empty()
    }
}
