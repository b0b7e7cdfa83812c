//! From a file's bytes to text, however an editor saved it.

use std::{borrow::Cow, fs::File, io::Read, path::Path};

use super::error::{Place, ReadError};

/// Hundreds of times what a settings file with every comment takes.
const MAX_MIB: u64 = 1;

/// Reads no further than the limit, so that an endless file is an error too.
pub(crate) fn read_bytes(path: &Path, max_mib: u64, kind: &str) -> Result<Vec<u8>, ReadError> {
    let place = Place::whole(path.display());
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take((max_mib << 20) + 1).read_to_end(&mut bytes))
        .map_err(|cause| ReadError::unreadable(&place, &cause))?;
    if bytes.len() as u64 > max_mib << 20 {
        return Err(
            place.error(format_args!("the file is over {max_mib} MiB, the limit for {kind}"))
        );
    }
    Ok(bytes)
}

/// `kind` says in an error what the limit is for.
pub(super) fn read(path: &Path, kind: &str) -> Result<String, ReadError> {
    let bytes = read_bytes(path, MAX_MIB, kind)?;
    Ok(match utf16(&bytes) {
        Some(units) => String::from_utf16_lossy(&units),
        // Bytes of an older code page can only be right in a comment, where they do not matter.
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

/// Takes out what editors put in unseen, and keeps every line where it was.
pub(super) fn plain(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let plain = |character| match character {
        '\r' => '\n',
        '\u{a0}' => ' ',
        '\u{2212}' => '-',
        '\u{201c}' | '\u{201d}' => '"',
        other => other,
    };
    text.chars().map(plain).collect()
}
