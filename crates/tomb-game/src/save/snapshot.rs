use tomb_core::Blueprint;
use tomb_plan::{Desert, Plan, Prop};

/// All that a [`Game`](crate::Game) needs to go on as if it had never stopped. It holds the plans
/// themselves, so loading it plans nothing. `tomb-io` writes it to a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapshot {
    /// The tomb or the level, with its seed and settings.
    pub plan: Plan,
    /// The land around it.
    pub desert: Option<Desert>,
    /// What was scattered over that.
    pub props: Vec<Prop>,
    /// The blocks of those props.
    pub scenery: Option<Blueprint>,
    /// The rules' settings, the edits, the players and all else, in a private and versioned layout
    /// that names materials and kinds of creature.
    pub state: Vec<u8>,
}

impl Snapshot {
    /// One with no desert, for you to fill in when you read it from a format of your own.
    pub fn new(plan: Plan, state: Vec<u8>) -> Self {
        Self { plan, desert: None, props: Vec::new(), scenery: None, state }
    }
}
