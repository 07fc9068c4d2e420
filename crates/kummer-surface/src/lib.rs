//! Genus-2 Kummer surfaces and Jacobians.
//!
//! [`GaudrySchost`] is the surface that has keys; use it through the `qdsa` crate. The formulas
//! follow Renes and Smith, "qDSA: Small and Secure Digital Signatures with Curve-based
//! Diffie-Hellman Key Pairs". [`jacobian`] and [`surfaces`] follow Bos, Costello, Hisil and
//! Lauter, "Fast Cryptography in Genus 2".
//!
//! For a surface of your own, implement [`Surface`] and use [`Squared`].
#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(feature = "internals", allow(missing_docs, reason = "only the tests see those items"))]
#![cfg_attr(
    not(feature = "papers"),
    allow(dead_code, unused_imports, reason = "that feature uses them")
)]

mod coefficient;
mod comb;
mod compression;
mod curves;
mod encoding;
mod formulas;
mod half_ladder;
#[cfg(any(feature = "internals", feature = "half-size-scalars"))]
mod half_size;
mod kernels;
mod ladders;
mod operations;
mod scheme;
#[cfg(feature = "papers")]
mod squared;
#[cfg(test)]
mod toy;

pub mod jacobian;
#[cfg(feature = "papers")]
pub mod surfaces;

pub use coefficient::{Coefficient, Large};
pub use curves::GaudrySchost;
pub use formulas::Surface;
#[cfg(feature = "papers")]
pub use squared::Squared;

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
    modules!(comb, curves, encoding, formulas, half_ladder, half_size, kernels);
    pub use crate::jacobian::integer::Integer;
}
