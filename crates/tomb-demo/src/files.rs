//! Saves and replays, to and from the disk.

use std::path::Path;

use anyhow::{Context, ensure};
use tomb_game::{Game, Loader, Replay, Rules, Snapshot};

pub(crate) fn open_save(file: &Path) -> anyhow::Result<Loader> {
    resume(tomb_io::read_save(file)?, file)
}

/// The game starts from the `save`, if there is one, and else where the recording did.
pub(crate) fn open_replay(file: &Path, save: Option<&Path>) -> anyhow::Result<(Loader, Replay)> {
    let replay = tomb_io::read_replay(file)?;
    Ok((save.map_or_else(|| resume(replay.start().clone(), file), open_save)?, replay))
}

fn resume(snapshot: Snapshot, file: &Path) -> anyhow::Result<Loader> {
    Loader::resume(snapshot, Rules::default()).with_context(|| file.display().to_string())
}

pub(crate) fn save(game: &Game, file: &Path) -> anyhow::Result<()> {
    write(file, |out| tomb_io::write_save(&game.snapshot(), out))
}

/// Saves a game that an error has ended, beside the quick save and not over it.
pub(crate) fn rescue(game: &Game, quick_save: &Path) -> anyhow::Result<()> {
    let file = quick_save.with_added_extension("rescued");
    save(game, &file)?;
    crate::output::note(format_args!("tomb-demo: go on with `--load {}`", file.display()));
    Ok(())
}

/// Does nothing unless there is a file to write and the game is being recorded.
pub(crate) fn save_recording(game: &Game, file: Option<&Path>) -> anyhow::Result<()> {
    let Some((file, replay)) = file.zip(game.replay()) else { return Ok(()) };
    write(file, |out| tomb_io::write_replay(&replay, out))
}

/// Finds a mistyped folder before the game is played, and not after.
pub(crate) fn check_place(file: &Path) -> anyhow::Result<()> {
    let folder = file.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "cannot write {}: its folder does not exist", file.display());
    ensure!(!file.is_dir(), "cannot write {}: it is a folder", file.display());
    Ok(())
}

pub(crate) fn write(
    file: &Path,
    fill: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>,
) -> anyhow::Result<()> {
    tomb_io::write_atomically(file, fill)
        .with_context(|| format!("cannot write {}", file.display()))
}
