use std::{convert::Infallible, fmt, str::FromStr};

use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
};

use crate::Digest;

/// What a tomb grows from: a number or any text.
///
/// A number is the same seed as its decimal text, and leading zeros and surrounding white space do
/// not count, so `7`, `"7"` and `" 007"` are one seed. Letter case counts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Seed(String);

impl Seed {
    /// The random stream for one purpose. Streams with different names are independent, so what
    /// one pass draws never changes another.
    pub fn stream(&self, name: &str) -> Stream {
        self.numbered_stream(name, 0)
    }

    /// One of many independent streams for a purpose, such as one for each floor.
    pub fn numbered_stream(&self, name: &str, number: u64) -> Stream {
        let key = Digest::default().text(&self.0).text(name).number(number).finish();
        Stream(Xoshiro256PlusPlus::seed_from_u64(key))
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(number.to_string())
    }
}

impl From<&str> for Seed {
    fn from(text: &str) -> Self {
        let text = text.trim();
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Self(text.to_owned());
        }
        Self(match digits.trim_start_matches('0') {
            "" => "0".into(),
            digits if text.starts_with('-') => format!("-{digits}"),
            digits => digits.into(),
        })
    }
}

impl From<String> for Seed {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<&Seed> for Seed {
    fn from(seed: &Seed) -> Self {
        seed.clone()
    }
}

impl FromStr for Seed {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.into())
    }
}

/// `{:#}` keeps to one line: it escapes each character that a terminal would obey.
impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return f.pad(&self.0);
        }
        self.0.chars().try_for_each(|letter| match letter.is_control() {
            true => write!(f, "{}", letter.escape_debug()),
            false => write!(f, "{letter}"),
        })
    }
}

/// Random numbers from a [`Seed`], the same on every platform.
///
/// Ranges and shuffles are written out here, because `rand` may change its own between versions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// A number from 0 up to but not including `bound`; 0 when `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        // Scaling 64 bits down to at most 32 leaves a bias under one in four billion.
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    /// A number from `low` to `high`, both included; `low` when `high` is lower.
    #[inline]
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        let span = high.max(low).abs_diff(low).saturating_add(1);
        low.wrapping_add_unsigned(self.below(span))
    }

    /// True `times` out of `out_of` on average.
    #[inline]
    pub fn chance(&mut self, times: u32, out_of: u32) -> bool {
        self.below(out_of) < times
    }

    /// One of the items, or `None` when there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below((last as u32).saturating_add(1)) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_alternate_form_keeps_to_one_line() {
        let seed = Seed::from(String::from("é\n\u{1b}[0m"));
        assert_eq!(format!("{seed} {seed:#}"), "é\n\u{1b}[0m é\\n\\u{1b}[0m");
    }

    #[test]
    fn a_number_is_the_same_seed_as_its_text() {
        assert_eq!(Seed::from(7), Seed::from(" 007\n"));
        assert_ne!(Seed::from(7), Seed::from("-7"));
        let huge = "99999999999999999999999";
        assert_eq!(Seed::from(huge).to_string(), huge);
        assert_eq!(Seed::from(&*format!("+00{huge}")).to_string(), huge);
        let typed = ["-007", "-0", "-", "0x07", "--7"].map(|text| Seed::from(text).to_string());
        assert_eq!(typed, ["-7", "0", "-", "0x07", "--7"]);
    }

    #[test]
    fn streams_differ_by_seed_name_and_number() {
        let draw = |seed: u64, name, n| Seed::from(seed).numbered_stream(name, n).below(u32::MAX);
        let draws = [draw(1, "a", 0), draw(2, "a", 0), draw(1, "b", 0), draw(1, "a", 1)];
        assert_eq!(BTreeSet::from(draws).len(), 4);
    }

    #[test]
    fn ranges_reach_both_ends_and_no_further() {
        let mut stream = Seed::from(1).stream("test");
        let seen: BTreeSet<_> = (0..200).map(|_| stream.between(-2, 2)).collect();
        assert_eq!(seen, BTreeSet::from([-2, -1, 0, 1, 2]));
        assert_eq!(stream.between(5, -5), 5);
        assert_eq!(stream.pick::<u8>(&[]), None);
    }

    #[test]
    fn a_shuffle_reaches_every_order() {
        let mut stream = Seed::from(1).stream("test");
        let shuffled = |_| {
            let mut items = [1, 2, 3];
            stream.shuffle(&mut items);
            items
        };
        assert_eq!((0..200).map(shuffled).collect::<BTreeSet<_>>().len(), 6);
    }
}
