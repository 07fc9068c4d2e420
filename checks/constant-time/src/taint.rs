//! Taint: a secret is marked as uninitialised memory, and a tool reports each use of it.

use crate::cases::Case;
use crate::child;
use crate::probe::{Method, Verdict};
use std::arch::asm;

/// Valgrind's memcheck, which runs the real binary but knows no AVX-512.
pub struct Valgrind(());

/// The numbers of valgrind's client requests.
#[derive(Clone, Copy)]
enum Request {
    IsRunning = 0x1001,
    CountErrors = 0x1201,
    MakeUndefined = 0x4D43_0001,
    MakeDefined = 0x4D43_0002,
    GetUndefinedBits = 0x4D43_0008,
}

impl Request {
    /// Valgrind's answer, or 0 outside valgrind.
    ///
    /// # Safety
    ///
    /// What `GetUndefinedBits` writes to must be writable.
    unsafe fn send(self, [a, b, c]: [usize; 3]) -> usize {
        let (request, mut answer) = ([self as usize, a, b, c, 0, 0], 0);
        // SAFETY: the rotations add up to two full turns, so natively nothing happens.
        unsafe {
            asm!("rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
                in("rax") request.as_ptr(), inout("rdx") answer, options(nostack));
        }
        answer
    }

    fn about(self, bytes: &mut [u8]) -> usize {
        assert!(!matches!(self, Self::GetUndefinedBits));
        // SAFETY: the other requests write nothing.
        unsafe { self.send([bytes.as_mut_ptr().expose_provenance(), bytes.len(), 0]) }
    }
}

impl Valgrind {
    pub fn new() -> Result<Self, String> {
        let is_running = Request::IsRunning.about(&mut []) > 0;
        is_running.then_some(Self(())).ok_or("this method must run under valgrind".into())
    }
}

impl Method for Valgrind {
    fn judge(&self, case: &Case) -> Verdict {
        let errors = || Request::CountErrors.about(&mut []);
        let before = errors();
        match child::completes(&case.run) {
            _ if errors() > before => Verdict::Leaks,
            true => Verdict::Clean,
            false => Verdict::Broken,
        }
    }

    fn make_secret(&self, bytes: &mut [u8]) {
        Request::MakeUndefined.about(bytes);
    }

    fn declassify(&self, bytes: &mut [u8]) {
        Request::MakeDefined.about(bytes);
    }

    fn count_secret(&self, bytes: &[u8]) -> Option<usize> {
        let mut bits = vec![0u8; bytes.len()];
        let [from, to] = [bytes.as_ptr(), bits.as_mut_ptr()].map(|p| p.expose_provenance());
        // SAFETY: `bits` has a byte for each one that is asked about.
        unsafe { Request::GetUndefinedBits.send([from, to, bytes.len()]) };
        Some(bits.iter().filter(|&&bits| bits != 0).count())
    }
}

/// MemorySanitizer, which runs any instruction but needs an instrumented build.
#[cfg(kummer_msan)]
pub struct Sanitizer;

#[cfg(kummer_msan)]
mod sanitizer {
    use super::{Case, Method, Sanitizer, Verdict, child};

    // They touch only the sanitizer's record of the bytes.
    unsafe extern "C" {
        safe fn __msan_poison(bytes: *mut u8, length: usize);
        safe fn __msan_unpoison(bytes: *mut u8, length: usize);
        safe fn __msan_test_shadow(bytes: *const u8, length: usize) -> isize;
        safe fn __sanitizer_set_death_callback(callback: extern "C" fn());
    }

    extern "C" fn on_report() {
        child::exit(child::LEAK_STATUS);
    }

    impl Method for Sanitizer {
        fn judge(&self, case: &Case) -> Verdict {
            __sanitizer_set_death_callback(on_report);
            child::run(&case.run)
        }

        fn make_secret(&self, bytes: &mut [u8]) {
            __msan_poison(bytes.as_mut_ptr(), bytes.len());
        }

        fn declassify(&self, bytes: &mut [u8]) {
            __msan_unpoison(bytes.as_mut_ptr(), bytes.len());
        }

        fn count_secret(&self, bytes: &[u8]) -> Option<usize> {
            Some(bytes.iter().filter(|&byte| __msan_test_shadow(byte, 1) >= 0).count())
        }
    }
}
