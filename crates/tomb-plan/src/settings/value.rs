//! The value of a setting, and the values that it may take.

use std::fmt::{self, Write};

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
    /// Values by name, in order.
    Table(Vec<(String, Value)>),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) if number.abs() >= 1e15 => write!(f, "{number:e}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Switch(on) => write!(f, "{on}"),
            Self::Text(text) => quote(text, f),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Table(entries) if entries.is_empty() => write!(f, "{{}}"),
            Self::Table(entries) => {
                let entry = |(name, value): &(String, Self)| match name
                    .chars()
                    .all(|it| it.is_ascii_alphanumeric() || it == '_')
                {
                    true => format!("{name} = {value}"),
                    false => format!("{} = {value}", Self::Text(name.clone())),
                };
                write!(f, "{{ {} }}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

/// Writes a basic string. TOML does not know the escapes of Rust's `{:?}`.
fn quote(text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_char('"')?;
    for letter in text.chars() {
        match letter {
            '"' | '\\' => write!(f, "\\{letter}")?,
            _ if letter.is_control() => write!(f, "\\u{:04X}", u32::from(letter))?,
            _ => f.write_char(letter)?,
        }
    }
    f.write_char('"')
}

/// The values that a setting takes.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// Any number from the first to the second, both included, which need not be whole.
    Real(f64, f64),
    /// One line of at most [`MAX_TEXT`](Self::MAX_TEXT) bytes.
    Text,
    /// The same, and not empty: the name of something.
    Name,
    /// Two of these.
    Pair(&'static Self),
    /// A table of up to 256 different names, each with one of these.
    Each(&'static Self),
}

/// No bound is NaN.
impl Eq for Allowed {}

impl Allowed {
    /// The longest text or name, in bytes.
    pub const MAX_TEXT: usize = 64;

    /// Whether a value is one of them.
    pub fn admits(self, value: &Value) -> bool {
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
            (Self::Real(least, most), Value::Number(n)) => (least..=most).contains(n),
            (Self::Text, Value::Text(text)) => {
                text.len() <= Self::MAX_TEXT && !text.contains(char::is_control)
            }
            (Self::Name, Value::Text(name)) => !name.is_empty() && Self::Text.admits(value),
            (Self::Pair(each), Value::List(items)) => {
                items.len() == 2 && items.iter().all(|item| each.admits(item))
            }
            (Self::Each(each), Value::Table(entries)) if entries.len() <= 256 => {
                entries.iter().enumerate().all(|(index, (name, value))| {
                    let is_new = entries[..index].iter().all(|earlier| earlier.0 != *name);
                    is_new && Self::Name.admits(&Value::Text(name.clone())) && each.admits(value)
                })
            }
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
            Self::Real(least, most) => write!(f, "a number from {least} to {most}"),
            Self::Text => write!(f, "a text of up to {} bytes", Self::MAX_TEXT),
            Self::Name => write!(f, "a name"),
            Self::Pair(each) => write!(f, "a list of two, each {each}"),
            Self::Each(each) => write!(f, "a table of different names, each with {each}"),
        }
    }
}
