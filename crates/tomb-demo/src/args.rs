use std::path::PathBuf;

use clap::{ArgGroup, Parser};
use tomb_core::{Seed, glam::UVec2};

use tomb_io::command::Options;

use crate::views::View;

/// What a plan file, a save and a replay bring with them.
const RECIPE: [&str; 3] = ["seed", "preset", "level"];
/// What a save and a replay bring besides.
const NEW_GAME: [&str; 2] = ["plan", "peaceful"];
/// What only a replay cannot take.
const RULES: [&str; 3] = ["difficulty", "config", "set"];

/// Play a generated pyramid tomb.
///
/// The exit code is 0 for success, 1 for an I/O error or a screenshot of a replay that diverged, 2 for bad input, and 3 when there is no
/// display or no graphics adapter.
#[derive(Parser)]
#[command(name = "tomb-demo", version, group = ArgGroup::new("headless").args(["screenshot", "frames"]))]
pub(crate) struct Args {
    /// A number or any text
    #[arg(long, default_value = "7", value_parser = tomb_io::command::one_seed, allow_hyphen_values = true)]
    pub(crate) seed: Seed,

    /// The settings to start from, under --config and --set: tiny, small, default or vast
    #[arg(long, value_name = "NAME", value_parser = tomb_io::command::preset)]
    pub(crate) preset: Option<tomb_plan::Preset>,

    /// The rules to start from, under --config and --set: easy, normal or hard
    #[arg(long, value_name = "NAME", value_parser = tomb_io::command::difficulty)]
    pub(crate) difficulty: Option<tomb_io::Difficulty>,

    /// A TOML settings file, like the one that `tomb config` prints
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,

    /// Change one setting or rule, as in `--set maze.floors=8`; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub(crate) set: Vec<String>,

    /// Play an authored level, a TOML file or a bare `.vox`, in place of a tomb
    #[arg(long, value_name = "FILE")]
    pub(crate) level: Option<PathBuf>,

    /// How it looks: egypt, jungle, ice, or a theme file, which is read again whenever it changes
    #[arg(long, value_name = "NAME|FILE", conflicts_with = "replay")]
    pub(crate) theme: Option<PathBuf>,

    /// Leave out the traps, the creatures and the portals
    #[arg(long)]
    pub(crate) peaceful: bool,

    /// Play a plan file from `tomb export`, in place of a seed and the tomb's settings
    #[arg(long, value_name = "FILE", conflicts_with_all = RECIPE)]
    pub(crate) plan: Option<PathBuf>,

    /// Go on from a saved game; --difficulty, --config and --set change its rules
    #[arg(long, value_name = "FILE", conflicts_with_all = RECIPE, conflicts_with_all = NEW_GAME)]
    pub(crate) load: Option<PathBuf>,

    /// Watch a recording; with `--load`, from that save on
    #[arg(long, value_name = "FILE", conflicts_with_all = RECIPE, conflicts_with_all = NEW_GAME, conflicts_with_all = RULES)]
    pub(crate) replay: Option<PathBuf>,

    /// Record the game, and write the recording on exit
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,

    /// Watch the bot play; Enter takes over
    #[arg(long, conflicts_with = "replay")]
    pub(crate) autoplay: bool,

    /// The file that F5 writes and F9 reads
    #[arg(long, value_name = "FILE", default_value = "quick.save", conflicts_with = "headless")]
    pub(crate) quick_save: PathBuf,

    /// Start at a named view
    #[arg(long, value_name = "NAME", conflicts_with = "replay")]
    pub(crate) view: Option<View>,

    /// Write one frame to a file and exit; needs no display
    #[arg(long, value_name = "FILE.png", value_parser = png_name)]
    pub(crate) screenshot: Option<PathBuf>,

    /// Put the HUD and the player's hand in the screenshot
    #[arg(long, requires = "screenshot")]
    pub(crate) hud: bool,

    /// Play and draw this many frames with no window, print how long they took, and exit
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub(crate) frames: Option<u32>,

    /// Draw the scene with at most this many million pixels, and stretch it to fit; by default 2.1, and all for a screenshot
    #[arg(long, value_name = "N", value_parser = megapixels)]
    pub(crate) megapixels: Option<f32>,

    /// The size of the window or the screenshot
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1280x720", value_parser = size)]
    pub(crate) size: UVec2,

    /// How far around the camera the world is built, in metres
    #[arg(long, value_name = "N", default_value_t = 96, value_parser = clap::value_parser!(u32).range(16..=512))]
    pub(crate) view_distance: u32,

    /// Play this long before the screenshot or the timed frames; by default, as long as the view or the replay needs
    #[arg(long, value_name = "SECONDS", requires = "headless", value_parser = seconds)]
    pub(crate) wait: Option<f32>,

    /// Draw all that is in the frustum, even behind walls
    #[arg(long)]
    pub(crate) no_occlusion: bool,

    /// Show how much is drawn: in an overlay, or with a screenshot on standard error
    #[arg(long)]
    pub(crate) counts: bool,

    /// Print a line on standard error for each hit
    #[arg(long)]
    pub(crate) log_hits: bool,

    /// Print the player's state as a line of JSON whenever it changes
    #[arg(long, conflicts_with = "headless")]
    pub(crate) trace: bool,
}

impl Args {
    pub(crate) fn options(&self) -> Options<'_> {
        Options { difficulty: self.difficulty, config: self.config.as_deref(), set: &self.set }
    }
}

fn png_name(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = text.to_lowercase().ends_with(".png");
    is_png.then(|| text.into()).ok_or("the name must end in `.png`")
}

fn seconds(text: &str) -> Result<f32, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds));
    seconds.ok_or("expected a number from 0 to 3600")
}

fn megapixels(text: &str) -> Result<f32, &'static str> {
    let megapixels = text.parse().ok().filter(|megapixels| (0.01..=100.0).contains(megapixels));
    megapixels.ok_or("expected a number from 0.01 to 100")
}

fn size(text: &str) -> Result<UVec2, &'static str> {
    let pixels = |side: &str| side.parse().ok().filter(|pixels| (1..=8192).contains(pixels));
    let sides = text.split_once(['x', 'X']).and_then(|(w, h)| pixels(w).zip(pixels(h)));
    sides.map(UVec2::from).ok_or("expected two numbers from 1 to 8192, such as 1280x720")
}
