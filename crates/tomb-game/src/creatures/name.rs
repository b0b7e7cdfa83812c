use std::{fmt, ops::Deref};

/// The name of a kind in an [`Event`](crate::Event). It is a `str` that is held in place, so that
/// events are `Copy`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct KindName {
    bytes: [u8; Self::MAX_LENGTH],
    length: u8,
}

impl KindName {
    /// The most bytes in a kind's name.
    pub const MAX_LENGTH: usize = 64;

    /// Valid rules have no name that has to be cut.
    pub(crate) fn new(name: &str) -> Self {
        let (length, mut bytes) =
            (name.floor_char_boundary(Self::MAX_LENGTH), [0; Self::MAX_LENGTH]);
        bytes[..length].copy_from_slice(&name.as_bytes()[..length]);
        Self { bytes, length: length as u8 }
    }
}

impl Deref for KindName {
    type Target = str;

    fn deref(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

impl PartialEq<&str> for KindName {
    fn eq(&self, other: &&str) -> bool {
        **self == **other
    }
}

impl fmt::Display for KindName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for KindName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}
