//! From a file's bytes to text, however an editor saved it.

use std::{borrow::Cow, fs::File, io::Read, path::Path};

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

/// The text, and whether some bytes had to be replaced. encoding_rs does this too, but brings 140 kB
/// of other encodings' tables into a gzipped wasm.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let unit = match bytes {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            let text =
                String::from_utf8_lossy(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes));
            let is_damaged = matches!(text, Cow::Owned(_));
            return (text, is_damaged);
        }
    };
    // Half a unit at the end counts as a lone surrogate.
    let units = bytes[2..].chunks(2).map(|pair| pair.try_into().map_or(0xd800, unit));
    let units = Vec::from_iter(units);
    let whole = String::from_utf16(&units).map(|text| (text.into(), false));
    whole.unwrap_or_else(|_| (String::from_utf16_lossy(&units).into(), true))
}

/// Without a byte-order mark, and with `\n` at the end of each line.
pub(crate) fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
