//! The surface with anyone's constants.

use crate::formulas::{self, Surface, product};
use crate::kernels::one_lane;
use core::marker::PhantomData;
use kummer_core::{Kummer, PointError, same_point};
use kummer_field::{Field, Mask, declassify};

/// The [`Kummer`] variety with the constants `S`, in portable code.
///
/// ```
/// use kummer_core::{Kummer, Scheme};
/// use kummer_surface::{GaudrySchost, Squared};
///
/// type K = Squared<GaudrySchost>;
/// let [p, q, r] = [5, 3, 8].map(|n| K::multiply(&[n], &GaudrySchost::GENERATOR));
/// assert!(K::check_vartime(&p, &q, &r));
/// assert!(!K::check_vartime(&p, &p, &r));
/// ```
#[derive(Clone, Copy)]
pub struct Squared<S>(PhantomData<S>);

impl<S: Surface> Kummer for Squared<S> {
    type Field = S::Field;
    type Point = [S::Field; 4];
    const IDENTITY: Self::Point = S::MU;
    const TORSION: u8 = S::TORSION;

    fn double(p: &Self::Point) -> Self::Point {
        formulas::double::<S>(p)
    }

    fn differential_add(p: &Self::Point, q: &Self::Point, difference: &Self::Point) -> Self::Point {
        formulas::differential_add::<S>(p, q, difference)
    }

    fn multiply(scalar: &[u8], p: &Self::Point) -> Self::Point {
        one_lane::multiply::<S>(scalar, 8 * scalar.len(), p)
    }
}

impl<S: Surface> Squared<S> {
    /// Whether `p` is a point of the surface: the image of a divisor of the curve or its twist.
    pub fn contains(p: &[S::Field; 4]) -> Mask {
        formulas::contains::<S>(p)
    }

    /// Check: whether R is P + Q or P - Q. It is false if any of them is not a point of the surface.
    ///
    /// Its equations have a few more solutions: where the Hadamard transform of one sum has a zero,
    /// the other sum with that coordinate of its transform cleared, if that is on the surface.
    pub fn check_vartime(p: &[S::Field; 4], q: &[S::Field; 4], r: &[S::Field; 4]) -> bool {
        [p, q, r].into_iter().all(|point| Self::contains(point).holds_vartime())
            && formulas::check_vartime::<S>(p, q, r)
    }
}

impl<S: Surface<Field: Field<Bytes = [u8; 16]>>> Squared<S> {
    /// X2 / X1, X3 / X1 and X4 / X1, little-endian. Constant-time, but for whether it fails.
    ///
    /// # Errors
    ///
    /// [`PointError::ZeroCoordinate`] if X1 is zero.
    pub fn encode(p: &[S::Field; 4]) -> Result<[u8; 48], PointError> {
        let (inverse, mut bytes) = (p[0].invert(), [0; 48]);
        for (chunk, &x) in bytes.as_chunks_mut().0.iter_mut().zip(&p[1..]) {
            *chunk = (x * inverse).to_bytes();
        }
        let mut has_no_encoding = p[0].is_zero();
        // Whether it fails is told to the caller.
        declassify(&mut has_no_encoding);
        if has_no_encoding.holds_vartime() { Err(PointError::ZeroCoordinate) } else { Ok(bytes) }
    }

    /// The point that public `bytes` [`encode`](Self::encode), fit to enter a ladder.
    ///
    /// # Errors
    ///
    /// If they are not the one encoding of a point of the surface, or the point has a zero
    /// coordinate or small order.
    pub fn decode_vartime(bytes: &[u8; 48]) -> Result<[S::Field; 4], PointError> {
        let (mut p, mut is_canonical) = ([S::Field::ONE; 4], Mask::TRUE);
        for (x, chunk) in p[1..].iter_mut().zip(bytes.as_chunks().0) {
            let is_reduced;
            (*x, is_reduced) = Field::from_bytes(chunk);
            is_canonical = is_canonical & is_reduced;
        }
        if !(is_canonical & Self::contains(&p)).holds_vartime() {
            Err(PointError::Encoding)
        } else if product(&p).is_zero().holds_vartime() {
            Err(PointError::ZeroCoordinate)
        } else if same_point(&Self::multiply(&[S::TORSION], &p), &S::MU).holds_vartime() {
            Err(PointError::SmallOrder)
        } else {
            Ok(p)
        }
    }
}
