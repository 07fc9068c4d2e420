//! Kummer lines and Montgomery x-lines in odd characteristic.
//!
//! A point is a pair (X : Z), and its encoding is that of X / Z.
//!
//! - [`Kl2519`], [`Kl25519`] and [`Kl2663`] are the lines of Karati and Sarkar, "Kummer for Genus
//!   One over Prime Order Fields". [`KummerLine`] has their constants and maps.
//! - [`Curve25519`] is a Montgomery x-line, and [`x25519`] is RFC 7748's function on it.
//! - [`qcurve`] has the x-line with an endomorphism.
//! - [`Elligator`] maps bytes to both Montgomery x-lines, and back.
//! - [`Line`] is a line of either kind with your own field and constants.
#![no_std]
#![forbid(unsafe_code)]

mod comb;
mod curves;
mod elligator;
mod encoding;
mod formulas;
mod kernels;
mod ladders;
mod line;
mod operations;
pub mod qcurve;
mod schemes;
mod x25519;

pub use curves::{Curve25519, Kl2519, Kl2519Twist, Kl2663, Kl25519, KummerLine};
pub use elligator::Elligator;
pub use formulas::Model;
pub use line::{Line, LineConstants};
pub use x25519::{x25519, x25519_batch};

/// How large this crate's stack frames are, as it is being compiled.
#[doc(hidden)]
pub const FRAMES: kummer_field::guard::Frames = kummer_field::frames!();
