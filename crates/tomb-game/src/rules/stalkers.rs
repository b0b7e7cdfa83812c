use std::time::Duration;

use crate::save::record;

/// What hunts a player who stays in one place in the lower half of the floors.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StalkerSettings {
    /// The kind that is sent. The default is `stalker`.
    pub kind: String,
    /// The time until the first is sent. The default is 30 s.
    pub patience: Duration,
    /// The time between later ones: from a second on. The default is 5 s.
    pub interval: Duration,
}

record!(StalkerSettings { kind, patience, interval });

impl Default for StalkerSettings {
    fn default() -> Self {
        let [patience, interval] = [30, 5].map(Duration::from_secs);
        Self { kind: "stalker".into(), patience, interval }
    }
}
