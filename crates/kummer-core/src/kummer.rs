//! The arithmetic of a Kummer variety.

use kummer_field::{Field, Mask};
use zeroize::Zeroize;

/// A Kummer variety: a zero-sized type with constants and formulas. Every method is
/// constant-time unless its name says otherwise.
pub trait Kummer: Copy + Send + Sync + 'static {
    /// The field of the coordinates.
    type Field: Field;
    /// Projective coordinates: an array of two or four elements.
    type Point: Copy + AsRef<[Self::Field]> + AsMut<[Self::Field]> + Zeroize + Send + Sync;

    /// The image of the group's identity.
    const IDENTITY: Self::Point;
    /// The least multiplier that kills every small-order point of the variety and its twist.
    const TORSION: u8;

    /// xDBL: \[2\]P.
    fn double(p: &Self::Point) -> Self::Point;

    /// xADD: P + Q, given P - Q, which must have no zero coordinate.
    fn differential_add(p: &Self::Point, q: &Self::Point, difference: &Self::Point) -> Self::Point;

    /// \[scalar\]P, for a little-endian scalar and a P with no zero coordinate.
    ///
    /// The time depends on the scalar's length alone. Varieties with vector kernels override this.
    fn multiply(scalar: &[u8], p: &Self::Point) -> Self::Point {
        crate::plain_ladder::<Self>(scalar, 8 * scalar.len(), p)
    }
}

/// Whether each tuple has a coordinate that is not zero, as every point has. All zeros satisfy any
/// homogeneous equation, such as those of Check.
pub fn are_points<F: Field, const N: usize>(tuples: [&[F]; N]) -> Mask {
    let is_point = |tuple: &[F]| tuple.iter().fold(Mask::FALSE, |any, x| any | !x.is_zero());
    tuples.iter().fold(Mask::TRUE, |all, tuple| all & is_point(tuple))
}

/// [`are_points`] for public tuples, which stops at each one's first coordinate that is not zero.
pub fn are_points_vartime<F: Field, const N: usize>(tuples: [&[F]; N]) -> bool {
    tuples.iter().all(|tuple| tuple.iter().any(|x| !x.is_zero().holds_vartime()))
}

/// Whether two tuples of projective coordinates are the same point. All zeros is no point.
#[inline(never)]
pub fn same_point<F: Field>(p: &[F], q: &[F]) -> Mask {
    let mut same = are_points([p, q]);
    for (i, (&pi, &qi)) in p.iter().zip(q).enumerate() {
        for (&pj, &qj) in p.iter().zip(q).take(i) {
            same = same & (pi * qj).equals(pj * qi);
        }
    }
    same
}
