//! Damage to bytes that are mostly numbers. The fuzzer of `tomb-io` uses it too.

use tomb_core::Stream;

pub(crate) const WAYS: u32 = 8;

/// Way 0 cuts them short. Returns the place.
pub(crate) fn damage(bytes: &mut Vec<u8>, way: u32, stream: &mut Stream) -> usize {
    let at = stream.below(bytes.len() as u32) as usize;
    let Some(rest) = bytes.get_mut(at..).filter(|rest| !rest.is_empty()) else { return at };
    match way % WAYS {
        0 => bytes.truncate(at),
        1 => rest[0] ^= 1 << stream.below(8),
        2 => rest[0] = 0x7f,
        3 => drop(bytes.splice(at..at, [0xff; 8])),
        4 => rest[0] = stream.below(3) as u8,
        5 => {
            let floats = [0.0, -1.0, 1e-40, 1e9, -1e9, f32::MAX, f32::INFINITY, f32::NEG_INFINITY];
            let float = stream.pick(&floats).unwrap().to_le_bytes();
            rest.iter_mut().zip(float).for_each(|(old, new)| *old = new);
        }
        // The largest number of some width takes the place of one number, so that all that follows
        // is still read as it was.
        _ => {
            let end = at + rest.iter().position(|byte| *byte < 0x80).unwrap_or(0);
            let bits: u32 = *stream.pick(&[8, 16, 20, 28, 31, 32, 32, 62, 64]).unwrap();
            let mut number = vec![0xff; (bits as usize - 1) / 7];
            number.push((1 << ((bits - 1) % 7 + 1)) - 1);
            number[0] -= stream.below(2) as u8;
            bytes.splice(at..=end, number);
        }
    }
    at
}
