//! Who made the CPU, which decides what is quick on it.

use core::arch::x86_64::__cpuid;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

const KNOWN: u8 = 1;
const INTEL: u8 = 2;
const RDTSCP: u8 = 4;

static FACTS: AtomicU8 = AtomicU8::new(0);

#[inline]
fn facts() -> u8 {
    match FACTS.load(Relaxed) {
        0 => find_facts(),
        known => known,
    }
}

#[cold]
#[allow(unused_unsafe, reason = "older compilers ask for it")]
fn find_facts() -> u8 {
    // An enclave may not ask.
    let mut facts = KNOWN;
    if !cfg!(target_env = "sgx") {
        // SAFETY: every x86-64 CPU has `cpuid`, with both of these leaves.
        let (name, extended) = unsafe { (__cpuid(0), __cpuid(0x8000_0001)) };
        let name = [name.ebx, name.edx, name.ecx].map(u32::to_le_bytes);
        facts |= if name.as_flattened() == b"GenuineIntel" { INTEL } else { 0 };
        facts |= if extended.edx >> 27 & 1 == 1 { RDTSCP } else { 0 };
    }
    FACTS.store(facts, Relaxed);
    facts
}

#[inline]
pub fn is_intel() -> bool {
    facts() & INTEL != 0
}

#[inline]
pub fn is_intel_with_rdtscp() -> bool {
    facts() & (INTEL | RDTSCP) == INTEL | RDTSCP
}
