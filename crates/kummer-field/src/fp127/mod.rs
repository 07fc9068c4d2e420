//! The field of p = 2^127 - 1 elements.

// `ifma` and `avx2` have the kernels on limbs, with which a ladder places its own carries.
// `lanes` wraps them in arithmetic that carries always.

#[doc(hidden)]
pub mod avx2;
#[doc(hidden)]
pub mod ifma;
mod lanes;
mod limbs;
#[doc(hidden)]
pub mod powers;
#[cfg(target_pointer_width = "64")]
mod wide;

#[doc(hidden)]
pub use lanes::{Fp127Lanes, Fp127x4, Fp127x8, Radix};
#[doc(hidden)]
pub use limbs::Limbs;
#[cfg(target_pointer_width = "64")]
pub use wide::Fp127;

/// An integer modulo 2^127 - 1.
#[cfg(not(target_pointer_width = "64"))]
pub type Fp127 = crate::mcu::Compact127;

/// The prime.
pub const P: u128 = (1 << 127) - 1;
