//! Short polynomials for Cantor's algorithm. Everything here is variable-time.

use kummer_field::Field;

/// Cantor's algorithm in genus 2 never passes degree 6.
const LENGTH: usize = 7;

/// Coefficients, the constant term first.
#[derive(Clone, Copy)]
pub(super) struct Polynomial<F>(pub [F; LENGTH]);

impl<F: Field> Polynomial<F> {
    pub fn new(coefficients: &[F]) -> Self {
        Self(core::array::from_fn(|i| coefficients.get(i).copied().unwrap_or(F::ZERO)))
    }

    /// Zero has none.
    pub fn degree_vartime(&self) -> Option<usize> {
        self.0.iter().rposition(|c| !c.is_zero().holds_vartime())
    }

    pub fn scale(self, factor: F) -> Self {
        Self(self.0.map(|c| c * factor))
    }

    /// The factor that makes the polynomial monic.
    pub fn normalizer_vartime(&self) -> F {
        let leading = self.degree_vartime().map_or(F::ONE, |degree| self.0[degree]);
        if leading.equals(F::ONE).holds_vartime() { leading } else { leading.invert() }
    }

    /// The quotient and remainder by a monic polynomial.
    pub fn divide_vartime(mut self, monic: Self) -> (Self, Self) {
        let (mut quotient, degree) = (Self::new(&[]), monic.degree_vartime().unwrap_or(0));
        for shift in (0..LENGTH - degree).rev() {
            quotient.0[shift] = self.0[shift + degree];
            for (c, &m) in self.0[shift..].iter_mut().zip(&monic.0[..=degree]) {
                *c = *c - quotient.0[shift] * m;
            }
        }
        (quotient, self)
    }

    /// \[d, s, t\] with d = s `self` + t `other` the monic greatest common divisor.
    /// `self` must be monic.
    pub fn gcd_vartime(self, other: Self) -> [Self; 3] {
        let (zero, one) = (Self::new(&[]), Self::new(&[F::ONE]));
        let (mut previous, mut current) = ([self, one, zero], [other, zero, one]);
        while current[0].degree_vartime().is_some() {
            let normalizer = current[0].normalizer_vartime();
            let monic = current.map(|polynomial| polynomial.scale(normalizer));
            let (quotient, _) = previous[0].divide_vartime(monic[0]);
            current = core::array::from_fn(|i| previous[i] - quotient * monic[i]);
            previous = monic;
        }
        previous
    }
}

kummer_field::impl_operators! {
    #[inline] [F: Field] Polynomial<F>:
    Add::add(self, other) => Self(core::array::from_fn(|i| self.0[i] + other.0[i]));
    Neg::neg(self) => Self(self.0.map(|c| -c));
    Sub::sub(self, other) => self + -other;
    /// The product must fit.
    Mul::mul(self, other) => {
        let column = |k| (0..=k).fold(F::ZERO, |sum, i| sum + self.0[i] * other.0[k - i]);
        Self(core::array::from_fn(column))
    };
}
