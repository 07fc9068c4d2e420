//! Montgomery's reduction, for primes whose low limb makes its quotients free.

use super::limbs::{self, add, keep, multiply_add, subtract};
use crate::Mask;
use crate::large_avr::refuse_field;
use crate::word::{Word, join, split};

/// An integer modulo `P`: a prime 2^64 (2^63 - c) ± 1 under 2^127, with c under 2^31.
///
/// Bound: x is held as 2^128 x modulo `P`, under `P`.
#[derive(Clone, Copy, Default)]
pub struct MontgomeryFriendly<const P: u128>(u128);

impl<const P: u128> MontgomeryFriendly<P> {
    /// The prime.
    pub const MODULUS: u128 = {
        assert!(P as u64 == 1 || P as u64 == u64::MAX, "the modulus must be ±1 modulo 2^64");
        assert!(P < 1 << 127 && P > (1 << 127) - (1 << 95), "the modulus must be near 2^127");
        P
    };

    /// P is 2^64 `HIGH` ± 1.
    const HIGH: u64 = ((Self::MODULUS + 1) >> 64) as u64;

    /// A public `value` modulo `P`, for constants.
    pub const fn from_u128_vartime(value: u128) -> Self {
        let (mut held, mut doublings) = (value % Self::MODULUS, 0);
        while doublings < 128 {
            held = 2 * held % P;
            doublings += 1;
        }
        Self(held)
    }

    /// The least non-negative representative.
    #[inline(always)]
    pub fn to_u128(self) -> u128 {
        Self::reduce((self.0, 0)).0
    }

    #[inline(always)]
    fn from_reduced(value: u128) -> Self {
        Self(value) * const { Self::from_u128_vartime(Self::from_u128_vartime(1).0) }
    }

    /// Reduces `a - b`, which is in [-P, P).
    #[inline(always)]
    fn from_difference(a: u128, b: u128) -> Self {
        const { refuse_field() };
        // The sign bit is cheaper than the borrow.
        let (difference, _) = subtract(a, b);
        let is_negative = Mask::from_bit((difference >> 127) as Word);
        Self(add(difference, keep(is_negative, P)).0)
    }

    /// Reduces `a + b`, which is under 2P.
    #[inline(always)]
    fn from_sum(a: u128, b: u128) -> Self {
        Self::from_difference(add(a, b).0, P)
    }

    /// Divides an integer under P² by 2^128, modulo P. Its high half is under P / 2.
    ///
    /// Modulo P, 1 / 2^64 is ∓`HIGH`. So each low limb is cleared by one product, and the two
    /// together come to at most 2^64 `HIGH`.
    #[inline(always)]
    fn reduce((low, high): (u128, u128)) -> Self {
        let (t0, t1) = split(low);
        if P as u64 == 1 {
            // Subtracts the first product from `t1` by way of complements, which need no sign.
            let (not_t1, borrow) = multiply_add(t0, Self::HIGH, !t1, 0);
            let (r0, r1) = multiply_add(!not_t1, Self::HIGH, borrow, 0);
            Self::from_difference(high, join(r0, r1))
        } else {
            let (t1, carry) = multiply_add(t0, Self::HIGH, t1, 0);
            let (r0, r1) = multiply_add(t1, Self::HIGH, carry, 0);
            Self::from_sum(high, join(r0, r1))
        }
    }

    /// A plain product with a small constant keeps the factor 2^128. What passes bit 127 folds back
    /// to under 2^126.
    #[inline(always)]
    fn reduce_short((low, high): (u128, u128)) -> Self {
        let (folded, _) = limbs::multiply(high << 1 | low >> 127, (1 << 127) - P);
        Self::from_sum(low & u128::MAX >> 1, folded)
    }
}

crate::impl_operators! {
    #[cfg_attr(not(software_lanes), inline(always))] [const P: u128] MontgomeryFriendly<P>:
    Add::add(self, other) => Self::from_sum(self.0, other.0);
    Sub::sub(self, other) => Self::from_difference(self.0, other.0);
}
impl_field!([const P: u128] MontgomeryFriendly<P>);
