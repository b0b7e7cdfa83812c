//! Files in and out, and the generated files that the repository keeps.

mod exports;
mod extremes;
mod generated;
#[path = "../fuzz/json.rs"]
#[expect(dead_code)]
mod json;
mod levels;
mod maps;
mod plan_file;
mod plan_mutations;
mod reading;
mod rooms;
mod rules;
mod saves;
mod seating;
mod shipped_rooms;
mod temple_court;
mod theme_files;
mod themes;
#[path = "../fuzz/uses.rs"]
#[expect(dead_code)]
mod uses;
mod vox_writer;
mod writing;
