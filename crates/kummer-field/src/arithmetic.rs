//! Formulas that say where a reduction may wait.

use crate::{Ring, unroll};
use core::borrow::Borrow;
use core::marker::PhantomData;

/// The operations of [`Ring`], under the same names, where a product and the sum that follows it share
/// one reduction.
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
    fn mul(a: &Self::Factor, b: &Self::Factor) -> Self::Loose;

    /// `a * a`.
    fn square(a: &Self::Factor) -> Self::Loose;

    /// `a * constant`.
    fn mul_small(a: Self::Factor, constant: i32) -> Self::Loose;

    /// `a * constant`, where `a` is a product or a square.
    #[inline(always)]
    fn mul_small_again(a: Self::Loose, constant: i32) -> Self::Loose {
        Self::mul_small(Self::reduce(a), constant)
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
    fn add(a: Self::Loose, b: Self::Loose) -> Self::Loose;

    /// The difference of two terms.
    fn sub(a: Self::Loose, b: Self::Loose) -> Self::Factor;

    /// The sum and the difference of two terms.
    #[inline(always)]
    fn hadamard(a: &Self::Loose, b: &Self::Loose) -> [Self::Factor; 2] {
        [Self::reduce(Self::add(*a, *b)), Self::sub(*a, *b)]
    }

    /// [`hadamard`](Self::hadamard), into a loop's state. Where that is too large for the registers,
    /// each limb is stored as soon as it is made.
    #[inline(always)]
    fn write_hadamard(results: &mut [Self::Factor; 2], a: &Self::Loose, b: &Self::Loose) {
        *results = Self::hadamard(a, b);
    }

    /// Runs `body`. Where products are calls, so is this, and its code is compiled once. The factor
    /// only shows which instructions it may use.
    #[inline(always)]
    fn shared<R>(_: &Self::Factor, body: impl FnOnce() -> R) -> R {
        body()
    }

    /// The `addend`, if there is one, and the products of the pairs in `plus`, less those in `minus`.
    /// There are three products at most.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn dot<const ADDENDS: usize, const PLUS: usize, const MINUS: usize>(
        addend: [&Self::Loose; ADDENDS],
        plus: [[&Self::Factor; 2]; PLUS],
        minus: [[&Self::Factor; 2]; MINUS],
    ) -> Self::Loose {
        const { assert!(ADDENDS <= 1) };
        let mut sum =
            if const { ADDENDS > 0 } { *addend[0] } else { Self::mul(plus[0][0], plus[0][1]) };
        unroll!(PLUS, |i| if ADDENDS + i > 0 {
            sum = Self::add(sum, Self::mul(plus[i][0], plus[i][1]));
        });
        unroll!(MINUS, |i| sum = Self::loosen(Self::sub(sum, Self::mul(minus[i][0], minus[i][1]))));
        sum
    }
}

/// Any ring, with every result reduced at once.
pub struct Eager<R>(PhantomData<R>);

impl<R: Ring> Arithmetic for Eager<R> {
    type Factor = R;
    type Loose = R;

    #[inline(always)]
    fn mul(a: &R, b: &R) -> R {
        a.mul_in_loop(*b)
    }

    #[inline(always)]
    fn square(a: &R) -> R {
        a.square()
    }

    #[inline(always)]
    fn mul_small(a: R, constant: i32) -> R {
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
    fn add(a: R, b: R) -> R {
        a + b
    }

    #[inline(always)]
    fn sub(a: R, b: R) -> R {
        a - b
    }
}

/// The arithmetic of the representation `R` whose reductions wait.
pub struct Lazy<R>(PhantomData<R>);
