//! What the workspace's tests share. No library crate depends on it.
#![forbid(unsafe_code)]

mod backends;
mod programs;
pub mod proof;
mod random;
mod tables;
mod toy;
pub mod vectors;

pub use backends::{on_backend, on_each_backend, on_each_backend_in_hardware};
pub use programs::has_program;
pub use random::Random;
pub use tables::{assert_table_bytes, assert_table_file};
pub use toy::Toy;
