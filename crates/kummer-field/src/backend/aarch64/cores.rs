//! Which cores run the prime fields faster on NEON than on their scalar multiplier.

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

const ARM: u64 = 0x41;

/// The part numbers of Arm's cores on which NEON wins in LLVM's model. `scripts/aarch64` holds this
/// list to the models.
const NEON_WINS: [u64; 3] = [
    0xD05, // Cortex-A55
    0xD0B, // Cortex-A76, which has the pipeline of the N1
    0xD0C, // Neoverse N1
];

/// Whether the core that first asked is one of those. Asking traps into the kernel.
#[inline]
pub fn neon_wins() -> bool {
    const UNKNOWN: u8 = 2;
    static ANSWER: AtomicU8 = AtomicU8::new(UNKNOWN);
    if ANSWER.load(Relaxed) == UNKNOWN {
        let is_listed = |id: u64| id >> 24 & 0xFF == ARM && NEON_WINS.contains(&(id >> 4 & 0xFFF));
        // The first answer stands, even if threads on different kinds of core race for it.
        _ = ANSWER.compare_exchange(
            UNKNOWN,
            main_id().is_some_and(is_listed).into(),
            Relaxed,
            Relaxed,
        );
    }
    ANSWER.load(Relaxed) == 1
}

/// The main ID register, which Linux lets a process read from version 4.11.
#[cfg(any(target_os = "linux", target_os = "android"))]
#[cold]
fn main_id() -> Option<u64> {
    use core::ffi::c_ulong;
    const AT_HWCAP: c_ulong = 16;
    const HWCAP_CPUID: c_ulong = 1 << 11;
    // SAFETY: this is the C library's signature, and any argument is allowed.
    unsafe extern "C" {
        safe fn getauxval(key: c_ulong) -> c_ulong;
    }
    (getauxval(AT_HWCAP) & HWCAP_CPUID != 0).then(|| {
        let id;
        // SAFETY: the kernel has said that it emulates this instruction.
        unsafe {
            core::arch::asm!("mrs {}, midr_el1", out(reg) id, options(nomem, nostack, preserves_flags));
        }
        id
    })
}

#[cfg(not(any(target_os = "linux", target_os = "android")))]
fn main_id() -> Option<u64> {
    None
}
