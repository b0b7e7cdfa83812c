//! From a file's bytes to text, however an editor saved it.

use std::{fs::File, io::Read, path::Path};

use super::{error::Place, given};
use crate::ReadError;

/// Hundreds of times what a settings file with every comment takes.
const MAX_MIB: u64 = 1;
/// The bytes by which a file's kind is judged.
const HEAD: u64 = 4096;
pub(crate) const NOT_TEXT: &str =
    "this is not UTF-8, or UTF-16 with a byte-order mark; save it as one";

/// Reads no further than the limit, so that an endless file is an error too. Of a file whose start
/// shows that it cannot be of this kind, it gives only that start, for the parser to refuse.
pub(crate) fn read_bytes(
    path: &Path,
    max_mib: u64,
    kind: &str,
    may_be_one: fn(&[u8]) -> bool,
) -> Result<Vec<u8>, ReadError> {
    let (place, limit) = (Place::whole(path.display()), max_mib << 20);
    let unreadable = |cause| ReadError::unreadable(&place, &cause);
    let check = |length: u64| match length > limit {
        true => Err(place.error(format!("the file is over {max_mib} MiB, the limit for {kind}"))),
        false => Ok(()),
    };
    if let Some(bytes) = given::read(path).transpose().map_err(unreadable)? {
        return check(bytes.len() as u64).map(|()| bytes);
    }
    let (file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
    check(file.metadata().map_err(unreadable)?.len())?;
    (&file).take(HEAD).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 == HEAD && may_be_one(&bytes) {
        file.take(limit + 1 - HEAD).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    check(bytes.len() as u64).map(|()| bytes)
}

/// Reads UTF-8, or the UTF-16 that a byte-order mark announces. `kind` says in an error what the
/// limit is for.
#[cfg(feature = "import")]
pub(crate) fn read(path: &Path, kind: &str) -> Result<String, ReadError> {
    let bytes = read_bytes(path, MAX_MIB, kind, |_| true)?;
    // Bytes of an older code page do not matter in a comment, and a text with one is refused.
    let (text, _) = decode(&bytes);
    match text.contains('\0') {
        true => Err(Place::whole(path.display()).error(NOT_TEXT)),
        false => Ok(text.into_owned()),
    }
}

/// The text, and whether some bytes had to be replaced.
#[cfg(all(feature = "import", not(target_family = "wasm")))]
pub(crate) fn decode(bytes: &[u8]) -> (std::borrow::Cow<'_, str>, bool) {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    (text, is_damaged)
}

/// The same by a slower library, which brings no tables of other encodings into a download.
#[cfg(all(feature = "import", target_family = "wasm"))]
pub(crate) fn decode(bytes: &[u8]) -> (std::borrow::Cow<'_, str>, bool) {
    use encoding::{DecoderTrap, all::UTF_8};
    let decode = |trap| encoding::decode(bytes, trap, UTF_8).0;
    (decode(DecoderTrap::Replace).unwrap_or_default().into(), decode(DecoderTrap::Strict).is_err())
}

/// Without a byte-order mark, and with `\n` at the end of each line.
pub(crate) fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
