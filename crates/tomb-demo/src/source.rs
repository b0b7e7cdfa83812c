//! Where the viewer gets its games.

use std::sync::Arc;

use tomb_core::Seed;
use tomb_game::{Loader, Rules};
use tomb_plan::{Level, Plan, Settings};

use crate::{args::Args, platform::files, play::Cast};

/// Plans a tomb, or the level that the command line names.
#[derive(Clone)]
pub(crate) struct Planner(Option<Arc<Level>>);

impl Planner {
    pub(crate) fn new(args: &Args) -> anyhow::Result<Self> {
        Ok(Self(args.level.as_ref().map(files::read_level).transpose()?.map(Arc::new)))
    }

    pub(crate) fn plan(&self, seed: Seed, settings: &Settings) -> anyhow::Result<Plan> {
        Ok(match &self.0 {
            Some(level) => Plan::from_level(seed, settings, level)?,
            None => Plan::new(seed, settings)?,
        })
    }
}

/// The game that the command line asks for, and who plays it.
pub(crate) fn first_game(args: &Args, planner: &Planner) -> anyhow::Result<(Loader, Cast)> {
    let cast = if args.autoplay { Cast::Bot } else { Cast::Person };
    if let Some(file) = &args.replay {
        let (loader, replay) = files::open_replay(file, args.load.as_deref())?;
        return Ok((loader, Cast::Replay(Box::new(replay))));
    }
    if args.load.is_some() || args.plan.is_some() {
        args.options().check_beside(if args.load.is_some() { "--load" } else { "--plan" })?;
    }
    let theme = args.theme.as_ref().map(files::read_theme).transpose()?;
    if let Some(file) = &args.load {
        let mut loader = files::open_save(file, theme)?;
        if args.options().has_any() {
            loader.retune(args.options().read_rules(
                loader.plan(),
                loader.rules().clone(),
                "--load",
            )?)?;
        }
        return Ok((loader, cast));
    }
    let (plan, mut rules) = match args.plan.as_ref().map(files::read_plan).transpose()? {
        Some(plan) => {
            let rules = args.options().read_rules(&plan, Rules::default(), "--plan")?;
            (theme.into_iter().try_fold(plan, |plan, theme| plan.with_theme(theme))?, rules)
        }
        None => {
            let (mut settings, rules) =
                args.options().read(args.preset.unwrap_or_default().settings())?;
            settings.theme = theme.unwrap_or(settings.theme);
            (planner.plan(args.seed.clone(), &settings)?, rules)
        }
    };
    rules.peaceful |= args.peaceful;
    args.view.map_or(Ok(()), |view| view.check(&plan, rules.peaceful))?;
    Ok((Loader::new(plan, rules)?, cast))
}
