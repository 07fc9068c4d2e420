//! Looks for branches, addresses and divisions that depend on a secret, on x86-64 Linux.
//! `scripts/constant-time` builds and runs it.
//!
//! ```text
//! constant-time backends
//! constant-time valgrind|msan|trace BACKEND [--full] [WORD...]
//! ```
//!
//! With words, it runs only the cases whose names hold them all.

mod cases;
mod child;
mod divisions;
mod planted;
mod probe;
mod taint;
mod trace;
mod trap;

use cases::Case;
use probe::{Method, Verdict};
use qdsa::Backend;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let full = arguments.contains(&"--full");
    arguments.retain(|&argument| argument != "--full");
    let outcome = match &arguments[..] {
        ["backends"] => {
            let present = Backend::ALL.iter().filter(|&&backend| {
                Backend::limit(backend);
                Backend::active() == backend
            });
            present.for_each(|backend| println!("{backend}"));
            Ok(())
        }
        [method, backend, words @ ..] => check(method, backend, full, words),
        _ => Err("usage: constant-time valgrind|msan|trace BACKEND [--full] [WORD...]".into()),
    };
    outcome.inspect_err(|fault| eprintln!("{fault}")).map_or(ExitCode::FAILURE, |()| 0.into())
}

fn check(name: &str, backend: &str, full: bool, words: &[&str]) -> Result<(), String> {
    let backend: Backend = backend.parse().map_err(|error| format!("{error}"))?;
    Backend::limit(backend);
    let ran = planted::backend_that_runs();
    if ran != backend {
        return Err(format!("{backend} was asked for, but {ran} runs"));
    }
    let method = probe::install(match name {
        "valgrind" => Box::new(taint::Valgrind::new()?),
        #[cfg(kummer_msan)]
        "msan" => Box::new(taint::Sanitizer),
        "trace" => Box::new(trace::Trace::new()?),
        _ => return Err(format!("this build has no method {name}")),
    });

    let leaks = planted::leaks(backend, name);
    for [harmless, leaky] in &leaks {
        if !passes(method, harmless) || method.judge(leaky) != Verdict::Leaks {
            return Err(format!("{name} did not single out a planted leak: {}", leaky.name));
        }
    }
    // `rewrite.py` takes out the library's assertions, and must leave the harness's.
    let false_claim = Case::new("a false claim", || probe::assert_secret(&[0]));
    if name == "valgrind" && method.judge(&false_claim) != Verdict::Broken {
        return Err("a failed assertion went unnoticed".into());
    }
    eprintln!("Every report above is of a planted fault.");

    let mut cases = cases::all(cases::Depth::of(name, full));
    if name == "trace" {
        cases.extend(cases::readers_of_text());
    }
    cases.retain(|case| words.iter().all(|word| case.name.contains(word)));
    if cases.is_empty() {
        return Err(format!("no case is named {words:?}"));
    }
    let failures = cases.iter().filter(|case| !passes(method, case)).count();
    if failures > 0 {
        return Err(format!("{failures} of {} cases failed", cases.len()));
    }
    println!("{} planted leaks caught, {} cases clean", leaks.len(), cases.len());
    Ok(())
}

fn passes(method: &dyn Method, case: &Case) -> bool {
    let verdict = method.judge(case);
    match verdict {
        Verdict::Clean => {}
        Verdict::Leaks => eprintln!("LEAK in {}", case.name),
        Verdict::Broken => eprintln!("FAILED ASSERTION in {}", case.name),
    }
    verdict == Verdict::Clean
}
