//! The coordinates of the vector ladders.
//!
//! They hold points with the first coordinate negated. Then μ, ε and ε̂, whose first entries
//! alone are negative, all become positive; and both Hadamard transforms become the reflection
//! x ↦ (x1 + x2 + x3 + x4) - 2x, up to signs that the following products cancel. A bias added to
//! each input of the reflection reaches each output twice.

use crate::curves::{GaudrySchost, Point};
use crate::formulas::Surface;

pub const EPSILON: [u64; 4] = magnitudes(GaudrySchost::EPSILON);
pub const DUAL_EPSILON: [u64; 4] = magnitudes(GaudrySchost::DUAL_EPSILON);

const fn magnitudes([a, b, c, d]: [i32; 4]) -> [u64; 4] {
    assert!(a < 0 && b > 0 && c > 0 && d > 0);
    [-a as u64, b as u64, c as u64, d as u64]
}

/// To the kernels' coordinates, and back.
#[inline(always)]
pub fn flip([a, b, c, d]: Point) -> Point {
    [-a, b, c, d]
}
