use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
};

/// Writes a file whole or not at all. If anything fails, the old file is as it was.
///
/// The content goes to a temporary file beside it, which then takes its place and its permissions.
/// A symbolic link is followed, and a device or a pipe is written directly.
pub fn write_atomically(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    let path = &fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().to_owned());
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&File::options().write(true).open(path)?);
    }
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // Made like any other file, because a temporary one would be private to its owner.
    let draft =
        tempfile::Builder::new().prefix(".tomb-").make_in(folder, |at| File::create_new(at))?;
    fill(draft.as_file())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
