use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Writes a file whole or not at all. If anything fails, the old file is as it was.
///
/// The content goes to a temporary file beside it, which then takes its place and its permissions.
/// A read-only file is refused. A symbolic link is followed, even to a file that is not there yet,
/// and a device or a pipe is written directly.
pub fn write_atomically(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &mut dyn Write| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&mut File::options().write(true).open(path)?);
    }
    let path = destination(path.as_ref())?;
    let mut draft = Draft { beside: &path, file: None };
    fill(&mut draft)?;
    let draft = draft.file.map_or_else(|| new_draft(&path), Ok)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// The full path of the regular file that a write would make or replace, if it may.
pub(crate) fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        let folder = fs::canonicalize(folder)?;
        let file = folder.join(name);
        match fs::read_link(&file) {
            Ok(target) => path = folder.join(target),
            Err(_) => return check_writable(&file).map(|()| file),
        }
    }
    Err(io::Error::new(io::ErrorKind::InvalidInput, "the path leads to no file"))
}

/// A rename would replace the file whatever its permissions are.
fn check_writable(file: &Path) -> io::Result<()> {
    match fs::metadata(file) {
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
        }
        Ok(_) => File::options().write(true).open(file).map(drop),
        Err(_) => Ok(()),
    }
}

/// It is made by the first write, so a program that is ended while it prepares that leaves none.
struct Draft<'a> {
    beside: &'a Path,
    file: Option<NamedTempFile>,
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let file = self.file.take().map_or_else(|| new_draft(self.beside), Ok)?;
        self.file.insert(file).as_file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Made like any other file, because a temporary one would be private to its owner.
fn new_draft(beside: &Path) -> io::Result<NamedTempFile> {
    let folder = beside.parent().unwrap_or(beside);
    tempfile::Builder::new().prefix(".tomb-").make_in(folder, |at| File::create_new(at))
}
