//! The `qdsa` crate's curves in the Noise protocols.
//!
//! **This code has had no outside audit. Of these curves, only `25519` is a standard.**
//!
//! A key keeps its identity: its Noise public key is the one under which it signs.
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | `snow` | on | `builder` and `Resolver`, for the `snow` crate |
//! | `clatter` | off | `Dh`, for the `clatter` crate, with neither `std` nor an allocator |
#![no_std]

#[cfg(feature = "snow")]
extern crate alloc;

#[cfg(feature = "clatter")]
mod for_clatter;
#[cfg(feature = "snow")]
mod for_snow;

#[cfg(feature = "clatter")]
pub use {clatter, for_clatter::Dh};
#[cfg(feature = "snow")]
pub use {
    for_snow::{Resolver, builder},
    snow,
};

/// A curve's name in a protocol's, where no hyphen may stand: `gaudryschost`, `25519`, `kl2519`,
/// `kl25519`, `kl2663`, `bkl251` or `qcurve1271`.
#[must_use]
pub fn name<C: qdsa::Curve>() -> &'static str {
    match C::NAME {
        "gaudry-schost" => "gaudryschost",
        "curve25519" => "25519",
        other => other,
    }
}
