//! Tells a crate its optimisation level, which `cfg` cannot. It serves the build scripts of its
//! sibling crates, and may change in any release.

use std::env;

/// Declares `unoptimised`, `optimised_for_speed`, `optimised_for_size` and `seldom_inlined`.
pub fn declare_opt_level() {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name: &str| env::var(name).unwrap_or_default();
    let (of_profile, flags) = (variable("OPT_LEVEL"), variable("CARGO_ENCODED_RUSTFLAGS"));
    let level = level_in(&flags).unwrap_or(&of_profile);
    declare("unoptimised", level == "0");
    declare("optimised_for_speed", level == "2" || level == "3");
    declare("optimised_for_size", level == "s" || level == "z");
    declare("seldom_inlined", level == "0" || level == "z");
}

/// The level that Cargo's encoded flags give the compiler. The last wins, also over the profile's.
fn level_in(flags: &str) -> Option<&str> {
    flags.rsplit('\x1F').find_map(|flag| {
        let option = flag.strip_prefix("-C").or(flag.strip_prefix("--codegen=")).unwrap_or(flag);
        let level = option.strip_prefix("opt-level=").or(option.strip_prefix("opt_level="));
        level.or((flag == "-O").then_some("3"))
    })
}

/// Makes `cfg(name)` known, and sets it if it `holds`.
pub fn declare(name: &str, holds: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if holds {
        println!("cargo::rustc-cfg={name}");
    }
}

#[test]
fn every_spelling_of_a_level_is_read_and_the_last_wins() {
    for (flags, level) in [
        ("", None),
        ("-Ctarget-cpu=native --cfg my_opt-level=0", None),
        ("-Copt-level=z", Some("z")),
        ("-C opt-level=s -D warnings", Some("s")),
        ("--codegen opt_level=1", Some("1")),
        ("--codegen=opt-level=0", Some("0")),
        ("-Copt-level=0 -O", Some("3")),
        ("-O -Copt-level=3 -Copt-level=z", Some("z")),
    ] {
        assert_eq!(level_in(&flags.replace(' ', "\x1F")), level, "{flags}");
    }
}
