//! Lines that name a thing, count its parts and hash them.

use std::fmt::Debug;

use tomb_core::Digest;

use crate::{Fallible, host};

pub(crate) struct Report {
    subject: String,
}

impl Report {
    pub(crate) fn about(subject: impl Into<String>) -> Self {
        Self { subject: subject.into() }
    }

    /// Parts whose order matters. To have none is an error, because all would agree on that.
    pub(crate) fn list(&self, name: &str, hashes: impl IntoIterator<Item = u64>) -> Fallible {
        let (mut digest, mut count) = (Digest::default(), 0_u64);
        for hash in hashes {
            digest.number(hash);
            count += 1;
        }
        let name = format!("{}, {name}", self.subject);
        if count == 0 {
            return Err(format!("{name}: there is nothing to compare").into());
        }
        host::write(format!("{name}: {count}, hash {:016x}\n", digest.finish()).as_bytes())
    }

    /// Parts whose order is not promised.
    pub(crate) fn set(&self, name: &str, hashes: impl IntoIterator<Item = u64>) -> Fallible {
        let mut hashes = Vec::from_iter(hashes);
        hashes.sort_unstable();
        self.list(name, hashes)
    }
}

/// A hash of every field. `Debug` prints a float with enough digits to tell it from any other.
pub(crate) fn fields(value: impl Debug) -> u64 {
    Digest::default().text(&format!("{value:?}")).finish()
}
