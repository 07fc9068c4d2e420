//! Genus-2 Kummer surfaces and Jacobians.
//!
//! [`GaudrySchost`] is the surface that has keys; use it through the `qdsa` crate. The formulas
//! follow Renes and Smith, "qDSA: Small and Secure Digital Signatures with Curve-based
//! Diffie-Hellman Key Pairs". [`jacobian`] and [`surfaces`] follow Bos, Costello, Hisil and
//! Lauter, "Fast Cryptography in Genus 2".
#![no_std]
#![forbid(unsafe_code)]

mod check;
mod compression;
mod gaudry_schost;
mod in_place;
mod pair;
mod surface;
#[cfg(test)]
mod toy;

pub mod jacobian;
pub mod surfaces;

pub use gaudry_schost::GaudrySchost;
pub use kummer_field::{Coefficient, Large};
pub use surface::{Squared, Surface};

/// Whether this crate is compiled at opt-level 0, where frames are many times as large.
#[doc(hidden)]
pub const UNOPTIMISED: bool = cfg!(unoptimised);
