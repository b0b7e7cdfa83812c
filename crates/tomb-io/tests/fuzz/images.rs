//! Damage to a PNG, under mended checksums.

use tomb_core::Stream;

use crate::readers::damage_bytes;

/// The signature, and the length of the first chunk.
const HEADER_AT: usize = 12;

pub(crate) fn damage(file: &mut Vec<u8>, stream: &mut Stream) -> String {
    let damage = match file.get_mut(HEADER_AT + 4..HEADER_AT + 14) {
        Some(header) if stream.chance(1, 2) => {
            let size: u32 = *stream.pick(&[0, 1, 8, 16, 17, 4096, 4097, u32::MAX]).unwrap();
            let [depth, colours] =
                [&[1, 4, 8, 16][..], &[0, 2, 3, 4, 6]].map(|it| *stream.pick(it).unwrap());
            header.copy_from_slice(
                &[&size.to_be_bytes()[..], &size.to_be_bytes(), &[depth, colours]].concat(),
            );
            format!("{size} pixels of type {colours} and depth {depth}")
        }
        _ => damage_bytes(file, stream),
    };
    let mut at = HEADER_AT;
    while let Some(length) =
        file.get(at - 4..at).map(|it| u32::from_be_bytes(it.try_into().unwrap()))
        && let Some(chunk) = file.get_mut(at..at + length as usize + 8)
    {
        let (content, checksum) = chunk.split_last_chunk_mut().unwrap();
        let mut sum = flate2::Crc::new();
        sum.update(content);
        *checksum = sum.sum().to_be_bytes();
        at += length as usize + 12;
    }
    damage
}
