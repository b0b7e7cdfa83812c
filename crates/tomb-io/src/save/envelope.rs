//! What saves and replays are wrapped in: a mark, a version, a length and a checksum, and then
//! compressed sections.

use std::io::{self, Read, Write};

use flate2::{Compression, Crc, bufread::DeflateDecoder, write::DeflateEncoder};

/// It rises with the version of the plans or of the state, so that an older release says so.
const VERSION: u32 = 2;
/// For a file, and for all its sections unpacked: twice what the largest tomb takes.
pub(super) const MAX_MIB: u64 = 2048;
/// How many times its own length a body may unpack to. Deflate alone would allow a thousand.
const MAX_RATIO: u64 = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Save,
    Replay,
}

impl Sort {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Save => "a save",
            Self::Replay => "a replay",
        }
    }

    fn mark(self) -> &'static [u8; 8] {
        match self {
            Self::Save => b"tombsave",
            Self::Replay => b"tombplay",
        }
    }
}

/// Whether a file starts as a save or a replay does.
pub(super) fn is_marked(head: &[u8]) -> bool {
    [Sort::Save, Sort::Replay].iter().any(|sort| head.starts_with(sort.mark()))
}

pub(super) fn seal(sort: Sort, sections: &[&[u8]], mut out: impl Write) -> io::Result<()> {
    let unpacked: u64 = sections.iter().map(|section| section.len() as u64 + 8).sum();
    if unpacked > MAX_MIB << 20 {
        let cause = format!("it would unpack to over {MAX_MIB} MiB, the limit for {}", sort.noun());
        return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
    }
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::default());
    for section in sections {
        packer.write_all(&(section.len() as u64).to_le_bytes())?;
        packer.write_all(section)?;
    }
    let mut body = packer.finish()?;
    // What packs too well is padded, so that whatever is written can be read.
    body.resize(body.len().max(unpacked.div_ceil(MAX_RATIO) as usize), 0);
    let (length, checksum) = ((body.len() as u64).to_le_bytes(), checksum(&body).to_le_bytes());
    let parts = [&sort.mark()[..], &VERSION.to_le_bytes(), &length, &checksum, &body];
    parts.into_iter().try_for_each(|part| out.write_all(part))
}

/// The sections, or why there are none.
pub(super) fn open<const N: usize>(sort: Sort, mut bytes: &[u8]) -> Result<[Vec<u8>; N], String> {
    let (whole, noun) = (bytes.len(), sort.noun());
    if !sort.mark().starts_with(&bytes[..whole.min(8)]) {
        let other =
            [Sort::Save, Sort::Replay].into_iter().find(|sort| bytes.starts_with(sort.mark()));
        let what = other.map(|sort| format!(", but {}", sort.noun())).unwrap_or_default();
        return Err(format!("this is not {noun} of a tomb game{what}"));
    }
    let cut = |_| format!("the file was cut short: it ends after {whole} bytes");
    let [_, version] = [field::<8>(&mut bytes), field::<4>(&mut bytes)];
    match version.map_err(cut)? {
        0 | 256.. => return Err("the file is damaged: no release has its version".into()),
        version if version > VERSION.into() => {
            return Err(format!(
                "this is {noun} of version {version}, and this release reads up to version \
                 {VERSION}; use a newer release"
            ));
        }
        _ => {}
    }
    let (length, sum) =
        (field::<8>(&mut bytes).map_err(cut)?, field::<4>(&mut bytes).map_err(cut)?);
    let is_intact = sum == u64::from(checksum(bytes));
    if !is_intact && length > bytes.len() as u64 {
        return Err(cut(io::ErrorKind::UnexpectedEof.into()));
    }
    if !is_intact || length != bytes.len() as u64 {
        return Err("the file is damaged: its checksum does not match".into());
    }

    let mut body = DeflateDecoder::new(bytes);
    let mut room = (MAX_MIB << 20).min(length.saturating_mul(MAX_RATIO));
    let mut sections = [const { Vec::new() }; N];
    for section in &mut sections {
        let damaged = |cause| format!("the file is damaged: {cause}");
        let length = field::<8>(&mut body).map_err(damaged)?;
        room = room
            .checked_sub(length)
            .ok_or_else(|| format!("it unpacks to over {MAX_RATIO} times its size or {MAX_MIB} MiB, the limits for {noun}"))?;
        if (&mut body).take(length).read_to_end(section).map_err(damaged)? as u64 != length {
            return Err(damaged(io::ErrorKind::UnexpectedEof.into()));
        }
    }
    Ok(sections)
}

/// A number of so many bytes, the lowest first.
fn field<const BYTES: usize>(from: &mut impl Read) -> io::Result<u64> {
    let mut number = [0; 8];
    from.read_exact(&mut number[..BYTES]).map(|()| u64::from_le_bytes(number))
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}
