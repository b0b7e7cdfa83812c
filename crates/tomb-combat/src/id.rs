//! Handles. Each is a serial number, so the order of handles is the order of creation.

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// No number is used twice by one [`Combat`](crate::Combat), so a stale handle finds
        /// nothing. Handles stay valid across a [`Snapshot`](crate::Snapshot).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub(crate) u64);

        impl $name {
            /// The serial number, to save or to hash.
            pub const fn to_bits(self) -> u64 {
                self.0
            }

            /// The handle that [`to_bits`](Self::to_bits) was called on.
            pub const fn from_bits(bits: u64) -> Self {
                Self(bits)
            }
        }
    };
}

handle! {
    /// A body's handle.
    BodyId
}

handle! {
    /// A trap's handle.
    TrapId
}

handle! {
    /// A bolt's handle.
    BoltId
}

/// Your own number for a look of bolt: an arrow, a dart, a fireball. Each has a pool of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
pub struct BoltKind(pub u16);
