//! Where every command gets its plan.

use tomb_game::Rules;
use tomb_io::SettingsReader;
use tomb_plan::{
    Level, Plan, Settings, SettingsError,
    tomb_core::{MarkerKind, Seed},
};

use crate::{args::Args, output::Failure};

/// All that the command line says about a plan but the seed, read once.
pub(crate) struct Source {
    pub(crate) settings: Settings,
    level: Option<Level>,
    /// The plan of `--plan`, which no seed changes.
    saved: Option<Plan>,
}

impl Source {
    pub(crate) fn read(args: &Args) -> Result<Self, Failure> {
        let theme = args.theme.as_ref().map(tomb_io::read_theme).transpose()?;
        if let Some(mut plan) = args.plan.as_ref().map(tomb_io::read_plan).transpose()? {
            if let Some(theme) = theme {
                plan = plan.with_theme(theme).map_err(SettingsError::from)?;
            }
            return Ok(Self { settings: plan.settings().clone(), level: None, saved: Some(plan) });
        }
        let mut settings =
            SettingsReader::starting_from(args.preset.unwrap_or_default().settings())
                .finish_with(args.config.as_deref(), &args.set)?;
        settings.theme = theme.unwrap_or(settings.theme);
        settings.validate()?;
        Ok(Self {
            settings,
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

    /// The plan with a marker for each nest that the game's spawner will place in it, unless it has
    /// them already.
    pub(crate) fn plan_with_nests(&self, seed: &Seed) -> Result<Plan, Failure> {
        let plan = self.plan(seed)?;
        if plan.markers_of(MarkerKind::Nest).next().is_some() {
            return Ok(plan);
        }
        let nests =
            tomb_game::nests(&plan, &Rules::default()).expect("the default rules are valid");
        Ok(plan.with_markers(nests))
    }
}
