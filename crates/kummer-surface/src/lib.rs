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

mod coefficient;
mod comb;
mod compression;
mod curves;
mod encoding;
mod formulas;
#[cfg(any(test, feature = "half-size-scalars"))]
mod half_size;
mod kernels;
mod ladders;
mod operations;
mod scheme;
mod squared;
#[cfg(test)]
mod toy;

pub mod jacobian;
pub mod surfaces;

pub use coefficient::{Coefficient, Large};
pub use curves::GaudrySchost;
pub use formulas::Surface;
pub use squared::Squared;

/// How large this crate's stack frames are, as it is being compiled.
#[doc(hidden)]
pub const FRAMES: kummer_field::guard::Frames = kummer_field::frames!();
