//! The options that choose a tomb. They are those of the command line.

use serde::Deserialize;
use tomb_embed::{
    EmbeddedTomb, TombSource,
    tomb_game::Rules,
    tomb_io::{self, Difficulty, GameReader},
    tomb_plan::{Plan, Settings, SettingsError},
};
use wasm_bindgen::prelude::*;

use crate::{
    failure::{Failure, Fallible, arguments},
    memory,
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    preset: Option<String>,
    difficulty: Option<String>,
    config: Option<String>,
    settings: Option<String>,
    set: Vec<String>,
    theme: Option<String>,
}

/// Options, with the files that they may name. Each use takes it.
#[wasm_bindgen]
pub(crate) struct Source {
    options: Options,
    files: Vec<(String, Vec<u8>)>,
}

#[wasm_bindgen]
impl Source {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str) -> Fallible<Self> {
        Ok(Self { options: arguments(options)?, files: Vec::new() })
    }

    pub fn add_file(&mut self, path: &str, bytes: Vec<u8>) {
        self.files.push((path.replace('\\', "/"), bytes));
    }
}

impl Source {
    pub(crate) fn read(self) -> Fallible<(Settings, Rules)> {
        let Options { preset, difficulty, config, settings, set, theme } = self.options;
        let mut start = TombSource::default();
        start.preset = preset.as_deref().unwrap_or_default();
        let (start, rules) = start.read()?;
        tomb_io::with_files(self.files, || {
            let mut reader = GameReader::starting_from(start, rules);
            if let Some(it) = difficulty.as_deref().map(difficulty_named).transpose()? {
                reader = reader.text(it.name(), it.toml())?;
            }
            reader = config.iter().try_fold(reader, GameReader::file)?;
            reader = settings.iter().try_fold(reader, |it, toml| it.text("settings", toml))?;
            reader = set.iter().try_fold(reader, |it, pair| it.assign(pair))?;
            let (mut settings, rules) = reader.finish()?;
            settings.theme = theme.map(tomb_io::read_theme).transpose()?.unwrap_or(settings.theme);
            settings.validate()?;
            Ok((settings, rules))
        })
    }

    pub(crate) fn plan(self, seed: &str) -> Fallible<EmbeddedTomb> {
        let (settings, rules) = self.read()?;
        memory::admit_settings(&settings)?;
        Ok(EmbeddedTomb::from_plan(Plan::new(seed, &settings)?, rules))
    }

    /// The tomb of one of the files.
    pub(crate) fn open(self, path: &str) -> Fallible<EmbeddedTomb> {
        let Options { preset: None, difficulty: None, config: None, settings: None, set, theme } =
            self.options
        else {
            return Err(not_with_a_plan());
        };
        if !set.is_empty() {
            return Err(not_with_a_plan());
        }
        memory::admit_files(self.files.iter().map(|file| file.1.len() as u64).sum())?;
        tomb_io::with_files(self.files, || {
            let mut plan = tomb_io::read_plan(path)?;
            memory::admit_plan(&plan)?;
            if let Some(theme) = theme {
                plan = plan.with_theme(tomb_io::read_theme(theme)?).map_err(SettingsError::from)?;
            }
            Ok(EmbeddedTomb::from_plan(plan, Rules::default()))
        })
    }
}

fn not_with_a_plan() -> Failure {
    Failure::new("a plan file has its own settings, so only a `theme` may be given with it", &[])
}

fn difficulty_named(name: &str) -> Fallible<Difficulty> {
    let mut all = Difficulty::ALL.iter().copied();
    all.find(|it| it.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
        let known = Vec::from_iter(Difficulty::ALL.iter().map(|it| it.name())).join(", ");
        Failure::new(format!("there is no difficulty `{name}`; expected one of {known}"), &[])
    })
}
