//! The one place where an operation enters a back end.

use crate::simd::{Avx2Cpu, Avx512Cpu, Carryless};

/// An operation with a body for each back end. A missing body falls back to the portable one.
///
/// The bodies that take a token are compiled with that back end's instructions only as far as
/// they are inlined, so they and all that they call on vectors must be `#[inline(always)]`.
/// Anything longer than a few lines should be so only `cfg_attr(not(debug_assertions), ..)`:
/// an unoptimised build gives every inlined temporary its own stack slot.
pub trait Job: Sized {
    /// What the operation returns.
    type Output;

    /// The body for any CPU.
    fn portable(self) -> Self::Output;

    /// The body for [`Backend::Pclmul`](crate::Backend::Pclmul).
    #[inline(always)]
    fn pclmul<C: Carryless>(self, _cpu: C) -> Self::Output {
        self.portable()
    }

    /// The body for [`Backend::Avx2`](crate::Backend::Avx2).
    #[inline(always)]
    fn avx2<C: Avx2Cpu>(self, _cpu: C) -> Self::Output {
        self.portable()
    }

    /// The body for [`Backend::Avx512`](crate::Backend::Avx512).
    #[inline(always)]
    fn avx512<C: Avx512Cpu>(self, _cpu: C) -> Self::Output {
        self.portable()
    }
}

/// Runs `job` on the [active](crate::Backend::active) back end.
#[inline]
pub fn dispatch<J: Job>(job: J) -> J::Output {
    #[cfg(software_lanes)]
    if let Some(backend) = crate::simd::software::emulated() {
        return crate::simd::software::enter(backend, job);
    }
    crate::simd::enter(job)
}
