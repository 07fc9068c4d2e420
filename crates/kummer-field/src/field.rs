//! The traits that every field implements.

use crate::{ByteArray, Mask};
use core::fmt::Debug;
use core::ops::{Add, Mul, Neg, Sub};
use subtle::{ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroize;

/// Constant-time arithmetic on one element, or on a vector of them.
///
/// Every result is a valid operand of every operation, so formulas written on this trait need
/// no limb bounds.
pub trait Ring:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    /// `self * self`.
    fn square(self) -> Self;

    /// The product with a public constant of absolute value under 2^24.
    ///
    /// In a binary field the constant is a polynomial, one coefficient to a bit.
    fn mul_small(self, constant: i32) -> Self;

    /// `if_true` where `condition` holds, else `if_false`.
    fn select(condition: Mask, if_true: Self, if_false: Self) -> Self;

    /// `self + self`.
    #[inline(always)]
    fn double(self) -> Self {
        self + self
    }

    /// `self` to the power 2^`count`.
    #[inline(always)]
    fn square_times(mut self, count: u32) -> Self {
        for _ in 0..count {
            self = self.square();
        }
        self
    }

    /// `self * other`, inlined even where the operator is not.
    #[doc(hidden)]
    #[inline(always)]
    fn mul_in_loop(self, other: Self) -> Self {
        self * other
    }

    /// Replaces `self` by `self + other`.
    ///
    /// Formulas that must fit a small stack are chains of the `_in_place` methods, which a small
    /// core runs with no copy of an operand.
    #[doc(hidden)]
    #[inline(always)]
    fn add_in_place(&mut self, other: &Self) -> &mut Self {
        *self = *self + *other;
        self
    }

    /// Replaces `self` by `self - other`.
    #[doc(hidden)]
    #[inline(always)]
    fn sub_in_place(&mut self, other: &Self) -> &mut Self {
        *self = *self - *other;
        self
    }

    /// Replaces `self` by `self * other`.
    #[doc(hidden)]
    #[inline(always)]
    fn mul_in_place(&mut self, other: &Self) -> &mut Self {
        *self = *self * *other;
        self
    }

    /// Replaces `self` by its square.
    #[doc(hidden)]
    #[inline(always)]
    fn square_in_place(&mut self) -> &mut Self {
        *self = self.square();
        self
    }

    /// Replaces `self` by [`mul_small`](Self::mul_small) of it.
    #[doc(hidden)]
    #[inline(always)]
    fn mul_small_in_place(&mut self, constant: i32) -> &mut Self {
        *self = self.mul_small(constant);
        self
    }

    /// Replaces (a, b) by (a + b, a - b).
    #[doc(hidden)]
    #[inline(always)]
    fn butterfly(a: &mut Self, b: &mut Self) {
        (*a, *b) = (*a + *b, *a - *b);
    }
}

/// One element of a finite field. Every method is constant-time.
pub trait Field:
    Ring + ConstantTimeEq + ConditionallySelectable + Zeroize + Debug + Send + Sync + 'static
{
    /// The little-endian encoding.
    type Bytes: ByteArray;

    /// The additive identity.
    const ZERO: Self;
    /// The multiplicative identity.
    const ONE: Self;

    /// The element that `bytes` encode, and whether they are its one canonical encoding.
    ///
    /// If they are not, the element is valid but unspecified.
    fn from_bytes(bytes: &Self::Bytes) -> (Self, Mask);

    /// The canonical encoding.
    fn to_bytes(self) -> Self::Bytes;

    /// Whether the element is zero.
    fn is_zero(self) -> Mask;

    /// The inverse; zero maps to zero.
    fn invert(self) -> Self;

    /// Whether two elements are equal.
    #[inline]
    fn equals(self, other: Self) -> Mask {
        (self - other).is_zero()
    }

    /// Replaces `self` by its inverse.
    #[doc(hidden)]
    #[inline(always)]
    fn invert_in_place(&mut self) -> &mut Self {
        *self = self.invert();
        self
    }

    /// [`to_bytes`](Self::to_bytes), with no copy. The element keeps its value.
    #[doc(hidden)]
    #[inline(always)]
    fn write_bytes(&mut self, bytes: &mut Self::Bytes) {
        *bytes = self.to_bytes();
    }

    /// [`is_zero`](Self::is_zero), with no copy. The element keeps its value.
    #[doc(hidden)]
    #[inline(always)]
    fn is_zero_in_place(&mut self) -> Mask {
        self.is_zero()
    }

    /// Exchanges `a` and `b` where `condition` holds.
    #[inline(always)]
    fn swap(condition: Mask, a: &mut Self, b: &mut Self) {
        (*a, *b) = (Self::select(condition, *b, *a), Self::select(condition, *a, *b));
    }
}

/// A field of odd prime order.
pub trait PrimeField: Field {
    /// Whether the least non-negative representative is odd.
    #[inline]
    fn is_odd(self) -> Mask {
        Mask::from_bit(self.to_bytes().as_ref().first().map_or(0, |&low| low.into()))
    }

    /// Either square root, and whether there is one.
    fn sqrt(self) -> (Self, Mask);
}

/// Tonelli and Shanks's square root, with every round run. For p - 1 = 2^`twos` m with m odd, `half`
/// is x^((m - 1) / 2), and `root_of_unity` gives an element of order 2^`twos`.
pub(crate) fn tonelli_shanks<F: Field>(
    x: F,
    half: F,
    twos: u32,
    root_of_unity: impl FnOnce() -> F,
) -> (F, Mask) {
    // root² = x error. Each round halves the greatest order that the error can have.
    let mut root = half * x;
    if twos > 1 {
        let (mut error, mut unit) = (half * root, root_of_unity());
        for round in (0..twos - 1).rev() {
            let is_short = error.square_times(round).equals(F::ONE);
            root = F::select(is_short, root, root * unit);
            unit = unit.square();
            error = F::select(is_short, error, error * unit);
        }
    }
    (root, root.square().equals(x))
}

/// Inverts all of `elements` for the price of one inversion, by Montgomery's trick.
///
/// A zero stays zero and does not affect the others. `scratch` must be as long as `elements`.
#[inline]
pub fn invert_all<F: Field>(elements: &mut [F], scratch: &mut [F]) {
    debug_assert_eq!(elements.len(), scratch.len());
    let mut product = F::ONE;
    for (element, prefix) in elements.iter().zip(scratch.iter_mut()) {
        *prefix = product;
        product = product * F::select(element.is_zero(), F::ONE, *element);
    }
    let mut inverse = product.invert();
    for (element, prefix) in elements.iter_mut().zip(scratch.iter()).rev() {
        let is_zero = element.is_zero();
        let factor = F::select(is_zero, F::ONE, *element);
        *element = F::select(is_zero, F::ZERO, inverse * *prefix);
        inverse = inverse * factor;
    }
}

/// Implements the other crates' traits that a [`Field`] needs: `impl_field_traits!([generics] Type)`.
#[doc(hidden)]
#[macro_export]
macro_rules! impl_field_traits {
    ([$($generics:tt)*] $field:ty, and Default) => {
        impl<$($generics)*> Default for $field {
            fn default() -> Self {
                $crate::Field::ZERO
            }
        }
        $crate::impl_field_traits!([$($generics)*] $field);
    };
    ([$($generics:tt)*] $field:ty) => {
        impl<$($generics)*> $crate::reexport::zeroize::DefaultIsZeroes for $field {}

        impl<$($generics)*> $crate::reexport::subtle::ConstantTimeEq for $field {
            fn ct_eq(&self, other: &Self) -> $crate::reexport::subtle::Choice {
                $crate::Field::equals(*self, *other).into()
            }
        }

        impl<$($generics)*> $crate::reexport::subtle::ConditionallySelectable for $field {
            fn conditional_select(a: &Self, b: &Self, choice: $crate::reexport::subtle::Choice) -> Self {
                $crate::Ring::select(choice.into(), *b, *a)
            }
        }
    };
}
