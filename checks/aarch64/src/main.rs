//! The program that `scripts/aarch64` runs under QEMU.
//!
//! ```text
//! aarch64-subject answers [BACKEND] [--no-cryptography]
//! aarch64-subject backend
//! aarch64-subject guard
//! aarch64-subject kernels
//! aarch64-subject trace BACKEND CURVE SEED OPERATION...
//! ```

mod answers;
mod guard;
mod hidden;
mod kernels;
mod trace;
#[path = "../../../crates/kummer-testkit/src/vectors.rs"]
mod vectors;

use kummer_field::array;
use qdsa::{Backend, Curve};

/// `[function::<C>(arguments), ..]` for every curve.
macro_rules! on_each_curve {
    ($function:path, $arguments:tt) => {
        on_each_curve!(@ $function, $arguments,
            GaudrySchost Curve25519 Kl2519 Kl25519 Kl2663 Bkl251 QCurve1271)
    };
    (@ $function:path, $arguments:tt, $($curve:ident)*) => {{
        use $function as function;
        [$(function::<qdsa::$curve> $arguments),*]
    }};
}

fn trace_if_named<C: Curve>(name: &str, seed: &str, operations: &[&str]) -> bool {
    (C::NAME == name).then(|| trace::run::<C>(&vectors::hex_array(seed), operations)).is_some()
}

fn limit(name: &str) {
    Backend::limit(name.parse().unwrap());
}

fn main() {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.pop_if(|last| last == "--no-cryptography").is_some() {
        hidden::hide_cryptography();
    }
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["answers", cap @ ..] => {
            check_limits();
            cap.iter().copied().for_each(limit);
            let count: usize = on_each_curve!(answers::check, ()).iter().sum();
            println!("{} {count}", Backend::active());
        }
        ["backend"] => println!("{}", Backend::active()),
        ["guard"] => guard::check(),
        ["kernels"] => println!("{}", kernels::check()),
        ["trace", cap, curve, seed, operations @ ..] => {
            limit(cap);
            assert!(on_each_curve!(trace_if_named, (curve, seed, operations)).contains(&true));
        }
        _ => panic!("unknown arguments"),
    }
}

/// No limit is exceeded, and those above NEON leave the choice alone.
fn check_limits() {
    let automatic = Backend::active();
    assert!(Backend::ALL.is_sorted());
    for &cap in Backend::ALL {
        Backend::limit(cap);
        assert!(Backend::active() <= cap);
        assert!(cap < Backend::Avx2 || Backend::active() == automatic);
    }
}
