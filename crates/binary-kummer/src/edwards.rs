//! BEd251 with both coordinates, and its maps: the paper's equations (14) to (16).

use crate::curves::D;
use crate::formulas::half_trace;
use kummer_core::Bits;
use kummer_field::gf251::{BinaryRing, DEGREE, Gf251};
use kummer_field::{Field, Mask, Ring, array};

/// (X : Y : Z) on d(x + x^2 + y + y^2) = (x + x^2)(y + y^2), over any field in which d has trace 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projective<F, const D: u64>(pub [F; 3]);

impl<F: Field + BinaryRing, const D: u64> Projective<F, D> {
    /// The point (x, y), and whether it is on the curve.
    pub fn new([x, y]: [F; 2]) -> (Self, Mask) {
        let (m, n) = (x + x.square(), y + y.square());
        (Self([x, y, F::ONE]), (m + n).mul_word(D).equals(m * n))
    }

    pub fn affine(self) -> [F; 2] {
        let inverse = self.0[2].invert();
        [self.0[0] * inverse, self.0[1] * inverse]
    }

    /// The law of Bernstein, Lange and Rezaeian Farashahi, "Binary Edwards Curves", with its
    /// denominators cleared. Neither of them is ever zero.
    pub fn add(self, other: Self) -> Self {
        let ([x1, y1, z1], [x2, y2, z2]) = (self.0, other.0);
        let (z1_z2, w2) = (z1 * z2, x2 + y2);
        let (scale, w1_w2) = ((z1 * z1_z2).mul_word(D), (x1 + y1) * w2);
        let fraction = |x1: F, y1: F, x2: F, y2: F| {
            let norm = x1 * (x1 + z1);
            let cubic = x2 * (y1 * z2 + y2 * z1 + z1_z2) + y1 * y2 * z2;
            (scale * (x1 * z2 + x2 * z1 + w1_w2) + norm * cubic, scale + norm * w2)
        };
        let ((x, under_x), (y, under_y)) = (fraction(x1, y1, x2, y2), fraction(y1, x1, y2, x2));
        Self([x * under_y, y * under_x, z1_z2 * under_x * under_y])
    }

    /// A pair with x + y = w, and whether it is on the curve.
    pub fn from_line(w: F, degree: usize) -> (Self, Mask) {
        // With c = w + w^2, the curve says that (x + x^2) / c is a root of u^2 + u = d / c.
        let c = w + w.square();
        let x = half_trace(c * half_trace(c.invert().mul_word(D), degree), degree);
        Self::new([x, x + w])
    }

    /// The image of any point but the identity.
    pub fn to_weierstrass(self) -> [F; 2] {
        let ([x, y], d) = (self.affine(), F::ONE.mul_word(D));
        let (cube, inverse) = (d.square() * d, (x * y + d * (x + y)).invert());
        [cube * (x + y) * inverse, cube * (x * inverse + d + F::ONE)]
    }

    /// The point whose image is (u, v), and whether there is one.
    pub fn from_weierstrass([u, v]: [F; 2]) -> (Self, Mask) {
        let d = F::ONE.mul_word(D);
        let (square, numerator) = (d.square(), d * (u + d.square()));
        let under_y = v + square * (square + d);
        // The fractions are 0 / 0 at the images of (1, 0) and (0, 1).
        let [x, y] = [under_y + u, under_y]
            .map(|under| F::select(under.is_zero(), F::ONE, numerator * under.invert()));
        let cubic = u.square() * (u + square + d) + square.square().square();
        (Self([x, y, F::ONE]), (v * (u + v)).equals(cubic))
    }
}

/// A point of the curve d(x + x^2 + y + y^2) = (x + x^2)(y + y^2), whose line is
/// [`Bed251`](crate::Bed251).
///
/// Its group law has no exceptional case. It is plain and portable code, for reference: the
/// ladders on the line are many times as fast.
///
/// ```
/// use binary_kummer::{Bed251, BinaryCurve, EdwardsPoint};
/// use kummer_core::{Kummer, same_point};
/// use kummer_field::Field;
///
/// let base = [Bed251::BASE, Field::ONE];
/// let p = EdwardsPoint::from_line_vartime(&base).unwrap();
/// assert!(same_point(&(p + p + p).to_line(), &Bed251::multiply(&[3], &base)).holds_vartime());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct EdwardsPoint(Projective<Gf251, D>);

impl EdwardsPoint {
    /// The identity, (0, 0).
    pub const IDENTITY: Self = Self(Projective([Gf251::ZERO, Gf251::ZERO, Gf251::ONE]));

    fn checked_vartime((point, is_on_curve): (Projective<Gf251, D>, Mask)) -> Option<Self> {
        is_on_curve.holds_vartime().then_some(Self(point))
    }

    /// The point (x, y), if it is on the curve.
    pub fn new_vartime(x: Gf251, y: Gf251) -> Option<Self> {
        Self::checked_vartime(Projective::new([x, y]))
    }

    /// \[x, y\], in constant time.
    pub fn coordinates(&self) -> [Gf251; 2] {
        self.0.affine()
    }

    /// The image (W : Z) on the line, where w = x + y, in constant time.
    pub fn to_line(&self) -> [Gf251; 2] {
        let [x, y, z] = self.0.0;
        [x + y, z]
    }

    /// One of the four points above (W : Z), which are ±P and ±P + (1, 1); or `None` if there is none.
    pub fn from_line_vartime(&[w, z]: &[Gf251; 2]) -> Option<Self> {
        let (point, is_on_curve) = Projective::from_line(w * z.invert(), DEGREE);
        Self::checked_vartime((point, is_on_curve & !z.is_zero()))
    }

    /// The image \[u, v\] on the curve v^2 + uv = u^3 + (d^2 + d) u^2 + d^8, or `None` for the
    /// identity. The map respects sums.
    pub fn to_weierstrass_vartime(&self) -> Option<[Gf251; 2]> {
        let is_identity = self.0.0[0].is_zero() & self.0.0[1].is_zero();
        (!is_identity.holds_vartime()).then(|| self.0.to_weierstrass())
    }

    /// The inverse of [`to_weierstrass_vartime`](Self::to_weierstrass_vartime), if (u, v) is on that
    /// curve.
    pub fn from_weierstrass_vartime(u: Gf251, v: Gf251) -> Option<Self> {
        Self::checked_vartime(Projective::from_weierstrass([u, v]))
    }

    /// The multiple by a little-endian scalar. The time depends on the scalar's length alone.
    pub fn multiply(&self, scalar: &[u8]) -> Self {
        (0..scalar.len().saturating_mul(8)).rev().fold(Self::IDENTITY, |sum, index| {
            let double = sum + sum;
            let (bit, next) = (scalar.bit(index), double + *self);
            Self(Projective(array!(3, |i| Gf251::select(bit, next.0.0[i], double.0.0[i]))))
        })
    }
}

kummer_field::impl_operators! {
    #[inline] [] EdwardsPoint:
    Add::add(self, other) => Self(self.0.add(other.0));
    Neg::neg(self) => {
        let [x, y, z] = self.0.0;
        Self(Projective([y, x, z]))
    };
}
