//! TOML text that knows on which line each of its parts is.

use std::path::Path;

use tomb_plan::Value;
use toml::de::{DeTable, DeValue};

use super::normalise;
use crate::{
    ReadError,
    files::{error::Place, text},
};

pub(crate) struct Document {
    name: String,
    /// As it was typed, for errors to quote.
    typed: String,
    /// The same lines, as TOML.
    text: String,
}

pub(crate) const BACKSLASH: &str =
    "in double quotes a backslash starts an escape, so write `/` in a path or use single quotes";

impl Document {
    /// Errors call it `name`.
    pub(crate) fn new(name: &str, toml: &str) -> Self {
        let typed = text::plain(toml);
        Self { name: name.to_owned(), text: normalise::as_toml(&typed), typed }
    }

    /// `kind` is what the file is, for the error that it is too large.
    pub(crate) fn read(path: &Path, kind: &str) -> Result<Self, ReadError> {
        Ok(Self::new(&path.display().to_string(), &text::read(path, kind)?))
    }

    pub(crate) fn parse(&self) -> Result<DeTable<'_>, ReadError> {
        let table = DeTable::parse(&self.text).map_err(|error| {
            let place = self.place(error.span().map_or(0, |span| span.start));
            let line = self.typed.lines().nth(place.line.unwrap_or(1) - 1).unwrap_or_default();
            place.error(syntax_error(error.message(), line))
        })?;
        Ok(table.into_inner())
    }

    /// The line that holds the byte at this offset.
    pub(crate) fn place(&self, offset: usize) -> Place {
        let line = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Place { line: Some(line), ..self.whole() }
    }

    /// The first line that is as described.
    pub(crate) fn find_line(&self, is_wanted: impl FnMut(&str) -> bool) -> Option<Place> {
        let index = self.text.lines().position(is_wanted)?;
        Some(Place { line: Some(index + 1), ..self.whole() })
    }

    pub(crate) fn whole(&self) -> Place {
        Place::whole(&self.name)
    }
}

pub(crate) fn value_of(value: &DeValue) -> Value {
    let number =
        |parsed: Option<f64>, typed: &str| parsed.map_or(Value::Text(typed.into()), Value::Number);
    match value {
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Integer(n) => {
            number(i128::from_str_radix(n.as_str(), n.radix()).ok().map(|n| n as f64), n.as_str())
        }
        DeValue::Float(n) => number(n.as_str().parse().ok(), n.as_str()),
        DeValue::Boolean(on) => Value::Switch(*on),
        DeValue::Datetime(moment) => Value::Text(moment.to_string()),
        DeValue::Array(items) => {
            Value::List(items.iter().take(16).map(|i| value_of(i.get_ref())).collect())
        }
        DeValue::Table(_) => Value::Text("{...}".into()),
    }
}

/// The first number in a value that may have been typed with a point for thousands: as it was typed,
/// and so read. With it comes the whole value in that reading.
pub(crate) fn with_thousands(value: &DeValue) -> Option<(String, f64, Value)> {
    let typed = match value {
        DeValue::Float(number) => number.as_str(),
        DeValue::String(text) => text,
        DeValue::Array(items) => {
            let mut items =
                items.iter().take(16).map(|item| item.get_ref()).filter(|item| !item.is_array());
            let other = |item| with_thousands(item).map_or_else(|| value_of(item), |item| item.2);
            let all = Value::List(items.clone().map(other).collect());
            return items.find_map(with_thousands).map(|(typed, number, _)| (typed, number, all));
        }
        _ => return None,
    };
    normalise::thousands(typed)
        .map(|number| (typed.trim().to_owned(), number, Value::Number(number)))
}

fn syntax_error(message: &str, line: &str) -> String {
    let code = line.split('#').next().unwrap_or_default();
    let cause = if message.starts_with("duplicate key") {
        "this key or section is given twice"
    } else if code.contains('\\') && (message.contains("escape") || message.contains("unicode")) {
        BACKSLASH
    } else if code.trim_end().ends_with('=') && line.contains('#') {
        "the value is missing; put a colour in quotes, since `#` starts a comment"
    } else if let Some(cause) = normalise::comma_fault(code) {
        cause
    } else {
        message.trim()
    };
    format!("{cause}, in `{}`", normalise::shortened(line.trim()))
}
