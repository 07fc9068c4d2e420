//! The paper's scalar multiplications, as both curves offer them.

use crate::bitsliced::SlicedStep;
use crate::clamp::{CLAMPED_BITS, Clamped, RightToLeftScalar};
use crate::engine::{Engine, Operation, Point, affine, normalize, run, splat, split};
use crate::formulas::{Base, Formulas};
use crate::ladders;
use core::{fmt, marker::PhantomData};
use kummer_core::Kummer;
use kummer_field::Field;
use kummer_field::gf251::{Gf251, Gf251Lanes};
use kummer_field::outline;

/// The products in a field multiplication with two levels of Karatsuba's method.
pub const KARATSUBA: usize = 9;

/// What tells the two curves apart. It seals [`BinaryCurve`].
pub trait Parameters {
    type Formulas: Formulas + SlicedStep;
    /// The base point's coordinate, if it fits in a word.
    const SMALL_BASE: Option<u64>;
}

/// [`Bkl251`](crate::Bkl251) or [`Bed251`](crate::Bed251), with the paper's ladders.
///
/// A point is its affine coordinate X / Z, and a result that is the identity is zero. Every method
/// is constant-time. Both curves run the same code on one field element at a time, so their
/// times compare; [`Scheme`](kummer_core::Scheme) has the fastest routes for BKL251.
pub trait BinaryCurve: Kummer<Field = Gf251, Point = [Gf251; 2]> + Parameters {
    /// The fixed base point.
    const BASE: Gf251;

    /// \[scalar\]P by the left-to-right ladder.
    fn left_to_right<const ODD: bool>(scalar: &Clamped<ODD>, p: Gf251) -> Gf251 {
        Self::left_to_right_in::<KARATSUBA>(scalar.as_bytes(), Some(p))
    }

    /// \[scalar\][`BASE`](Self::BASE) by the left-to-right ladder, which gains from a small base.
    fn left_to_right_fixed<const ODD: bool>(scalar: &Clamped<ODD>) -> Gf251 {
        Self::left_to_right_in::<KARATSUBA>(scalar.as_bytes(), None)
    }

    /// \[scalar\]P by the right-to-left ladder. [`Doublings`] is the form with precomputation.
    fn right_to_left(scalar: &RightToLeftScalar, p: Gf251) -> Gf251 {
        run(RightToLeft(scalar, p, PhantomData::<Self>))
    }

    /// The left-to-right ladder with 16, 12 or 9 products in each field multiplication.
    #[doc(hidden)]
    fn left_to_right_in<const PRODUCTS: usize>(scalar: &[u8; 32], p: Option<Gf251>) -> Gf251 {
        run(LeftToRight::<Self, PRODUCTS>(scalar, p, PhantomData))
    }
}

/// \[n\](x : 1) on one element at a time, for the low `length` bits n of `scalar`. If `SMALL`, x must
/// be the curve's small base.
pub fn single_ladder<K: Parameters, E: Engine, const PRODUCTS: usize, const SMALL: bool>(
    engine: E,
    scalar: &[u8],
    length: usize,
    x: Gf251,
) -> Point {
    outline!(engine, {
        let [x, one] = splat::<E::Binary<PRODUCTS>>(engine, [x, Gf251::ONE]);
        let base = Base { x, word: if SMALL { K::SMALL_BASE } else { None } };
        split(ladders::left_to_right::<K::Formulas, _, _>(scalar, length, base, one)[0])[0]
    })
}

/// The multiple of a point, or of the fixed base.
struct LeftToRight<'a, K, const PRODUCTS: usize>(&'a [u8; 32], Option<Gf251>, PhantomData<K>);

impl<K: BinaryCurve, const PRODUCTS: usize> Operation for LeftToRight<'_, K, PRODUCTS> {
    type Output = Gf251;

    fn on<E: Engine>(self, engine: E) -> Gf251 {
        let ladder = if const { K::SMALL_BASE.is_some() } && self.1.is_none() {
            single_ladder::<K, E, PRODUCTS, true>
        } else {
            single_ladder::<K, E, PRODUCTS, false>
        };
        affine(engine, ladder(engine, self.0, CLAMPED_BITS, self.1.unwrap_or(K::BASE)))
    }
}

struct RightToLeft<'a, K>(&'a RightToLeftScalar, Gf251, PhantomData<K>);

impl<K: Parameters> Operation for RightToLeft<'_, K> {
    type Output = Gf251;

    fn on<E: Engine>(self, engine: E) -> Gf251 {
        let multiple = outline!(engine, {
            let p = splat::<E::Binary<KARATSUBA>>(engine, [self.1, Gf251::ONE]);
            split(ladders::right_to_left::<K::Formulas, _>(self.0.as_bytes(), CLAMPED_BITS, p))[0]
        });
        affine(engine, multiple)
    }
}

/// Every \[2^i\]P that the right-to-left ladder adds, computed once: 8 KB.
#[derive(Clone)]
pub struct Doublings<K> {
    powers: [Gf251; CLAMPED_BITS],
    curve: PhantomData<K>,
}

impl<K: BinaryCurve> Doublings<K> {
    /// The doublings of the point with affine coordinate `p`.
    pub fn new(p: Gf251) -> Self {
        let mut powers = [p; CLAMPED_BITS];
        run(Precompute(&mut powers, PhantomData::<K>));
        Self { powers, curve: PhantomData }
    }

    /// \[scalar\]P by the right-to-left ladder with precomputation, in constant time.
    pub fn multiply(&self, scalar: &RightToLeftScalar) -> Gf251 {
        run(Precomputed(scalar, self))
    }
}

impl<K> fmt::Debug for Doublings<K> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Doublings").field(&self.powers[0]).finish()
    }
}

/// Fills the table from its first entry.
struct Precompute<'a, K>(&'a mut [Gf251; CLAMPED_BITS], PhantomData<K>);

impl<K: Parameters> Operation for Precompute<'_, K> {
    type Output = ();

    fn on<E: Engine>(self, engine: E) {
        const SHARING_AN_INVERSION: usize = 32;
        let mut power = [self.0[0], Gf251::ONE];
        for results in self.0.chunks_mut(SHARING_AN_INVERSION) {
            let mut points = [power; SHARING_AN_INVERSION];
            outline!(engine, {
                for point in &mut points {
                    *point = power;
                    power = split(K::Formulas::double(splat::<E::BinaryLanes>(engine, power)))[0];
                }
            });
            normalize(engine, &points[..results.len()], results);
        }
    }
}

struct Precomputed<'a, K>(&'a RightToLeftScalar, &'a Doublings<K>);

impl<K: Parameters> Operation for Precomputed<'_, K> {
    type Output = Gf251;

    fn on<E: Engine>(self, engine: E) -> Gf251 {
        let cpu = engine;
        let multiple = outline!(cpu, {
            split(ladders::right_to_left_precomputed::<K::Formulas, E::Binary<KARATSUBA>>(
                self.0.as_bytes(),
                CLAMPED_BITS,
                #[inline(always)]
                |index| Gf251Lanes::splat(cpu, self.1.powers[index]),
                Gf251Lanes::splat(cpu, Gf251::ONE),
            ))[0]
        });
        affine(engine, multiple)
    }
}
