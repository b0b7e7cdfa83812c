//! Contract: the libraries' types can grow without a break, and share a namespace without a clash.

use std::collections::{BTreeMap, BTreeSet};

use crate::{LIBRARIES, sources};

/// These are complete, so that users may match on them or write them out.
const CLOSED: &str = "Aabb BoltKind CellBox Face Facing Floor Gaze Pace Slot Snapshot Square Squares \
    Stack TombMarker Transfer";
/// Each means one thing in each of several crates, or is not at the root.
const SHARED_NAMES: &str = "Nest Portal Quantity Snapshot Turn";

struct Type {
    library: &'static str,
    name: String,
    can_grow: bool,
}

/// The `unreachable_pub` lint keeps `pub` for what is exported, and rustfmt keeps the layout.
fn public_types() -> Vec<Type> {
    let mut types = Vec::new();
    for library in LIBRARIES.split(' ').chain(["bevy_tomb"]) {
        for (_, source) in sources(library) {
            let lines: Vec<_> = source.lines().collect();
            for (index, line) in lines.iter().enumerate() {
                let starts = ["pub enum ", "pub struct ", "pub trait "];
                let Some(rest) = starts.iter().find_map(|it| line.strip_prefix(it)) else {
                    continue;
                };
                let mut attributes = lines[..index].iter().rev().take_while(|it| !it.is_empty());
                let body = lines[index + 1..].iter().take_while(|&&it| it != "}");
                let mut members = body.filter(|it| !it.trim_start().starts_with(['/', '#']));
                let is_open = match line.split(' ').nth(1) {
                    Some("enum") => true,
                    Some("struct") if line.ends_with('{') => {
                        members.all(|it| it.starts_with("    pub "))
                    }
                    Some("struct") => line.contains("(pub "),
                    _ => false,
                };
                types.push(Type {
                    library,
                    name: rest.chars().take_while(|it| it.is_alphanumeric()).collect(),
                    can_grow: !is_open || attributes.any(|&it| it == "#[non_exhaustive]"),
                });
            }
        }
    }
    types
}

#[test]
fn each_type_can_gain_a_field_or_a_variant() {
    let closed: BTreeSet<_> =
        public_types().into_iter().filter(|it| !it.can_grow).map(|it| it.name).collect();
    assert_eq!(Vec::from_iter(closed).join(" "), CLOSED);
}

#[test]
fn two_crates_seldom_use_one_name() {
    let mut owners = BTreeMap::<_, BTreeSet<_>>::new();
    for it in public_types() {
        owners.entry(it.name).or_default().insert(it.library);
    }
    owners.retain(|_, libraries| libraries.len() > 1);
    assert_eq!(Vec::from_iter(owners.into_keys()).join(" "), SHARED_NAMES);
}
