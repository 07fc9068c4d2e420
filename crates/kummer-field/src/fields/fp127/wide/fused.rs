//! Runs of operations that take fewer instructions together than apart.

use super::{Fp127, generic::product, reductions};
use crate::{Mask, array};

#[doc(hidden)]
impl Fp127 {
    /// Whether the methods below are quicker than their parts.
    pub const HAS_FUSED_PRODUCTS: bool = true;

    /// `self * other * c`, given c and 2c, where c is under 2^32.
    #[inline(always)]
    pub fn mul_scaled(self, other: Self, constant: [u64; 2]) -> Self {
        let ([a0, a1], [b0, b1]) = (self.words(), other.words());
        let middle = product(a0, b1) + product(a1, b0);
        let value = reductions::reduce_partly(product(a0, b0), middle, product(a1, b1));
        Self(reductions::scale_by_pair(value, constant))
    }

    /// `self * self * c`, given c and 2c, where c is under 2^32.
    #[inline(always)]
    pub fn square_scaled(self, constant: [u64; 2]) -> Self {
        let [a0, a1] = self.words();
        let value =
            reductions::reduce_partly(product(a0, a0), product(a0, a1 << 1), product(a1, a1));
        Self(reductions::scale_by_pair(value, constant))
    }

    /// Each, less half of the sum of all four.
    #[inline(always)]
    pub fn half_reflection(x: [Self; 4]) -> [Self; 4] {
        let half = reductions::half_sum(x[0].0 + x[1].0, x[2].0 + x[3].0);
        array!(4, |i| Self(reductions::sub(x[i].0, half)))
    }

    /// `if_true` where `condition` holds, else `if_false`.
    #[inline(always)]
    pub fn select_four(condition: Mask, if_true: [Self; 4], if_false: [Self; 4]) -> [Self; 4] {
        let (if_true, if_false) = (array!(4, |i| if_true[i].0), array!(4, |i| if_false[i].0));
        let chosen = reductions::select(condition.wide(), if_true, if_false);
        array!(4, |i| Self(chosen[i]))
    }
}
