use crate::save::record;

/// What traps sound like.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoundSettings {
    /// The shot of a trap that has no sound of its own. The default is `shot`.
    pub trap: String,
    /// The name for each number in [`TrapSettings::sound`](tomb_combat::TrapSettings::sound), from 0.
    pub own: Vec<String>,
}

record!(SoundSettings { trap, own });

impl Default for SoundSettings {
    fn default() -> Self {
        Self { trap: "shot".into(), own: Vec::new() }
    }
}
