//! `--difficulty`, `--config` and `--set`, of which later ones win.

use std::path::Path;

use tomb_game::Rules;
use tomb_plan::{Plan, Settings};

use crate::{
    Difficulty, GameReader, ReadError,
    files::error::Place,
    settings::{keys, value::Assignment},
};

/// The options that give settings and rules.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::exhaustive_structs, reason = "only our own programs make one")]
pub struct Options<'a> {
    /// `--difficulty`
    pub difficulty: Option<Difficulty>,
    /// `--config`
    pub config: Option<&'a Path>,
    /// `--set`
    pub set: &'a [String],
}

impl Options<'_> {
    /// For a tomb that is still to be planned.
    pub fn read(self, settings: Settings) -> Result<(Settings, Rules), ReadError> {
        let reader = self.with_difficulty(GameReader::starting_from(settings, Rules::default()))?;
        self.assigned(self.config.into_iter().try_fold(reader, GameReader::file)?)?.finish()
    }

    /// For the tomb of `option`, which is `--plan` or `--load`. A file may repeat its settings, if it
    /// also has rules.
    pub fn read_rules(self, plan: &Plan, rules: Rules, option: &str) -> Result<Rules, ReadError> {
        let refusal = refusal(option);
        let mut reader =
            self.with_difficulty(GameReader::starting_from(plan.settings().clone(), rules))?;
        if let Some(file) = self.config {
            let before = reader.rules_given();
            reader = reader.file(file)?;
            if reader.rules_given() == before {
                let cause = format!("it has no rules, so `--config` {refusal}");
                return Err(Place::whole(file.display()).error(cause));
            }
        }
        self.assigned(reader)?.finish_for(plan, &refusal)
    }

    /// Refuses a `--set` that is for the tomb, before the file of `option` is read.
    pub fn check_beside(self, option: &str) -> Result<(), ReadError> {
        self.set.iter().try_for_each(|pair| {
            let Assignment { key, place, .. } = Assignment::parse(pair)?;
            let cause = format!("`--set` {}", refusal(option));
            keys::find(&key, &[]).map_or(Ok(()), |_| Err(place.error(cause)))
        })
    }

    /// Whether any is given.
    pub fn has_any(self) -> bool {
        self.difficulty.is_some() || self.config.is_some() || !self.set.is_empty()
    }

    fn with_difficulty(self, reader: GameReader) -> Result<GameReader, ReadError> {
        self.difficulty.into_iter().try_fold(reader, |reader, it| reader.text(it.name(), it.toml()))
    }

    fn assigned(self, reader: GameReader) -> Result<GameReader, ReadError> {
        self.set.iter().try_fold(reader, |reader, pair| reader.assign(pair))
    }
}

fn refusal(option: &str) -> String {
    format!(
        "cannot be used with `{option}`: its file has its own tomb, and only the rules can change"
    )
}
