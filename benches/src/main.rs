//! Prints the time of each case whose label holds every argument, as a ratio to X25519.

use kummer_benches::{cases, rounds};
use std::process::ExitCode;
use std::time::Duration;

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let mut cases = cases::all();
    cases.retain(|case| words.iter().all(|word| case.label().contains(word)));
    if cases.is_empty() {
        eprintln!("no case's label holds all of {words:?}; `--features api,dalek` adds more cases");
        return ExitCode::FAILURE;
    }
    cases.insert(0, rounds::yardstick());
    let times = rounds::minima(&mut cases, Duration::from_secs(3));
    let rested = rounds::rested_yardstick();
    let rows = cases.iter().map(|case| case.label()).zip(times.iter().copied());
    for (label, time) in rows.chain([("control/rested".into(), rested)]) {
        println!("{label:<64}{time:>12.1} ns{:>9.3}", time / times[0].min(rested));
    }
    ExitCode::SUCCESS
}
