//! `cold [CURVE...]`, which `scripts/speed cold` runs: single calls between other work.

use kummer_benches::cases::{api, dalek, graviola};
use kummer_benches::report::cpu_name;
use kummer_benches::{Case, rounds};
use qdsa::Backend;
use std::hint::black_box;
use std::time::{Duration, Instant};

const OPERATIONS: [&str; 4] = ["agree", "sign", "verify", "verify-prepared"];
/// Each case takes this many turns, so that a slow spell of the machine spoils no median.
const TURNS: usize = 5;
const CALLS_IN_A_TURN: usize = 7;
/// A turn first runs untimed for this long, until the caches and the choice of kernels have settled.
const SETTLING: Duration = Duration::from_millis(5);

/// What comes before each call.
#[derive(Clone, Copy)]
enum Gap {
    Work(Duration),
    Sleep(Duration),
}

const GAPS: [(&str, Gap); 4] = [
    ("0.1 ms of work", Gap::Work(Duration::from_micros(100))),
    ("1 ms", Gap::Work(Duration::from_millis(1))),
    ("10 ms", Gap::Work(Duration::from_millis(10))),
    ("A sleep of 1 ms", Gap::Sleep(Duration::from_millis(1))),
];

fn time_after(gap: Gap, case: &mut Case) -> Duration {
    match gap {
        Gap::Work(length) => {
            let start = Instant::now();
            while start.elapsed() < length {
                (0..500).fold(3_u64, |word, _| black_box(word.wrapping_mul(word) + 2));
            }
        }
        Gap::Sleep(length) => std::thread::sleep(length),
    }
    let start = Instant::now();
    case.call();
    start.elapsed()
}

/// Each case's median in microseconds.
fn medians(gap: Gap, cases: &mut [Case]) -> Vec<f64> {
    let mut times = vec![Vec::new(); cases.len()];
    for _ in 0..TURNS {
        for (case, times) in cases.iter_mut().zip(&mut times) {
            case.enter();
            let start = Instant::now();
            while start.elapsed() < SETTLING {
                time_after(gap, case);
            }
            times.extend((0..CALLS_IN_A_TURN).map(|_| time_after(gap, case)));
        }
    }
    let median = |times: &mut Vec<Duration>| {
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1e6
    };
    times.iter_mut().map(median).collect()
}

fn main() {
    let (curves, best) = (Vec::from_iter(std::env::args().skip(1)), Backend::active());
    let mut cases = vec![rounds::yardstick()];
    let all = [graviola::cases, dalek::cases, api::cases].into_iter().flat_map(|cases| cases());
    cases.extend(all.filter(|case| {
        let [group, subject, operation] = Vec::from_iter(case.name.split('/'))[..] else {
            return false;
        };
        let is_wanted =
            group == "peers" || curves.is_empty() || curves.iter().any(|c| c == subject);
        is_wanted && OPERATIONS.contains(&operation)
    }));
    let columns = GAPS.map(|(_, gap)| medians(gap, &mut cases));

    println!(
        "Measured by `scripts/speed cold` on {}. Each figure is the median of single calls,\n\
         as a ratio to graviola's X25519 shared secret after the same gap, which took {:.1?} µs.\n\
         A row's back end is the limit, so that of {best} is what a program gets by default.\n",
        cpu_name(),
        columns.each_ref().map(|times| times[0]),
    );
    println!("| After | {} |\n|---|---|---|---|---|", GAPS.map(|(name, _)| name).join(" | "));
    for (row, case) in cases.iter().enumerate().skip(1) {
        let cells = columns.each_ref().map(|times| format!("{:.2}", times[row] / times[0]));
        println!("| {} | {} |", case.label(), cells.join(" | "));
    }
}
