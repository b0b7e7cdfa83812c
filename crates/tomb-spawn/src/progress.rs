//! Progress, for a loading bar.

/// How far work that is done in slices has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The items that are dealt with.
    pub done: u32,
    /// Those that are dealt with or waiting.
    pub total: u32,
}

impl Progress {
    /// Whether nothing is waiting.
    pub fn is_done(self) -> bool {
        self.done == self.total
    }

    /// The share that is done, from 0 to 1.
    pub fn share(self) -> f32 {
        if self.is_done() { 1.0 } else { self.done as f32 / self.total as f32 }
    }
}
