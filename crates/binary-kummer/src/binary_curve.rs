//! The paper's scalar multiplications, as both curves offer them.

use crate::clamp::{CLAMPED_BITS, Clamped, RightToLeftScalar};
use crate::curves::{BED251_BASE, BKL251_BASE, SMALL_BASE};
use crate::curves::{Bed251, Bed251Formulas, Bkl251, Bkl251Formulas};
use crate::formulas::Formulas;
use crate::kernels::bitsliced::Batch;
use crate::kernels::points::{Point, affine};
use crate::ladders::{ANY_BASE, KARATSUBA, left_to_right};
use crate::right_to_left::{self, Powers};
use core::{fmt, marker::PhantomData};
use kummer_core::Kummer;
use kummer_field::gf251::Gf251;
use kummer_field::{Field, dispatch};

/// [`Bkl251`] or [`Bed251`], with the paper's ladders. No other crate can implement it.
///
/// A point is its affine coordinate X / Z, and a result that is the identity is zero. Every method
/// is constant-time. Both curves run the same code on one field element at a time, so their
/// times compare; [`Scheme`](kummer_core::Scheme) has the fastest routes for BKL251.
pub trait BinaryCurve: Kummer<Field = Gf251, Point = [Gf251; 2]> {
    /// The fixed base point.
    const BASE: Gf251;

    /// \[scalar\]P by the left-to-right ladder.
    fn left_to_right<const ODD: bool>(scalar: &Clamped<ODD>, p: Gf251) -> Gf251 {
        Self::left_to_right_on(scalar.as_bytes(), Some(p))
    }

    /// \[scalar\][`BASE`](Self::BASE) by the left-to-right ladder, which gains from a small base.
    fn left_to_right_fixed<const ODD: bool>(scalar: &Clamped<ODD>) -> Gf251 {
        Self::left_to_right_on(scalar.as_bytes(), None)
    }

    /// \[scalar\]P by the right-to-left ladder. [`Doublings`] is the form with precomputation.
    fn right_to_left(scalar: &RightToLeftScalar, p: Gf251) -> Gf251;

    /// The left-to-right ladder with 16, 12 or 9 products in each field multiplication.
    #[doc(hidden)]
    fn left_to_right_in<const PRODUCTS: usize>(scalar: &[u8; 32], p: Option<Gf251>) -> Gf251;

    // The rest are not generic, so that their kernels are compiled once, in this crate.
    #[doc(hidden)]
    fn left_to_right_on(scalar: &[u8; 32], p: Option<Gf251>) -> Gf251;
    #[doc(hidden)]
    fn write_powers(powers: &mut Powers);
    #[doc(hidden)]
    fn from_powers(scalar: &[u8; 32], powers: &Powers) -> Gf251;
    #[doc(hidden)]
    fn run_bitsliced(batch: Batch<'_>);
}

macro_rules! impl_binary_curve {
    ($name:ident, $formulas:ident, base: $base:ident = $word:ident, is_edwards: $is_edwards:literal) => {
        impl BinaryCurve for $name {
            const BASE: Gf251 = $base;

            fn right_to_left(scalar: &RightToLeftScalar, p: Gf251) -> Gf251 {
                let scalar = scalar.as_bytes();
                affine(&dispatch!(Carryless, |cpu| right_to_left::multiply::<_, $formulas>(
                    cpu, scalar, &p
                )))
            }

            fn left_to_right_in<const N: usize>(scalar: &[u8; 32], p: Option<Gf251>) -> Gf251 {
                let [multiple, _] = dispatch!(Carryless, |cpu| match &p {
                    Some(p) =>
                        left_to_right::<_, $formulas, N, ANY_BASE>(cpu, scalar, CLAMPED_BITS, p),
                    None =>
                        left_to_right::<_, $formulas, N, $word>(cpu, scalar, CLAMPED_BITS, &$base),
                });
                affine(&multiple)
            }

            fn left_to_right_on(scalar: &[u8; 32], p: Option<Gf251>) -> Gf251 {
                Self::left_to_right_in::<KARATSUBA>(scalar, p)
            }

            fn write_powers(powers: &mut Powers) {
                right_to_left::write_powers::<$formulas>(powers);
            }

            fn from_powers(scalar: &[u8; 32], powers: &Powers) -> Gf251 {
                affine(&dispatch!(Carryless, |cpu| right_to_left::from_powers::<_, $formulas>(
                    cpu, scalar, powers
                )))
            }

            // A 16-bit target has no room for it, and must not compile it unasked.
            #[cfg_attr(target_pointer_width = "16", inline)]
            fn run_bitsliced(batch: Batch<'_>) {
                batch.run::<$is_edwards>();
            }
        }
    };
}

impl_binary_curve!(Bkl251, Bkl251Formulas, base: BKL251_BASE = SMALL_BASE, is_edwards: false);
impl_binary_curve!(Bed251, Bed251Formulas, base: BED251_BASE = ANY_BASE, is_edwards: true);

impl Kummer for Bed251 {
    type Field = Gf251;
    type Point = Point;
    const IDENTITY: Point = [Gf251::ZERO, Gf251::ONE];
    const TORSION: u8 = 4;

    fn double(p: &Point) -> Point {
        Bed251Formulas::double(*p)
    }

    fn differential_add(p: &Point, q: &Point, difference: &Point) -> Point {
        Bed251Formulas::sum(Bed251Formulas::cross(*p, *q), *difference)
    }

    fn multiply(scalar: &[u8], p: &Point) -> Point {
        let (length, x) = (scalar.len().saturating_mul(8), &affine(p));
        dispatch!(Carryless, |cpu| left_to_right::<_, Bed251Formulas, KARATSUBA, ANY_BASE>(
            cpu, scalar, length, x
        ))[0]
    }
}

/// Every \[2^i\]P that the right-to-left ladder adds, computed once: 8 KB.
#[derive(Clone)]
pub struct Doublings<K> {
    powers: Powers,
    curve: PhantomData<K>,
}

impl<K: BinaryCurve> Doublings<K> {
    /// The doublings of the point with affine coordinate `p`.
    pub fn new(p: Gf251) -> Self {
        let mut powers = [p; CLAMPED_BITS];
        K::write_powers(&mut powers);
        Self { powers, curve: PhantomData }
    }

    /// \[scalar\]P by the right-to-left ladder with precomputation, in constant time.
    pub fn multiply(&self, scalar: &RightToLeftScalar) -> Gf251 {
        K::from_powers(scalar.as_bytes(), &self.powers)
    }
}

impl<K> fmt::Debug for Doublings<K> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Doublings").field(&self.powers[0]).finish()
    }
}
