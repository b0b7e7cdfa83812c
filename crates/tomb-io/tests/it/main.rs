//! Files in and out, and the generated files that the repository keeps.

mod generated;
mod levels;
mod maps;
mod reading;
mod temple_court;
mod vox_writer;
mod writing;
