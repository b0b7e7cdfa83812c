//! Files in and out, and the generated files that the repository keeps.

mod generated;
mod reading;
mod writing;
