//! Contract: the libraries share a namespace without a clash, for users who import `*`.

use std::collections::{BTreeMap, BTreeSet};

use crate::{LIBRARIES, sources};

/// Each means one thing in each of several crates, or is not at the root.
const SHARED_NAMES: &str = "Nest Portal Quantity Snapshot Turn";

#[test]
fn two_crates_seldom_use_one_name() {
    let mut owners = BTreeMap::<String, BTreeSet<_>>::new();
    for library in LIBRARIES.split(' ').chain(["bevy_tomb"]) {
        for line in sources(library).iter().flat_map(|(_, source)| source.lines()) {
            // The `unreachable_pub` lint keeps `pub` for what is exported.
            let starts = ["pub enum ", "pub struct ", "pub trait "];
            if let Some(rest) = starts.iter().find_map(|start| line.strip_prefix(start)) {
                let name = rest.chars().take_while(|letter| letter.is_alphanumeric()).collect();
                owners.entry(name).or_default().insert(library);
            }
        }
    }
    owners.retain(|_, libraries| libraries.len() > 1);
    assert_eq!(Vec::from_iter(owners.into_keys()).join(" "), SHARED_NAMES);
}
