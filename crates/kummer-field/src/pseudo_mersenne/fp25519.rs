//! Which representation of 2^255 - 19 the target uses.

/// An integer modulo 2^255 - 19.
#[cfg(target_pointer_width = "64")]
pub type Fp25519 = super::Element<255, 19, { crate::word::words_for(255) }, 32>;

/// An integer modulo 2^255 - 19.
#[cfg(not(target_pointer_width = "64"))]
pub type Fp25519 = crate::mcu::Compact25519;
