//! The field of p = 2^127 - 1 elements.

// `products32` and `products52` have the kernels on limbs, with which a ladder places its own
// carries. `lanes` wraps them in products that carry always.

mod lanes;
mod limbs;
#[doc(hidden)]
pub mod products32;
#[doc(hidden)]
pub mod products52;
#[cfg(not(all(
    any(target_arch = "aarch64", target_arch = "x86_64"),
    target_pointer_width = "64",
    not(any(kummer_msan, miri))
)))]
mod unfused;
#[cfg(target_pointer_width = "64")]
mod wide;

#[cfg(target_pointer_width = "64")]
pub use wide::Fp127;
#[doc(hidden)]
pub use {lanes::Radix, limbs::Limbs};

/// An integer modulo 2^127 - 1.
#[cfg(not(target_pointer_width = "64"))]
pub type Fp127 = crate::mcu::Compact127;

/// The prime.
pub const P: u128 = (1 << 127) - 1;
