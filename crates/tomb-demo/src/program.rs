//! The native program: what its command line starts, and its exit codes.

use std::process::ExitCode;

use clap::Parser;
use tomb_core::ThemeError;
use tomb_game::{GameError, LoadError, Loader, ReplayError};
use tomb_io::{ReadError, command::FilesError};
use tomb_plan::{LevelError, SettingsError};

use crate::{
    args::Args,
    headless::{screenshot, timing},
    platform::{Unavailable, files, output, signals},
    play::{BadInput, Play},
    source::{self, Planner},
    views, window,
};

pub(crate) fn main() -> ExitCode {
    signals::survive_file_size_limit();
    let Err(error) = run(&Args::parse()) else {
        signals::end_if_interrupted();
        return ExitCode::SUCCESS;
    };
    output::note(format_args!("tomb-demo: {error:#}"));
    let bad_input = error.is::<views::Absent>()
        || error.is::<BadInput>()
        || matches!(error.downcast_ref(), Some(FilesError::Clash { .. }))
        || error.is::<LevelError>()
        || error.is::<SettingsError>()
        || error.is::<ThemeError>()
        || error.is::<LoadError>()
        || error.is::<GameError>()
        || matches!(error.downcast_ref(), Some(ReplayError::OutOfRange { .. }))
        || error.downcast_ref::<ReadError>().is_some_and(|error| !error.is_io());
    ExitCode::from(if error.is::<Unavailable>() { 3 } else { 1 + u8::from(bad_input) })
}

fn run(args: &Args) -> anyhow::Result<()> {
    files::check(args)?;
    let planner = Planner::new(args)?;
    let (loader, cast) = source::first_game(args, &planner)?;
    let begin = |loader: Loader, cast| Play::begin(loader.finish(), cast, args.view, args);
    match (&args.screenshot, args.frames) {
        (Some(file), _) => screenshot::take(begin(loader, cast)?, args, file),
        (None, Some(frames)) => timing::report(begin(loader, cast)?, args, frames),
        (None, None) => window::desktop::open(planner, loader, cast, args),
    }
}
