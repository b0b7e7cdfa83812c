//! Cuts a file into chunks, and hands them to dot_vox one at a time.
//!
//! Given a whole file, dot_vox recurses into nested chunks without limit, stops at a cut without a
//! word, and drops the chunks that it cannot parse. It also forgets the ids of nodes and layers, so
//! one dropped chunk would renumber all that follow.

use dot_vox::DotVoxData;

const CUT_SHORT: &str = "the file is cut short";

#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    pub(super) name: &'a [u8; 4],
    pub(super) content: &'a [u8],
}

/// The children of the file's main chunk. Their own children mean nothing, and are skipped.
pub(super) fn split(
    file: &[u8],
) -> Result<impl Iterator<Item = Result<Chunk<'_>, String>>, String> {
    let rest = file.strip_prefix(b"VOX ").ok_or("this is not a MagicaVoxel .vox file")?;
    // Versions only ever add kinds of chunk, so the number is not needed.
    let (header, mut rest) = rest.split_at_checked(16).ok_or(CUT_SHORT)?;
    if header[4..8] != *b"MAIN" {
        return Err("the file has no MAIN chunk".into());
    }
    // Exporters get both of its lengths wrong. It never has content, and its children go on for as
    // long as there are whole chunks. So the second length only tells a cut from trailing bytes.
    let (found, claimed) = (rest.len(), take_number(&mut &header[12..]).unwrap_or(0) as usize);
    if claimed > found {
        return Err(format!(
            "{CUT_SHORT}, or its MAIN chunk has the wrong length: it claims {claimed} bytes, and {found} follow"
        ));
    }
    let trailing = if claimed == 0 { 0 } else { found - claimed };
    Ok(std::iter::from_fn(move || {
        let is_claimed = rest.len() > trailing;
        let chunk = take_chunk(&mut rest);
        if chunk.is_none() {
            rest = &[];
        }
        match is_claimed {
            true => Some(chunk.ok_or_else(|| CUT_SHORT.into())),
            false => chunk.filter(|chunk| chunk.name.iter().all(u8::is_ascii_alphanumeric)).map(Ok),
        }
    }))
}

/// What dot_vox makes of a file of just these chunks.
pub(super) fn decode(chunks: &[Chunk]) -> Option<DotVoxData> {
    let header = |name: &[u8; 4], content: usize, children: usize| {
        [*name, (content as u32).to_le_bytes(), (children as u32).to_le_bytes()]
    };
    let length = chunks.iter().map(|chunk| 12 + chunk.content.len()).sum();
    let mut file = [b"VOX \x96\0\0\0", header(b"MAIN", 0, length).as_flattened()].concat();
    for chunk in chunks {
        file.extend(header(chunk.name, chunk.content.len(), 0).as_flattened());
        file.extend(chunk.content);
    }
    dot_vox::load_bytes(&file).ok()
}

/// Decodes a node or a layer, and finds its id.
pub(super) fn decode_numbered(chunk: Chunk) -> Option<(u32, DotVoxData)> {
    let mut rest = chunk.content;
    let (id, pairs) = (take_number(&mut rest)?, take_number(&mut rest)?);
    // dot_vox wants UTF-8, but names come in any code page. We read none, so blot them out.
    let mut content = chunk.content[..8].to_vec();
    for _ in 0..2 * u64::from(pairs) {
        let length = take_number(&mut rest)?;
        let text = rest.split_off(..length as usize)?;
        content.extend(length.to_le_bytes());
        content.extend(text.iter().map(|&byte| if byte.is_ascii() { byte } else { b'?' }));
    }
    content.extend(rest);
    Some((id, decode(&[Chunk { content: &content, ..chunk }])?))
}

fn take_chunk<'a>(bytes: &mut &'a [u8]) -> Option<Chunk<'a>> {
    let name = bytes.split_off(..4)?.first_chunk()?;
    let (content, children) = (take_number(bytes)?, take_number(bytes)?);
    let content = bytes.split_off(..content as usize)?;
    bytes.split_off(..children as usize).map(|_| Chunk { name, content })
}

pub(super) fn take_number(bytes: &mut &[u8]) -> Option<u32> {
    bytes.split_off(..4)?.first_chunk().copied().map(u32::from_le_bytes)
}
