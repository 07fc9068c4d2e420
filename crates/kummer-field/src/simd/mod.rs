//! CPU tokens and vector primitives.
//!
//! A token is a zero-sized value that only CPU detection makes, and a vector can only be made
//! from a token. Holding either proves that its instructions exist, so kernels are safe code.
//! Kernels are generic over these traits, which lets the tests run them on intervals.

mod carryless;
mod lanes;
#[cfg(software_lanes)]
pub mod software;

pub use carryless::{Blocks, ByteMap, Carryless, FourBlocks, Outline, WideCarryless};
pub use lanes::{Halves, Ifma, Lanes};

// Soft-float targets, such as kernels, must not touch vector registers.
#[cfg_attr(all(target_arch = "x86_64", target_feature = "sse2"), path = "x86/mod.rs")]
#[cfg_attr(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    path = "aarch64.rs"
)]
#[cfg_attr(
    not(any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    )),
    path = "other.rs"
)]
mod arch;

pub(crate) use arch::{best_backend, enter};

/// From now on runs `backend` in software, whatever the CPU and the limit; or, given none, stops.
/// Says whether this build can.
pub fn emulate(backend: Option<crate::Backend>) -> bool {
    #[cfg(software_lanes)]
    software::emulate(backend);
    backend.is_none() || cfg!(software_lanes)
}

/// Proof that the CPU has the AVX2 back end.
pub trait Avx2Cpu: Carryless {
    /// Four 64-bit lanes.
    type Ymm: Halves<Cpu = Self>;
}

/// Proof that the CPU has the AVX-512 back end.
pub trait Avx512Cpu: WideCarryless {
    /// Eight 64-bit lanes.
    type Zmm: Ifma<Cpu = Self>;
}
