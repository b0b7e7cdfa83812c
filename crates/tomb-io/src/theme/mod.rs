//! Theme files.

mod assets;
mod tree;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use assets::Assets;
use tomb_art::BuiltIn;
use tomb_core::{Theme, ThemeError};
use tomb_plan::{Settings, SettingsError};
use toml::de::DeValue;

use crate::{
    ReadError,
    files::{error::Place, given, text},
    syntax::{document::Document, entry::Entry, normalise},
};

/// Files that start from one another.
const LONGEST_CHAIN: usize = 16;

/// What serde says, and what a person who writes no Rust would.
const PLAIN_WORDS: [(&str, &str); 6] = [
    ("unknown field", "unknown key"),
    ("missing field", "missing key"),
    ("expected f32", "expected a number"),
    ("expected u8", "expected a whole number from 0 to 255"),
    ("expected i8", "expected a whole number from -128 to 127"),
    ("expected u16", "expected a whole number from 0 to 65535"),
];

/// The built-in theme of this name, or else the theme file at this path, for
/// [`Settings::theme`]. It holds its images and models, and no path.
///
/// ```
/// let mut settings = tomb_plan::Settings::default();
/// settings.theme = tomb_io::read_theme("ice")?;
/// assert_eq!(settings.theme.materials["gold"].word.as_deref(), Some("amber"));
/// # Ok::<(), tomb_io::ReadError>(())
/// ```
pub fn read_theme(name_or_path: impl AsRef<Path>) -> Result<Arc<Theme>, ReadError> {
    Reader::default().named(name_or_path.as_ref(), Path::new(""))
}

/// Reads the text of a theme file. Errors call it `name`, and its paths are relative to the working
/// directory.
pub fn theme_from_text(name: &str, toml: &str) -> Result<Arc<Theme>, ReadError> {
    Reader::default().document(&Document::new(name, toml), Path::new(""))
}

#[derive(Default)]
pub(crate) struct Reader {
    /// The files that wait for the one that is being read.
    chain: Vec<PathBuf>,
    /// Every file that it has tried to open.
    pub(crate) files: Vec<PathBuf>,
}

impl Reader {
    /// The theme that a value of a file in `folder` names.
    pub(crate) fn named_by(
        &mut self,
        entry: &Entry,
        folder: &Path,
    ) -> Result<Arc<Theme>, ReadError> {
        let name = entry.text()?.replace('\\', "/");
        if name.is_empty() {
            return Err(entry.expected("the name of a theme, or the path of its file"));
        }
        let blame =
            |error: ReadError| if error.line().is_none() { entry.blame(error) } else { error };
        self.named(Path::new(&name), folder).map_err(blame)
    }

    pub(crate) fn named(&mut self, name: &Path, folder: &Path) -> Result<Arc<Theme>, ReadError> {
        if let Some(ours) = built_in(&name.to_string_lossy()) {
            return Ok(ours.theme());
        }
        let path = folder.join(name);
        let place = Place::whole(path.display());
        self.files.push(path.clone());
        if name.extension().is_none() && name.components().count() <= 1 && !given::exists(&path) {
            return Err(
                place.error(format_args!("there is no such file, and {}", built_in_names()))
            );
        }
        let identity = path.canonicalize().unwrap_or_else(|_| path.clone());
        if self.chain.contains(&identity) {
            return Err(place.error("this theme starts from itself, by way of `from`"));
        } else if self.chain.len() == LONGEST_CHAIN {
            return Err(
                place.error(format_args!("over {LONGEST_CHAIN} themes start from one another"))
            );
        }
        self.chain.push(identity);
        let document = Document::new(&place.source, &text::read(&path, "a theme")?);
        self.document(&document, path.parent().unwrap_or(&path))
    }

    fn document(&mut self, document: &Document, folder: &Path) -> Result<Arc<Theme>, ReadError> {
        let table = DeValue::Table(document.parse()?);
        let root = Entry::root(document, &table);
        let from = root.entries()?.into_iter().find(|entry| entry.is("from"));
        let base = from.map(|entry| self.named_by(&entry, folder)).transpose()?.unwrap_or_default();

        let mut assets = Assets::new(folder, &mut self.files);
        let tree = tree::of_file(&root, &mut assets)?;
        let own: Theme = serde_path_to_error::deserialize(tree).map_err(|error| {
            let keys = error.path().iter().map(|key| key.to_string().replace(['[', ']'], ""));
            let cause = format!("{:.500}", error.inner().to_string());
            let cause = PLAIN_WORDS.iter().fold(cause, |cause, (from, to)| cause.replace(from, to));
            tree::locate(root, &ThemeError::new(&Vec::from_iter(keys), cause))
        })?;
        let mut theme = own.over(&assets.theme).over(&tomb_art::completed(&base));
        drop_unused(&mut theme);
        check(theme).map_err(|error| tree::locate(root, &error))
    }
}

pub(crate) fn built_in(name: &str) -> Option<BuiltIn> {
    BuiltIn::ALL.iter().copied().find(|ours| ours.name() == normalise::canonical(name))
}

pub(crate) fn built_in_names() -> String {
    let names: Vec<_> = BuiltIn::ALL.iter().map(|ours| ours.name()).collect();
    format!("the built-in themes are {}", names.join(", "))
}

/// Of the theme that it started from, some may have been replaced.
fn drop_unused(theme: &mut Theme) {
    let used = theme.skins().flat_map(|(_, skin)| [skin.pattern, skin.top, skin.model, skin.legs]);
    let used: Vec<_> = used.flatten().collect();
    theme.images.retain(|name, _| used.contains(name));
    theme.models.retain(|name, _| used.contains(name));
}

/// One that looks like a built-in theme is that one.
fn check(theme: Theme) -> Result<Arc<Theme>, ThemeError> {
    let mut settings = Settings::default();
    settings.theme = BuiltIn::of(&theme).map_or_else(|| theme.into(), BuiltIn::theme);
    tomb_art::check_theme(&settings.theme)?;
    match settings.validate() {
        Err(SettingsError::Theme(error)) => Err(error),
        _ => Ok(settings.theme),
    }
}
