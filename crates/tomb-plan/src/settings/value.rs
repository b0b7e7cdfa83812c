//! The value of a setting, and the values that it may take.

use std::fmt;

/// The word that leaves a choice to the seed.
pub(super) const ANY: &str = "any";

/// The value of a setting, displayed as TOML.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Any number, whole or not.
    Number(f64),
    /// True or false.
    Switch(bool),
    /// A word.
    Text(String),
    /// Several values.
    List(Vec<Value>),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) if number.abs() >= 1e15 => write!(f, "{number:e}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Switch(on) => write!(f, "{on}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
        }
    }
}

/// The values that a setting takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Allowed {
    /// A whole number from the first to the second, both included.
    Whole(i32, i32),
    /// The same, or the word `any`, which leaves it to the seed.
    WholeOrAny(i32, i32),
    /// Any number from the first to the second, both included.
    Between(i32, i32),
    /// A number from 0 to 1.
    Share,
    /// True or false.
    Switch,
    /// Three whole numbers, each within this distance of zero.
    Cell(i32),
    /// One of these words.
    OneOf(&'static [&'static str]),
}

impl Allowed {
    pub(super) fn admits(self, value: &Value) -> bool {
        match (self, value) {
            (Self::Whole(least, most), Value::Number(n)) => {
                n.fract() == 0.0 && (f64::from(least)..=f64::from(most)).contains(n)
            }
            (Self::WholeOrAny(..), Value::Text(word)) => word == ANY,
            (Self::WholeOrAny(least, most), _) => Self::Whole(least, most).admits(value),
            (Self::Between(least, most), Value::Number(n)) => {
                (f64::from(least)..=f64::from(most)).contains(n)
            }
            (Self::Share, Value::Number(n)) => (0.0..=1.0).contains(n),
            (Self::Switch, Value::Switch(_)) => true,
            (Self::Cell(reach), Value::List(axes)) => {
                axes.len() == 3 && axes.iter().all(|axis| Self::Whole(-reach, reach).admits(axis))
            }
            (Self::OneOf(words), Value::Text(word)) => words.contains(&word.as_str()),
            _ => false,
        }
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(least, most) => write!(f, "a whole number from {least} to {most}"),
            Self::WholeOrAny(least, most) => {
                write!(f, "{}, or \"{ANY}\"", Self::Whole(*least, *most))
            }
            Self::Between(least, most) => write!(f, "a number from {least} to {most}"),
            Self::Share => write!(f, "a number from 0 to 1"),
            Self::Switch => write!(f, "true or false"),
            Self::Cell(reach) => write!(f, "[x, y, z], whole numbers from -{reach} to {reach}"),
            Self::OneOf(words) => write!(f, "one of \"{}\"", words.join("\", \"")),
        }
    }
}
