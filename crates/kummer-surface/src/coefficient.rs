//! The constants of a surface.

use kummer_field::Ring;

/// A constant that a formula multiplies by: an `i32` where it is small, else [`Large`].
pub trait Coefficient<F>: Copy {
    /// The product with `x`.
    fn times(self, x: F) -> F;
}

/// Its absolute value must be under 2^24.
impl<F: Ring> Coefficient<F> for i32 {
    #[inline(always)]
    fn times(self, x: F) -> F {
        x.mul_small(self)
    }
}

/// A constant that is a whole field element.
#[derive(Clone, Copy, Debug)]
pub struct Large<F>(pub F);

impl<F: Ring> Coefficient<F> for Large<F> {
    #[inline(always)]
    fn times(self, x: F) -> F {
        x * self.0
    }
}
