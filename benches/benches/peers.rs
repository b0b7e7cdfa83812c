//! The same cases under criterion: `cargo bench --package tomb-benches`.

use criterion::Criterion;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for mut case in tomb_benches::cases() {
        let mut group = criterion.benchmark_group(case.name);
        group.bench_function("ours", |bencher| bencher.iter(&mut case.run_ours));
        group.bench_function(case.peer, |bencher| bencher.iter(&mut case.run_peer));
    }
    criterion.final_summary();
}
