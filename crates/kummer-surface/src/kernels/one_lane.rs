//! One ladder on single elements, for any surface.

use crate::formulas::{Surface, hadamard, mul, reciprocal, scale, square};
use kummer_core::{LadderState, ladder};
use kummer_field::{Field, Mask, unroll};

struct Ladder<S: Surface> {
    r: [S::Field; 4],
    s: [S::Field; 4],
    /// 1/D.
    reciprocal: [S::Field; 4],
}

impl<S: Surface> LadderState<Mask> for Ladder<S> {
    #[inline(always)]
    fn step(&mut self, swap: Mask) {
        self.swap(swap);
        // The double and the sum take turns, so that one's additions overlap the other's products.
        let r = hadamard(self.r);
        let scaled = scale(r, S::DUAL_EPSILON);
        let double = mul(r, scaled);
        let sum = mul(hadamard(self.s), scaled);
        let double = square(hadamard(double));
        let sum = square(hadamard(sum));
        self.r = scale(double, S::EPSILON);
        self.s = mul(sum, self.reciprocal);
    }

    #[inline(always)]
    fn swap(&mut self, swap: Mask) {
        unroll!(4, |i| Field::swap(swap, &mut self.r[i], &mut self.s[i]));
    }
}

/// \[n\]P, where n is the low `length` bits of `scalar`.
#[inline(never)]
pub fn multiply<S: Surface>(scalar: &[u8], length: usize, p: &[S::Field; 4]) -> [S::Field; 4] {
    let mut state = Ladder::<S> { r: S::MU, s: *p, reciprocal: reciprocal(*p) };
    ladder(&mut state, scalar, length);
    state.r
}
