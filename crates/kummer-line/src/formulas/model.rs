//! The two kinds of line.

use super::{kummer_line, montgomery};
use kummer_core::are_points;
use kummer_field::{Coefficient, Field, Large, Ring};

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

impl<C: Copy> Model<C> {
    pub(crate) fn double<R: Ring>(self, p: &[R; 2]) -> [R; 2]
    where
        C: Coefficient<R>,
    {
        match self {
            Self::Montgomery { a24 } => montgomery::double(p, a24),
            Self::Kummer { identity } => kummer_line::double(p, identity),
        }
    }

    pub(crate) fn differential_add<R: Ring>(
        self,
        p: &[R; 2],
        q: &[R; 2],
        difference: &[R; 2],
    ) -> [R; 2]
    where
        C: Coefficient<R>,
    {
        match self {
            Self::Montgomery { .. } => montgomery::differential_add(p, q, difference),
            Self::Kummer { identity } => kummer_line::differential_add(p, q, difference, identity),
        }
    }

    /// Check: whether all three are points, and R is P + Q or P - Q.
    #[inline(always)]
    pub(crate) fn check_vartime<F: Field>(self, p: &[F; 2], q: &[F; 2], r: &[F; 2]) -> bool
    where
        C: Coefficient<F>,
    {
        let value = match self {
            Self::Montgomery { a24 } => montgomery::check(p, q, r, a24),
            Self::Kummer { identity } => kummer_line::check(p, q, r, identity),
        };
        (are_points([p, q, r]) & value.is_zero()).holds_vartime()
    }

    /// The same line, with its constants as [`Coefficient`]s.
    pub(crate) const fn large(self) -> Model<Large<C>> {
        match self {
            Self::Montgomery { a24 } => Model::Montgomery { a24: Large(a24) },
            Self::Kummer { identity: [a2, b2] } => {
                Model::Kummer { identity: [Large(a2), Large(b2)] }
            }
        }
    }
}

/// (X + Z, X - Z).
#[inline(always)]
pub fn hadamard<R: Ring>([x, z]: [R; 2]) -> [R; 2] {
    [x + z, x - z]
}
