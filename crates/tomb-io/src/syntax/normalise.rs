//! From what people type to the TOML that they meant.

/// Each mark that opens a text, the marks that close it, and the one that TOML wants for both.
const QUOTES: [(&str, &[&str], &str); 7] = [
    ("\"\"\"", &["\"\"\""], "\"\"\""),
    ("'''", &["'''"], "'''"),
    ("\"", &["\""], "\""),
    ("'", &["'"], "'"),
    ("\u{201c}", &["\u{201d}", "\""], "\""),
    ("\u{201d}", &["\u{201d}", "\""], "\""),
    ("\u{2018}", &["\u{2019}", "'"], "'"),
];

/// Undoes what editors do to quotes, spaces and minus signs, and quotes a value that is a bare word.
/// Texts and comments stay as they are, and every line stays where it was.
pub(crate) fn as_toml(mut rest: &str) -> String {
    let mut toml = String::with_capacity(rest.len());
    // The last character that was no space.
    let mut last = '\n';
    while let Some(first) = rest.chars().next() {
        let word = &rest[..rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len())];
        let length = if first == '#' {
            let comment = rest.split('\n').next().unwrap_or(rest);
            toml += comment;
            comment.len()
        } else if let Some((text, quote, length)) = quoted(rest) {
            match quote {
                // An editor may have curled only the closing quote.
                "" => toml += &text.replacen('\u{201d}', "\"", 1),
                _ => toml.extend([quote, text, quote]),
            }
            length
        } else if word.is_empty() {
            toml.push(plain(first));
            first.len_utf8()
        } else {
            if last == '=' && is_bare_text(word) {
                toml.extend(["'", word, "'"]);
            } else if last == '[' && word.split('.').next().is_some_and(is_list) {
                // `[Rooms.materials]` belongs to the last `[[rooms]]` only if both are spelled alike.
                toml += &word.to_ascii_lowercase();
            } else {
                toml += word;
            }
            word.len()
        };
        if !matches!(plain(first), ' ' | '\t') {
            last = first;
        }
        rest = &rest[length..];
    }
    toml
}

/// The key in lower case, with underscores for hyphens and spaces.
pub(crate) fn canonical(key: &str) -> String {
    key.trim().to_lowercase().replace(['-', ' ', '\u{a0}'], "_")
}

/// Takes "yes" and "off" too.
pub(crate) fn switch(word: &str) -> Option<bool> {
    match &*canonical(word) {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

/// Text from a user's file, cut to a length that fits in a message.
pub(crate) fn shortened(text: &str) -> String {
    let start: String =
        text.chars().take(80).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(80).is_some() { start + "..." } else { start }
}

/// A number in quotes.
pub(crate) fn number(text: &str) -> Option<f64> {
    text.trim().chars().map(plain).collect::<String>().parse().ok()
}

/// The other reading of a number such as `1.000`, in which the point separates thousands.
pub(crate) fn thousands(text: &str) -> Option<f64> {
    let text: String = text.trim().chars().map(plain).collect();
    let (whole, rest) = text.trim_start_matches(['+', '-']).split_once('.')?;
    let is_grouped = (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3;
    text.replacen('.', "", 1).parse::<i32>().ok().filter(|_| is_grouped).map(f64::from)
}

/// What to say if that reading would do as well.
pub(crate) fn ambiguity(key: &str, typed: &str, thousands: f64) -> String {
    let decimal = thousands / 1000.0;
    format!(
        "`{key}` is {typed}, which may mean {decimal} or {thousands}; write the one that you mean"
    )
}

/// What to say of a number such as `0,5` or `1,000`, if the text has one.
pub(crate) fn comma_fault(text: &str) -> Option<&'static str> {
    let is_one = |w: &[u8]| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit();
    (!text.contains('[') && text.as_bytes().windows(3).any(is_one))
        .then_some("a number has a comma; write a decimal point, and no thousands separator")
}

fn plain(character: char) -> char {
    match character {
        '\u{a0}' | '\u{202f}' => ' ',
        '\u{2212}' => '-',
        other => other,
    }
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_-.".contains(character)
}

fn is_bare_text(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
        && !["true", "false", "inf", "nan"].contains(&word)
}

fn is_list(word: &str) -> bool {
    ["rooms", "bands"].iter().any(|list| word.eq_ignore_ascii_case(list))
}

/// The text that `rest` starts with, the quote that TOML wants, and its length with its own quotes.
/// Left open, it is the rest of its line, with no quote to add.
fn quoted(rest: &str) -> Option<(&str, &'static str, usize)> {
    let &(open, closers, quote) = QUOTES.iter().find(|(open, ..)| rest.starts_with(open))?;
    let (inside, spans_lines) = (&rest[open.len()..], quote.len() > 1);
    let end_at = || {
        let mut places = inside.char_indices().take_while(|index| spans_lines || index.1 != '\n');
        while let Some((at, character)) = places.next() {
            if let Some(closer) = closers.iter().find(|closer| inside[at..].starts_with(**closer)) {
                return Some((&inside[..at], quote, open.len() + at + closer.len()));
            } else if character == '\\' && quote.starts_with('"') {
                places.next();
            }
        }
        None
    };
    end_at().or_else(|| {
        let open = if spans_lines { rest } else { rest.split('\n').next()? };
        Some((open, "", open.len()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sound_toml_is_left_as_it_is() {
        for toml in [
            "a = \"\u{201c}x\u{201d}\u{a0}\\\" = No\" # it's = \u{2212}\nb = 'c:\\' # \"\nc = true",
            "a = '''\nb = No\n''' \nc = \"\"\"\\\"\"\" = No\"\"\"\nd = [1e5, -inf, 0xAB]\ne = ''",
        ] {
            assert!(toml::de::DeTable::parse(toml).is_ok());
            assert_eq!(as_toml(toml), toml);
        }
    }

    #[test]
    fn an_open_quote_spoils_only_its_line() {
        assert_eq!(as_toml("a = \"x = No\nb = No"), "a = \"x = No\nb = 'No'");
    }
}
