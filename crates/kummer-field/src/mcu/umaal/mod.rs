//! Kernels for Arm cores with the DSP extension, whose `umaal` gives a b + c + d in one cycle.
//!
//! A product takes all 14 registers, so a call that saves them costs half as much again. Hence
//! each curve's whole ladder step is one routine. Branches depend on public values alone.

#[macro_use]
mod block;
mod fp127;
mod fp25519;
mod linear;
mod montgomery;
mod surface;

pub use super::portable::{multiply_add, scale, swap};
pub use fp127::{multiply_127, square_127};
pub use fp25519::{multiply_25519, square_25519};
pub use linear::{add, butterfly, subtract};
pub use montgomery::montgomery_step;
pub use surface::surface_step;
