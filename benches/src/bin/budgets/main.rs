//! Measures what has a budget and no peer. Each measurement prints its own lines.

mod loading;
mod scaling;
mod siege;
mod steps;
mod streaming;

use std::process::ExitCode;

/// How much of a measurement is made.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effort {
    Full,
    /// Just enough to show that it runs. Its figures mean nothing.
    Trial,
}

type Measurement = (&'static str, fn(Effort));

const MEASUREMENTS: &[Measurement] = &[
    ("threads", loading::threads),
    ("desert", loading::desert),
    ("steps", steps::measure),
    ("scaling", scaling::measure),
    ("streaming", streaming::measure),
];

fn main() -> ExitCode {
    let names: Vec<_> = std::env::args().skip(1).collect();
    let known: Vec<_> = MEASUREMENTS.iter().map(|&(name, _)| name).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        eprintln!("no measurement is called `{name}`\nusage: cargo xtask budgets [NAME..]");
        eprintln!("names: {}", known.join(" "));
        return ExitCode::from(2);
    }
    tomb_benches::timing::settle_allocator();
    for (name, measure) in MEASUREMENTS {
        if names.is_empty() || names.iter().any(|it| it == name) {
            println!("{name}");
            measure(Effort::Full);
        }
    }
    ExitCode::SUCCESS
}

#[test]
fn every_measurement_runs() {
    MEASUREMENTS.iter().for_each(|(_, measure)| measure(Effort::Trial));
}
