//! A ring with a square root of -1 adjoined.

use crate::{Mask, Ring};

/// `real + imaginary * i`, where i^2 = -1.
#[derive(Clone, Copy, Default)]
pub struct Complex<R> {
    /// The coefficient of 1.
    pub real: R,
    /// The coefficient of i.
    pub imaginary: R,
}

crate::impl_debug!(Complex<R: core::fmt::Debug> { real, imaginary });

impl<R: Ring> Complex<R> {
    /// The image under i -> -i: over a prime field, the p-th power.
    #[inline(always)]
    pub fn conjugate(self) -> Self {
        Self { real: self.real, imaginary: -self.imaginary }
    }

    /// The product with the conjugate.
    #[inline(always)]
    pub fn norm(self) -> R {
        self.real.square() + self.imaginary.square()
    }

    /// The product with an element of the base ring.
    #[inline(always)]
    pub fn scale(self, factor: R) -> Self {
        Self { real: self.real * factor, imaginary: self.imaginary * factor }
    }
}

crate::impl_operators! {
    #[inline(always)] [R: Ring] Complex<R>:
    Add::add(self, other) =>
        Self { real: self.real + other.real, imaginary: self.imaginary + other.imaginary };
    Sub::sub(self, other) =>
        Self { real: self.real - other.real, imaginary: self.imaginary - other.imaginary };
    Neg::neg(self) => Self { real: -self.real, imaginary: -self.imaginary };
}

crate::impl_operators! {
    #[inline(never)] [R: Ring] Complex<R>:
    Mul::mul(self, other) => self.mul_in_loop(other);
}

impl<R: Ring> Ring for Complex<R> {
    /// Karatsuba's three products.
    #[cfg_attr(all(not(unoptimised), target_pointer_width = "64"), inline(always))]
    fn mul_in_loop(self, other: Self) -> Self {
        let (reals, imaginaries) = (self.real * other.real, self.imaginary * other.imaginary);
        let sums = (self.real + self.imaginary) * (other.real + other.imaginary);
        Self { real: reals - imaginaries, imaginary: sums - (reals + imaginaries) }
    }

    #[cfg_attr(all(not(unoptimised), target_pointer_width = "64"), inline(always))]
    fn square(self) -> Self {
        let Self { real, imaginary } = self;
        Self { real: (real + imaginary) * (real - imaginary), imaginary: real.double() * imaginary }
    }

    #[inline(always)]
    fn mul_small(self, constant: i32) -> Self {
        Self { real: self.real.mul_small(constant), imaginary: self.imaginary.mul_small(constant) }
    }

    #[inline(always)]
    fn select(condition: Mask, if_true: Self, if_false: Self) -> Self {
        Self {
            real: R::select(condition, if_true.real, if_false.real),
            imaginary: R::select(condition, if_true.imaginary, if_false.imaginary),
        }
    }
}
