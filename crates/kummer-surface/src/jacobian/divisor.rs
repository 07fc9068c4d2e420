//! Checked divisors in Mumford form.

use super::curve::Curve;
use super::formulas::Mumford;
use super::polynomial::Polynomial;
use core::fmt;
use kummer_field::Field;

/// A reduced divisor, by its degree.
#[derive(Clone, Copy)]
pub(super) enum Form<F> {
    Identity,
    /// (x + u0, v0).
    Point {
        u0: F,
        v0: F,
    },
    Pair(Mumford<F>),
}

/// The curve's f.
pub(super) fn quintic<C: Curve>() -> Polynomial<C::Field> {
    let mut f = Polynomial::new(&C::F.map(|c| c.unwrap_or(Field::ZERO)));
    f.0[5] = Field::ONE;
    f
}

impl<F: Field> Form<F> {
    /// (u, v).
    pub(super) fn polynomials(&self) -> (Polynomial<F>, Polynomial<F>) {
        let (u, v): (&[F], &[F]) = match *self {
            Self::Identity => (&[F::ONE], &[]),
            Self::Point { u0, v0 } => (&[u0, F::ONE], &[v0]),
            Self::Pair(Mumford { u1, u0, v1, v0 }) => (&[u0, u1, F::ONE], &[v0, v1]),
        };
        (Polynomial::new(u), Polynomial::new(v))
    }

    /// The form of a monic u of degree at most 2, and a v of lower degree.
    pub(super) fn from_polynomials_vartime(u: Polynomial<F>, v: Polynomial<F>) -> Self {
        let ([u0, u1, ..], [v0, v1, ..]) = (u.0, v.0);
        match u.degree_vartime() {
            Some(2) => Self::Pair(Mumford { u1, u0, v1, v0 }),
            Some(1) => Self::Point { u0, v0 },
            _ => Self::Identity,
        }
    }
}

/// An element of the Jacobian of `C`, in Mumford form (u, v): u is monic and divides f - v².
///
/// Divisors are public data. How long anything takes, `==` included, depends on their values.
#[derive(Clone, Copy)]
pub struct Divisor<C: Curve>(pub(super) Form<C::Field>);

/// Why coefficients are not a divisor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DivisorError {
    /// There were not 0, 2 or 4 coefficients.
    Length {
        /// How many there were.
        found: usize,
    },
    /// u does not divide f - v².
    NotOnCurve,
}

impl fmt::Display for DivisorError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { found } => {
                write!(f, "a divisor has 0, 2 or 4 coefficients, not {found}")
            }
            Self::NotOnCurve => f.write_str("the divisor is not on the curve"),
        }
    }
}

impl core::error::Error for DivisorError {}

impl<C: Curve> Divisor<C> {
    /// The neutral element, (1, 0).
    pub const IDENTITY: Self = Self(Form::Identity);
    /// A divisor of order [`Curve::ORDER`].
    pub const GENERATOR: Self = Self(Form::Pair(C::GENERATOR));

    /// The divisor with coefficients `[u0, u1, v0, v1]`, or `[u0, v0]`, or `[]` for the identity.
    ///
    /// It may lie outside the generator's subgroup: see [`Self::is_in_subgroup_vartime`].
    ///
    /// # Errors
    ///
    /// If there is another number of coefficients, or the divisor is not on the curve.
    pub fn from_coefficients_vartime(coefficients: &[C::Field]) -> Result<Self, DivisorError> {
        let form = match *coefficients {
            [] => Form::Identity,
            [u0, v0] => Form::Point { u0, v0 },
            [u0, u1, v0, v1] => Form::Pair(Mumford { u1, u0, v1, v0 }),
            _ => return Err(DivisorError::Length { found: coefficients.len() }),
        };
        let (u, v) = form.polynomials();
        let (_, remainder) = (quintic::<C>() - v * v).divide_vartime(u);
        match remainder.degree_vartime() {
            None => Ok(Self(form)),
            Some(_) => Err(DivisorError::NotOnCurve),
        }
    }

    /// The coefficients, as [`Self::from_coefficients_vartime`] takes them.
    pub fn coefficients(&self) -> impl ExactSizeIterator<Item = C::Field> + use<C> {
        let coefficients = match self.0 {
            Form::Identity => [Field::ZERO; 4],
            Form::Point { u0, v0 } => [u0, v0, Field::ZERO, Field::ZERO],
            Form::Pair(Mumford { u1, u0, v1, v0 }) => [u0, u1, v0, v1],
        };
        coefficients.into_iter().take(2 * self.degree())
    }

    /// The degree of u: 0 for the identity, 1 for a point of the curve, and otherwise 2.
    pub fn degree(&self) -> usize {
        match self.0 {
            Form::Identity => 0,
            Form::Point { .. } => 1,
            Form::Pair(_) => 2,
        }
    }
}

kummer_field::impl_operators! {
    #[inline] [C: Curve] Divisor<C>:
    Neg::neg(self) => Self(match self.0 {
        Form::Identity => Form::Identity,
        Form::Point { u0, v0 } => Form::Point { u0, v0: -v0 },
        Form::Pair(pair) => Form::Pair(pair.negate()),
    });
}

impl<C: Curve> PartialEq for Divisor<C> {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.coefficients().zip(other.coefficients());
        self.degree() == other.degree() && pairs.all(|(a, b)| a.equals(b).holds_vartime())
    }
}

impl<C: Curve> Eq for Divisor<C> {}

impl<C: Curve> fmt::Debug for Divisor<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Not derived: see `impl_debug!`.
        match &self.0 {
            Form::Identity => f.write_str("Identity"),
            Form::Point { u0, v0 } => {
                f.debug_struct("Point").field("u0", u0).field("v0", v0).finish()
            }
            Form::Pair(pair) => f.debug_tuple("Pair").field(pair).finish(),
        }
    }
}
