//! Files in and out, and the generated files that the repository keeps.

mod exports;
mod generated;
mod levels;
mod maps;
mod plan_file;
mod plan_mutations;
mod reading;
mod rooms;
mod saves;
mod shipped_rooms;
mod temple_court;
mod vox_writer;
mod writing;
