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
#![cfg_attr(feature = "internals", allow(missing_docs, reason = "only the tests see those items"))]
#![cfg_attr(
    not(feature = "papers"),
    allow(dead_code, unused_imports, reason = "that feature uses them")
)]

mod comb;
mod curves;
#[cfg(feature = "papers")]
mod elligator;
mod encoding;
mod formulas;
mod kernels;
mod ladders;
#[cfg(feature = "papers")]
mod line;
mod operations;
pub mod qcurve;
mod schemes;
mod x25519;

#[cfg(feature = "papers")]
pub use curves::Kl2519Twist;
pub use curves::{Curve25519, Kl2519, Kl2663, Kl25519, KummerLine};
#[cfg(feature = "papers")]
pub use elligator::Elligator;
pub use formulas::Model;
#[cfg(feature = "papers")]
pub use line::{Line, LineConstants};
pub use x25519::{x25519, x25519_batch};

/// How large this crate's stack frames are, as it is being compiled.
#[doc(hidden)]
pub const FRAMES: kummer_field::guard::Frames = kummer_field::frames!();

/// What the workspace's tests of the kernels reach.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! modules {
        ($($name:ident),*) => { $(pub mod $name { pub use crate::$name::*; })* };
    }
    modules!(comb, curves, formulas, kernels);
    pub mod djb {
        pub use crate::qcurve::djb::*;
    }
    pub mod qcurve_ladder {
        pub use crate::qcurve::ladder::*;
    }
    pub use crate::qcurve::curve::A24;
}
