//! What `wide/fused.rs` has in assembly, from its parts, so that its ladder compiles for any CPU.

use super::{Fp127, P};
use crate::{Mask, Ring, array};

#[doc(hidden)]
impl Fp127 {
    pub const HAS_FUSED_PRODUCTS: bool = false;

    #[inline]
    pub fn mul_scaled(self, other: Self, [constant, _]: [u64; 2]) -> Self {
        self * other * Self::from_u128(constant.into())
    }

    #[inline]
    pub fn square_scaled(self, constant: [u64; 2]) -> Self {
        self.mul_scaled(self, constant)
    }

    #[inline]
    pub fn half_reflection(x: [Self; 4]) -> [Self; 4] {
        let half = (x[0] + x[1] + x[2] + x[3]) * Self::from_u128(P / 2 + 1);
        array!(4, |i| x[i] - half)
    }

    #[inline]
    pub fn select_four(condition: Mask, if_true: [Self; 4], if_false: [Self; 4]) -> [Self; 4] {
        array!(4, |i| Self::select(condition, if_true[i], if_false[i]))
    }
}
