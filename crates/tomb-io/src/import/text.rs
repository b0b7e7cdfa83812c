//! From a file's bytes to text, however an editor saved it.

use std::{fs::File, io::Read, path::Path};

use super::error::{Place, ReadError};

/// Hundreds of times what a settings file with every comment takes.
const MAX_BYTES: u64 = 1 << 20;

pub(super) fn read(path: &Path) -> Result<String, ReadError> {
    let place = Place::whole(path.display());
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| ReadError::unreadable(&place, &cause))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(place.error("the file is over 1 MiB, the limit for settings"));
    }
    // Settings are ASCII, so a zero in the first two bytes gives UTF-16 away even without a mark.
    Ok(match bytes[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(&bytes, u16::from_be_bytes),
        // Bytes of an older code page can only be right in a comment, where they do not matter.
        _ => String::from_utf8_lossy(&bytes).into_owned(),
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd_byte) = bytes.as_chunks();
    let units = pairs.iter().copied().map(unit).chain(odd_byte.iter().map(|_| 0xfffd));
    String::from_utf16_lossy(&units.collect::<Vec<_>>())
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
