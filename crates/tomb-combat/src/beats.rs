//! When a trap's beats fall.

use core::time::Duration;

use glam::Vec3;

/// Metres along a wall in which the default phase goes once round.
///
/// Traps 3 to 20 m apart on one wall then differ by more than an eighth of a round. The opposite
/// wall is half a round on, so the same holds for its traps up to 8 m either way. As the number is
/// an odd prime, no whole spacing under it brings two of them into step.
const WAVELENGTH: f32 = 23.0;

/// A phase that sets a trap apart from its neighbours. It depends on nothing but the trap, so the
/// order in which a level is loaded does not show.
pub(crate) fn phase_from_place(position: Vec3, direction: Vec3) -> f32 {
    let leaning = direction.abs();
    let (along, outward, head_start) = if leaning.y > leaning.x.max(leaning.z) {
        // In a floor or a ceiling, neighbours lie both ways.
        (position.x + 5.0 * position.z, direction.y, 0.125)
    } else if leaning.x >= leaning.z {
        (position.z, direction.x, 0.0)
    } else {
        (position.x, direction.z, 0.25)
    };
    let rounds = along / WAVELENGTH + head_start + if outward < 0.0 { 0.5 } else { 0.0 };
    rounds - libm::floorf(rounds)
}

/// The first time from `earliest` on that is a whole number of intervals, and the phase, past zero.
pub(crate) fn first_beat(earliest: Duration, interval: Duration, phase: f32) -> Duration {
    let interval = interval.as_nanos();
    let offset = (interval as f64 * f64::from(phase)) as u128;
    let wait = (offset + interval - earliest.as_nanos() % interval) % interval;
    earliest + Duration::from_nanos(wait as u64)
}
