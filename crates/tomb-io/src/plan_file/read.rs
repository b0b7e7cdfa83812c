use std::path::Path;

use serde::Deserialize;
use tomb_plan::Plan;

use super::{FORMAT, File, VERSION, short::Short};
use crate::{
    ReadError,
    files::{error::Place, text},
};

/// Over twice what the largest tomb takes.
const MAX_MIB: u64 = 2048;

/// What every version of the file starts with.
#[derive(Deserialize)]
struct Header {
    #[serde(default)]
    format: Short,
    #[serde(default)]
    version: Short,
}

/// Reads a plan file of at most 2 GiB, as [`plan_from_bytes`] does.
pub fn read_plan(path: impl AsRef<Path>) -> Result<Plan, ReadError> {
    let path = path.as_ref();
    let bytes = text::read_bytes(path, MAX_MIB, "a plan", may_be_json)?;
    plan_from_bytes(&path.display().to_string(), &bytes)
}

/// Reads what `write_plan` wrote in this release or an earlier one. Errors call it `name`.
///
/// The bytes are not trusted, and the planner is not run. They may be UTF-8 or UTF-16, with or
/// without a byte-order mark.
///
/// ```
/// # #[cfg(feature = "export")] {
/// use tomb_plan::{Plan, Settings};
///
/// let (plan, mut json) = (Plan::new("Khufu", &Settings::default())?, Vec::new());
/// tomb_io::write_plan(&plan, &mut json)?;
/// assert_eq!(tomb_io::plan_from_bytes("khufu.json", &json)?, plan);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn plan_from_bytes(name: &str, bytes: &[u8]) -> Result<Plan, ReadError> {
    let whole = Place::whole(name);
    let refuse = |cause: String| whole.error(cause);
    let (text, is_damaged) = text::decode(bytes);
    if is_damaged || text.contains('\0') {
        return Err(whole.error(text::NOT_TEXT));
    }
    let json = text.trim_start_matches('\u{feff}');
    match serde_json::from_str::<File>(json) {
        Ok(File { format, version, plan }) => {
            let header = Header { format: Short(format.into()), version: Short(version.into()) };
            header.check().map_err(refuse)?;
            plan.restore().map_err(|flaw| refuse(flaw.to_string()))
        }
        Err(error) => {
            // Of another kind of file or another version, the first odd field is not the cause.
            if let Ok(header) = serde_json::from_str::<Header>(json) {
                header.check().map_err(refuse)?;
            }
            Err(Place { line: Some(error.line()), ..whole }.error(cause_of(&error)))
        }
    }
}

impl Header {
    fn check(&self) -> Result<(), String> {
        let Self { format: Short(format), version: Short(version) } = self;
        if format != FORMAT {
            return Err(format!("this is not a plan file: it lacks `\"format\": \"{FORMAT}\"`"));
        }
        match version.as_u64() {
            Some(1..=VERSION) => Ok(()),
            Some(newer) if newer > VERSION => Err(format!(
                "this is a version {newer} plan, and this release reads up to version {VERSION}; \
                 use a newer release"
            )),
            _ => Err(format!("`version` is {version}, but must be a whole number from 1 up")),
        }
    }
}

fn cause_of(error: &serde_json::Error) -> String {
    if error.is_eof() {
        return "the file ends too soon; it may have been cut short".into();
    }
    let (message, line, column) = (error.to_string(), error.line(), error.column());
    let cause = message.trim_end_matches(&format!(" at line {line} column {column}"));
    format!("{cause:.500}, at column {column}")
}

/// Whether a file that starts so can be a JSON object, in any encoding that is read.
fn may_be_json(head: &[u8]) -> bool {
    let is_in_mark = |byte: &u8| matches!(byte, 0xef | 0xbb | 0xbf | 0xfe | 0xff);
    let mut text =
        head.iter().skip_while(|byte| is_in_mark(byte)).filter(|&&byte| byte != 0).peekable();
    text.peek().is_some()
        && text.find(|byte| !byte.is_ascii_whitespace()).is_none_or(|&byte| byte == b'{')
}
