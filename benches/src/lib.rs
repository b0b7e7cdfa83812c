//! The tomb crates beside their peers: the same default tomb, one process, one thread.
//!
//! `docs/performance.md` says what each side's time includes.

mod carving;
mod meshing;
mod subject;

use std::rc::Rc;

use subject::Subject;

/// One piece of work, done two ways. Each side returns a count, so that it cannot be optimised away.
pub struct Case {
    /// What the work is.
    pub name: &'static str,
    /// Who does it the other way.
    pub peer: &'static str,
    /// Our side.
    pub run_ours: Box<dyn FnMut() -> usize>,
    /// The peer's side.
    pub run_peer: Box<dyn FnMut() -> usize>,
}

/// Sets every case up.
///
/// # Panics
///
/// If the two sides of a case do not give equivalent answers.
pub fn cases() -> Vec<Case> {
    let subject = &Rc::new(Subject::new());
    vec![
        carving::beside_noise(subject),
        carving::beside_array(subject),
        meshing::flat(subject),
        meshing::lit(subject),
    ]
}
