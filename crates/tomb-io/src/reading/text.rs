//! From a file's bytes to text, however an editor saved it.

use std::{borrow::Cow, fs::File, io::Read, path::Path};

use super::error::{Place, ReadError};

/// Hundreds of times what a settings file with every comment takes.
const MAX_MIB: u64 = 1;
/// The bytes by which a file's kind is judged.
const HEAD: u64 = 4096;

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
    let (file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
    check(file.metadata().map_err(unreadable)?.len())?;
    (&file).take(HEAD).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 == HEAD && may_be_one(&bytes) {
        file.take(limit + 1 - HEAD).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    check(bytes.len() as u64).map(|()| bytes)
}

/// `kind` says in an error what the limit is for.
pub(crate) fn read(path: &Path, kind: &str) -> Result<String, ReadError> {
    let bytes = read_bytes(path, MAX_MIB, kind, |_| true)?;
    Ok(match utf16(&bytes) {
        Some(units) => String::from_utf16_lossy(&units),
        // Bytes of an older code page do not matter in a comment, and a text with one is refused.
        None => String::from_utf8_lossy(&bytes).into_owned(),
    })
}

/// The text with every character as it is, or `None` if it is neither UTF-8 nor UTF-16.
pub(crate) fn exact(bytes: &[u8]) -> Option<Cow<'_, str>> {
    match utf16(bytes) {
        Some(units) => String::from_utf16(&units).ok().map(Cow::Owned),
        None => str::from_utf8(bytes).ok().map(Cow::Borrowed),
    }
}

/// The code units, if it is UTF-16. A byte left over becomes a unit that is never valid at the end.
fn utf16(bytes: &[u8]) -> Option<Vec<u16>> {
    // Our files start with ASCII, so a zero in the first two bytes gives UTF-16 away without a mark.
    let unit = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => u16::from_be_bytes,
        _ => return None,
    };
    let (pairs, odd_byte) = bytes.as_chunks();
    Some(pairs.iter().copied().map(unit).chain(odd_byte.iter().map(|_| 0xd800)).collect())
}

/// Without a byte-order mark, and with `\n` at the end of each line.
pub(crate) fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
