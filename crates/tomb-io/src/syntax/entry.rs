//! The values of a level file or a room's table, taken as they were meant.

use std::fmt::Display;

use tomb_core::{Facing, IVec3};
use tomb_plan::Value;
use toml::de::DeValue;

use super::{
    document::{BACKSLASH, Document, value_of, with_thousands},
    normalise,
};
use crate::{ReadError, files::error::Place};

/// The farthest from zero that a coordinate can be.
const MAX_COORDINATE: u32 = 1 << 28;
/// No count of a level or a room has any use beyond this.
const MAX_COUNT: f64 = 1024.0;

/// A value, with its key and its place in the file.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    document: &'a Document,
    /// As typed. The items of a list have the list's.
    pub(crate) key: &'a str,
    /// `None` for the whole file.
    offset: Option<usize>,
    value: &'a DeValue<'a>,
}

impl<'a> Entry<'a> {
    pub(crate) fn root(document: &'a Document, value: &'a DeValue<'a>) -> Self {
        Self { document, key: "", offset: None, value }
    }

    pub(crate) fn is(&self, key: &str) -> bool {
        normalise::canonical(self.key) == key
    }

    pub(crate) fn is_table(&self) -> bool {
        self.value.is_table()
    }

    /// The entries of a table, in the order of the file.
    pub(crate) fn entries(&self) -> Result<Vec<Self>, ReadError> {
        let table = self.value.as_table().ok_or_else(|| self.expected("a table"))?;
        let mut entries = Vec::new();
        for (key, value) in table {
            let (key, offset) = (&**key.get_ref(), Some(key.span().start));
            entries.push(Self { key, offset, value: value.get_ref(), ..*self });
        }
        entries.sort_by_key(|entry| entry.offset);
        Ok(entries)
    }

    /// The entries of a table that may have just these keys, each at most once.
    pub(crate) fn fields<const N: usize>(
        &self,
        names: [&str; N],
    ) -> Result<[Option<Self>; N], ReadError> {
        let mut fields = [None; N];
        for entry in self.entries()? {
            let Some(index) = names.iter().position(|name| entry.is(name)) else {
                let (key, valid) = (normalise::shortened(entry.key), names.join("`, `"));
                return Err(entry.error(format!("unknown key `{key}`; valid here are `{valid}`")));
            };
            if let Some(first) = fields[index].replace(entry) {
                return Err(entry.repeats(entry.key, &first));
            }
        }
        Ok(fields)
    }

    pub(crate) fn items(&self) -> Result<Vec<Self>, ReadError> {
        let items = self.value.as_array().ok_or_else(|| self.expected("a list"))?.iter();
        Ok(items
            .map(|item| Self { offset: Some(item.span().start), value: item.get_ref(), ..*self })
            .collect())
    }

    /// The items of a list, or else the value itself.
    pub(crate) fn one_or_more(&self) -> Vec<Self> {
        self.items().unwrap_or_else(|_| vec![*self])
    }

    #[cfg(feature = "game")]
    pub(crate) fn raw(&self) -> &'a DeValue<'a> {
        self.value
    }

    pub(crate) fn plain_value(&self) -> Value {
        value_of(self.value)
    }

    /// A number or a text, as it would be typed for a key.
    pub(crate) fn as_key(&self) -> String {
        self.text().map_or_else(|_| value_of(self.value).to_string(), String::from)
    }

    pub(crate) fn facing(&self) -> Result<Facing, ReadError> {
        self.one_of(&Facing::ALL.map(|facing| (facing.name(), facing)))
    }

    pub(crate) fn switch(&self) -> Result<bool, ReadError> {
        normalise::switch(&self.as_key()).ok_or_else(|| self.expected("true or false"))
    }

    pub(crate) fn count(&self) -> Result<u32, ReadError> {
        if let Some((typed, number, _)) =
            with_thousands(self.value).filter(|thousand| thousand.1 <= MAX_COUNT)
        {
            return Err(self.error(normalise::ambiguity(self.key, &typed, number)));
        }
        self.whole_number()?.try_into().map_err(|_| self.expected("0 or more"))
    }

    pub(crate) fn text(&self) -> Result<&'a str, ReadError> {
        let text = self.value.as_str().ok_or_else(|| self.expected("text in quotes"))?;
        let refuse = |fault| {
            let (key, text) = (normalise::shortened(self.key), normalise::shortened(text));
            Err(self.error(format_args!("`{key}` is \"{text}\", which {fault}")))
        };
        if text.contains(char::REPLACEMENT_CHARACTER) {
            refuse("is not UTF-8 or UTF-16; save the file as one of those".to_owned())
        } else if text.trim_end().contains(char::is_control) {
            refuse(format!("has a control character; {BACKSLASH}"))
        } else {
            Ok(text.trim())
        }
    }

    /// The choice that a word names, in any letter case.
    pub(crate) fn one_of<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, ReadError> {
        let word = self.text().map(normalise::canonical).unwrap_or_default();
        let chosen = choices.iter().find(|(name, _)| *name == word);
        chosen.map(|&(_, choice)| choice).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
            self.expected(format_args!("one of \"{}\"", names.join("\", \"")))
        })
    }

    pub(crate) fn whole_number(&self) -> Result<i32, ReadError> {
        whole(&value_of(self.value)).ok_or_else(|| self.expected("a whole number"))
    }

    pub(crate) fn cell(&self) -> Result<IVec3, ReadError> {
        let cell = match value_of(self.value) {
            Value::List(items) => items.iter().map(whole).collect::<Option<Vec<_>>>(),
            _ => None,
        };
        let cell = cell.and_then(|numbers| <[i32; 3]>::try_from(numbers).ok());
        cell.map(IVec3::from)
            .ok_or_else(|| self.expected("points of three whole numbers, [x, y, z]"))
    }

    pub(crate) fn error(&self, cause: impl Display) -> ReadError {
        self.place().error(cause)
    }

    /// An error in the file that this entry names.
    pub(crate) fn blame(&self, error: ReadError) -> ReadError {
        error.named_at(self.place())
    }

    pub(crate) fn repeats(&self, key: &str, first: &Self) -> ReadError {
        let (key, line) = (normalise::shortened(key), first.place().line.unwrap_or(1));
        self.error(format_args!("`{key}` is given twice, first on line {line}"))
    }

    pub(crate) fn expected(&self, wanted: impl Display) -> ReadError {
        let [key, found] = [self.key, &value_of(self.value).to_string()].map(normalise::shortened);
        self.error(format_args!("`{key}` takes {wanted}, not {found}"))
    }

    pub(crate) fn place(&self) -> Place {
        self.offset.map_or_else(|| self.document.whole(), |offset| self.document.place(offset))
    }
}

/// Takes `5.0` and `"5"` for 5.
fn whole(value: &Value) -> Option<i32> {
    let number = match value {
        Value::Number(number) => *number,
        Value::Text(text) => normalise::number(text)?,
        _ => return None,
    };
    (number.fract() == 0.0 && number.abs() <= MAX_COORDINATE.into()).then_some(number as i32)
}
