//! Where every command gets its plan.

use tomb_game::Rules;
use tomb_io::SettingsReader;
use tomb_plan::{Level, Plan, Settings, tomb_core::Seed};

use crate::{Failure, args::Args};

/// All that the command line says about a plan but the seed, read once.
pub(crate) struct Source {
    pub(crate) settings: Settings,
    level: Option<Level>,
}

impl Source {
    pub(crate) fn read(args: &Args) -> Result<Self, Failure> {
        Ok(Self {
            settings: SettingsReader::read(args.config.as_deref(), &args.set)?,
            level: args.level.as_ref().map(tomb_io::read_level).transpose()?,
        })
    }

    pub(crate) fn plan(&self, seed: &Seed) -> Result<Plan, Failure> {
        Ok(match &self.level {
            Some(level) => Plan::from_level(seed.clone(), &self.settings, level)?,
            None => Plan::new(seed.clone(), &self.settings)?,
        })
    }

    /// The plan with a marker for each nest that the game's spawner will place in it.
    pub(crate) fn plan_with_nests(&self, seed: &Seed) -> Result<Plan, Failure> {
        let plan = self.plan(seed)?;
        let nests =
            tomb_game::nests(&plan, &Rules::default()).expect("the default rules are valid");
        Ok(plan.with_markers(nests))
    }
}
