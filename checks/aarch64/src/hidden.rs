//! Changes what detection finds. Every core that QEMU models has the cryptography extension, and
//! before version 8.1 it does not announce DIT.

use std::ffi::c_ulong;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static IS_HIDDEN: AtomicBool = AtomicBool::new(false);
static IS_DIT_SHOWN: AtomicBool = AtomicBool::new(false);

pub fn show_dit() {
    IS_DIT_SHOWN.store(true, Relaxed);
}

pub fn hide_cryptography() {
    IS_HIDDEN.store(true, Relaxed);
}

// SAFETY: this is the GNU C library's own name for `getauxval`, and any argument is allowed.
unsafe extern "C" {
    safe fn __getauxval(key: c_ulong) -> c_ulong;
}

// SAFETY: it replaces the C library's weak symbol, with the same signature.
#[unsafe(no_mangle)]
extern "C" fn getauxval(key: c_ulong) -> c_ulong {
    const AT_HWCAP: c_ulong = 16;
    const AES_PMULL_SHA1_SHA2: c_ulong = 0b1111 << 3;
    const DIT: c_ulong = 1 << 24;
    let hidden = if key == AT_HWCAP && IS_HIDDEN.load(Relaxed) { AES_PMULL_SHA1_SHA2 } else { 0 };
    let shown = if key == AT_HWCAP && IS_DIT_SHOWN.load(Relaxed) { DIT } else { 0 };
    __getauxval(key) & !hidden | shown
}
