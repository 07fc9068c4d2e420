//! The Montgomery ladder, once for every variety and back end.

use crate::{Bits, Kummer};
use kummer_field::{Field, Mask};

/// A pair of points (R, S) with a fixed difference, in whatever form a back end likes.
///
/// `M` is the condition that steers it: a [`Mask`], a pair of them, or a lane mask.
pub trait LadderState<M> {
    /// Exchanges R and S where `swap` holds, then replaces (R, S) by (\[2\]R, R + S).
    fn step(&mut self, swap: M);

    /// Exchanges R and S where `swap` holds.
    fn swap(&mut self, swap: M);
}

/// Takes `state` from (identity, P) to (\[n\]P, \[n + 1\]P), where n is the low `length` bits of
/// `scalar`.
#[inline(always)]
pub fn ladder<B: Bits + ?Sized>(state: &mut impl LadderState<B::Mask>, scalar: &B, length: usize) {
    let any = scalar.bit(0);
    let mut previous = B::differ(any, any);
    for index in (0..length).rev() {
        let bit = scalar.bit(index);
        state.step(B::differ(bit, previous));
        previous = bit;
    }
    state.swap(previous);
}

/// [`ladder`] for a public scalar, which exchanges the roles of the points and not their contents.
///
/// `step` replaces (R, S) by (\[2\]R, R + S).
#[inline(always)]
pub fn ladder_vartime<P>(
    r: &mut P,
    s: &mut P,
    scalar: &[u8],
    length: usize,
    step: impl Fn(&mut P, &mut P),
) {
    let mut has_begun = false;
    for index in (0..length).rev() {
        let is_set = scalar.bit(index).holds_vartime();
        has_begun |= is_set;
        if is_set {
            step(s, r);
        } else if has_begun {
            step(r, s);
        }
    }
}

/// Exchanges two points where `swap` holds.
#[inline(always)]
pub fn swap_points<F: Field>(swap: Mask, r: &mut [F], s: &mut [F]) {
    for (r, s) in r.iter_mut().zip(s) {
        F::swap(swap, r, s);
    }
}

/// [`ladder`] on plain points, where the caller keeps them. `step` is [`LadderState::step`].
#[inline(always)]
pub fn ladder_in_place<K: Kummer>(
    [r, s]: [&mut K::Point; 2],
    scalar: &[u8],
    length: usize,
    step: impl Fn(&mut K::Point, &mut K::Point, Mask),
) {
    struct State<'a, K: Kummer, S>(&'a mut K::Point, &'a mut K::Point, S);

    impl<K: Kummer, S: Fn(&mut K::Point, &mut K::Point, Mask)> LadderState<Mask> for State<'_, K, S> {
        #[inline(always)]
        fn step(&mut self, swap: Mask) {
            self.2(self.0, self.1, swap);
        }

        #[inline(always)]
        fn swap(&mut self, swap: Mask) {
            swap_points(swap, self.0.as_mut(), self.1.as_mut());
        }
    }
    ladder(&mut State::<K, _>(r, s, step), scalar, length);
}

/// \[n\]P by the variety's own xDBL and xADD, where n is the low `length` bits of `scalar`.
pub fn plain_ladder<K: Kummer>(scalar: &[u8], length: usize, p: &K::Point) -> K::Point {
    let mut multiple = K::IDENTITY;
    ladder_in_place::<K>([&mut multiple, &mut { *p }], scalar, length, |r, s, swap| {
        swap_points(swap, r.as_mut(), s.as_mut());
        *s = K::differential_add(r, s, p);
        *r = K::double(r);
    });
    multiple
}
