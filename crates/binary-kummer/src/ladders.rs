//! The ladders as whole operations, each on the kernel that suits the back end.

use crate::clamp::CLAMPED_BITS;
use crate::curves::Bkl251Formulas;
use crate::formulas::{Base, Formulas};
use crate::kernels::one_lane::{self, FourScalars};
use crate::kernels::points::{Point, join, normalize, padded, splat, split, store};
use crate::kernels::{bitsliced, four_lanes};
use core::marker::PhantomData;
use kummer_core::in_lanes;
use kummer_field::backend::{Blocks, Engine, Operation};
use kummer_field::gf251::{Gf251, Gf251Lanes};
use kummer_field::{Field, array, dispatch, outline};

/// The products in a field multiplication with two levels of Karatsuba's method.
pub const KARATSUBA: usize = 9;

/// The `WORD` of a ladder whose x is not a constant.
pub const ANY_BASE: u64 = 0;

/// From this many ladders on, 64 bitsliced ones cost less than portable ones taken singly.
const BITSLICED_FROM: usize = 42;

/// The affine coordinates of \[2^i\]P.
pub type Powers = [Gf251; CLAMPED_BITS];

/// \[n\]P and \[n + 1\]P on one element at a time, for P = (x : 1) and the low `length` bits n of
/// `scalar`. `WORD` is x again, or [`ANY_BASE`].
pub fn left_to_right<C: Formulas, const PRODUCTS: usize, const WORD: u64>(
    scalar: &[u8],
    length: usize,
    x: &Gf251,
) -> [Point; 2] {
    dispatch!(carryless LeftToRight::<C, PRODUCTS, WORD>(scalar, length, x, PhantomData))
}

struct LeftToRight<'a, C, const PRODUCTS: usize, const WORD: u64>(
    &'a [u8],
    usize,
    &'a Gf251,
    PhantomData<C>,
);

impl<C: Formulas, const PRODUCTS: usize, const WORD: u64> Operation
    for LeftToRight<'_, C, PRODUCTS, WORD>
{
    type Output = [Point; 2];

    fn on<E: Engine>(self, engine: E) -> [Point; 2] {
        let Self(scalar, length, &x, _) = self;
        outline!(engine, {
            let [x, one] = splat::<E::Binary<PRODUCTS>>(engine, [x, Gf251::ONE]);
            let base = Base { x, word: if WORD == ANY_BASE { None } else { Some(WORD) } };
            let [r, s] = one_lane::left_to_right::<C, _, _>(scalar, length, base, one);
            [split(r)[0], split(s)[0]]
        })
    }
}

/// [`left_to_right`] on BKL251, across four lanes if there are such.
pub fn multiples<const WORD: u64>(scalar: &[u8], length: usize, x: &Gf251) -> [Point; 2] {
    dispatch!(carryless Multiples::<WORD>(scalar, length, x))
}

struct Multiples<'a, const WORD: u64>(&'a [u8], usize, &'a Gf251);

impl<const WORD: u64> Operation for Multiples<'_, WORD> {
    type Output = [Point; 2];

    fn on<E: Engine>(self, engine: E) -> [Point; 2] {
        let Self(scalar, length, x) = self;
        if const { E::FourBlocks::COUNT > 0 } {
            four_lanes::multiples::<E::FourBlocks>(engine, scalar, length, x)
        } else {
            LeftToRight::<Bkl251Formulas, KARATSUBA, WORD>(scalar, length, x, PhantomData)
                .on(engine)
        }
    }
}

/// Replaces at most 64 points (x : 1) of BKL251 by their multiples by the low `length` bits of their
/// scalars.
pub fn multiply_each(scalars: &[&[u8; 32]], length: usize, points: &mut [Point]) {
    dispatch!(carryless MultiplyEach(scalars, length, points));
}

struct MultiplyEach<'a>(&'a [&'a [u8; 32]], usize, &'a mut [Point]);

impl Operation for MultiplyEach<'_> {
    type Output = ();

    fn on<E: Engine>(self, engine: E) {
        let Self(scalars, length, points) = self;
        // Smaller machines have neither the word nor the stack for bitslicing.
        if const { !E::HAS_CARRYLESS && cfg!(target_pointer_width = "64") }
            && points.len() >= BITSLICED_FROM
        {
            return bitsliced::multiply_points::<E::Words>(engine, scalars, length, points);
        }
        let together = &mut |first: usize, points: &mut [Point]| {
            if const { E::BinaryLanes::COUNT > 1 } {
                let scalars = FourScalars(padded(&scalars[first..], &[0; 32]));
                outline!(engine, {
                    let [x, one] = join::<E::BinaryLanes>(engine, padded(points, [Gf251::ONE; 2]));
                    let base = Base::new(x);
                    let [r, _] = one_lane::left_to_right::<Bkl251Formulas, _, _>(
                        &scalars, length, base, one,
                    );
                    store(points, split(r));
                });
            }
        };
        in_lanes(points, (E::BinaryLanes::COUNT, 2), together, &mut |i, point| {
            *point = Multiples::<ANY_BASE>(scalars[i], length, &point[0]).on(engine)[0];
        });
    }
}

/// \[n\](x : 1), for a clamped n that is 4 times an odd number.
pub fn right_to_left<C: Formulas>(scalar: &[u8; 32], x: &Gf251) -> Point {
    let start = double::<C>(&double::<C>(&[*x, Gf251::ONE]));
    dispatch!(carryless RightToLeft::<C>(scalar, &[start, double::<C>(&start)], PhantomData))
}

struct RightToLeft<'a, C>(&'a [u8; 32], &'a [Point; 2], PhantomData<C>);

impl<C: Formulas> Operation for RightToLeft<'_, C> {
    type Output = Point;

    fn on<E: Engine>(self, engine: E) -> Point {
        outline!(engine, {
            let points = array!(2, |i| splat::<E::Binary<KARATSUBA>>(engine, self.1[i]));
            split(one_lane::right_to_left::<C, _>(self.0, CLAMPED_BITS, points))[0]
        })
    }
}

/// [`right_to_left`] with the doublings at hand.
pub fn from_powers<C: Formulas>(scalar: &[u8; 32], powers: &Powers) -> Point {
    dispatch!(carryless FromPowers::<C>(scalar, powers, PhantomData))
}

struct FromPowers<'a, C>(&'a [u8; 32], &'a Powers, PhantomData<C>);

impl<C: Formulas> Operation for FromPowers<'_, C> {
    type Output = Point;

    fn on<E: Engine>(self, engine: E) -> Point {
        outline!(engine, {
            split(one_lane::right_to_left_precomputed::<C, E::Binary<KARATSUBA>>(
                self.0,
                CLAMPED_BITS,
                #[inline(always)]
                |index| Gf251Lanes::splat(engine, self.1[index]),
                Gf251Lanes::splat(engine, Gf251::ONE),
            ))[0]
        })
    }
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
    dispatch!(carryless Double::<C>(p, PhantomData))
}

struct Double<'a, C>(&'a Point, PhantomData<C>);

impl<C: Formulas> Operation for Double<'_, C> {
    type Output = Point;

    fn on<E: Engine>(self, engine: E) -> Point {
        outline!(engine, split(C::double(splat::<E::Binary<KARATSUBA>>(engine, *self.0)))[0])
    }
}
