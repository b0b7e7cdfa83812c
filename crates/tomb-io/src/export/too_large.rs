use std::io;

/// Why an export wrote nothing: the format cannot hold the plan.
///
/// It comes inside an [`io::Error`] of kind [`InvalidInput`](io::ErrorKind::InvalidInput), from which
/// [`downcast`](io::Error::downcast) takes it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a .{format} file holds at most {limit} {unit}, and this needs {needed} or more")]
#[non_exhaustive]
pub struct TooLarge {
    /// The format's extension, such as `vox`.
    pub format: &'static str,
    /// What there are too many of, such as `bytes`.
    pub unit: &'static str,
    /// The most that the format holds.
    pub limit: u64,
    /// How many had been counted when the export stopped.
    pub needed: u64,
}

/// The most of something that a format holds.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub(super) format: &'static str,
    pub(super) unit: &'static str,
    pub(super) most: u32,
}

impl Limit {
    /// Gives back a count that is within the limit.
    pub(super) fn check(self, needed: u64) -> io::Result<u32> {
        let Self { format, unit, most } = self;
        u32::try_from(needed).ok().filter(|&needed| needed <= most).ok_or_else(|| {
            let cause = TooLarge { format, unit, limit: most.into(), needed };
            io::Error::new(io::ErrorKind::InvalidInput, cause)
        })
    }
}
