//! The benchmarks' cases, and how they are timed.
#![forbid(unsafe_code)]

mod case;
#[cfg(feature = "timing")]
pub mod cases;
pub mod inputs;
pub mod report;
#[cfg(feature = "timing")]
pub mod rounds;

pub use case::{Case, on_backends};

/// The label of the [`yardstick`].
pub const YARDSTICK: &str = "peers/graviola-x25519/agree";
