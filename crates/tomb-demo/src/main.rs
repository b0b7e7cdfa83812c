//! Walk through a generated pyramid tomb. This crate draws the game and holds none of its rules.

mod args;
mod bursts;
mod hits;
mod render;
mod scene;
mod screenshot;
mod source;
mod views;
mod window;
mod workers;

use std::process::ExitCode;

use args::Args;
use clap::Parser;
use source::Source;
use tomb_io::ReadError;
use tomb_plan::LevelError;

/// The machine cannot show what was asked for. It has an exit code of its own, so that scripts can
/// fall back on pictures.
#[derive(Debug, thiserror::Error)]
enum Unavailable {
    #[error("there is no display to open a window on ({0})")]
    Display(String),
    #[error("there is no usable graphics adapter ({0})")]
    Adapter(String),
}

fn main() -> ExitCode {
    let Err(error) = run(&Args::parse()) else { return ExitCode::SUCCESS };
    eprintln!("tomb-demo: {error:#}");
    let bad_input = error.is::<views::Absent>()
        || error.is::<LevelError>()
        || error.downcast_ref::<ReadError>().is_some_and(|error| !error.is_io());
    ExitCode::from(if error.is::<Unavailable>() { 3 } else { 1 + u8::from(bad_input) })
}

fn run(args: &Args) -> anyhow::Result<()> {
    let source = Source::read(args)?;
    let plan = source.plan(args.seed.clone())?;
    args.view.map_or(Ok(()), |view| view.check(&plan, args.peaceful))?;
    let loader = source.loader(plan)?;
    match &args.screenshot {
        Some(file) => screenshot::take(loader.finish(), args, file),
        None => window::open(source, loader, args),
    }
}
