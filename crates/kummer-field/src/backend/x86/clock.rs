//! Each core's [`Pace`], on the CPUs whose wide vectors cool: Intel's.

use super::tokens::{Avx2, Ifma, Mulx, Pclmul};
use super::vendor;
use crate::Backend;
use crate::backend::pace::Pace;
use core::arch::asm;
use core::arch::x86_64::__rdtscp;
use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A cache line, so that cores do not contend.
#[repr(align(64))]
struct Slot(AtomicU64);

/// Cores past these share them, and then count each other's calls.
static SLOTS: [Slot; 256] = [const { Slot(AtomicU64::new(0)) }; 256];

/// Proof that the CPU has `rdtscp` and AVX.
#[derive(Clone, Copy)]
pub struct Clock(());

impl Clock {
    #[inline]
    pub fn if_vectors_cool() -> Option<Self> {
        // The tests and the constant-time checks need to know which back end they run.
        let is_wanted = !cfg!(any(kummer_taint, software_lanes));
        (is_wanted && vendor::is_intel_with_rdtscp() && Avx2::detect().is_some())
            .then_some(Self(()))
    }

    #[inline(always)]
    fn read(self) -> (&'static AtomicU64, u64) {
        // The operating system keeps the core's number in the low bits.
        let mut core = 0;
        // SAFETY: the value proves the instruction, and the pointer is to a local.
        let now = unsafe { __rdtscp(&mut core) };
        (&SLOTS[core as usize % SLOTS.len()].0, now)
    }

    /// Replaces this core's state by what `change` makes of it and the time.
    #[inline]
    pub fn update(self, change: impl FnOnce(Pace, u64) -> Pace) -> Pace {
        let (slot, now) = self.read();
        let pace = change(Pace(slot.load(Relaxed)), now);
        slot.store(pace.0, Relaxed);
        pace
    }

    /// This core's state as it is now.
    #[inline]
    pub fn peek(self) -> Pace {
        let (slot, now) = self.read();
        Pace(slot.load(Relaxed)).after(0, now)
    }

    /// The best back end up to `active` that needs no warm-up.
    #[inline]
    pub fn light(self, active: Backend) -> Backend {
        match active {
            Backend::Avx512 if Ifma::detect().is_some() => Backend::Ifma,
            Backend::Avx512 | Backend::Avx2 if Mulx::detect().is_some() => Backend::Mulx,
            Backend::Avx512 | Backend::Avx2 if Pclmul::detect().is_some() => Backend::Pclmul,
            _ => active,
        }
    }

    /// The light kernels have SSE instructions. If other code has left the upper halves of the
    /// registers in use, each of those waits for the last write to its destination.
    #[inline]
    pub fn ready_for(self, backend: Backend) {
        if !matches!(backend, Backend::Avx2 | Backend::Avx512) {
            // SAFETY: the value proves the instruction, which changes only what a call may change.
            unsafe { asm!("vzeroupper", clobber_abi("sysv64"), options(nomem, nostack)) }
        }
    }
}
