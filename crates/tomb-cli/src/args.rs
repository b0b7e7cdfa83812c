use std::{ops::Range, path::PathBuf};

use clap::{
    ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand, error::ErrorKind,
    parser::ValueSource,
};
use tomb_io::tomb_art::BuiltIn;
use tomb_io::{
    Difficulty,
    command::{Files, FilesError, Options, built_in_theme, difficulty, one_seed, preset},
};
use tomb_plan::{Preset, tomb_core::Seed};

/// Each option that leaves others no effect, those others, and why.
const OVERRULING: [(&str, &[&str], &str); 6] = [
    ("load", NEW_GAME, "a save has its own tomb and creatures"),
    ("replay", NEW_GAME, "a replay has its own tomb and rules"),
    ("replay", &["difficulty", "config", "set"], "a replay has its own tomb and rules"),
    (
        "plan",
        &["seed", "seeds", "level", "preset"],
        "a plan file has its own seed, settings and voxels",
    ),
    ("replay", &["theme"], "other props would make another game"),
    ("seeds", &["seed"], "give one seed or a range"),
];
const NEW_GAME: &[&str] = &["seed", "level", "plan", "preset", "peaceful"];

/// Inspect, find, preview, export, check and play generated pyramid tombs and authored levels.
///
/// Results go to standard output, progress and errors to standard error. The exit code is 0 for
/// success, 1 for a failed check or an I/O error, and 2 for bad input.
#[derive(Parser)]
#[command(name = "tomb", version)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Command,

    /// A number or any text
    #[arg(long, default_value = "7", value_parser = one_seed, allow_hyphen_values = true)]
    pub(crate) seed: Seed,

    /// A level file or a MagicaVoxel map, in place of a tomb; the seed picks its spawn points
    #[arg(long, value_name = "FILE")]
    pub(crate) level: Option<PathBuf>,

    /// A plan file from `tomb export`, in place of a seed and the tomb's settings
    #[arg(long, value_name = "FILE")]
    pub(crate) plan: Option<PathBuf>,

    /// The settings to start from, under --config and --set: tiny, small, default or vast
    #[arg(long, value_name = "NAME", value_parser = preset)]
    pub(crate) preset: Option<Preset>,

    /// The rules to start from, under --config and --set: easy, normal or hard
    #[arg(long, value_name = "NAME", value_parser = difficulty)]
    pub(crate) difficulty: Option<Difficulty>,

    /// A TOML settings file, like the one that `tomb config` prints
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,

    /// Change one setting or rule, as in `--set maze.floors=8`; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub(crate) set: Vec<String>,

    /// How it looks: egypt, jungle, ice, or a theme file like the one that `tomb theme` prints
    #[arg(long, value_name = "NAME|FILE")]
    pub(crate) theme: Option<PathBuf>,

    /// Worker threads; results never depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
}

impl Args {
    /// Reads the command line, or says what is wrong with it. A request for help is an error too.
    pub(crate) fn read() -> Result<Self, clap::Error> {
        // Every command takes the options too. As global ones, clap would let those after the
        // command's name replace those before it, and would see no conflict across it.
        let command = Self::command();
        let options: Vec<_> = command.get_arguments().cloned().collect();
        let matches =
            command.mut_subcommands(|subcommand| subcommand.args(&options)).try_get_matches()?;
        let mut args = Self::from_arg_matches(&matches)?;
        let (before, (_, after)) = (&matches, matches.subcommand().expect("one is required"));
        let has =
            |side: &ArgMatches, id: &str| side.value_source(id) == Some(ValueSource::CommandLine);
        let refuse =
            |message: String| Err(Self::command().error(ErrorKind::ArgumentConflict, message));

        let once = ["seed", "level", "plan", "preset", "difficulty", "config", "theme", "threads"];
        if let Some(id) = once.iter().find(|id| has(before, id) && has(after, id)) {
            return refuse(format!("`--{id}` is given twice, before the command and after it"));
        }
        let seed = after.get_one::<Seed>("seed").filter(|_| has(after, "seed"));
        args.seed = seed.cloned().unwrap_or(args.seed);
        args.level = args.level.or(after.get_one("level").cloned());
        args.plan = args.plan.or(after.get_one("plan").cloned());
        args.preset = args.preset.or(after.get_one("preset").copied());
        args.difficulty = args.difficulty.or(after.get_one("difficulty").copied());
        args.config = args.config.or(after.get_one("config").cloned());
        args.theme = args.theme.or(after.get_one("theme").cloned());
        args.threads = args.threads.or(after.get_one("threads").copied());
        args.set.extend(after.get_many::<String>("set").into_iter().flatten().cloned());

        let is_given = |id: &str| {
            [before, after].iter().any(|side| side.ids().any(|given| given == id) && has(side, id))
        };
        for (id, overruled, why) in OVERRULING.into_iter().filter(|rule| is_given(rule.0)) {
            if let Some(other) = overruled.iter().find(|option| is_given(option)) {
                return refuse(format!("`--{other}` cannot be used with `--{id}`: {why}"));
            }
        }
        let options = ["seed", "level", "plan", "preset", "difficulty", "config", "set", "theme"];
        if let (Command::Theme { .. }, Some(id)) =
            (&args.command, options.iter().find(|id| is_given(id)))
        {
            return refuse(format!(
                "`--{id}` cannot be used with `theme`, which prints a built-in one"
            ));
        }
        let is_of_tombs =
            matches!(args.command, Command::Find(_) | Command::Preview { seeds: Some(_), .. });
        if is_of_tombs && args.level.is_some() {
            return refuse(
                "`--level` cannot be used with `--seeds` here: a seed changes no block of a level"
                    .into(),
            );
        }
        Ok(args)
    }

    pub(crate) fn options(&self) -> Options<'_> {
        Options { difficulty: self.difficulty, config: self.config.as_deref(), set: &self.set }
    }

    /// Refuses an output that is also an input or another output, or that cannot be written.
    pub(crate) fn check_files(&self) -> Result<(), FilesError> {
        let mut files = Files::default();
        files.reads_with_maps("--level", self.level.as_deref());
        files.reads_with_maps("--config", self.config.as_deref());
        files.reads("--plan", self.plan.as_deref()).reads_theme(self.theme.as_deref());
        match &self.command {
            Command::Preview { output, .. } | Command::Export(Export { output, .. }) => {
                files.writes("--output", Some(output), None).map(drop)
            }
            Command::Play(play) => play.check_files(&mut files),
            Command::Config
            | Command::Theme { .. }
            | Command::Info { .. }
            | Command::Check { .. }
            | Command::Find(_) => Ok(()),
        }
    }
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Print every setting and rule as commented TOML that --config reads back
    Config,
    /// Print a built-in theme as a file to edit, which --theme reads back
    Theme {
        /// egypt, jungle or ice
        #[arg(value_parser = built_in_theme)]
        name: BuiltIn,
    },
    /// Say what is in the tomb or level
    Info {
        /// Print bounds, materials, markers, floors, features, links and measures as JSON
        #[arg(long)]
        json: bool,
    },
    /// List the seeds whose tombs meet some conditions
    Find(Find),
    /// Draw floor plans with a legend, and a cutaway or a view of the level; needs no GPU
    Preview {
        /// Draw a sheet that compares the seeds from A up to but not including B
        #[arg(long, value_name = "A..B", value_parser = few_seeds, allow_hyphen_values = true)]
        seeds: Option<Range<u64>>,
        /// The picture to write
        #[arg(short, long, value_name = "FILE.png")]
        output: PathBuf,
    },
    /// Write the tomb or level for another program
    Export(Export),
    /// Let the bot play the game, or play a replay; needs no GPU
    Play(Play),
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

fn few_seeds(text: &str) -> Result<Range<u64>, String> {
    let seeds = seed_range(text)?;
    let fit = seeds.end - seeds.start <= tomb_io::MAX_COMPARED as u64;
    fit.then_some(seeds).ok_or(format!("a sheet holds at most {} seeds", tomb_io::MAX_COMPARED))
}

#[derive(clap::Args)]
pub(crate) struct Export {
    /// The file to write: .npy (NumPy), .vox (MagicaVoxel), .schem (WorldEdit), .glb (glTF) or
    /// .json (the plan, for --plan)
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: PathBuf,
    /// Add the ground, the desert and its props
    #[arg(long)]
    pub(crate) land: bool,
    /// In a .glb, give every flame a real light, and bake none into the meshes
    #[arg(long)]
    pub(crate) all_lights: bool,
}

#[derive(clap::Args)]
pub(crate) struct Find {
    /// The seeds from A up to but not including B
    #[arg(long, value_name = "A..B", value_parser = seed_range, allow_hyphen_values = true)]
    pub(crate) seeds: Range<u64>,
    /// A measure of `tomb info --json`, one of = != < <= > >= and a value; may be repeated
    #[arg(long = "where", value_name = "NAME>=N", required = true)]
    pub(crate) conditions: Vec<String>,
    /// Stop after this many seeds are found
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) limit: Option<u64>,
    /// Print how many were searched, and the seeds, as JSON
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(clap::Args)]
pub(crate) struct Play {
    /// Leave out the traps and the creatures
    #[arg(long)]
    pub(crate) peaceful: bool,
    /// Write a replay of what is played
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
    /// Play a replay, which holds its own tomb, in place of the bot
    #[arg(long, value_name = "FILE")]
    pub(crate) replay: Option<PathBuf>,
    /// Stop at this step, counted from the game's start at 60 a second
    #[arg(long, value_name = "STEP")]
    pub(crate) stop_at: Option<u64>,
    /// Write a save of the game where it ends or stops
    #[arg(long, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,
    /// Go on from a save, which holds its own tomb; --difficulty, --config and --set change its rules
    #[arg(long, value_name = "FILE")]
    pub(crate) load: Option<PathBuf>,
    /// Print the outcome, the steps and the state hash as JSON, and no story
    #[arg(long)]
    pub(crate) json: bool,
}

impl Play {
    fn check_files(&self, files: &mut Files) -> Result<(), FilesError> {
        files.reads("--load", self.load.as_deref()).reads("--replay", self.replay.as_deref());
        files.writes("--save", self.save.as_deref(), Some("--load"))?;
        files.writes("--record", self.record.as_deref(), None).map(drop)
    }
}
