use serde::{Deserialize, Serialize};
use tomb_core::{Facing, theme::ShortName};
use tomb_plan::{Prop, PropKind};

use crate::plan_file::{fields::Flaw, names::Name};

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a prop as [kind, at, facing]")]
pub(super) struct PropRecord(ShortName, [i32; 3], Name<Facing>);

impl PropRecord {
    pub(super) fn of(prop: &Prop) -> Self {
        Self(
            ShortName::new(prop.kind.name()).expect("each kind has one"),
            prop.at.into(),
            Name(prop.facing),
        )
    }

    /// `kinds` are those of the plan's theme. Any cell passes: no method of a prop panics on one.
    pub(super) fn restore(self, kinds: &[(PropKind, u32)]) -> Result<Prop, Flaw> {
        let Self(name, at, Name(facing)) = self;
        let kind = kinds.iter().find(|(kind, _)| kind.name() == name.as_str());
        let &(kind, _) =
            kind.ok_or_else(|| Flaw::new("kind", format_args!("unknown kind of prop `{name}`")))?;
        Ok(Prop::new(kind, at, facing))
    }
}
