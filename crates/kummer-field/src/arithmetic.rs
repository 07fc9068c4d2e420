//! Formulas that say where a reduction may wait.

use crate::Ring;
use core::borrow::Borrow;
use core::marker::PhantomData;

/// A ring in which a product and the sum that follows it share one reduction.
///
/// A loose value is a *term* (a product, a square, a multiple by a constant or a loosened factor)
/// or the sum of two terms. Constants are positive and under 2^24. Whether it is the term or the
/// sum that is reduced depends on where the limbs have room.
pub trait Arithmetic {
    /// What can be multiplied.
    type Factor: Copy;
    /// What can be added.
    type Loose: Copy;

    /// `a * b`.
    fn times(a: &Self::Factor, b: &Self::Factor) -> Self::Loose;

    /// `a * a`.
    fn squared(a: &Self::Factor) -> Self::Loose;

    /// `a * constant`.
    fn scaled(a: Self::Factor, constant: i32) -> Self::Loose;

    /// `a * constant`, where `a` is a product or a square.
    #[inline(always)]
    fn rescaled(a: Self::Loose, constant: i32) -> Self::Loose {
        Self::scaled(Self::reduce(a), constant)
    }

    /// The same value, as a term.
    fn loosen(a: Self::Factor) -> Self::Loose;

    /// The same value, as a factor.
    fn reduce(a: Self::Loose) -> Self::Factor;

    /// [`reduce`](Self::reduce) of a term, with no copy where it is a factor already.
    #[inline(always)]
    fn as_factor(a: &Self::Loose) -> impl Borrow<Self::Factor> {
        Self::reduce(*a)
    }

    /// The sum of two terms.
    fn plus(a: Self::Loose, b: Self::Loose) -> Self::Loose;

    /// The difference of two terms.
    fn difference(a: Self::Loose, b: Self::Loose) -> Self::Factor;

    /// The sum and the difference of two terms.
    #[inline(always)]
    fn hadamard(a: &Self::Loose, b: &Self::Loose) -> [Self::Factor; 2] {
        [Self::reduce(Self::plus(*a, *b)), Self::difference(*a, *b)]
    }
}

/// Any ring, with every result reduced at once.
pub struct Eager<R>(PhantomData<R>);

impl<R: Ring> Arithmetic for Eager<R> {
    type Factor = R;
    type Loose = R;

    #[inline(always)]
    fn times(a: &R, b: &R) -> R {
        a.mul_in_loop(*b)
    }

    #[inline(always)]
    fn squared(a: &R) -> R {
        a.square()
    }

    #[inline(always)]
    fn scaled(a: R, constant: i32) -> R {
        a.mul_small(constant)
    }

    #[inline(always)]
    fn loosen(a: R) -> R {
        a
    }

    #[inline(always)]
    fn reduce(a: R) -> R {
        a
    }

    #[inline(always)]
    fn plus(a: R, b: R) -> R {
        a + b
    }

    #[inline(always)]
    fn difference(a: R, b: R) -> R {
        a - b
    }
}

/// The arithmetic of the representation `R` whose reductions wait.
pub struct Lazy<R>(PhantomData<R>);
