//! Karati's "Binary Kummer Line": BKL251, its baseline BEd251, and bitsliced batches of both.
//!
//! For keys, Diffie-Hellman and signatures use the `qdsa` crate, which builds on [`Bkl251`]'s
//! [`Scheme`](kummer_core::Scheme). This crate has the arithmetic:
//!
//! - [`BinaryCurve`] has the left-to-right and right-to-left ladders, and [`Doublings`] the
//!   right-to-left ladder with precomputation. They take [`Clamped`] scalars.
//! - [`CurvePoint`] has the maps to and from the elliptic curve, and recovers y.
//! - [`EdwardsPoint`] is a point (x, y) of BEd251, with its group law and its maps.
//! - [`bitsliced`] does many multiplications at once with no multiplier at all.
//!
//! ```
//! use binary_kummer::{BinaryCurve, Bkl251, Doublings, RightToLeftScalar};
//! use kummer_field::Field;
//!
//! let (alice, bob) = (RightToLeftScalar::clamp([7; 32]), RightToLeftScalar::clamp([9; 32]));
//! let alice_public = Bkl251::left_to_right_fixed(&alice);
//! let bob_public = Doublings::<Bkl251>::new(Bkl251::BASE).multiply(&bob);
//! assert_eq!(
//!     Bkl251::left_to_right(&alice, bob_public).to_bytes(),
//!     Bkl251::right_to_left(&bob, alice_public).to_bytes(),
//! );
//! ```
#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(
    not(feature = "papers"),
    allow(dead_code, unused_imports, reason = "that feature uses them")
)]

#[cfg(test)]
extern crate std;

#[cfg(feature = "papers")]
mod binary_curve;
#[cfg(feature = "papers")]
pub mod bitsliced;
mod clamp;
mod comb;
mod curves;
#[cfg(feature = "papers")]
mod edwards;
mod formulas;
mod kernels;
mod ladders;
#[cfg(feature = "papers")]
mod right_to_left;
mod schemes;
#[cfg(test)]
mod toy;
#[cfg(feature = "papers")]
mod weierstrass;

#[cfg(feature = "papers")]
pub use binary_curve::{BinaryCurve, Doublings};
pub use clamp::{Clamped, LeftToRightScalar, RightToLeftScalar};
pub use curves::{Bed251, Bkl251};
#[cfg(feature = "papers")]
pub use edwards::EdwardsPoint;
#[cfg(feature = "papers")]
pub use weierstrass::CurvePoint;

/// How large this crate's stack frames are, as it is being compiled.
#[doc(hidden)]
pub const FRAMES: kummer_field::guard::Frames = kummer_field::frames!();
