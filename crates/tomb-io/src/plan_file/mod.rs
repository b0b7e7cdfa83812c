//! The plan file, and the records that it is made of.
//!
//! A record is the file's own form of a live type, so that the type can change and the file cannot.
//! `of` makes one, and refuses what could not be read back. `restore` checks it and undoes that.
//! Records need a format that describes itself, such as JSON.

// With one feature, only one of the two ways is used.
#![cfg_attr(not(all(feature = "import", feature = "export")), allow(dead_code))]

pub(crate) mod blueprint;
pub(crate) mod desert;
pub(crate) mod fields;
mod floor;
mod lines;
mod marker_kind;
mod material;
pub(crate) mod names;
pub(crate) mod plan;
mod progress;
#[cfg(feature = "import")]
mod read;
mod room;
mod settings;
mod shapes;
mod short;
mod theme;

#[cfg(feature = "import")]
pub use read::{plan_from_bytes, read_plan};
use serde::{Deserialize, Serialize};

const FORMAT: &str = "tomb plan";
/// Version 2 only adds fields that may be left out, so its records read version 1 too.
const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: u64,
    plan: plan::PlanRecord,
}

/// Writes the whole plan as JSON, which `read_plan` turns into an equal plan in any later release.
///
/// A plan that could not be read back, such as one with a marker added far outside it, is refused
/// with [`InvalidInput`](std::io::ErrorKind::InvalidInput) before anything is written.
#[cfg(feature = "export")]
pub fn write_plan(plan: &tomb_plan::Plan, out: impl std::io::Write) -> std::io::Result<()> {
    use std::io::{Error, ErrorKind};

    let plan =
        plan::PlanRecord::of(plan).map_err(|flaw| Error::new(ErrorKind::InvalidInput, flaw))?;
    lines::write_json(&File { format: FORMAT.into(), version: VERSION, plan }, out)
}

/// A record as it is after being written and read.
#[cfg(test)]
fn through_json<T: Serialize + serde::de::DeserializeOwned>(record: &T) -> T {
    let mut json = Vec::new();
    lines::write_json(record, &mut json).unwrap();
    serde_json::from_slice(&json).unwrap()
}
