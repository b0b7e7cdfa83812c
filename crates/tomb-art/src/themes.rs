//! The built-in themes, and the names that any theme may use.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use tomb_core::{Theme, ThemeError, theme::Skin};

use crate::{models, textures};

/// A theme that comes with the crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BuiltIn {
    /// Painted sandstone and gold, in a desert.
    Egypt,
    /// Carved grey stone, roots and jade, in a forest.
    Jungle,
    /// A frozen barrow with cold flames, under an aurora.
    Ice,
}

impl BuiltIn {
    /// Every one.
    pub const ALL: &[Self] = &[Self::Egypt, Self::Jungle, Self::Ice];

    /// The name that `--theme` takes.
    pub const fn name(self) -> &'static str {
        ["egypt", "jungle", "ice"][self as usize]
    }

    /// Its file, with comments.
    pub const fn toml(self) -> &'static str {
        match self {
            Self::Egypt => include_str!("../themes/egypt.toml"),
            Self::Jungle => include_str!("../themes/jungle.toml"),
            Self::Ice => include_str!("../themes/ice.toml"),
        }
    }

    /// The theme, for `Settings::theme`. That of `egypt` is the default, which changes nothing.
    pub fn theme(self) -> Arc<Theme> {
        if self == Self::Egypt { Arc::default() } else { self.complete().clone() }
    }

    /// The one that looks as a theme does, if any.
    pub fn of(theme: &Theme) -> Option<Self> {
        let theme = completed(theme);
        Self::ALL.iter().copied().find(|ours| **ours.complete() == theme)
    }

    fn complete(self) -> &'static Arc<Theme> {
        static PARSED: [OnceLock<Arc<Theme>>; 3] = [const { OnceLock::new() }; 3];
        PARSED[self as usize].get_or_init(|| {
            let theme = toml::from_str(self.toml()).expect("a test reads each built-in theme");
            Arc::new(if self == Self::Egypt { theme } else { completed(&theme) })
        })
    }
}

/// A theme, with `egypt` for all that it leaves out.
pub fn completed(theme: &Theme) -> Theme {
    theme.over(BuiltIn::Egypt.complete())
}

/// A sort of thing that a theme picks by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArtKind {
    /// What a block shows.
    Pattern,
    /// What grows over a pattern.
    Overlay,
    /// What a torch, a statue, a creature or an item is built as.
    Model,
    /// What a creature's `model` can name: a key of a theme's `creatures`, or the model of one.
    Creature,
    /// What an item's `look` can name: a key of a theme's `items`.
    Item,
}

impl ArtKind {
    /// The built-in ones.
    pub fn names(self) -> Vec<&'static str> {
        match self {
            Self::Pattern => textures::PATTERNS.iter().map(|pattern| pattern.name).collect(),
            Self::Overlay => textures::OVERLAYS.iter().map(|&(name, _)| name).collect(),
            Self::Model => models::MODELS.iter().map(|&(name, _)| name).collect(),
            Self::Creature => {
                let keys = BuiltIn::Egypt.complete().creatures.keys().map(String::as_str);
                keys.chain(creatures_by_model().into_keys()).collect()
            }
            Self::Item => BuiltIn::Egypt.complete().items.keys().map(String::as_str).collect(),
        }
    }

    /// Passes a name that is built in or the theme's own, and any creature or item with a prefix.
    /// The error names the nearest.
    pub fn check(self, name: &str, theme: &Theme) -> Result<(), String> {
        let (what, own): (_, Vec<_>) = match self {
            Self::Pattern => ("pattern", theme.images.keys().collect()),
            Self::Overlay => ("overlay", Vec::new()),
            Self::Model => ("model", theme.models.keys().collect()),
            // A host's own renderer may know it.
            Self::Creature | Self::Item if name.contains(':') => return Ok(()),
            Self::Creature => ("creature model", Vec::new()),
            Self::Item => ("look", Vec::new()),
        };
        match own.iter().any(|own| own.as_str() == name) {
            true => Ok(()),
            false => one_of(what, name, &self.names()),
        }
    }
}

/// The creatures of all built-in themes, by the names of their models, so that any theme can show them.
pub(crate) fn creatures_by_model() -> BTreeMap<&'static str, &'static Skin> {
    let skins = BuiltIn::ALL.iter().rev().flat_map(|ours| ours.complete().creatures.values());
    skins.filter_map(|skin| Some((skin.model.as_ref()?.as_str(), skin))).collect()
}

fn one_of(what: &str, name: &str, known: &[&str]) -> Result<(), String> {
    if known.contains(&name) {
        return Ok(());
    }
    let name = format!("{name:.60}");
    let likeness = |other: &&&str| strsim::jaro_winkler(&name, other);
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(&"");
    Err(format!("unknown {what} `{name}`; the nearest is `{nearest}`"))
}

/// Checks that each pattern, overlay, model, creature and item that a theme names is known.
pub fn check_theme(theme: &Theme) -> Result<(), ThemeError> {
    for (keys, skin) in theme.skins() {
        let names = [
            ("pattern", skin.pattern, ArtKind::Pattern),
            ("top", skin.top, ArtKind::Pattern),
            ("overlay", skin.overlay, ArtKind::Overlay),
            ("model", skin.model, ArtKind::Model),
            ("legs", skin.legs, ArtKind::Model),
        ];
        for (key, name, kind) in names {
            let check = name.iter().try_for_each(|name| kind.check(name.as_str(), theme));
            check.map_err(|cause| ThemeError::new(&[key], cause).within(&keys))?;
        }
    }
    let egypt = BuiltIn::Egypt.complete();
    check_figures(["creatures", "creature"], &theme.creatures, &egypt.creatures)?;
    check_figures(["items", "item"], &theme.items, &egypt.items)
}

fn check_figures(
    [table, what]: [&str; 2],
    skins: &BTreeMap<String, Skin>,
    ours: &BTreeMap<String, Skin>,
) -> Result<(), ThemeError> {
    let known: Vec<_> = ours.keys().map(String::as_str).collect();
    skins.iter().try_for_each(|(name, skin)| {
        let check = match name.contains(':') {
            true => skin.model.map(drop).ok_or_else(|| "it needs a `model`".to_owned()),
            false => one_of(what, name, &known)
                .map_err(|cause| cause + ", and one of your own has a prefix, as in `mygame:bat`"),
        };
        check.map_err(|cause| ThemeError::new(&[table, name], cause))
    })
}
