//! Where every command gets its plan.

use tomb_embed::EmbeddedTomb;
use tomb_game::Rules;
use tomb_plan::{Level, Plan, Settings, SettingsError, tomb_core::Seed};

use crate::{
    args::{Args, Command},
    output::Failure,
};

/// All that the command line says about a plan and its rules but the seed, read once.
pub(crate) struct Source {
    pub(crate) settings: Settings,
    pub(crate) rules: Rules,
    level: Option<Level>,
    /// The plan of `--plan`, which no seed changes.
    saved: Option<Plan>,
}

impl Source {
    pub(crate) fn read(args: &Args) -> Result<Self, Failure> {
        let is_loaded = matches!(&args.command, Command::Play(play) if play.load.is_some());
        if is_loaded || args.plan.is_some() {
            args.options().check_beside(if is_loaded { "--load" } else { "--plan" })?;
        }
        let theme = args.theme.as_ref().map(tomb_io::read_theme).transpose()?;
        if let Some(mut plan) = args.plan.as_ref().map(tomb_io::read_plan).transpose()? {
            let rules = args.options().read_rules(&plan, Rules::default(), "--plan")?;
            if let Some(theme) = theme {
                plan = plan.with_theme(theme).map_err(SettingsError::from)?;
            }
            return Ok(Self {
                settings: plan.settings().clone(),
                rules,
                level: None,
                saved: Some(plan),
            });
        }
        let (mut settings, rules) = match is_loaded {
            // The options then apply to the save's rules.
            true => Default::default(),
            false => args.options().read(args.preset.unwrap_or_default().settings())?,
        };
        settings.theme = theme.unwrap_or(settings.theme);
        settings.validate()?;
        Ok(Self {
            settings,
            rules,
            level: args.level.as_ref().map(tomb_io::read_level).transpose()?,
            saved: None,
        })
    }

    pub(crate) fn plan(&self, seed: &Seed) -> Result<Plan, Failure> {
        Ok(match (&self.saved, &self.level) {
            (Some(plan), _) => plan.clone(),
            (None, Some(level)) => Plan::from_level(seed.clone(), &self.settings, level)?,
            (None, None) => Plan::new(seed.clone(), &self.settings)?,
        })
    }

    pub(crate) fn tomb(&self, seed: &Seed) -> Result<EmbeddedTomb, Failure> {
        Ok(EmbeddedTomb::from_plan(self.plan(seed)?, self.rules.clone()))
    }
}
