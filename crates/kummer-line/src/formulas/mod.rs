//! xDBL, xADD and Check as the papers print them, and the tuned forms beside them.

pub mod kummer_line;
mod model;
pub mod montgomery;
#[cfg(test)]
mod toy;
pub mod tuned;

pub use model::{Model, hadamard, mul_by};
