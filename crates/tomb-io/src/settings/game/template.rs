use std::collections::BTreeSet;

use tomb_game::Rules;
use tomb_plan::Settings;

use crate::{settings::keys::split, settings_toml};

const INTRODUCTION: &str = "
# The rules of the game. They change nothing in the tomb, and may be given beside `--plan`.
# A section such as [creatures.brute] makes a new creature if it has a `behaviour`, and one such as
# [items.spear] a new item if it has a `look`. Any item takes the keys of the pickaxe and of the bomb.
# The [[bands]] of a file replace all others.
";

/// As [`settings_toml`], and then every rule, for a [`GameReader`](crate::GameReader) to read back.
pub fn game_toml(settings: &Settings, rules: &Rules) -> String {
    let no_bands = if rules.spawns.bands.is_empty() { "bands = []\n\n" } else { "" };
    let mut toml = format!("{no_bands}{}{INTRODUCTION}", settings_toml(settings));
    let (all, mut explained) = (rules.catalogue(), BTreeSet::new());
    for section in all.chunk_by(|a, b| split(&a.key).0 == split(&b.key).0) {
        let is_bare = |name: &str| name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        toml += &match split(&section[0].key).0 {
            name if name.starts_with("bands.") => "\n[[bands]]\n".to_owned(),
            name => match name.split_once('.').filter(|(_, own)| !is_bare(own)) {
                Some((group, own)) => format!("\n[{group}.{own:?}]\n"),
                None => format!("\n[{name}]\n"),
            },
        };
        for rule in section.iter().filter(|rule| rule.is_in_use) {
            let field = split(&rule.key).1;
            if explained.insert((field, rule.help)) {
                toml += &format!("# {}\n# Takes {}.\n", rule.help, rule.allowed);
            }
            toml += &format!("{field} = {}\n", rule.value);
        }
    }
    toml
}
