//! `tomb export`: the tomb alone, in the format that the file's name asks for.

use std::{
    io::{self, Write},
    path::Path,
};

use indicatif::{ProgressBar, ProgressStyle};
use tomb_io::command::signals;
use tomb_plan::{Plan, tomb_core::Seed};

use crate::{output::Failure, source::Source};

const FORMATS: &str = "`.npy`, `.vox`, `.schem`, `.glb` or `.json`";

type Writer = fn(&Plan, &mut dyn Write, &dyn Fn(u64, u64)) -> io::Result<()>;

pub(crate) fn run(source: &Source, seed: &Seed, file: &Path) -> Result<(), Failure> {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    // Finding the nests takes a while, and only a format that has markers shows them.
    let (plan, writer): (Plan, Writer) = match &*extension {
        "npy" => (source.plan(seed)?, |plan, out, bar| tomb_io::write_npy(plan, out, bar)),
        "vox" => (source.plan(seed)?, |plan, out, bar| tomb_io::write_vox(plan, out, bar)),
        "schem" => (source.plan(seed)?, |plan, out, bar| tomb_io::write_schem(plan, out, bar)),
        "glb" => {
            (source.plan_with_nests(seed)?, |plan, out, bar| tomb_io::write_glb(plan, out, bar))
        }
        "json" => (source.plan_with_nests(seed)?, |plan, out, _| tomb_io::write_plan(plan, out)),
        _ => {
            return Err(Failure::Format {
                file: file.display().to_string(),
                endings: FORMATS.into(),
            });
        }
    };
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left");
    let bar =
        ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let progress = |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    };
    let written = signals::write_unless_interrupted(file, |out| writer(&plan, out, &progress));
    bar.finish_and_clear();
    written.map_err(|cause| Failure::unwritten(file, cause))
}
