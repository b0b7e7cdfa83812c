//! Files in memory in place of the disk, for a browser, which has none.

use std::{
    cell::RefCell,
    io,
    path::{Component, Path, PathBuf},
};

struct Given {
    name: PathBuf,
    bytes: Vec<u8>,
    /// The path that it was first read for.
    stands_for: Option<PathBuf>,
}

thread_local! {
    static FILES: RefCell<Option<Vec<Given>>> = const { RefCell::new(None) };
}

/// Runs `read`, in which every reader on this thread sees only these files, and not the disk.
///
/// A file picker tells no folders. So a file also stands for one longer path that ends in its own, as
/// `chapel.vox` does for `rooms/chapel.vox`.
///
/// ```
/// # #[cfg(feature = "import")] {
/// let files = [("mine.toml", b"from = 'themes/base.toml'".to_vec()), ("base.toml", b"from = 'ice'".to_vec())];
/// assert_eq!(tomb_io::with_files(files, || tomb_io::read_theme("mine.toml"))?, tomb_io::read_theme("ice")?);
/// # }
/// # Ok::<(), tomb_io::ReadError>(())
/// ```
pub fn with_files<T>(
    files: impl IntoIterator<Item = (impl AsRef<Path>, Vec<u8>)>,
    read: impl FnOnce() -> T,
) -> T {
    /// Also after a panic.
    struct Restore(Option<Vec<Given>>);
    impl Drop for Restore {
        fn drop(&mut self) {
            FILES.set(self.0.take());
        }
    }
    let files = files.into_iter();
    let files =
        files.map(|(path, bytes)| Given { name: tidy(path.as_ref()), bytes, stands_for: None });
    let _outer = Restore(FILES.replace(Some(files.collect())));
    read()
}

/// `None` if the disk is to be read.
pub(crate) fn read(path: &Path) -> Option<io::Result<Vec<u8>>> {
    let path = tidy(path);
    FILES.with_borrow_mut(|files| {
        let ends = files.as_mut()?.iter_mut().filter(|file| path.ends_with(&file.name));
        let Some(file) = ends.max_by_key(|file| file.name.components().count()) else {
            return Some(Err(io::Error::other("it is not among the files that were given")));
        };
        Some(match file.stands_for.get_or_insert_with(|| path.clone()) {
            first if *first == path => Ok(file.bytes.clone()),
            first => Err(io::Error::other(format!(
                "the given `{}` already stands for `{}`; rename one of the two",
                file.name.display(),
                first.display()
            ))),
        })
    })
}

pub(crate) fn exists(path: &Path) -> bool {
    read(path).map_or_else(|| path.exists(), |found| found.is_ok())
}

/// Without `.`, and without a folder that `..` leaves again.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            part => tidy.push(part),
        }
    }
    tidy
}
