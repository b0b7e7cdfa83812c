//! `tomb export`: the tomb in the format that the file's name asks for.

use std::io;

use indicatif::{ProgressBar, ProgressStyle};
use tomb_embed::EmbedError;
use tomb_io::command::signals;
use tomb_plan::tomb_core::Seed;

use crate::{args::Export, output::Failure, source::Source};

const FORMATS: &str = "`.npy`, `.vox`, `.schem`, `.glb` or `.json`";

impl Export {
    pub(crate) fn run(&self, source: &Source, seed: &Seed) -> Result<(), Failure> {
        let file = &self.output;
        let format = file.extension().unwrap_or_default().to_string_lossy().parse();
        let mut export = tomb_embed::Export::new(format.map_err(|_| Failure::Format {
            file: file.display().to_string(),
            endings: FORMATS.into(),
        })?);
        (export.land, export.all_lights) = (self.land, self.all_lights);
        let tomb = source.tomb(seed)?;

        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left");
        let bar = ProgressBar::no_length()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let progress = |done, total| {
            bar.set_length(total);
            bar.set_position(done);
        };
        let written = signals::write_unless_interrupted(file, |out| {
            tomb.export(export, out, progress).map_err(|error| match error {
                EmbedError::Write(cause) => cause,
                other => io::Error::other(other),
            })
        });
        bar.finish_and_clear();
        written.map_err(|cause| {
            cause.downcast().map_or_else(|cause| Failure::unwritten(file, cause), Failure::Tomb)
        })
    }
}
