//! One BKL251 ladder across four lanes: multiply, square, multiply.

use super::points::Point;
use crate::curves::B;
use kummer_core::{LadderState, ladder};
use kummer_field::backend::FourBlocks;
use kummer_field::gf251::{Gf251, Gf251Lanes, Packed};
use kummer_field::{Field, Mask, Ring, outline};

/// The step waits on each product, and one level of Karatsuba's method has the shortest wait.
type Lanes<V> = Packed<V, 12>;

struct State<V> {
    /// (x1, z1, x2, z2).
    points: Lanes<V>,
    /// (b, 1, 1, x), for the difference (x : 1).
    factors: Lanes<V>,
}

impl<V: FourBlocks> LadderState<Mask> for State<V> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn step(&mut self, swap: Mask) {
        // The sum is symmetric, so `swap` only chooses the point (x : z) to double.
        let points = self.points;
        let left = points.permute_either(swap, [0, 2, 0, 1], [0, 0, 0, 1])
            + points.permute([Some(1), None, None, None]);
        let right = points.permute_either(swap, [2, 3, 2, 3], [2, 1, 2, 3])
            + points.permute([Some(3), None, None, None]);
        // ((x1 + z1)(x2 + z2), xz, x1 x2, z1 z2)
        let products = left * right;
        // ((x + z)^2, xz, x1 x2 + z1 z2, x1 z2 + x2 z1)
        let roots = products.blend(0b0001, Lanes::select(swap, right, left).square())
            + products.permute([None, None, Some(3), Some(2)])
            + products.permute([None, None, None, Some(0)]);
        self.points = roots.square() * self.factors;
    }

    #[inline(always)]
    fn swap(&mut self, swap: Mask) {
        self.points = self.points.permute_either(swap, [2, 3, 0, 1], [0, 1, 2, 3]);
    }
}

/// \[n\]P and \[n + 1\]P, for P = (x : 1) and the low `length` bits n of `scalar`.
pub fn multiples<V: FourBlocks>(
    cpu: V::Cpu,
    scalar: &[u8],
    length: usize,
    &x: &Gf251,
) -> [Point; 2] {
    let (zero, one, b) = (Gf251::ZERO, Gf251::ONE, Gf251::from_words([B, 0, 0, 0]));
    outline!(cpu, {
        let points = Lanes::<V>::load(cpu, [one, zero, x, one]);
        let mut state = State { points, factors: Lanes::load(cpu, [b, one, one, x]) };
        ladder(&mut state, scalar, length);
        let [x1, z1, x2, z2] = state.points.to_array();
        [[x1, z1], [x2, z2]]
    })
}
