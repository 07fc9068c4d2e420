//! Targets that have the portable back end alone.

#[path = "no_clock.rs"]
pub mod clock;

use super::choice::Backend;
pub use super::engine::{
    Portable as Avx2, Portable as Avx512, Portable as Ifma, Portable as Mulx, Portable as Neon,
    Portable as Pclmul,
};

#[inline(always)]
pub fn best_within(_limit: Backend) -> Backend {
    Backend::Portable
}
