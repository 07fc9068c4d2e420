//! Targets that have the portable back end alone.

use super::choice::Backend;
use super::engine::Operation;

#[inline(always)]
pub fn best_within(_limit: Backend) -> Backend {
    Backend::Portable
}

#[inline(always)]
pub fn run<O: Operation, const CARRYLESS: bool, const VECTORS: bool>(
    _backend: Backend,
    operation: O,
) -> O::Output {
    operation.on(())
}
