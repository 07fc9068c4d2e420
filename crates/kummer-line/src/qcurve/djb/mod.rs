//! DJB: the uniform two-dimensional chain of Bernstein, "Differential addition chains".
//!
//! With (a, b) the leading bits of the multiscalar, the chain holds \[i\]P + \[j\]Q for three
//! corners (i, j) of the unit square at (a, b): the *even* one, the *odd* one, and a *mixed* one,
//! which has one index of each parity. Each further bit costs an ADD and a DBLADD.

pub mod chain;
pub mod eight_lanes;
pub mod element_or_batch;
pub mod four_lanes;
pub mod operations;

pub use chain::Differences;
pub use operations::{multiply, multiply_batch};
