//! Kernels for Arm cores whose only constant-time multiplication is `muls`, 32 bits wide. Each
//! keeps the contract of its portable namesake. Branches depend on public values alone.
//!
//! `movs`, `eors`, `muls`, loads and stores leave the carry flag alone, and chains rely on that.

mod linear;
mod products;

pub use super::portable::swap;
pub use linear::{add, butterfly, combine, distance, reduce, scale, subtract};
pub use products::{multiply_add, product, square};
