//! Contract: whatever a reader is given, it refuses it quickly and in little memory, or gives
//! something that can be used.
//!
//! A seeded fuzzer. It damages good files within their structure, and mends their lengths and
//! checksums, so that the damage gets past the first checks. `docs/bad-input.md` says how to run it.

#[path = "../../../tomb-game/tests/it/damage.rs"]
mod bytes;
mod games;
mod images;
mod json;
mod limits;
mod maps;
mod readers;
mod toml;
mod uses;
#[path = "../it/vox_writer.rs"]
#[expect(dead_code)]
mod vox_writer;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use cpu_time::{ProcessTime, ThreadTime};
use readers::{READERS, Reader};
use tomb_core::Seed;

/// The CPU time and the memory that a step may take. No case is much larger than a default tomb.
struct Budget {
    step: &'static str,
    time: Duration,
    mib: u64,
}

const READING: Budget = Budget { step: "reading", time: Duration::from_secs(2), mib: 128 };
const USING: Budget = Budget { step: "using", time: Duration::from_secs(10), mib: 1024 };
/// By the clock, so it has to allow for a busy machine.
const HANG: Duration = Duration::from_secs(180);

#[derive(Debug, Default)]
struct Tally {
    cases: u64,
    accepted: u64,
    /// Of reading, and of using.
    most_time: [Duration; 2],
    most_mib: [u64; 2],
    faults: Vec<String>,
}

struct Fuzzer {
    name: &'static str,
    reader: Box<dyn Reader>,
    tally: Tally,
}

impl Fuzzer {
    fn new(name: &str) -> Self {
        let names = READERS.map(|(name, _)| name);
        let found = READERS.into_iter().find(|reader| reader.0 == name);
        let (name, start) = found.unwrap_or_else(|| panic!("the readers are {names:?}"));
        Self { name, reader: start(), tally: Tally::default() }
    }

    /// The reader's name and the number decide the whole case.
    fn run(&mut self, number: u64, announce: impl Fn(String)) {
        let stream = &mut Seed::from(number).stream(self.name);
        let (damage, read) = self.reader.case(stream);
        let case = format!("{} case {number} ({damage:.300})", self.name);
        announce(case.clone());
        self.tally.cases += 1;
        if let Some(Ok(use_it)) = self.tally.watch(&case, 0, read) {
            self.tally.accepted += 1;
            self.tally.watch(&case, 1, || use_it(stream));
        }
    }
}

impl Tally {
    /// Notes a panic or a broken budget as a fault.
    fn watch<T>(&mut self, case: &str, index: usize, work: impl FnOnce() -> T) -> Option<T> {
        let (budget, start, mut outcome) = (&[READING, USING][index], ThreadTime::now(), None);
        let memory = allocation_counter::measure(|| {
            outcome = catch_unwind(AssertUnwindSafe(work)).ok();
        });
        let (time, mib) = (start.elapsed(), memory.bytes_max >> 20);
        self.most_time[index] = self.most_time[index].max(time);
        self.most_mib[index] = self.most_mib[index].max(mib);
        if outcome.is_none() {
            self.faults.push(format!("{case}: {} panicked", budget.step));
        } else if time > budget.time || mib > budget.mib {
            self.faults.push(format!("{case}: {} took {time:.1?} and {mib} MiB", budget.step));
        }
        outcome
    }
}

/// Time and memory are counted by thread, so the libraries' parallel work has to stay on this one.
fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work)
}

/// `TOMB_FUZZ` is a reader, the seconds of CPU time and, if it is not 0, the first case.
#[test]
#[ignore = "it runs for as long as TOMB_FUZZ says"]
fn fuzz() {
    let order = std::env::var("TOMB_FUZZ").unwrap_or_default();
    let (name, seconds, first) = match order.split_whitespace().collect::<Vec<_>>()[..] {
        [name, seconds] => (name, seconds.parse().unwrap(), 0),
        [name, seconds, first] => (name, seconds.parse().unwrap(), first.parse().unwrap()),
        _ => panic!("set TOMB_FUZZ to `READER SECONDS [FIRST_CASE]`, such as `plan 600`"),
    };
    // A failed allocation or a stack overflow ends the process, and then this names the case.
    let last_case = format!("{}/fuzz-{name}.txt", env!("CARGO_TARGET_TMPDIR"));
    println!("the case in hand is named in {last_case}");
    let (starts, started) = mpsc::channel();
    thread::spawn(move || end_a_hang(&started));
    let tally = on_one_thread(|| {
        let (mut fuzzer, start) = (Fuzzer::new(name), ProcessTime::now());
        for number in first.. {
            let known = fuzzer.tally.faults.len();
            fuzzer.run(number, |case| {
                std::fs::write(&last_case, &case).unwrap();
                starts.send(case).unwrap();
            });
            fuzzer.tally.faults[known..].iter().for_each(|fault| println!("{fault}"));
            if start.elapsed() >= Duration::from_secs(seconds) {
                break;
            }
        }
        fuzzer.tally
    });
    let Tally { cases, accepted, most_time: time, most_mib: mib, faults } = tally;
    println!(
        "{name}: {cases} cases, {accepted} accepted; at most {:.2?} and {} MiB to read, {:.2?} and \
         {} MiB to use",
        time[0], mib[0], time[1], mib[1]
    );
    assert!(faults.is_empty(), "{} faults", faults.len());
}

fn end_a_hang(started: &mpsc::Receiver<String>) {
    let mut case = String::from("the start");
    loop {
        match started.recv_timeout(HANG) {
            Ok(next) => case = next,
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                eprintln!("{case}: it hangs");
                std::process::exit(1);
            }
        }
    }
}

#[test]
fn each_reader_gets_cases_that_it_accepts_and_cases_that_it_refuses() {
    for (name, _) in READERS {
        on_one_thread(|| {
            let (mut fuzzer, mut seen) = (Fuzzer::new(name), [false; 2]);
            for number in 0..40 {
                let stream = &mut Seed::from(number).stream(name);
                let outcome = fuzzer.reader.case(stream).1();
                let is_first = !std::mem::replace(&mut seen[usize::from(outcome.is_ok())], true);
                outcome.into_iter().filter(|_| is_first).for_each(|use_it| use_it(stream));
                if seen == [true; 2] {
                    return;
                }
            }
            panic!("{name}: refused {}, accepted {}", seen[0], seen[1]);
        });
    }
}

#[test]
fn a_panic_and_a_large_allocation_are_faults() {
    let mut tally = Tally::default();
    assert_eq!(tally.watch("a", 0, || -> u8 { panic!("on purpose") }), None);
    tally.watch("b", 0, || std::hint::black_box(Vec::<u8>::with_capacity(200 << 20)));
    assert_eq!(tally.faults[0], "a: reading panicked");
    assert!(tally.faults[1].ends_with(" and 200 MiB"), "{:?}", tally.faults);
}
