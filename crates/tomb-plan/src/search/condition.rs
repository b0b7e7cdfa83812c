//! A question about one measure, as someone types it.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::measure::{Measure, NONE, Reading, Survey};
use crate::{Settings, SettingsError, Value};

/// Each with the results of a comparison that meet it. One that starts another comes after that.
const OPERATORS: [(&str, &[Ordering]); 7] = [
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("==", &[Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// Why there can be no [`Search`](crate::Search).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The settings make no tomb.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// A condition has no operator.
    #[error(
        "`{0}` is no condition; write a measure, one of = != < <= > >= and a value, as in `rooms>=60`"
    )]
    NoOperator(String),
    /// No measure has the name.
    #[error("unknown measure `{name}`; the nearest is `{nearest}`")]
    #[non_exhaustive]
    UnknownMeasure {
        /// What was asked for.
        name: String,
        /// The measure whose name is most like it.
        nearest: String,
    },
    /// The measure cannot be compared with that value, or in that way.
    #[error("in `{condition}`, the measure takes {expected}")]
    #[non_exhaustive]
    BadValue {
        /// The whole condition.
        condition: String,
        /// What would do.
        expected: String,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Condition {
    pub(super) measure: Measure,
    accepted: &'static [Ordering],
    value: Value,
}

impl Condition {
    pub(super) fn parse(text: &str, settings: &Settings) -> Result<Self, SearchError> {
        let shown =
            |text: &str| text.chars().take(80).collect::<String>().escape_debug().to_string();
        let plain = |word: &str| {
            word.trim().trim_matches(['"', '\'']).to_lowercase().replace(['-', ' '], "_")
        };
        let (name, rest) = text.split_at(text.find(['=', '!', '<', '>']).unwrap_or(0));
        let operator = OPERATORS
            .iter()
            .find_map(|&(sign, accepted)| Some((accepted, rest.strip_prefix(sign)?)));
        let (accepted, value) = operator.ok_or_else(|| SearchError::NoOperator(shown(text)))?;

        let wanted = plain(name);
        let Some(measure) = Measure::all(settings).find(|measure| plain(&measure.name) == wanted)
        else {
            let (name, wanted) = (shown(name.trim()), shown(&wanted));
            // Either part of a name may have been given alone.
            let likeness = |name: &str| {
                let whole = strsim::normalized_damerau_levenshtein(&wanted, name);
                name.split('.')
                    .map(|part| strsim::normalized_damerau_levenshtein(&wanted, part) - 0.01)
                    .fold(whole, f64::max)
            };
            let names = Measure::all(settings).map(|measure| measure.name);
            let nearest =
                names.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
            return Err(SearchError::UnknownMeasure { name, nearest });
        };

        let (word, is_equality) =
            (plain(value), accepted.contains(&Less) == accepted.contains(&Greater));
        let number = value.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let refuse = |expected| Err(SearchError::BadValue { condition: shown(text), expected });
        let value = match (&measure.reading, number) {
            _ if is_equality && word == NONE => Value::Text(word),
            (Reading::Word(words, _), _) if is_equality && words.contains(&&*word) => {
                Value::Text(word)
            }
            (Reading::Word(words, _), _) => {
                return refuse(format!("= or != and one of {}", words.join(", ")));
            }
            (_, Some(number)) => Value::Number(number),
            (_, None) => return refuse("a number".into()),
        };
        Ok(Self { measure, accepted, value })
    }

    pub(super) fn holds(&self, tomb: &Survey) -> bool {
        match (self.measure.read(tomb), &self.value) {
            (Value::Number(found), Value::Number(wanted)) => {
                found.partial_cmp(wanted).is_some_and(|order| self.accepted.contains(&order))
            }
            (found, wanted) if found == *wanted => self.accepted == [Equal],
            _ => self.accepted == [Less, Greater],
        }
    }
}
