//! The NIST-like reduction: 2^128 is c.

use super::limbs::{self, add, join, keep, multiply_add, split, subtract};
use crate::large_avr::refuse_field;
use crate::{Mask, Ring};
use core::ops::{Add, Mul, Sub};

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
    fn fold(low: u128, top: u64) -> Self {
        let (offset, _) = multiply_add(top, C.into(), C.into(), 0);
        Self::from_offset_sum(low, offset.into())
    }

    /// Reduces any 256-bit integer. The first fold leaves at most `C` above bit 128.
    #[inline(always)]
    fn reduce((low, high): (u128, u128)) -> Self {
        let ((t0, t1), (t2, t3)) = (split(low), split(high));
        let (r0, carry) = multiply_add(t2, C.into(), t0, 0);
        let (r1, top) = multiply_add(t3, C.into(), t1, carry);
        Self::fold(join((r0, r1)), top)
    }
}

impl<const C: u32> Add for Fp128<C> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::from_offset_sum(self.0, add(other.0, C.into()).0)
    }
}

impl<const C: u32> Sub for Fp128<C> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        const { refuse_field() };
        let (difference, wrapped) = subtract(self.0, other.0);
        Self(subtract(difference, keep(wrapped, C.into())).0)
    }
}

impl<const C: u32> Mul for Fp128<C> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self::reduce(limbs::multiply(self.0, other.0))
    }
}

impl<const C: u32> Ring for Fp128<C> {
    #[inline(always)]
    fn square(self) -> Self {
        self * self
    }

    #[inline(always)]
    fn mul_small(self, constant: i32) -> Self {
        let signed = if constant < 0 { -self } else { self };
        let (low, top) = limbs::multiply(signed.0, constant.unsigned_abs().into());
        Self::fold(low, top as u64)
    }

    #[inline(always)]
    fn select(condition: Mask, if_true: Self, if_false: Self) -> Self {
        const { refuse_field() };
        Self(limbs::select(condition, if_true.0, if_false.0))
    }
}

impl_field!([const C: u32] Fp128<C>);
