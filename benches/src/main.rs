//! Prints each case's time beside its peer's.

use std::{process::ExitCode, rc::Rc};

use serde_json::json;
use tomb_benches::{
    CASES, Case, Subject,
    timing::{medians, readable},
};

fn main() -> ExitCode {
    let (flags, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg == "--json");
    let known: Vec<_> = CASES.iter().map(|case| case.name).collect();
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        eprintln!("no case is called `{name}`\nusage: cargo xtask bench [--json] [NAME..]");
        eprintln!("names: {}", known.join(" "));
        return ExitCode::from(2);
    }
    let as_json = !flags.is_empty();
    if !as_json {
        println!("{:14}{:24}{:>10}{:>10}{:>9}", "name", "peer", "ours", "peer's", "speedup");
    }
    let (subject, mut rows) = (Rc::new(Subject::default()), Vec::new());
    let is_wanted = |case: &&Case| names.is_empty() || names.iter().any(|name| name == case.name);
    for Case { name, peer, set_up } in CASES.iter().filter(is_wanted) {
        let mut sides = set_up(&subject);
        let [ours_ns, peer_ns] = medians([&mut sides.run_ours, &mut sides.run_peer])
            .map(|time| time.as_nanos() as f64 / f64::from(sides.items));
        let speedup = peer_ns / ours_ns;
        if as_json {
            rows.push(json!({
                "name": name, "peer": peer, "ours_ns": ours_ns, "peer_ns": peer_ns, "speedup": speedup
            }));
        } else {
            let [ours, peers] = [ours_ns, peer_ns].map(readable);
            println!("{name:14}{peer:24}{ours:>10}{peers:>10}{speedup:9.2}");
        }
    }
    if as_json {
        println!("{:#}", json!(rows));
    }
    ExitCode::SUCCESS
}
