//! Walk through a generated pyramid tomb. This crate draws the game and holds none of its rules.

mod args;
mod audio;
mod headless;
mod hud;
mod inspector;
mod items;
mod map;
mod overlay;
mod platform;
mod play;
mod scene;
#[cfg(test)]
mod skip;
mod source;
mod style;
mod views;
mod window;

use std::process::ExitCode;

use args::Args;
use clap::Parser;
use headless::{screenshot, timing};
use platform::{Unavailable, files, output, signals};
use play::{BadInput, Play};
use source::Planner;
use tomb_core::ThemeError;
use tomb_game::{GameError, LoadError, Loader, ReplayError};
use tomb_io::{ReadError, command::FilesError};
use tomb_plan::{LevelError, SettingsError};

fn main() -> ExitCode {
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
        (None, None) => window::open(planner, loader, cast, args),
    }
}
