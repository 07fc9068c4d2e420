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
    let software_lanes = is_wanted && variable("PROFILE") == "debug";
    declare("software_lanes", software_lanes);

    // The tests need each back end only once: in hardware if this CPU has it, and else in software.
    println!("cargo::rerun-if-env-changed=KUMMER_SOFTWARE_LANES");
    let is_forced = env::var_os("KUMMER_SOFTWARE_LANES").is_some();
    let is_native = software_lanes && !is_forced && target == variable("HOST");
    let [avx2, avx512] = vectors_of_this_cpu().map(|has| has && is_native);
    declare("tested_on_avx2", avx2);
    declare("tested_on_avx512", avx2 && avx512);
}

/// Whether it has AVX2, and AVX-512 with IFMA and VBMI2. The back ends' other features come with those.
fn vectors_of_this_cpu() -> [bool; 2] {
    #[cfg(target_arch = "x86_64")]
    {
        use std::is_x86_feature_detected as has;
        [
            has!("avx2") && has!("bmi2") && has!("adx") && has!("pclmulqdq"),
            has!("avx512ifma") && has!("avx512vbmi2"),
        ]
    }
    #[cfg(not(target_arch = "x86_64"))]
    [false; 2]
}
