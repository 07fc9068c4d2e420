//! How an operator is implemented, and those that every public field has beyond [`Ring`]'s.

use crate::fields::fp127::Fp127;
use crate::fields::fp127i::Fp127i;
use crate::fields::fp128::{Fp128, MontgomeryFriendly};
use crate::fields::gf251::Gf251;
use crate::fields::prime::{Fp, Prime};
use crate::fields::pseudo_mersenne::Element;
use crate::{ByteArray, Field, Mask, Ring};
use core::borrow::Borrow;
use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// Implements operators whose operands and result have one type: after `#[inline] [generics] Type:`,
/// a line for each, such as `Add::add(self, other) => sum;` or `Neg::neg(self) => negative;`.
#[doc(hidden)]
#[macro_export]
macro_rules! impl_operators {
    (#[$inline:meta] $generics:tt $type:ty:
        $($(#[$doc:meta])* $trait:ident::$method:ident $operands:tt => $result:expr;)*) => {$(
        $crate::impl_operators!(@ $(#[$doc])* #[$inline] $trait $method $operands $generics $type, $result);
    )*};
    (@ $(#[$attribute:meta])* $trait:ident $method:ident ($($receiver:ident)+ $(, $other:ident)?)
        [$($generics:tt)*] $type:ty, $result:expr) => {
        impl<$($generics)*> core::ops::$trait for $type {
            type Output = Self;

            $(#[$attribute])*
            #[allow(clippy::suspicious_arithmetic_impl, reason = "one operator is built from others")]
            fn $method($($receiver)+ $(, $other: Self)?) -> Self {
                $result
            }
        }
    };
}

/// `operators!([generics] Type)` gives a field references, assignment, `==`, `Sum` and `Product`, all
/// constant-time. `with integers` adds `From`; `from u32` says that it already has that one.
macro_rules! operators {
    ([$($generics:tt)*] $field:ty, with integers) => {
        operators!([$($generics)*] $field, from u32);

        impl<$($generics)*> From<u32> for $field {
            #[inline]
            fn from(value: u32) -> Self {
                // The prime is over 2^32, so these bytes are canonical.
                let mut bytes = <Self as Field>::Bytes::ZERO;
                bytes[..4].copy_from_slice(&value.to_le_bytes());
                Self::from_bytes(&bytes).0
            }
        }
    };
    ([$($generics:tt)*] $field:ty, from u32) => {
        operators!([$($generics)*] $field);

        impl<$($generics)*> From<u64> for $field {
            #[inline]
            fn from(value: u64) -> Self {
                let high = Self::from((value >> 32) as u32);
                high.mul_small(1 << 16).mul_small(1 << 16) + Self::from(value as u32)
            }
        }

        impl<$($generics)*> From<i32> for $field {
            #[inline]
            fn from(value: i32) -> Self {
                // A negative value is minus one more than its complement.
                let is_negative = Mask::from_bit((value as u32 >> 31).into());
                let low = Self::from((value ^ is_negative.word() as i32) as u32);
                Self::select(is_negative, -(low + Self::ONE), low)
            }
        }
    };
    ([$($generics:tt)*] $field:ty) => {
        operators!(@binary [$($generics)*] $field, Add add, AddAssign add_assign);
        operators!(@binary [$($generics)*] $field, Sub sub, SubAssign sub_assign);
        operators!(@binary [$($generics)*] $field, Mul mul, MulAssign mul_assign);
        operators!(@fold [$($generics)*] $field, Sum sum, ZERO add);
        operators!(@fold [$($generics)*] $field, Product product, ONE mul);

        impl<$($generics)*> Neg for &$field {
            type Output = $field;

            #[inline]
            fn neg(self) -> $field {
                -*self
            }
        }

        /// It reveals its answer and nothing else. [`Field::equals`] keeps that secret too.
        impl<$($generics)*> PartialEq for $field {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.equals(*other).holds_vartime()
            }
        }

        impl<$($generics)*> Eq for $field {}
    };
    (@binary $generics:tt $field:ty, $trait:ident $method:ident, $assign:ident $assigning:ident) => {
        // Not `a * &b`: with two types possible on the right, `a * Field::ONE` would not compile.
        operators!(@pair $generics $field, $trait $method, &$field, $field);
        operators!(@pair $generics $field, $trait $method, &$field, &$field);
        operators!(@assign $generics $field, $method, $assign $assigning, $field);
        operators!(@assign $generics $field, $method, $assign $assigning, &$field);
    };
    (@pair [$($generics:tt)*] $field:ty, $trait:ident $method:ident, $left:ty, $right:ty) => {
        impl<$($generics)*> $trait<$right> for $left {
            type Output = $field;

            #[inline]
            fn $method(self, other: $right) -> $field {
                $trait::$method(<$field>::clone(self.borrow()), <$field>::clone(other.borrow()))
            }
        }
    };
    (@assign [$($generics:tt)*] $field:ty, $method:ident, $assign:ident $assigning:ident, $right:ty) => {
        impl<$($generics)*> $assign<$right> for $field {
            #[inline]
            fn $assigning(&mut self, other: $right) {
                *self = (*self).$method(<$field>::clone(other.borrow()));
            }
        }
    };
    (@fold [$($generics:tt)*] $field:ty, $trait:ident $method:ident, $start:ident $step:ident) => {
        impl<$($generics)*> $trait for $field {
            fn $method<I: Iterator<Item = Self>>(elements: I) -> Self {
                elements.fold(Self::$start, Self::$step)
            }
        }

        impl<'a, $($generics)*> $trait<&'a $field> for $field {
            fn $method<I: Iterator<Item = &'a Self>>(elements: I) -> Self {
                elements.copied().$method()
            }
        }
    };
}

operators!([] Fp127, with integers);
operators!([] Fp127i, with integers);
operators!([const C: u32] Fp128<C>, with integers);
operators!([const P: u128] MontgomeryFriendly<P>, with integers);
operators!(
    [const BITS: u32, const OFFSET: u32, const WORDS: usize, const BYTES: usize]
    Element<BITS, OFFSET, WORDS, BYTES>, with integers
);
#[cfg(not(target_pointer_width = "64"))]
operators!([] crate::fields::pseudo_mersenne::Fp25519, with integers);
operators!([P: Prime, const WORDS: usize, const BYTES: usize] Fp<P, WORDS, BYTES>, from u32);
// An integer could mean a polynomial here, or only its parity.
operators!([] Gf251);
