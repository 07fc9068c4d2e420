//! Runs a test on each back end.

use kummer_field::Backend;
use kummer_field::backend::emulate;
use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The notices printed so far. The lock is also the right to choose the back end, which belongs to
/// the process while tests run on several threads.
static NOTICES: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// The right to choose the back end. The automatic choice comes back when it is dropped.
struct Choice(MutexGuard<'static, Vec<String>>);

impl Choice {
    fn new() -> Self {
        Self(NOTICES.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn use_hardware(&self, backend: Backend) -> bool {
        Backend::limit(backend);
        Backend::active() == backend
    }

    fn announce(&mut self, backend: Backend, how: &str) {
        println!("on {backend}");
        let notice = format!("back end {backend}: {how}\n");
        if !self.0.contains(&notice) {
            // Not `eprintln!`, whose output the harness hides when a test passes.
            std::io::stderr().write_all(notice.as_bytes()).unwrap();
            self.0.push(notice);
        }
    }
}

impl Drop for Choice {
    fn drop(&mut self) {
        emulate(None);
        Backend::limit(Backend::Avx512);
    }
}

/// Runs `test` with `backend` active: in hardware if the CPU has it and `KUMMER_SOFTWARE_LANES` is
/// not set, and else in software, which a release build lacks. Calls must not nest.
pub fn on_backend(backend: Backend, test: impl FnOnce()) {
    let mut choice = Choice::new();
    if std::env::var_os("KUMMER_SOFTWARE_LANES").is_none() && choice.use_hardware(backend) {
        choice.announce(backend, "in hardware");
    } else if emulate(Some(backend)) {
        choice.announce(backend, "in software");
    } else {
        return choice.announce(backend, "skipped, for neither this CPU nor this build has it");
    }
    assert_eq!(Backend::active(), backend);
    test();
}

/// [`on_backend`] for every back end.
pub fn on_each_backend(mut test: impl FnMut(Backend)) {
    for &backend in Backend::ALL {
        on_backend(backend, || test(backend));
    }
}

/// Runs `test` on every back end that the CPU has, for what depends on the compiled code.
pub fn on_each_backend_in_hardware(mut test: impl FnMut(Backend)) {
    for &backend in Backend::ALL {
        let mut choice = Choice::new();
        if choice.use_hardware(backend) {
            choice.announce(backend, "in hardware");
            test(backend);
        }
    }
}
