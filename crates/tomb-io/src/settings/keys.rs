//! From a key as someone typed it to the setting that it means.

use tomb_plan::Setting;

use crate::syntax::normalise::{canonical, shortened};

/// The sections of a game's rules, for a build that has no game. A test holds this to the catalogue.
pub(super) const RULE_SECTIONS: [&str; 13] = [
    "game",
    "player",
    "vitals",
    "slabs",
    "sounds",
    "spawner",
    "nests",
    "portals",
    "stalkers",
    "landing",
    "bands",
    "creatures",
    "items",
];

pub(super) fn is_rule(key: &str) -> bool {
    canonical(key).split('.').next().is_some_and(|section| RULE_SECTIONS.contains(&section))
}

pub(super) fn is_section(key: &str) -> bool {
    Setting::ALL.iter().any(|setting| split(setting.key()).0 == key)
}

/// `others` are more keys to suggest.
pub(crate) fn find(key: &str, others: &[String]) -> Result<&'static Setting, String> {
    let wanted = canonical(key);
    Setting::find(&wanted).ok_or_else(|| match split(&wanted).1 {
        "theme" => format!(
            "`{}` is not a setting; give `theme` above the first section of a settings file, or with `--theme`",
            shortened(key)
        ),
        "seed" => format!("`{key}` is not a setting; give the seed with `--seed`"),
        _ if matches!(wanted.split(['.', '[']).next(), Some("room" | "rooms")) => format!(
            "`{}` is not a setting; a settings file names each room in a `[[rooms]]` table, and \
             `room_weights` and `required_rooms` have our kinds",
            shortened(key)
        ),
        _ if is_rule(key) => format!("`{}` is a rule of the game, and only a tomb's settings are read here", shortened(key)),
        _ => unknown(key, others),
    })
}

pub(super) fn unknown(key: &str, others: &[String]) -> String {
    let nearest = nearest(&canonical(key), others);
    format!("unknown key `{}`; the nearest valid key is `{nearest}`", shortened(key))
}

pub(super) fn split(key: &str) -> (&str, &str) {
    key.rsplit_once('.').unwrap_or(("", key))
}

/// The field counts for most, so that a right name in the wrong section is found.
fn nearest<'a>(key: &str, others: &'a [String]) -> &'a str {
    let key = shortened(key);
    let (section, field) = split(&key);
    let likeness = |candidate: &str| {
        let (its_section, its_field) = split(candidate);
        let part = !field.is_empty() && its_field.contains(field);
        let as_field = strsim::jaro_winkler(field, its_field);
        let as_section =
            strsim::jaro_winkler(if section.is_empty() { field } else { section }, its_section);
        // A lone word may be either.
        let main = if section.is_empty() { as_field.max(as_section) } else { as_field };
        2.0 * main + as_field + as_section + f64::from(part)
    };
    // Of equals, the last.
    let keys =
        others.iter().map(|key| &**key).chain(Setting::ALL.iter().map(|setting| setting.key()));
    keys.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
}
