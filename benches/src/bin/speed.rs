//! `speed SECONDS RATIOS [FOLDER CHART]`, which `scripts/speed` runs: times the API and the peers,
//! adds the ratios in the file RATIOS, and prints the tables. If asked, it records them in FOLDER and
//! draws all that is there.

use kummer_benches::cases::{api, dalek, graviola, long};
use kummer_benches::report::{self, Ratios, Recording, Targets};
use std::{env, error::Error, fs, time::Duration};

fn main() -> Result<(), Box<dyn Error>> {
    if cfg!(any(feature = "rayon", target_feature = "avx2", debug_assertions)) {
        return Err("the targets are for a release build without rayon or CPU flags".into());
    }
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [seconds, others, record @ ..] = &arguments[..] else {
        return Err("usage: speed SECONDS RATIOS [FOLDER CHART]".into());
    };
    let backend = qdsa::Backend::active();
    let others = fs::read_to_string(others)?.parse()?;
    let cases = [graviola::cases, dalek::cases, api::cases, long::cases]
        .into_iter()
        .flat_map(|cases| cases());
    let (mut ratios, unit) =
        Ratios::measure(cases.collect(), Duration::from_secs(seconds.parse()?));
    ratios.extend(others);

    let (cpu, control) = (report::cpu_name(), ratios.control().unwrap_or(f64::NAN));
    println!(
        "Measured by `scripts/speed` on {cpu}.\n\
         Each figure is a ratio to graviola's X25519 shared secret, which took {:.1} µs; \
         lower is faster.\n\
         Timed as one more case, it read {control:.3}.\n\
         Targets are in brackets. Keys are already parsed, signatures are not, \
         and messages have 32 bytes.\n\
         crrl is built for the host CPU, and everything else by a plain `cargo build --release`.\n\
         crrl's agreement also parses the peer's key and hashes the result.\n",
        unit / 1000.0
    );
    print!("{}", report::tables(&ratios, &Targets::project()));
    if let [folder, chart] = record {
        Recording { cpu, backend, ratios }.write(folder.as_ref())?;
        fs::write(chart, report::chart(&Recording::read_all(folder.as_ref())?))?;
    }
    Ok(())
}
