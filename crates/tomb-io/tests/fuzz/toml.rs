//! Damage to the lines, keys and values of a TOML file.

use tomb_core::Stream;
use tomb_plan::{Allowed, Setting};

use crate::json::EXTREMES;

const VALUES: &str = "nan|-inf|1e400|5.0|0,5|-0.0|0x7f|1_0|'5'|True|off|\"\"|'.'|'rooms'|'my.toml'|[]|\
    [[]]|[1, 2]|[3, 1, 9]|{}|1979-05-27|\"a\\tb\"|\"\\u0000\"|'''|\u{201c}east\u{201d}|'world'|'#000000'|\
    'air'|'untouched'|'water'|'lava'|'vine'|'torch'|'cracked_slab'|'arrow_slit'|'trap'|'room'|'my:é'|\
    { name = 'my:ice', like = 'water' }|{ name = 'my:spot', reachable = false }|{ at = [0, 0, 0] }";
const MARKS: &str = "\"'[]{}=,.#\\-_ \0\r\n\u{a0}\u{201c}\u{2019}\u{feff}é";

/// Returns the line as it now is.
pub(crate) fn damage(text: &mut String, stream: &mut Stream) -> String {
    let mut lines: Vec<_> = text.lines().map(String::from).collect();
    let live: Vec<_> = (0..lines.len())
        .filter(|&at| !lines[at].is_empty() && !lines[at].starts_with('#'))
        .collect();
    let [at, other] = [(); 2].map(|()| *stream.pick(&live).unwrap());
    let line = lines[at].clone();
    let key = line.split('=').next().unwrap().trim();
    lines[at] = match stream.below(12) {
        0 => String::new(),
        1 => format!("{line}\n{}", lines[other]),
        2 => std::mem::replace(&mut lines[other], line.clone()),
        3 => line.to_uppercase().replace('_', "-"),
        4 => {
            let mut characters: Vec<_> = line.chars().collect();
            let mark = *stream.pick(&MARKS.chars().collect::<Vec<_>>()).unwrap();
            let count = *stream.pick(&[1, 1, 1, 3, 100_000]).unwrap();
            let at = stream.below(characters.len() as u32 + 1) as usize;
            characters.splice(at..at, vec![mark; count]);
            characters.into_iter().collect()
        }
        5..=6 => {
            format!("{key} = {}", stream.pick(&VALUES.split('|').collect::<Vec<_>>()).unwrap())
        }
        7..=9 if let Some(value) = in_range(key, stream) => format!("{key} = {value}"),
        _ => with_another_number(&line, stream),
    };
    *text = lines.join("\n");
    format!("line {}: {:?}", at + 1, lines[at])
}

/// A value at or near an end of what a setting with this field takes.
fn in_range(field: &str, stream: &mut Stream) -> Option<String> {
    let named = Setting::ALL.iter().filter(|setting| setting.key().ends_with(&format!(".{field}")));
    let allowed = stream.pick(&named.collect::<Vec<_>>())?.allowed();
    let mut number = |low: i32, high: i32| {
        let any = stream.between(low, high);
        *stream.pick(&[low, high, low + 1, any]).unwrap()
    };
    Some(match allowed {
        Allowed::Whole(low, high) | Allowed::Between(low, high) => number(low, high).to_string(),
        Allowed::Share => format!("{}e-4", number(0, 10_000)),
        Allowed::Cell(most) => format!("{:?}", [(); 3].map(|()| number(-most, most))),
        Allowed::OneOf(words) => format!("'{}'", stream.pick(words)?),
        _ => stream.chance(1, 2).to_string(),
    })
}

fn with_another_number(line: &str, stream: &mut Stream) -> String {
    let is_digit = |a: &u8, b: &u8| a.is_ascii_digit() == b.is_ascii_digit();
    let mut parts: Vec<_> = line.as_bytes().chunk_by(is_digit).map(<[u8]>::to_vec).collect();
    let numbers: Vec<_> = (0..parts.len()).filter(|&at| parts[at][0].is_ascii_digit()).collect();
    if let Some(&at) = stream.pick(&numbers) {
        let old = str::from_utf8(&parts[at]).unwrap().parse::<i64>().unwrap_or(0);
        let new = match stream.chance(1, 2) {
            true => old.saturating_add(stream.between(-4, 4).into()),
            false => *stream.pick(&EXTREMES).unwrap(),
        };
        parts[at] = new.to_string().into();
    }
    String::from_utf8(parts.concat()).unwrap()
}

/// As one editor or another would save it.
pub(crate) fn saved(text: &str, stream: &mut Stream) -> Vec<u8> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    match stream.below(8) {
        0 => windows.into(),
        1 => windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}
