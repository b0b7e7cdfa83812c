//! How times are taken and shown.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

/// A side runs again and again for this long before the next has its turn.
const TURN: Duration = Duration::from_millis(20);
const ALL_TURNS: Duration = Duration::from_secs(3);
const FEWEST_ROUNDS: u32 = 5;

/// Has glibc's allocator keep the memory that is freed, as it does once it has freed a large block.
/// Otherwise a side that allocates pays for fresh pages or not by which case ran before it.
pub fn settle_allocator() {
    drop(black_box(vec![1_u8; 31 << 20]));
}

/// Each side's median time. They take turns, so that a busy moment on the machine slows them all.
pub fn medians<const N: usize>(mut sides: [&mut dyn FnMut() -> usize; N]) -> [Duration; N] {
    let (mut times, began, mut rounds) = ([const { Vec::new() }; N], Instant::now(), 0);
    while rounds < FEWEST_ROUNDS || began.elapsed() < ALL_TURNS {
        for (times, run) in times.iter_mut().zip(&mut sides) {
            let turn = Instant::now();
            while times.is_empty() || turn.elapsed() < TURN {
                let start = Instant::now();
                black_box(run());
                times.push(start.elapsed());
            }
        }
        rounds += 1;
    }
    times.map(|mut times| median(&mut times))
}

/// The middle one of some times, of which there must be at least one.
pub fn median(times: &mut [Duration]) -> Duration {
    *times.select_nth_unstable(times.len() / 2).1
}

/// A time to three figures, in the unit that suits it.
pub fn readable(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) = units.into_iter().find(|unit| nanoseconds >= unit.0).unwrap_or((1.0, "ns"));
    let amount = nanoseconds / scale;
    let decimals = usize::from(amount < 100.0) + usize::from(amount < 10.0);
    format!("{amount:.decimals$} {unit}")
}
