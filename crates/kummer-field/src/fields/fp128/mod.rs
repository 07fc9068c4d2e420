//! Prime fields of 127 and 128 bits, generic over the prime.
//!
//! These are the two reductions of Bos, Costello, Hisil and Lauter, "Fast cryptography in
//! genus 2", section 3: [`Fp128`] for 2^128 - c, and [`MontgomeryFriendly`] for primes that are
//! ±1 modulo 2^64. Both hold the least non-negative residue in two 64-bit limbs.
//!
//! A program that uses them does not compile for an AVR with over 128 KiB of flash, where the
//! compiler would get their arithmetic wrong.

/// Implements what does not depend on the reduction, for a field that has `MODULUS`,
/// `from_u128_vartime`, `from_reduced`, `to_u128`, `reduce`, `reduce_short`, `+` and `-`.
macro_rules! impl_field {
    ([$($generics:tt)*] $field:ty) => {
        crate::impl_operators! {
            #[cfg_attr(not(software_lanes), inline(always))] [$($generics)*] $field:
            Mul::mul(self, other) => Self::reduce(limbs::multiply(self.0, other.0));
            Neg::neg(self) => Self(0) - self;
        }

        impl<$($generics)*> crate::Ring for $field {
            #[inline(always)]
            fn square(self) -> Self {
                self * self
            }

            #[inline(always)]
            fn mul_small(self, constant: i32) -> Self {
                let signed = if constant < 0 { -self } else { self };
                Self::reduce_short(limbs::multiply(signed.0, constant.unsigned_abs().into()))
            }

            #[inline(always)]
            fn select(condition: Mask, if_true: Self, if_false: Self) -> Self {
                const { refuse_field() };
                Self(limbs::select(condition, if_true.0, if_false.0))
            }
        }

        impl<$($generics)*> crate::Field for $field {
            type Bytes = [u8; 16];
            const ZERO: Self = Self(0);
            const ONE: Self = Self::from_u128_vartime(1);

            #[inline]
            fn from_bytes(bytes: &[u8; 16]) -> (Self, Mask) {
                let value = u128::from_le_bytes(*bytes);
                let (_, is_reduced) = limbs::subtract(value, Self::MODULUS);
                (Self::from_reduced(limbs::keep(is_reduced, value)), is_reduced)
            }

            #[inline]
            fn to_bytes(self) -> [u8; 16] {
                self.to_u128().to_le_bytes()
            }

            #[inline]
            fn is_zero(self) -> Mask {
                Mask::is_zero_u128(self.0)
            }

            fn invert(self) -> Self {
                super::powers::power(self, Self::MODULUS - 2)
            }
        }

        impl<$($generics)*> crate::PrimeField for $field {
            fn sqrt(self) -> (Self, Mask) {
                let non_square =
                    const { Self::from_u128_vartime(super::powers::non_square(Self::MODULUS)) };
                super::powers::sqrt(self, Self::MODULUS, non_square)
            }
        }

        impl<$($generics)*> core::fmt::Debug for $field {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.to_u128().fmt(f)
            }
        }

        crate::impl_field_traits!([$($generics)*] $field);
    };
}

mod halves;
mod limbs;
mod montgomery;
mod nist_like;
mod powers;

pub use montgomery::MontgomeryFriendly;
pub use nist_like::Fp128;
