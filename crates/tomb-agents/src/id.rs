use core::{fmt, num::NonZeroU64};

/// An index into the tables that have a row for each agent. It is used again after a removal.
pub(crate) type Slot = u32;

/// The handle of an agent. No two agents of one scheduler ever have the same, so the handle of a
/// removed agent stays stale for good. Handles sort from oldest to newest, and survive a
/// [`Snapshot`](crate::Snapshot).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(NonZeroU64);

impl AgentId {
    /// The serial number fills the bits above these, and doubles as the slot's generation.
    const SLOT_BITS: u32 = 24;

    /// `None` if either part does not fit.
    pub(crate) fn new(serial: u64, slot: Slot) -> Option<Self> {
        let high = serial.checked_mul(1 << Self::SLOT_BITS)?;
        Self::from_bits(high | u64::from(slot)).filter(|id| id.slot() == slot)
    }

    /// 1 for the first agent that was added, 2 for the second, and so on.
    #[inline]
    pub fn serial(self) -> u64 {
        self.0.get() >> Self::SLOT_BITS
    }

    /// The handle as a number, for a save or another crate's tag.
    #[inline]
    pub fn to_bits(self) -> u64 {
        self.0.get()
    }

    /// The reverse of [`to_bits`](Self::to_bits). `None` for a number that no handle has, such as 0.
    #[inline]
    pub fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).map(Self).filter(|id| id.serial() > 0)
    }

    #[inline]
    pub(crate) fn slot(self) -> Slot {
        self.0.get() as Slot % (1 << Self::SLOT_BITS)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.slot() as usize
    }
}

impl fmt::Debug for AgentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AgentId({})", self.serial())
    }
}
