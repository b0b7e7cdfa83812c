use std::path::PathBuf;

use clap::{Parser, Subcommand};
use tomb_plan::tomb_core::Seed;

/// Inspect, preview and export generated pyramid tombs.
///
/// Results go to standard output, progress and errors to standard error. The exit code is 0 for
/// success, 1 for an I/O error and 2 for bad input.
#[derive(Parser)]
#[command(name = "tomb", version)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Command,

    /// A number or any text
    #[arg(long, global = true, default_value = "7", allow_hyphen_values = true)]
    pub(crate) seed: Seed,

    /// A TOML settings file, like the one that `tomb config` prints
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,

    /// Change one setting, as in `--set maze.floors=8`; may be repeated
    #[arg(long, global = true, value_name = "KEY=VALUE")]
    pub(crate) set: Vec<String>,

    /// Worker threads; results never depend on it [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Print every setting as commented TOML that --config reads back
    Config,
    /// Say what is in the tomb
    Info {
        /// Print bounds, materials, markers and floors as JSON
        #[arg(long)]
        json: bool,
    },
    /// Draw floor plans with a legend, and a cutaway; needs no GPU
    Preview {
        /// The picture to write
        #[arg(short, long, value_name = "FILE.png")]
        output: PathBuf,
    },
    /// Write the tomb's voxels as a NumPy array, indexed [x, y, z]
    Export {
        /// The file to write
        #[arg(short, long, value_name = "FILE.npy")]
        output: PathBuf,
    },
}
