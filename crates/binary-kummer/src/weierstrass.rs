//! The curve E_b: y^2 + xy = x^3 + b^4 above the line, and the maps between them.

use crate::curves::{B, Bkl251};
use crate::formulas::half_trace;
use crate::kernels::points::affine;
use crate::ladders::{self, ANY_BASE};
use kummer_core::Kummer;
use kummer_field::gf251::{BinaryRing, DEGREE, Gf251};
use kummer_field::{Field, Mask, array};

/// A point of E_b over any field. (0, 0) is not on the curve, and stands for infinity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Affine<F, const B: u64>(pub [F; 2]);

impl<F: Field + BinaryRing, const B: u64> Affine<F, B> {
    const INFINITY: Self = Self([F::ZERO; 2]);

    /// The point of order 2.
    fn two_torsion() -> Self {
        Self([F::ZERO, F::ONE.mul_word(B).square()])
    }

    fn select(condition: Mask, if_true: Self, if_false: Self) -> Self {
        Self(array!(2, |i| F::select(condition, if_true.0[i], if_false.0[i])))
    }

    fn negate(self) -> Self {
        Self([self.0[0], self.0[0] + self.0[1]])
    }

    fn is_infinity(self) -> Mask {
        self.0[0].is_zero() & self.0[1].is_zero()
    }

    pub fn is_on_curve(self) -> Mask {
        let [x, y] = self.0;
        (y * (x + y)).equals(x.square() * x + Self::two_torsion().0[1].square())
    }

    /// The inverse of the paper's map with a hat: (x : b).
    pub fn to_line(self) -> [F; 2] {
        let is_infinity = self.is_infinity();
        let z = F::select(is_infinity, F::ZERO, F::ONE.mul_word(B));
        [F::select(is_infinity, F::ONE, self.0[0]), z]
    }

    /// The paper's map with a hat, x = bX / Z, up to sign; and whether the point is on the curve
    /// rather than its twist.
    pub fn from_line(p: [F; 2], degree: usize) -> (Self, Mask) {
        let x = (p[0] * p[1].invert()).mul_word(B);
        let two_torsion = Self::two_torsion();
        let y = x * half_trace(x + (two_torsion.0[1] * x.invert()).square(), degree);
        let point = Self::select(x.is_zero(), two_torsion, Self([x, y]));
        let is_point = !(p[0].is_zero() & p[1].is_zero());
        (Self::select(p[1].is_zero(), Self::INFINITY, point), point.is_on_curve() & is_point)
    }

    /// \[n\]P with its y, from the parity of n and the images of \[n\]P and \[n + 1\]P on the line:
    /// the paper's equation (12), and the cases that it leaves out.
    pub fn recover(self, is_odd: Mask, [s, r]: [[F; 2]; 2]) -> Self {
        let [xp, yp] = self.0;
        let inverse = (s[1] * r[1] * xp).invert();
        let scale = (inverse * xp).mul_word(B);
        let (xs, xr) = (s[0] * r[1] * scale, r[0] * s[1] * scale);
        let numerator = (xs * xp + xr * (xs + xp)) * (xs + xp) + yp * xs;
        let multiple = Self([xs, numerator * inverse * s[1] * r[1]]);
        let multiple = Self::select(r[1].is_zero(), self.negate(), multiple);
        let multiple = Self::select(s[1].is_zero(), Self::INFINITY, multiple);
        // No ladder can use a point of order 1 or 2 as its difference.
        Self::select(xp.is_zero(), Self::select(is_odd, self, Self::INFINITY), multiple)
    }
}

/// A point of the curve y^2 + xy = x^3 + b^4, whose Kummer line is [`Bkl251`].
///
/// The maps are those that respect scalar multiplication, which the paper writes with a hat.
#[derive(Clone, Copy, Debug)]
pub struct CurvePoint(Affine<Gf251, B>);

impl CurvePoint {
    /// The identity.
    pub const INFINITY: Self = Self(Affine::INFINITY);

    /// The point (x, y), if it is on the curve.
    pub fn new_vartime(x: Gf251, y: Gf251) -> Option<Self> {
        let point = Affine([x, y]);
        point.is_on_curve().holds_vartime().then_some(Self(point))
    }

    /// \[x, y\], or `None` for the identity.
    pub fn coordinates_vartime(&self) -> Option<[Gf251; 2]> {
        (!self.0.is_infinity().holds_vartime()).then_some(self.0.0)
    }

    /// One of the two opposite points above `p`, or `None` if they are on the twist.
    pub fn from_line_vartime(p: &<Bkl251 as Kummer>::Point) -> Option<Self> {
        let (point, is_on_curve) = Affine::from_line(*p, DEGREE);
        is_on_curve.holds_vartime().then_some(Self(point))
    }

    /// The image on the line, in constant time.
    pub fn to_line(&self) -> <Bkl251 as Kummer>::Point {
        self.0.to_line()
    }

    /// The multiple by a little-endian scalar: a ladder on the line, then recovery of y.
    ///
    /// The time depends on the scalar's length alone.
    pub fn multiply(&self, scalar: &[u8]) -> Self {
        let is_odd = Mask::from_bit(scalar.first().map_or(0, |&low| low.into()));
        let (length, x) = (scalar.len().saturating_mul(8), affine(&self.to_line()));
        let multiples = ladders::multiples::<ANY_BASE>(scalar, length, &x);
        Self(self.0.recover(is_odd, multiples))
    }
}

kummer_field::impl_operators! {
    #[inline] [] CurvePoint:
    Neg::neg(self) => Self(self.0.negate());
}
