//! The `tomb` command.

mod args;
mod check;
mod export;
mod play;
mod source;
mod story;

use std::{
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use args::{Args, Command};
use source::Source;
use tomb_io::{
    ReadError,
    command::{FilesError, signals},
};
use tomb_plan::{LevelError, SettingsError};

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Files(#[from] FilesError),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    Level(#[from] LevelError),
    #[error("cannot write {file}: the name must end in {endings}")]
    Format { file: String, endings: String },
    #[error("cannot write {file}: {cause}; try a smaller tomb or level")]
    TooLarge { file: String, cause: tomb_io::TooLarge },
    #[error("cannot write {file}: {cause}")]
    Write { file: String, cause: io::Error },
    #[error(transparent)]
    Voxels(#[from] tomb_audit::VoxelsError),
    #[error(transparent)]
    Rules(#[from] tomb_game::GameError),
    #[error("{file}: {cause}")]
    Load { file: String, cause: tomb_game::LoadError },
    #[error(transparent)]
    Replay(#[from] tomb_game::ReplayError),
    #[error("the save and the replay are of different tombs")]
    OtherTomb,
    #[error("the check failed; faults: {0}")]
    Faults(usize),
    #[error("cannot start the worker threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl Failure {
    fn unwritten(file: &Path, error: io::Error) -> Self {
        let file = file.display().to_string();
        match error.downcast() {
            Ok(cause) => Self::TooLarge { file, cause },
            Err(cause) => Self::Write { file, cause },
        }
    }

    fn exit_code(&self) -> u8 {
        match self {
            Self::Read(error) if error.is_io() => 1,
            Self::Files(FilesError::Unwritable { .. }) => 1,
            Self::Write { .. } | Self::Threads(_) | Self::Faults(_) => 1,
            Self::Replay(tomb_game::ReplayError::Diverged { .. }) => 1,
            Self::Read(_)
            | Self::Files(_)
            | Self::Rules(_)
            | Self::OtherTomb
            | Self::Load { .. }
            | Self::Replay(_)
            | Self::Settings(_)
            | Self::Level(_)
            | Self::Format { .. }
            | Self::TooLarge { .. }
            | Self::Voxels(_) => 2,
        }
    }
}

fn main() -> ExitCode {
    signals::survive_file_size_limit();
    let outcome = match Args::read() {
        Ok(args) => run(&args),
        Err(error) if error.use_stderr() => error.exit(),
        // The help or the version. clap would pass over a failed write.
        Err(answer) => printed(answer.print().and_then(|()| io::stdout().flush())),
    };
    outcome.map_or_else(
        |failure| {
            note(format_args!("tomb: {failure}"));
            failure.exit_code().into()
        },
        |()| {
            signals::end_if_interrupted();
            ExitCode::SUCCESS
        },
    )
}

/// Writes a line to standard error. If that is closed, the exit code is all that is left to say.
fn note(line: std::fmt::Arguments) {
    let _ = writeln!(io::stderr(), "{line}");
}

fn run(args: &Args) -> Result<(), Failure> {
    args.check_files()?;
    let source = Source::read(args)?;
    let plan = || source.plan_with_nests(&args.seed);
    let threads =
        || rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into()).build();
    match &args.command {
        Command::Config => print(&tomb_io::settings_toml(&source.settings)),
        Command::Info { json: true } => print(&tomb_io::info_json(&plan()?)),
        Command::Info { json: false } => print(&tomb_io::info_text(&plan()?)),
        Command::Preview { output } => {
            require_extension(output, "png")?;
            let plan = plan()?;
            let picture = threads()?.install(|| tomb_io::preview(&plan));
            signals::write_unless_interrupted(output, |out| picture.write_png(out))
                .map_err(|cause| Failure::unwritten(output, cause))
        }
        Command::Export { output } => {
            threads()?.install(|| export::run(&source, &args.seed, output))
        }
        Command::Play(play) => play.run(args, &source),
        Command::Check { seeds, json } => {
            let report =
                threads()?.install(|| check::Report::make(args, &source, seeds.clone()))?;
            print(&if *json { report.json() } else { report.text() })?;
            report.outcome()
        }
    }
}

fn require_extension(file: &Path, extension: &'static str) -> Result<(), Failure> {
    let fits = file.extension().is_some_and(|given| given.eq_ignore_ascii_case(extension));
    fits.then_some(()).ok_or_else(|| Failure::Format {
        file: file.display().to_string(),
        endings: format!("`.{extension}`"),
    })
}

fn print(text: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    printed(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

fn printed(outcome: io::Result<()>) -> Result<(), Failure> {
    match outcome {
        // A reader such as `head` may stop early, and has then had all that it wants.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Write { file: "to standard output".into(), cause })
        }
        _ => Ok(()),
    }
}
