//! Prints each case's time beside its peer's.

use std::{hint::black_box, process::ExitCode, time::Instant};

use serde_json::json;
use tomb_benches::Case;

const ROUNDS: usize = 101;

fn main() -> ExitCode {
    let as_json = match std::env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [] => false,
        [flag] if flag == "--json" => true,
        _ => {
            eprintln!("usage: cargo xtask bench [--json]");
            return ExitCode::from(2);
        }
    };
    let mut rows = Vec::new();
    if !as_json {
        println!("{:14}{:24}{:>10}{:>10}{:>9}", "name", "peer", "ours, ms", "peer, ms", "speedup");
    }
    for mut case in tomb_benches::cases() {
        let [ours_ns, peer_ns] = medians(&mut case);
        let (Case { name, peer, .. }, speedup) = (case, peer_ns as f64 / ours_ns as f64);
        rows.push(json!({ "name": name, "peer": peer, "ours_ns": ours_ns, "peer_ns": peer_ns, "speedup": speedup }));
        if !as_json {
            println!(
                "{name:14}{peer:24}{:10.2}{:10.2}{speedup:9.2}",
                ours_ns as f64 / 1e6,
                peer_ns as f64 / 1e6
            );
        }
    }
    if as_json {
        println!("{:#}", json!(rows));
    }
    ExitCode::SUCCESS
}

/// The sides take turns, so that a busy moment on the machine slows both.
fn medians(case: &mut Case) -> [u64; 2] {
    let mut times = [[0; ROUNDS]; 2];
    for round in 0..ROUNDS {
        for (times, run) in times.iter_mut().zip([&mut case.run_ours, &mut case.run_peer]) {
            let start = Instant::now();
            black_box(run());
            times[round] = start.elapsed().as_nanos() as u64;
        }
    }
    times.map(|mut times| *times.select_nth_unstable(ROUNDS / 2).1)
}
