//! All files that are read or written.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use tomb_core::Theme;
use tomb_game::{Game, Loader, Replay, Rules, Snapshot};
use tomb_io::command::{Files, FilesError};
pub(crate) use tomb_io::{read_level, read_plan, read_theme};

use super::store;
pub(crate) use super::store::{UNSAVED, write};
use crate::args::Args;

/// In full, so that a message says where it is.
pub(crate) fn quick_save(args: &Args) -> PathBuf {
    std::path::absolute(&args.quick_save).unwrap_or_else(|_| args.quick_save.clone())
}

/// The name or the file of the theme that the command line asks for, itself or by its settings file.
pub(crate) fn theme_source(args: &Args) -> Option<PathBuf> {
    args.theme.clone().or_else(|| tomb_io::command::theme_named_in(args.config.as_ref()?))
}

/// In its own theme, unless another is given.
pub(crate) fn open_save(file: &Path, theme: Option<Arc<Theme>>) -> anyhow::Result<Loader> {
    resume(store::read_save(file)?, file, theme)
}

/// The game starts from the `save`, if there is one, and else where the recording did.
pub(crate) fn open_replay(file: &Path, save: Option<&Path>) -> anyhow::Result<(Loader, Replay)> {
    let replay = tomb_io::read_replay(file)?;
    Ok((
        save.map_or_else(
            || resume(replay.start().clone(), file, None),
            |save| open_save(save, None),
        )?,
        replay,
    ))
}

pub(crate) fn resume(
    snapshot: Snapshot,
    file: &Path,
    theme: Option<Arc<Theme>>,
) -> anyhow::Result<Loader> {
    let loader = match theme {
        Some(theme) => Loader::resume_in(snapshot, Rules::default(), theme),
        None => Loader::resume(snapshot, Rules::default()),
    };
    loader.with_context(|| file.display().to_string())
}

pub(crate) fn save(game: &Game, file: &Path) -> anyhow::Result<()> {
    write(file, |out| tomb_io::write_save(&game.snapshot(), out))
}

/// Saves a game that an error has ended, beside the quick save and not over it.
pub(crate) fn rescue(game: &Game, quick_save: &Path) -> anyhow::Result<()> {
    let file = quick_save.with_added_extension("rescued");
    save(game, &file)?;
    super::output::note(format_args!("tomb-demo: go on with `--load {}`", file.display()));
    Ok(())
}

/// Does nothing unless there is a file to write and the game is being recorded.
pub(crate) fn save_recording(game: &Game, file: Option<&Path>) -> anyhow::Result<()> {
    let Some((file, replay)) = file.zip(game.replay()) else { return Ok(()) };
    write(file, |out| tomb_io::write_replay(&replay, out))
}

/// Writes the recording of a game that another is about to replace, under the first free name of
/// `FILE.1`, `FILE.2` and so on. Returns that name.
pub(crate) fn set_recording_aside(game: &Game, file: &Path) -> anyhow::Result<PathBuf> {
    let mut names = (1_u32..).map(|number| file.with_added_extension(number.to_string()));
    let free = names.find(|name| name.symlink_metadata().is_err()).context("no name is free")?;
    save_recording(game, Some(&free)).map(|()| free)
}

/// Finds a mistyped folder, and an output that is also an input, before the game is played.
pub(crate) fn check(args: &Args) -> Result<(), FilesError> {
    let mut files = Files::default();
    files.reads_with_maps("--level", args.level.as_deref());
    files.reads_with_maps("--config", args.config.as_deref());
    files.reads("--plan", args.plan.as_deref()).reads_theme(args.theme.as_deref());
    files.reads("--load", args.load.as_deref()).reads("--replay", args.replay.as_deref());
    files.writes("--screenshot", args.screenshot.as_deref(), None)?;
    files.writes("--record", args.record.as_deref(), None)?;
    let has_keys = args.screenshot.is_none() && args.frames.is_none();
    match files.writes("--quick-save", has_keys.then_some(&args.quick_save), Some("--load")) {
        // F5 says so, if it is ever pressed.
        Ok(_) | Err(FilesError::Unwritable { .. }) => Ok(()),
        Err(clash) => Err(clash),
    }
}
