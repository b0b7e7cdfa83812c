//! The `tomb` command.

mod args;
mod check;
mod export;
mod find;
mod output;
mod play;
mod progress;
mod source;
mod story;
mod threads;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use args::{Args, Command};
use output::{Failure, note, print, printed, require_extension};
use source::Source;
use threads::on_threads;
use tomb_io::command::signals;

fn main() -> ExitCode {
    signals::survive_file_size_limit();
    let outcome = match Args::read() {
        Ok(args) => run(&args),
        Err(error) if error.use_stderr() => error.exit(),
        // The help or the version. clap would pass over a failed write.
        Err(answer) => printed(answer.print().and_then(|()| io::stdout().flush())),
    };
    if let Err(failure) = outcome {
        note(format_args!("tomb: {failure}"));
        return failure.exit_code().into();
    }
    signals::end_if_interrupted();
    ExitCode::SUCCESS
}

fn run(args: &Args) -> Result<(), Failure> {
    args.check_files()?;
    let source = Source::read(args)?;
    let tomb = || source.tomb(&args.seed);
    let threads = args.threads.unwrap_or(0).into();
    match &args.command {
        Command::Config => print(&tomb_io::game_toml(&source.settings, &source.rules)),
        Command::Theme { name } => print(name.toml()),
        Command::Info { json: true } => print(&tomb()?.info()?),
        Command::Info { json: false } => print(&tomb_io::info_text(tomb()?.plan_with_nests()?)),
        Command::Find(find) => on_threads(threads, || find.run(&source.settings)),
        Command::Preview { output, seeds } => {
            require_extension(output, "png")?;
            let picture = on_threads(threads, || match seeds.clone() {
                Some(seeds) => Ok(tomb_io::preview_seeds(seeds, &source.settings)?),
                None => Ok(tomb_io::preview(tomb()?.plan_with_nests()?)),
            })?;
            signals::write_unless_interrupted(output, |out| picture.write_png(out))
                .map_err(|cause| Failure::unwritten(output, cause))
        }
        Command::Export(export) => on_threads(threads, || export.run(&source, &args.seed)),
        Command::Play(play) => play.run(args, &source),
        Command::Check { seeds, json } => {
            let report = on_threads(threads, || check::Report::make(args, &source, seeds.clone()))?;
            print(&if *json { report.json() } else { report.text() })?;
            report.outcome()
        }
    }
}
