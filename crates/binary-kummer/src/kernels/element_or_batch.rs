//! One ladder in each lane: the paper's three (its Tables 8 to 10), for either curve and any ring.

use crate::formulas::{Base, Formulas};
use core::marker::PhantomData;
use kummer_core::{Bits, LadderState, ladder};
use kummer_field::gf251::BinaryRing;
use kummer_field::{Mask, Select, array};

/// The two points, exchanged where `condition` holds.
#[cfg_attr(not(unoptimised), inline(always))]
fn exchanged<M: Copy, F: BinaryRing + Select<M>>(condition: M, [p, q]: [[F; 2]; 2]) -> [[F; 2]; 2] {
    let first = array!(2, |i| F::choose(condition, q[i], p[i]));
    [first, array!(2, |i| p[i] + q[i] + first[i])]
}

/// One scalar for each of four lanes.
pub struct FourScalars<'a>(pub [&'a [u8; 32]; 4]);

impl Bits for FourScalars<'_> {
    type Mask = [Mask; 4];

    #[inline(always)]
    fn bit(&self, index: usize) -> [Mask; 4] {
        array!(4, |lane| self.0[lane].bit(index))
    }

    #[inline(always)]
    fn differ(a: [Mask; 4], b: [Mask; 4]) -> [Mask; 4] {
        array!(4, |lane| a[lane] ^ b[lane])
    }
}

struct LeftToRight<C, F> {
    points: [[F; 2]; 2],
    base: Base<F>,
    curve: PhantomData<C>,
}

impl<C: Formulas, F: BinaryRing + Select<M>, M: Copy> LadderState<M> for LeftToRight<C, F> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn step(&mut self, swap: M) {
        let [r, s] = self.points;
        let (double, cross) = C::double_and_cross(
            r,
            s,
            #[inline(always)]
            |r, s| F::choose(swap, s, r),
        );
        self.points = [double, C::sum_by_base(cross, self.base)];
    }

    #[inline(always)]
    fn swap(&mut self, swap: M) {
        self.points = exchanged(swap, self.points);
    }
}

/// \[n\]P and \[n + 1\]P, where n is the low `length` bits of `scalar`.
#[cfg_attr(not(unoptimised), inline(always))]
pub fn left_to_right<C: Formulas, F: BinaryRing + Select<S::Mask>, S: Bits + ?Sized>(
    scalar: &S,
    length: usize,
    base: Base<F>,
    one: F,
) -> [[F; 2]; 2] {
    let points = [C::identity(one + one, one), [base.x, one]];
    let mut state = LeftToRight { points, base, curve: PhantomData::<C> };
    ladder(&mut state, scalar, length);
    state.points
}

/// \[n\]P for a `length`-bit n that is 4 times an odd number, given `start` = \[4\]P.
///
/// Before bit i the state is \[m\]P and \[2^i - m\]P, where m is n's lower bits. Each is the other's
/// difference with \[2^i\]P, which `add(i, point, difference)` adds. Neither is the identity while
/// 2^(i - 2) is under the order of \[4\]P, since both multiples of it are odd.
#[cfg_attr(not(unoptimised), inline(always))]
fn from_the_right<F: BinaryRing>(
    scalar: &[u8],
    length: usize,
    start: [F; 2],
    mut add: impl FnMut(usize, [F; 2], [F; 2]) -> [F; 2],
) -> [F; 2] {
    let (mut points, mut previous) = ([start; 2], Mask::TRUE);
    for index in 3..length {
        let bit = scalar.bit(index);
        let [point, difference] = exchanged(bit ^ previous, points);
        points = [add(index, point, difference), difference];
        previous = bit;
    }
    exchanged(!previous, points)[0]
}

/// \[n\]P for a `length`-bit n that is 4 times an odd number, given \[4\]P and \[8\]P, and doubling
/// on the way.
#[cfg_attr(not(unoptimised), inline(always))]
pub fn right_to_left<C: Formulas, F: BinaryRing>(
    scalar: &[u8],
    length: usize,
    [start, mut power]: [[F; 2]; 2],
) -> [F; 2] {
    from_the_right(
        scalar,
        length,
        start,
        #[cfg_attr(not(unoptimised), inline(always))]
        |_, point, difference| {
            let cross;
            (power, cross) = C::double_and_cross(power, point, |power, _| power);
            C::sum(cross, difference)
        },
    )
}

/// [`right_to_left`], where `power(i)` is the affine coordinate of \[2^i\]P.
#[cfg_attr(not(unoptimised), inline(always))]
pub fn right_to_left_precomputed<C: Formulas, F: BinaryRing>(
    scalar: &[u8],
    length: usize,
    power: impl Fn(usize) -> F,
    one: F,
) -> [F; 2] {
    from_the_right(
        scalar,
        length,
        [power(2), one],
        #[cfg_attr(not(unoptimised), inline(always))]
        |index, point, difference| C::add_affine(power(index), point, difference),
    )
}
