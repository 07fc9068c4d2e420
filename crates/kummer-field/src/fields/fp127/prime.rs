//! The modulus.

/// The prime.
pub const P: u128 = (1 << 127) - 1;
