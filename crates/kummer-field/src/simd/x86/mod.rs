//! x86-64: detection, tokens, and the entry into each back end.

mod carryless;
mod ymm;
mod zmm;

use crate::simd::{Avx2Cpu, Avx512Cpu};
use crate::{Backend, Job};

/// Declares a token. Detection and the entry share one list of features, so they cannot differ.
macro_rules! backend {
    ($token:ident, $method:ident, $($feature:tt),*) => {
        #[derive(Clone, Copy)]
        pub struct $token(());

        mod $method {
            use super::{$token, Job};

            cpufeatures::new!(detected, $($feature),*);

            #[inline]
            pub fn is_present() -> bool {
                detected::get()
            }

            /// # Safety
            ///
            /// `is_present` must have returned true.
            $(#[target_feature(enable = $feature)])*
            pub unsafe fn enter<J: Job>(job: J) -> J::Output {
                super::align_frame();
                job.$method($token(()))
            }
        }
    };
}

backend!(Pclmul, pclmul, "pclmulqdq", "ssse3", "sse4.1");
backend!(Avx2, avx2, "pclmulqdq", "avx2", "bmi1", "bmi2");
backend!(
    Avx512,
    avx512,
    "pclmulqdq",
    "avx2",
    "bmi1",
    "bmi2",
    "avx512f",
    "avx512vl",
    "avx512dq",
    "avx512bw",
    "avx512ifma",
    "avx512vbmi",
    "avx512vbmi2",
    "gfni",
    "vpclmulqdq"
);

impl Avx2Cpu for Avx2 {
    type Ymm = ymm::Ymm;
}

impl Avx512Cpu for Avx512 {
    type Zmm = zmm::Zmm;
}

/// Aligns the caller's frame, so that spilled vectors do not straddle cache lines.
#[inline(always)]
fn align_frame() {
    #[repr(align(64))]
    struct Aligned(#[expect(dead_code, reason = "only its address matters")] u8);
    core::hint::black_box(&Aligned(core::hint::black_box(0)));
}

#[inline]
pub fn best_backend() -> Backend {
    if !pclmul::is_present() {
        Backend::Portable
    } else if !avx2::is_present() {
        Backend::Pclmul
    } else if !avx512::is_present() {
        Backend::Avx2
    } else {
        Backend::Avx512
    }
}

#[inline]
pub fn enter<J: Job>(job: J) -> J::Output {
    // SAFETY: the active back end is at most `best_backend`, which has found its features and
    // those of every lower one.
    unsafe {
        match Backend::in_hardware() {
            Backend::Avx512 => avx512::enter(job),
            // Instrumented code is slow to compile, and valgrind checks the other back ends.
            _ if cfg!(kummer_msan) => unimplemented!("this build is for AVX-512 alone"),
            Backend::Avx2 => avx2::enter(job),
            Backend::Pclmul => pclmul::enter(job),
            Backend::Portable => portable(job),
        }
    }
}

/// Out of line like the other entries, so that its frame is not added to theirs.
#[inline(never)]
fn portable<J: Job>(job: J) -> J::Output {
    job.portable()
}

/// Wraps the result of intrinsics in the vector type that the calling module defines.
macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: the caller holds a vector or a token of this back end, and only its entry
        // makes the first of those, after detection. No intrinsic passed here takes a pointer.
        Self(unsafe { $call })
    };
}

/// Implements the lane-wise operators of a vector type.
macro_rules! operators {
    ($vector:ident: $($operator:ident $method:ident $instruction:ident),*) => {$(
        impl core::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                intrinsic!($instruction(self.0, other.0))
            }
        }
    )*};
}
use {intrinsic, operators};
