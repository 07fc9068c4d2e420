//! The two kinds of line.

use super::{kummer_line, montgomery};
use core::ops::{Mul, Sub};
use kummer_core::are_points_vartime;
use kummer_field::{Field, Ring};

/// A kind of line, with its constants.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Model<C> {
    /// The x-line of the Montgomery curve By^2 = x^3 + Ax^2 + x. Its identity is (1 : 0).
    Montgomery {
        /// (A + 2) / 4, which is neither 0 nor 1.
        a24: C,
    },
    /// The Kummer line in squared coordinates. It is the x-line of the Legendre curve
    /// y^2 = x(x - 1)(x - μ), where μ = a^4 / (a^4 - b^4), in other coordinates.
    Kummer {
        /// The identity (a^2 : b^2), where a^2 and b^2 are not zero and their squares differ.
        identity: [C; 2],
    },
}

/// The multiplication by `constant`.
pub fn mul_by<R: Ring>(constant: R) -> impl Fn(R) -> R + Copy {
    move |x| x * constant
}

impl<R: Ring> Model<R> {
    #[doc(hidden)]
    pub fn double(self, p: &[R; 2]) -> [R; 2] {
        match self {
            Self::Montgomery { a24 } => montgomery::double(p, mul_by(a24)),
            Self::Kummer { identity } => kummer_line::double(p, &identity.map(mul_by)),
        }
    }

    #[doc(hidden)]
    pub fn differential_add(self, p: &[R; 2], q: &[R; 2], difference: &[R; 2]) -> [R; 2] {
        match self {
            Self::Montgomery { .. } => montgomery::differential_add(p, q, difference),
            Self::Kummer { identity } => {
                kummer_line::differential_add(p, q, difference, &identity.map(mul_by))
            }
        }
    }
}

impl<C: Copy + Mul<Output = C> + Sub<Output = C>> Model<C> {
    /// Check: whether all three are points, and R is P + Q or P - Q. `mul` multiplies by a constant.
    #[inline(always)]
    pub(crate) fn check_vartime<F: Field>(
        self,
        [p, q, r]: [&[F; 2]; 3],
        mul: impl Fn(F, C) -> F + Copy,
    ) -> bool {
        let mul_by = |constant: C| move |x| mul(x, constant);
        let value = match self {
            Self::Montgomery { a24 } => montgomery::check(p, q, r, mul_by(a24)),
            Self::Kummer { identity: [a2, b2] } => {
                let mu = [mul_by(a2 * a2), mul_by(a2 * a2 - b2 * b2)];
                kummer_line::check(p, q, r, &[mul_by(a2), mul_by(b2)], &mu)
            }
        };
        value.is_zero().holds_vartime() && are_points_vartime([p, q, r])
    }
}

/// (X + Z, X - Z).
#[inline(always)]
pub fn hadamard<R: Ring>([x, z]: [R; 2]) -> [R; 2] {
    [x + z, x - z]
}
