use std::{fmt, str::FromStr};

use crate::theme::ShortName;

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
pub struct MarkerName(ShortName);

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
    pub const MAX_LENGTH: usize = ShortName::MAX_LENGTH;

    /// The name as text.
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl FromStr for MarkerName {
    type Err = MarkerNameError;

    fn from_str(text: &str) -> Result<Self, MarkerNameError> {
        ShortName::new(text).filter(|_| text.contains(':')).map(Self).ok_or(MarkerNameError)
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
