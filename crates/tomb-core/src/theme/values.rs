//! The values that a theme writes as text.

use std::{fmt, str::FromStr};

/// The name of a pattern, a model or a prop. It is a word, or a prefix, a colon and a word, of `a`
/// to `z`, digits and `_`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "String", into = "String"))]
pub struct ShortName([u8; Self::MAX_LENGTH]);

impl ShortName {
    /// The most characters in a name. It is held in place, so that it is `Copy`.
    pub const MAX_LENGTH: usize = 32;

    /// `None` unless the text is such a name.
    pub const fn new(text: &str) -> Option<Self> {
        let (text, mut padded) = (text.as_bytes(), [0; Self::MAX_LENGTH]);
        let (mut at, mut has_prefix) = (0, false);
        while at < text.len() && at < Self::MAX_LENGTH {
            match text[at] {
                b'a'..=b'z' | b'0'..=b'9' | b'_' => {}
                b':' if !has_prefix && at > 0 && at + 1 < text.len() => has_prefix = true,
                _ => return None,
            }
            padded[at] = text[at];
            at += 1;
        }
        if at > 0 && at == text.len() { Some(Self(padded)) } else { None }
    }

    /// For a constant. It panics unless the text is such a name.
    pub const fn of(text: &'static str) -> Self {
        Self::new(text).expect("a name is of `a` to `z`, digits and `_`, in at most 32 characters")
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl FromStr for ShortName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let rule = "`a` to `z`, digits and `_`, with at most one colon";
        Self::new(text).ok_or_else(|| {
            format!("`{text:.40}` is not a name of up to {} of {rule}", Self::MAX_LENGTH)
        })
    }
}

impl fmt::Display for ShortName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for ShortName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

/// Red, green and blue in sRGB. As text it is `#rrggbb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "String", into = "String"))]
#[expect(clippy::exhaustive_structs, reason = "it is complete")]
pub struct Colour(pub [u8; 3]);

impl FromStr for Colour {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex);
        let number =
            number.ok_or_else(|| format!("`{text:.40}` is not a colour such as \"#c2986c\""));
        let [_, colour @ ..] = number?.to_be_bytes();
        Ok(Self(colour))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// The conversions that serde asks for.
macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl TryFrom<String> for $type {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }

        impl From<$type> for String {
            fn from(value: $type) -> Self {
                value.to_string()
            }
        }
    )*};
}
as_text!(ShortName, Colour);
