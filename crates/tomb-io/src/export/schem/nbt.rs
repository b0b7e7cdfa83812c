//! The few of Minecraft's named binary tags that a schematic needs.

const END: u8 = 0;
const SHORT: u8 = 2;
const INT: u8 = 3;
const BYTE_ARRAY: u8 = 7;
const STRING: u8 = 8;
const COMPOUND: u8 = 10;
const INT_ARRAY: u8 = 11;

#[derive(Default)]
pub(super) struct Tags(pub(super) Vec<u8>);

impl Tags {
    /// Starts a compound, which lasts until [`close`](Self::close).
    pub(super) fn open(&mut self, name: &str) -> &mut Self {
        self.tag(COMPOUND, name, &[])
    }

    pub(super) fn close(&mut self) -> &mut Self {
        self.0.push(END);
        self
    }

    pub(super) fn short(&mut self, name: &str, value: u16) -> &mut Self {
        self.tag(SHORT, name, &value.to_be_bytes())
    }

    pub(super) fn int(&mut self, name: &str, value: i32) -> &mut Self {
        self.tag(INT, name, &value.to_be_bytes())
    }

    pub(super) fn vector(&mut self, name: &str, [x, y, z]: [i32; 3]) -> &mut Self {
        self.tag(INT_ARRAY, name, [3, x, y, z].map(i32::to_be_bytes).as_flattened())
    }

    pub(super) fn text(&mut self, name: &str, value: &str) -> &mut Self {
        self.tag(STRING, name, &string(value))
    }

    /// Starts an array. Its bytes have to follow.
    pub(super) fn byte_array(&mut self, name: &str, length: u32) -> &mut Self {
        self.tag(BYTE_ARRAY, name, &length.to_be_bytes())
    }

    fn tag(&mut self, kind: u8, name: &str, payload: &[u8]) -> &mut Self {
        self.0.extend([&[kind], &*string(name), payload].concat());
        self
    }
}

/// A length, and as many whole characters as it can count, in Java's variant of UTF-8: each UTF-16
/// unit is encoded on its own, and zero takes two bytes.
fn string(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for character in text.chars() {
        let before = bytes.len();
        for &mut unit in character.encode_utf16(&mut [0; 2]) {
            let [high, middle, low] = [12, 6, 0].map(|shift| (unit >> shift) as u8 & 0x3f);
            match unit {
                1..0x80 => bytes.push(unit as u8),
                0 | 0x80..0x800 => bytes.extend([0xc0 | middle, 0x80 | low]),
                _ => bytes.extend([0xe0 | high, 0x80 | middle, 0x80 | low]),
            }
        }
        // Some readers take the length to be signed.
        if bytes.len() > i16::MAX as usize {
            bytes.truncate(before);
            break;
        }
    }
    [&(bytes.len() as u16).to_be_bytes(), &*bytes].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_encoded_as_java_does() {
        assert_eq!(string("aé€"), b"\0\x06a\xc3\xa9\xe2\x82\xac");
        assert_eq!(string("\0\u{13080}"), b"\0\x08\xc0\x80\xed\xa0\x8c\xed\xb2\x80");
    }

    #[test]
    fn long_text_is_cut_between_characters() {
        let bytes = string(&"\u{13080}".repeat(20_000));
        assert_eq!((&bytes[..2], bytes.len()), (&32_766_u16.to_be_bytes()[..], 2 + 32_766));
    }
}
