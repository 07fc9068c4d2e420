//! The squared Kummer surface, over any field and constants.

use crate::pair::Portable;
use core::marker::PhantomData;
use kummer_core::{Kummer, ladder};
use kummer_field::{Coefficient, Field, Ring, array};

/// The constants of a squared Kummer surface. Each tuple is projective.
pub trait Surface: Copy + Send + Sync + 'static {
    /// The field of the coordinates.
    type Field: Field;
    /// The type of the constants that the ladder multiplies by.
    type Constant: Coefficient<Self::Field>;

    /// The identity μ.
    const MU: [Self::Field; 4];
    /// ε: the reciprocals of μ.
    const EPSILON: [Self::Constant; 4];
    /// ε̂: the reciprocals of the Hadamard transform of μ.
    const DUAL_EPSILON: [Self::Constant; 4];
    /// See [`Kummer::TORSION`].
    const TORSION: u8;
}

/// The [`Kummer`] variety with the constants `S`, in portable code.
#[derive(Clone, Copy)]
pub struct Squared<S>(PhantomData<S>);

impl<S: Surface> Kummer for Squared<S> {
    type Field = S::Field;
    type Point = [S::Field; 4];
    const IDENTITY: Self::Point = S::MU;
    const TORSION: u8 = S::TORSION;

    fn double(p: &Self::Point) -> Self::Point {
        scale(unscaled_sum::<S>(p, p), S::EPSILON)
    }

    fn differential_add(p: &Self::Point, q: &Self::Point, difference: &Self::Point) -> Self::Point {
        multiply(unscaled_sum::<S>(p, q), reciprocal(*difference))
    }

    fn multiply(scalar: &[u8], p: &Self::Point) -> Self::Point {
        let mut pair = Portable::<S>::start(p);
        ladder(&mut pair, scalar, 8 * scalar.len());
        pair.r
    }
}

/// P + Q, with each coordinate multiplied by that of P - Q.
fn unscaled_sum<S: Surface>(p: &[S::Field; 4], q: &[S::Field; 4]) -> [S::Field; 4] {
    square(hadamard(multiply(scale(hadamard(*p), S::DUAL_EPSILON), hadamard(*q))))
}

#[inline(always)]
pub fn hadamard<F: Ring>([a, b, c, d]: [F; 4]) -> [F; 4] {
    let (sums, differences) = ((a + b, c + d), (a - b, c - d));
    [sums.0 + sums.1, sums.0 - sums.1, differences.0 + differences.1, differences.0 - differences.1]
}

#[inline(always)]
pub fn multiply<F: Ring>(p: [F; 4], q: [F; 4]) -> [F; 4] {
    array!(|i| p[i] * q[i])
}

#[inline(always)]
pub fn square<F: Ring>(p: [F; 4]) -> [F; 4] {
    array!(|i| p[i].square())
}

#[inline(always)]
pub fn scale<F: Ring>(p: [F; 4], constants: [impl Coefficient<F>; 4]) -> [F; 4] {
    array!(|i| constants[i].times(p[i]))
}

/// (1/a : 1/b : 1/c : 1/d), without an inversion.
#[inline]
pub fn reciprocal<F: Ring>([a, b, c, d]: [F; 4]) -> [F; 4] {
    let (ab, cd) = (a * b, c * d);
    [b * cd, a * cd, ab * d, ab * c]
}
