//! Tells the crate what `cfg` cannot on stable Rust.

use kummer_build::{declare, declare_opt_level};
use std::env;

fn main() {
    declare_opt_level();
    let variable = |name: &str| env::var(name).unwrap_or_default();
    let (target, flags) = (variable("TARGET"), variable("CARGO_ENCODED_RUSTFLAGS"));

    // Cortex-M0 and M23 have no long multiply, and Cortex-M3's ends early on small operands.
    let short_cores = ["thumbv6m-", "thumbv7m-", "thumbv8m.base-"];
    declare("short_multiplier", short_cores.iter().any(|core| target.starts_with(core)));

    // UMAAL is in the DSP extension: always in Cortex-M4 and M7, and an option of Cortex-M33. Stable
    // Rust hides the feature from `cfg`, so the flags that turn it on are read as well.
    let dsp_cores = ["cortex-m33", "cortex-m35p", "cortex-m55", "cortex-m85"];
    let has_dsp = !flags.contains("-dsp")
        && (flags.contains("+dsp") || dsp_cores.iter().any(|core| flags.contains(core)));
    let is_mainline = target.starts_with("thumbv8m.main-");
    declare("umaal", target.starts_with("thumbv7em-") || is_mainline && has_dsp);

    // Cargo gives the tests' features to whatever it builds beside them, such as an example. A
    // release build must have the kernels as users get them.
    let is_wanted = env::var_os("CARGO_FEATURE_SOFTWARE_LANES").is_some();
    declare("software_lanes", is_wanted && variable("PROFILE") == "debug");
}
