//! Where the viewer gets its games.

use std::sync::Arc;

use tomb_core::Seed;
use tomb_game::{Loader, Rules};
use tomb_io::SettingsReader;
use tomb_plan::{Level, Plan, Settings};

use crate::args::Args;

/// All that the command line says about a game but the seed, read once.
#[derive(Clone)]
pub(crate) struct Source {
    settings: Settings,
    level: Option<Arc<Level>>,
    peaceful: bool,
}

impl Source {
    pub(crate) fn read(args: &Args) -> anyhow::Result<Self> {
        Ok(Self {
            settings: SettingsReader::read(args.config.as_deref(), &args.set)?,
            level: args.level.as_ref().map(tomb_io::read_level).transpose()?.map(Arc::new),
            peaceful: args.peaceful,
        })
    }

    pub(crate) fn plan(&self, seed: Seed) -> anyhow::Result<Plan> {
        Ok(match &self.level {
            Some(level) => Plan::from_level(seed, &self.settings, level)?,
            None => Plan::new(seed, &self.settings)?,
        })
    }

    pub(crate) fn loader(&self, plan: Plan) -> anyhow::Result<Loader> {
        Ok(Loader::new(plan, if self.peaceful { Rules::peaceful() } else { Rules::default() })?)
    }
}
