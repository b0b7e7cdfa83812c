use std::{fmt, str::FromStr};

/// The name of a kind of marker of your own, such as `mygame:altar`.
///
/// It is a prefix, a colon and a word, so that it never clashes with a kind of ours. Both are of
/// `a` to `z`, digits and `_`, and the whole has at most [`MarkerName::MAX_LENGTH`] characters.
///
/// ```
/// use tomb_core::MarkerKind;
///
/// assert_eq!(MarkerKind::Destination("mygame:altar".parse()?).name(), "mygame:altar");
/// # Ok::<(), tomb_core::MarkerNameError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MarkerName([u8; Self::MAX_LENGTH]);

/// Text is not a [`MarkerName`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a marker of your own is named like `mygame:altar`: a prefix, a colon and a word, of `a` to \
     `z`, digits and `_`, in at most {} characters",
    MarkerName::MAX_LENGTH
)]
#[non_exhaustive]
pub struct MarkerNameError;

impl MarkerName {
    /// The most characters in a name. It is held in place, so that a marker is `Copy`.
    pub const MAX_LENGTH: usize = 32;

    /// The name as text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl FromStr for MarkerName {
    type Err = MarkerNameError;

    fn from_str(text: &str) -> Result<Self, MarkerNameError> {
        let is_word = |word: &str| {
            !word.is_empty()
                && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
        };
        let is_valid = text.split_once(':').is_some_and(|(a, b)| is_word(a) && is_word(b));
        let mut padded = [0; Self::MAX_LENGTH];
        let start = padded.get_mut(..text.len()).filter(|_| is_valid).ok_or(MarkerNameError)?;
        start.copy_from_slice(text.as_bytes());
        Ok(Self(padded))
    }
}

impl fmt::Debug for MarkerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_a_prefix_and_comes_back_whole() {
        let longest = format!("a:{}", "9".repeat(30));
        for text in ["a:b", "my_game:altar_2", &longest] {
            assert_eq!(text.parse::<MarkerName>().unwrap().as_str(), text);
        }
        for text in ["", "torch", ":a", "a:", "a:b:c", "A:b", "a:b\0", "a:é", &(longest + "9")] {
            assert_eq!(text.parse::<MarkerName>(), Err(MarkerNameError), "{text}");
        }
    }
}
