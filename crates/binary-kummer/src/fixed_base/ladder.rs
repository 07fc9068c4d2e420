//! Multiples of the generator without a table.

use crate::curve::{BinaryCurve, KARATSUBA, single_ladder};
use crate::engine::{Engine, Point};
use crate::{Bkl251, scheme};
use kummer_core::Scheme;
use kummer_field::gf251::{Gf251, Gf251Lanes};
use kummer_field::{Field, Mask};

/// \[scalar\]G for each of at most `MOST` scalars under the order, in constant time.
pub fn multiply_each<E: Engine, const MOST: usize>(
    engine: E,
    scalars: &[&[u8; 32]],
    points: &mut [Point],
) {
    let (base, length) = (Bkl251::BASE, Bkl251::CHALLENGE_BITS);
    if const { MOST == 1 && E::BinaryLanes::COUNT == 1 } {
        points[0] = single_ladder::<Bkl251, E, KARATSUBA, true>(engine, scalars[0], length, base);
    } else {
        points.fill([base, Gf251::ONE]);
        scheme::multiply_each::<E, MOST>(engine, scalars, length, points);
    }
    // The base is G plus the point of order 2, and adding that exchanges the coordinates.
    for ([x, z], scalar) in points.iter_mut().zip(scalars) {
        Gf251::swap(Mask::from_bit(scalar[0].into()), x, z);
    }
}
