//! The manual's pages, taken apart. The build script and the tests share this file.

use std::{
    fs,
    path::{Path, PathBuf},
};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

pub(crate) fn checkout() -> PathBuf {
    // Asked at run time, so that a checkout that has moved does not need a rebuild.
    let here = std::env::var_os("CARGO_MANIFEST_DIR").expect("run this through cargo");
    Path::new(&here).ancestors().nth(2).unwrap().to_owned()
}

#[derive(Default)]
pub(crate) struct Page {
    /// From the top of the checkout.
    pub(crate) path: PathBuf,
    /// Each fenced block's language and text.
    pub(crate) blocks: Vec<(String, String)>,
    /// The code within sentences and tables.
    pub(crate) spans: Vec<String>,
    pub(crate) links: Vec<String>,
    pub(crate) headings: Vec<String>,
}

impl Page {
    /// The README, the changelog, all of `docs` and each crate's README.
    pub(crate) fn all() -> Vec<Self> {
        let within = |folder: &'static str| {
            let entries = fs::read_dir(checkout().join(folder)).unwrap();
            entries.map(move |entry| Path::new(folder).join(entry.unwrap().file_name()))
        };
        let mut paths = vec![PathBuf::from("README.md"), PathBuf::from("CHANGELOG.md")];
        paths.extend(within("docs").filter(|path| path.extension() == Some("md".as_ref())));
        paths.extend(within("crates").map(|folder| folder.join("README.md")));
        paths.sort();
        paths.into_iter().map(Self::read).collect()
    }

    pub(crate) fn read(path: PathBuf) -> Self {
        let source = fs::read_to_string(checkout().join(&path)).unwrap();
        let (mut page, mut text) = (Self { path, ..Self::default() }, String::new());
        let mut language = String::new();
        for event in Parser::new_ext(&source, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    language = match kind {
                        CodeBlockKind::Fenced(language) => language.into_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                }
                Event::End(TagEnd::CodeBlock) => page.blocks.push((language.clone(), text.clone())),
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => page.headings.push(text.clone()),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string())
                }
                Event::Text(words) => text += &words,
                Event::Code(code) => {
                    text += &code;
                    page.spans.push(code.into_string());
                }
                _ => {}
            }
        }
        page
    }

    pub(crate) fn languages(&self) -> impl Iterator<Item = &str> {
        self.blocks.iter().map(|(language, _)| language.as_str())
    }

    pub(crate) fn blocks(&self, language: &str) -> impl Iterator<Item = &str> {
        self.blocks.iter().filter(move |block| block.0 == language).map(|(_, text)| text.as_str())
    }
}
