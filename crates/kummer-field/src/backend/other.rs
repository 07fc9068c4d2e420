//! Targets that have the portable back end alone.

use super::choice::Backend;
pub use super::engine::{
    Portable as Avx2, Portable as Avx512, Portable as Neon, Portable as Pclmul,
};

#[inline(always)]
pub fn best_within(_limit: Backend) -> Backend {
    Backend::Portable
}
