//! Two 64-bit limbs.

#[cfg(all(target_arch = "aarch64", not(miri)))]
mod aarch64;
#[cfg(all(any(target_arch = "aarch64", target_arch = "x86_64"), not(any(kummer_msan, miri))))]
mod fused;
#[allow(dead_code, reason = "assembly replaces most of it on some targets")]
mod generic;
// MemorySanitizer cannot follow a secret through `asm!`, and Miri cannot run it.
#[cfg(all(target_arch = "x86_64", not(any(kummer_msan, miri))))]
mod x86_64;

#[cfg(all(target_arch = "aarch64", not(miri)))]
use aarch64 as reductions;
#[cfg(any(
    miri,
    not(any(target_arch = "aarch64", all(target_arch = "x86_64", not(kummer_msan))))
))]
use generic as reductions;
#[cfg(all(target_arch = "x86_64", not(any(kummer_msan, miri))))]
use x86_64 as reductions;

use super::P;
use crate::{Field, Mask, PrimeField, Ring};
use generic::product;

/// An integer modulo 2^127 - 1.
///
/// Bound: the value held is at most p, so zero has two forms.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fp127(u128);

impl Fp127 {
    /// `value` modulo p.
    #[inline(always)]
    pub const fn from_u128(value: u128) -> Self {
        Self(generic::fold(generic::fold(value)))
    }

    /// The least non-negative representative.
    #[inline(always)]
    pub const fn to_u128(self) -> u128 {
        (self.0 + ((self.0 + 1) >> 127)) & P
    }

    /// The low and high words of a representative under 2^127.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn words(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }

    /// The product with 2^`exponent`, for a public exponent under 127: a rotation.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn times_power_of_two(self, exponent: u32) -> Self {
        Self((self.0 << exponent) & P | self.0 >> (127 - exponent))
    }
}

crate::impl_operators! {
    #[cfg_attr(not(software_lanes), inline(always))] [] Fp127:
    Add::add(self, other) => Self(reductions::add(self.0, other.0));
    Sub::sub(self, other) => Self(reductions::sub(self.0, other.0));
    Neg::neg(self) => Self(self.0 ^ P);
    Mul::mul(self, other) => {
        let ([a0, a1], [b0, b1]) = (self.words(), other.words());
        Self(reductions::reduce(product(a0, b0), product(a0, b1) + product(a1, b0), product(a1, b1)))
    };
}

impl Ring for Fp127 {
    #[inline(always)]
    fn square(self) -> Self {
        let [low, high] = self.words();
        Self(reductions::reduce(product(low, low), product(low, high << 1), product(high, high)))
    }

    #[inline(always)]
    fn mul_small(self, constant: i32) -> Self {
        let signed = if constant < 0 { -self } else { self };
        let factor = u64::from(constant.unsigned_abs());
        Self(reductions::scale_by_pair(signed.0, [factor, 2 * factor]))
    }

    #[inline(always)]
    fn select(condition: Mask, if_true: Self, if_false: Self) -> Self {
        let mask = u128::from(condition.wide());
        Self(if_false.0 ^ ((mask << 64 | mask) & (if_true.0 ^ if_false.0)))
    }
}

impl Field for Fp127 {
    type Bytes = [u8; 16];
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);

    #[inline]
    fn from_bytes(bytes: &[u8; 16]) -> (Self, Mask) {
        let value = u128::from_le_bytes(*bytes);
        let element = Self::from_u128(value);
        (element, Mask::is_zero_u128(element.to_u128() ^ value))
    }

    #[inline]
    fn to_bytes(self) -> [u8; 16] {
        self.to_u128().to_le_bytes()
    }

    #[inline]
    fn is_zero(self) -> Mask {
        Mask::is_zero_u128(self.to_u128())
    }

    /// The power p - 2. `xN` is the power 2^N - 1.
    fn invert(self) -> Self {
        let x2 = self.square() * self;
        let x4 = x2.square_times(2) * x2;
        let x5 = x4.square() * self;
        let x10 = x5.square_times(5) * x5;
        let x20 = x10.square_times(10) * x10;
        let x40 = x20.square_times(20) * x20;
        let x80 = x40.square_times(40) * x40;
        let x120 = x80.square_times(40) * x40;
        let x125 = x120.square_times(5) * x5;
        x125.square_times(2) * self
    }
}

impl PrimeField for Fp127 {
    fn sqrt(self) -> (Self, Mask) {
        // The power (p + 1) / 4 is a root of `self` or of its negative.
        let root = self.square_times(125);
        (root, root.square().equals(self))
    }
}

crate::impl_field_traits!([] Fp127);
