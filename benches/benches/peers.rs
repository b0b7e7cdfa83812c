//! The same cases under criterion: `cargo bench --package tomb-benches`.

use std::rc::Rc;

use criterion::{Criterion, Throughput};
use tomb_benches::{CASES, Subject};

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let subject = Rc::new(Subject::default());
    for case in CASES {
        let mut sides = (case.set_up)(&subject);
        let mut group = criterion.benchmark_group(case.name);
        group.throughput(Throughput::Elements(sides.items.into()));
        group.bench_function("ours", |bencher| bencher.iter(&mut sides.run_ours));
        group.bench_function(case.peer, |bencher| bencher.iter(&mut sides.run_peer));
    }
    criterion.final_summary();
}
