//! Prints the ratios of two batch verifiers of Ed25519 to the yardstick. Run it from this folder, so
//! that cargo reads `.cargo/config.toml`.

mod commonware;
#[cfg(target_feature = "avx512ifma")]
mod simd;

use kummer_benches::inputs::kibibyte;
use kummer_benches::report::Ratios;
use std::time::Duration;

fn main() {
    let short: fn(&[u8; 32]) -> Vec<u8> = |block| block.to_vec();
    let mut cases = Vec::new();
    for (suffix, message) in [("", short), ("-1k", kibibyte)] {
        cases.extend(commonware::cases(suffix, message));
        #[cfg(target_feature = "avx512ifma")]
        cases.push(simd::case(suffix, message));
    }
    if cfg!(not(target_feature = "avx512ifma")) {
        eprintln!("ed25519-simd needs AVX-512 with IFMA, so it is left out");
    }
    print!("{}", Ratios::measure(cases, Duration::from_secs(10)).0);
}
