//! Karati's "Binary Kummer Line": BKL251, its baseline BEd251, and bitsliced batches of both.
//!
//! For keys, Diffie-Hellman and signatures use the `qdsa` crate, which builds on [`Bkl251`]'s
//! [`Scheme`](kummer_core::Scheme). This crate has the arithmetic:
//!
//! - [`BinaryCurve`] has the left-to-right and right-to-left ladders, and [`Doublings`] the
//!   right-to-left ladder with precomputation. They take [`Clamped`] scalars.
//! - [`CurvePoint`] has the maps to and from the elliptic curve, and recovers y.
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

#[cfg(test)]
extern crate std;

mod bed251;
pub mod bitsliced;
mod bkl251;
mod clamp;
mod curve;
mod engine;
mod fixed_base;
mod formulas;
mod ladders;
mod packed_ladder;
mod scheme;
#[cfg(test)]
mod toy;
mod weierstrass;

pub use bed251::Bed251;
pub use bkl251::Bkl251;
pub use clamp::{Clamped, LeftToRightScalar, RightToLeftScalar};
pub use curve::{BinaryCurve, Doublings};
#[doc(hidden)]
pub use fixed_base::table::write_table;
pub use weierstrass::CurvePoint;

/// Whether this crate is compiled at opt-level 0, where frames are many times as large.
#[doc(hidden)]
pub const UNOPTIMISED: bool = cfg!(unoptimised);
