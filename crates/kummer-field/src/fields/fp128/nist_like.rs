//! The NIST-like reduction: 2^128 is c.

use super::limbs::{self, add, keep, multiply_add, subtract};
use crate::Mask;
use crate::large_avr::refuse_field;
use crate::word::{join, split};

/// An integer modulo p = 2^128 - `C`, which must be prime.
///
/// Bound: the value held is under p.
#[derive(Clone, Copy, Default)]
pub struct Fp128<const C: u32>(u128);

impl<const C: u32> Fp128<C> {
    /// The prime.
    pub const MODULUS: u128 = {
        assert!(C % 2 == 1, "the modulus must be odd");
        (C as u128).wrapping_neg()
    };

    /// A public `value` modulo p, for constants.
    pub const fn from_u128_vartime(value: u128) -> Self {
        Self(value % Self::MODULUS)
    }

    /// The least non-negative representative.
    #[inline(always)]
    pub fn to_u128(self) -> u128 {
        const { refuse_field() };
        self.0
    }

    #[inline(always)]
    fn from_reduced(value: u128) -> Self {
        Self(value)
    }

    /// Reduces x = `a + b - C`, which is in [0, 2p): it reaches p just when `a + b` wraps.
    #[inline(always)]
    fn from_offset_sum(a: u128, b: u128) -> Self {
        const { refuse_field() };
        let (sum, wrapped) = add(a, b);
        Self(subtract(sum, keep(!wrapped, C.into())).0)
    }

    /// Reduces `low + 2^128 top`, for `top < 2^32`.
    #[inline(always)]
    fn reduce_short((low, top): (u128, u128)) -> Self {
        let (offset, _) = multiply_add(top as u64, C.into(), C.into(), 0);
        Self::from_offset_sum(low, offset.into())
    }

    /// Reduces any 256-bit integer. The first fold leaves at most `C` above bit 128.
    #[inline(always)]
    fn reduce((low, high): (u128, u128)) -> Self {
        let ((t0, t1), (t2, t3)) = (split(low), split(high));
        let (r0, carry) = multiply_add(t2, C.into(), t0, 0);
        let (r1, top) = multiply_add(t3, C.into(), t1, carry);
        Self::reduce_short((join(r0, r1), top.into()))
    }
}

crate::impl_operators! {
    #[cfg_attr(not(software_lanes), inline(always))] [const C: u32] Fp128<C>:
    Add::add(self, other) => Self::from_offset_sum(self.0, add(other.0, C.into()).0);
    Sub::sub(self, other) => {
        const { refuse_field() };
        let (difference, wrapped) = subtract(self.0, other.0);
        Self(subtract(difference, keep(wrapped, C.into())).0)
    };
}
impl_field!([const C: u32] Fp128<C>);
