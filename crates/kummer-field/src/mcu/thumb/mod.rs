//! Kernels for Arm cores whose only constant-time multiplication is `muls`, 32 bits wide. Each
//! keeps the contract of its portable namesake. Branches depend on public values alone.
//!
//! `movs`, `eors`, `muls`, loads and stores leave the carry flag alone, and chains rely on that.

#[macro_use]
mod rows;
mod fp127;
mod fp25519;
mod linear;
mod word;

pub use fp127::{multiply_127, square_127};
pub use fp25519::{multiply_25519, square_25519};
pub use linear::{add, butterfly, scale, subtract, swap};
pub use word::multiply_add;
