//! One ladder on single elements, where the field has fused products: on AArch64 and x86-64.
//!
//! The products come before their constants: so one reduction serves both, and the sum, which is
//! symmetric, needs no swap.

use super::reflection::{DUAL_EPSILON, EPSILON, flip};
use crate::curves::{GaudrySchost, Point};
use crate::formulas::{Surface, reciprocal};
use core::hint::black_box;
use kummer_core::{LadderState, ladder};
use kummer_field::fp127::Fp127;
use kummer_field::{Mask, Ring, array};

struct Ladder {
    r: Point,
    s: Point,
    /// 1/D.
    reciprocal: Point,
    /// Those of ε̂ and of ε, each with its double.
    constants: [[[u64; 2]; 4]; 2],
}

impl LadderState<Mask> for Ladder {
    #[inline(always)]
    fn step(&mut self, swap: Mask) {
        let [dual, epsilon] = &self.constants;
        // The double and the sum take turns, so that one's additions overlap the other's products.
        let (s, r) = (Fp127::half_reflection(self.s), Fp127::half_reflection(self.r));
        let chosen = Fp127::select_four(swap, s, r);
        let sum = array!(4, |i| r[i].mul_scaled(s[i], dual[i]));
        let sum = Fp127::half_reflection(sum);
        let double = array!(4, |i| chosen[i].square_scaled(dual[i]));
        let double = Fp127::half_reflection(double);
        self.s = array!(4, |i| sum[i].square() * self.reciprocal[i]);
        self.r = array!(4, |i| double[i].square_scaled(epsilon[i]));
    }

    #[inline(always)]
    fn swap(&mut self, swap: Mask) {
        let (r, s) = (self.r, self.s);
        (self.r, self.s) = (Fp127::select_four(swap, s, r), Fp127::select_four(swap, r, s));
    }
}

/// \[n\]P, where n is the low `length` bits of `scalar`, with the instructions of its caller.
#[inline(always)]
pub fn multiply(scalar: &[u8], length: usize, p: &Point) -> Point {
    // A load takes no turn on an arithmetic port, as an immediate does.
    let constants = black_box([DUAL_EPSILON, EPSILON].map(|each| each.map(|c| [c, 2 * c])));
    let (r, s) = (flip(GaudrySchost::MU), flip(*p));
    let mut state = Ladder { r, s, reciprocal: reciprocal(s), constants };
    ladder(&mut state, scalar, length);
    flip(state.r)
}

#[test]
fn it_equals_the_plain_ladder() {
    let (mut random, p) = (kummer_testkit::Random(5), &crate::curves::GENERATOR);
    for scalar in [[0; 32], [0xFF; 32], random.bytes(), random.bytes()] {
        let expected = kummer_core::plain_ladder::<GaudrySchost>(&scalar, 256, p);
        assert!(kummer_core::same_point(&multiply(&scalar, 256, p), &expected).holds_vartime());
    }
}
