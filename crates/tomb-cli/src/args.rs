use std::{ops::Range, path::PathBuf};

use clap::{
    CommandFactory, FromArgMatches, Parser, Subcommand, error::ErrorKind, parser::ValueSource,
};
use tomb_plan::tomb_core::Seed;

/// Inspect, preview, export, check and play generated pyramid tombs and authored levels.
///
/// Results go to standard output, progress and errors to standard error. The exit code is 0 for
/// success, 1 for a failed check or an I/O error, and 2 for bad input.
#[derive(Parser)]
#[command(name = "tomb", version)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Command,

    /// A number or any text
    #[arg(long, global = true, default_value = "7", allow_hyphen_values = true)]
    pub(crate) seed: Seed,

    /// A level file or a MagicaVoxel map, in place of a tomb; the seed picks its spawn points
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) level: Option<PathBuf>,

    /// A plan file from `tomb export`, in place of a seed and settings
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) plan: Option<PathBuf>,

    /// A TOML settings file, like the one that `tomb config` prints
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,

    /// Change one setting, as in `--set maze.floors=8`; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub(crate) set: Vec<String>,

    /// Worker threads; results never depend on it [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,

    /// Whether any option says which tomb, as opposed to the defaults.
    #[arg(skip)]
    pub(crate) names_a_tomb: bool,
}

impl Args {
    /// Reads the command line, or says what is wrong with it. A request for help is an error too.
    pub(crate) fn read() -> Result<Self, clap::Error> {
        // As a global option, a `--set` after the command would replace all those before it.
        let command = Self::command();
        let set: Vec<_> =
            command.get_arguments().filter(|arg| arg.get_id() == "set").cloned().collect();
        let matches =
            command.mut_subcommands(|subcommand| subcommand.args(&set)).try_get_matches()?;
        let mut args = Self::from_arg_matches(&matches)?;
        let later = matches.subcommand().and_then(|(_, after)| after.get_many::<String>("set"));
        args.set.extend(later.into_iter().flatten().cloned());
        // clap sees a conflict only between options on the same side of the command's name.
        let has_seed = matches.value_source("seed") == Some(ValueSource::CommandLine);
        let has_file = args.level.is_some() || args.plan.is_some() || args.config.is_some();
        args.names_a_tomb = has_seed || has_file || !args.set.is_empty();
        if has_seed && matches!(args.command, Command::Check { seeds: Some(_), .. }) {
            let message = "`--seed` cannot be used with `--seeds`";
            return Err(Self::command().error(ErrorKind::ArgumentConflict, message));
        }
        let overruled_by_plan = [
            ("--seed", has_seed),
            ("--seeds", matches!(args.command, Command::Check { seeds: Some(_), .. })),
            ("--level", args.level.is_some()),
            ("--config", args.config.is_some()),
            ("--set", !args.set.is_empty()),
        ];
        if args.plan.is_some()
            && let Some((option, _)) = overruled_by_plan.iter().find(|(_, is_given)| *is_given)
        {
            let message = format!(
                "`{option}` cannot be used with `--plan`: a plan file has its own seed, settings and voxels"
            );
            return Err(Self::command().error(ErrorKind::ArgumentConflict, message));
        }
        Ok(args)
    }
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Print every setting as commented TOML that --config reads back
    Config,
    /// Say what is in the tomb or level
    Info {
        /// Print bounds, materials, markers, floors, features and the vault as JSON
        #[arg(long)]
        json: bool,
    },
    /// Draw floor plans with a legend, and a cutaway or a view of the level; needs no GPU
    Preview {
        /// The picture to write
        #[arg(short, long, value_name = "FILE.png")]
        output: PathBuf,
    },
    /// Write the tomb or level for another program
    Export {
        /// The file to write: .npy (NumPy), .vox (MagicaVoxel), .schem (WorldEdit), .glb (glTF) or
        /// .json (the plan, for --plan)
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Let the bot play the game, or play a replay; needs no GPU
    Play(crate::play::Play),
    /// Prove that tombs or a level can be played, or say where they cannot
    Check {
        /// The seeds from A up to but not including B [default: the one of --seed]
        #[arg(long, value_name = "A..B", value_parser = seed_range, allow_hyphen_values = true)]
        seeds: Option<Range<u64>>,
        /// Print the faults as JSON
        #[arg(long)]
        json: bool,
    },
}

fn seed_range(text: &str) -> Result<Range<u64>, &'static str> {
    let ends =
        text.split_once("..").and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()));
    let (start, end) = ends.ok_or("expected two whole numbers from 0 up, such as 0..100")?;
    (start < end).then_some(start..end).ok_or("the range has no seeds; its end is not included")
}
