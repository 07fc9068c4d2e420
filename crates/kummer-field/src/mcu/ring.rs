//! The operators, for the two fields and no other shape.

use super::element::Compact;
use super::{kernel, product};
use crate::{Field, Mask, Ring};

macro_rules! ring {
    ($n:literal, $c:literal, $multiply:ident, $square:ident) => {
        crate::impl_operators! {
            #[inline] [] Compact<$n, $c>:
            Add::add(mut self, other) => *self.add_in_place(&other);
            Sub::sub(mut self, other) => *self.sub_in_place(&other);
            Mul::mul(mut self, other) => *self.mul_in_place(&other);
            Neg::neg(self) => self.mul_small(-1);
        }

        impl Ring for Compact<$n, $c> {
            #[inline]
            fn square(mut self) -> Self {
                *self.square_in_place()
            }

            #[inline]
            fn mul_small(mut self, constant: i32) -> Self {
                *self.mul_small_in_place(constant)
            }

            #[inline]
            fn select(condition: Mask, mut if_true: Self, mut if_false: Self) -> Self {
                Self::swap(condition, &mut if_true, &mut if_false);
                if_false
            }

            #[inline(always)]
            fn add_in_place(&mut self, other: &Self) -> &mut Self {
                kernel::add::<$n, $c>(&mut self.0, &other.0);
                self
            }

            #[inline(always)]
            fn sub_in_place(&mut self, other: &Self) -> &mut Self {
                kernel::subtract::<$n, $c>(&mut self.0, &other.0);
                self
            }

            #[inline(always)]
            fn mul_in_place(&mut self, other: &Self) -> &mut Self {
                product::$multiply(&mut self.0, &other.0);
                self
            }

            #[inline(always)]
            fn square_in_place(&mut self) -> &mut Self {
                product::$square(&mut self.0);
                self
            }

            #[inline(always)]
            fn mul_small_in_place(&mut self, constant: i32) -> &mut Self {
                kernel::scale::<$n, $c>(&mut self.0, constant);
                self
            }

            #[inline(always)]
            fn butterfly(a: &mut Self, b: &mut Self) {
                kernel::butterfly::<$n, $c>(&mut a.0, &mut b.0);
            }
        }
    };
}
ring!(4, 1, multiply_127, square_127);
ring!(8, 19, multiply_25519, square_25519);
