//! The paper's scalar multiplications, as the curve offers them.

use super::curve::{A24, Point, QCurve1271, QScalar};
use super::ladder;
use super::multiscalar::Multiscalar;
use super::psi::{self, Images};
use crate::formulas::{hadamard, tuned};
use kummer_core::{Kummer, Scalar};
use kummer_field::fp127i::Fp127i;
use kummer_field::{Eager, Field, Ring};
use zeroize::Zeroizing;

impl QCurve1271 {
    /// LADDER: \[m\](x : 1) in constant time, for an x that is not zero.
    pub fn ladder(m: &QScalar, x: &Fp127i) -> [Fp127i; 2] {
        ladder::multiply(&*Zeroizing::new(m.to_bytes()), QScalar::BITS, x)
    }

    /// ψ(P) and ψ(P) ± P, in constant time, for a P that is neither the identity nor (0 : 1).
    pub fn images(p: &[Fp127i; 2]) -> Images<Fp127i> {
        psi::images(Self::A, 127, p)
    }

    /// The scalar 4(a + bλ) by which a secret key (a, b) acts on the generator.
    #[doc(hidden)]
    pub fn secret_scalar(secret: &[u8; 32]) -> QScalar {
        let scalar = Zeroizing::new(Multiscalar::from_bytes(secret)).to_scalar();
        let doubled = scalar + scalar;
        doubled + doubled
    }
}

impl Kummer for QCurve1271 {
    type Field = Fp127i;
    type Point = Point;

    const IDENTITY: Point = [Fp127i::ONE, Fp127i::ZERO];
    const TORSION: u8 = 4;

    fn double(p: &Point) -> Point {
        tuned::montgomery_double::<Eager<_>>(&hadamard(*p), |x| x.mul_in_loop(A24))
    }

    fn differential_add(p: &Point, q: &Point, difference: &Point) -> Point {
        let [x, z] = tuned::montgomery_sum::<Eager<_>>(&hadamard(*p), &hadamard(*q));
        [x.mul_in_loop(difference[1]), z.mul_in_loop(difference[0])]
    }

    fn multiply(scalar: &[u8], &[x, z]: &Point) -> Point {
        ladder::multiply(scalar, 8 * scalar.len(), &(x * z.invert()))
    }
}
