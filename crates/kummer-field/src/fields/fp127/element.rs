//! Which representation of an element the target uses.

#[cfg(target_pointer_width = "64")]
pub use super::wide::Fp127;

/// An integer modulo 2^127 - 1.
#[cfg(not(target_pointer_width = "64"))]
pub type Fp127 = crate::mcu::Compact127;
