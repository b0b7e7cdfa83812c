use glam::IVec3;

/// A 64-bit FNV-1a hash that is the same on every platform and in every release.
///
/// It is not a [`std::hash::Hasher`] on purpose: that trait feeds in `usize` lengths and native
/// byte order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Digest(u64);

impl Default for Digest {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Digest {
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
        self
    }

    /// Adds a number.
    pub fn number(&mut self, number: u64) -> &mut Self {
        self.bytes(&number.to_le_bytes())
    }

    /// Adds the exact bits of each float.
    pub fn floats(&mut self, floats: &[f32]) -> &mut Self {
        floats.iter().fold(self, |digest, float| digest.bytes(&float.to_le_bytes()))
    }

    /// Adds a cell.
    pub fn cell(&mut self, cell: IVec3) -> &mut Self {
        cell.to_array().iter().fold(self, |digest, axis| digest.bytes(&axis.to_le_bytes()))
    }

    /// Adds a text, closed by a byte that UTF-8 never uses so that texts cannot run together.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes()).bytes(&[0xff])
    }

    /// The hash of all that was added.
    pub fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_published_fnv_1a_vectors() {
        assert_eq!(Digest::default().bytes(b"a").finish(), 0xaf63_dc4c_8601_ec8c);
        assert_eq!(Digest::default().bytes(b"foobar").finish(), 0x8594_4171_f739_67e8);
    }

    #[test]
    fn texts_do_not_run_together() {
        let hash = |a, b| Digest::default().text(a).text(b).finish();
        assert_ne!(hash("ab", "c"), hash("a", "bc"));
    }
}
