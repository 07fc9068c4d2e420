//! The paper's right-to-left ladders as whole operations. No key needs them.

use crate::clamp::CLAMPED_BITS;
use crate::formulas::Formulas;
use crate::kernels::points::{Point, normalize, splat, split};
use crate::kernels::{dispatched::Dispatched, element_or_batch};
use crate::ladders::KARATSUBA;
use kummer_field::backend::Engine;
use kummer_field::gf251::{Gf251, Gf251Lanes};
use kummer_field::{Field, array, outline};

/// The affine coordinates of \[2^i\]P.
pub type Powers = [Gf251; CLAMPED_BITS];

/// \[n\](x : 1), for a clamped n that is 4 times an odd number.
pub fn multiply<E: Engine, C: Formulas>(engine: E, scalar: &[u8; 32], x: &Gf251) -> Point {
    let start = double::<C>(&double::<C>(&[*x, Gf251::ONE]));
    let points = [start, double::<C>(&start)];
    outline!(engine, {
        let points = array!(2, |i| splat::<E::Binary<KARATSUBA>>(engine, points[i]));
        split(element_or_batch::right_to_left::<C, _>(scalar, CLAMPED_BITS, points))[0]
    })
}

/// [`multiply`] with the doublings at hand.
pub fn from_powers<E: Engine, C: Formulas>(engine: E, scalar: &[u8; 32], powers: &Powers) -> Point {
    outline!(engine, {
        split(element_or_batch::right_to_left_precomputed::<C, E::Binary<KARATSUBA>>(
            scalar,
            CLAMPED_BITS,
            #[inline(always)]
            |index| Gf251Lanes::splat(engine, powers[index]),
            Gf251Lanes::splat(engine, Gf251::ONE),
        ))[0]
    })
}

/// Fills `powers` from its first entry.
pub fn write_powers<C: Formulas>(powers: &mut Powers) {
    const SHARING_AN_INVERSION: usize = 32;
    let mut power = [powers[0], Gf251::ONE];
    for results in powers.chunks_mut(SHARING_AN_INVERSION) {
        let mut points = [power; SHARING_AN_INVERSION];
        for point in &mut points {
            (*point, power) = (power, double::<C>(&power));
        }
        normalize(&points[..results.len()], results);
    }
}

#[inline(never)]
fn double<C: Formulas>(p: &Point) -> Point {
    C::double(p.map(Dispatched)).map(|x| x.0)
}
