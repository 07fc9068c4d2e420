//! Input, output and measurement on each kind of target.
//!
//! A measurement is three 32-bit numbers: instructions or cycles, bytes of stack, and a hash of
//! the path taken. What a target cannot tell is zero.

#[cfg_attr(target_arch = "avr", path = "avr.rs")]
#[cfg_attr(all(target_arch = "arm", target_os = "none"), path = "cortex_m.rs")]
#[cfg_attr(any(target_arch = "riscv32", target_arch = "riscv64"), path = "riscv.rs")]
#[cfg_attr(any(target_os = "linux", target_family = "wasm"), path = "hosted.rs")]
#[cfg_attr(kummer_taint, allow(dead_code, reason = "measuring would read the secret stack"))]
mod target;

#[cfg(any(kummer_taint, not(any(target_arch = "avr", target_arch = "arm"))))]
mod unmeasured {
    pub struct Started;

    pub fn start() -> Started {
        Started
    }

    pub fn stop(_: Started) {
        [0; 12].into_iter().for_each(super::write_byte);
    }
}

pub use target::{exit, read_byte, write_byte};
#[cfg(all(any(target_arch = "avr", target_arch = "arm"), not(kummer_taint)))]
use target::{start, stop};
#[cfg(any(kummer_taint, not(any(target_arch = "avr", target_arch = "arm"))))]
use unmeasured::{start, stop};

/// Runs `operation` and writes its measurement. Its arguments and result are the caller's, and
/// so are not counted as stack.
#[inline(always)]
pub fn measure<T>(operation: impl FnOnce() -> T) -> T {
    let started = start();
    let result = in_own_frame(operation);
    stop(started);
    result
}

#[inline(never)]
fn in_own_frame<T>(operation: impl FnOnce() -> T) -> T {
    // Without this, the optimiser may move a pure operation out of the measurement.
    core::hint::black_box(());
    if cfg!(feature = "extras") {
        // Else LLVM may pass a captured key on the stack, which it misreads on the ATmega2560.
        core::hint::black_box(&operation);
    }
    operation()
}
