//! xDBL and xADD as a ladder runs them: from the points' Hadamard transforms, with reductions that
//! wait. The tests hold them to the plain formulas.

use super::Model;
use core::borrow::Borrow;
use kummer_field::Arithmetic;

/// A line whose constants are small integers, which every kernel can take.
pub trait SmallLine {
    /// Montgomery's constant is under 2^24, and the sum of a Kummer line's under 2^9.
    const MODEL: Model<i32>;
    /// The generator, whose coordinates are under 2^9.
    const SMALL_GENERATOR: [i32; 2];

    /// The identity.
    const SMALL_IDENTITY: [i32; 2] = match Self::MODEL {
        Model::Montgomery { .. } => [1, 0],
        Model::Kummer { identity } => identity,
    };
    /// (A + 2) / 4 on a Montgomery line, and zero on a Kummer line.
    const A24: i32 = match Self::MODEL {
        Model::Montgomery { a24 } => a24,
        Model::Kummer { .. } => 0,
    };
    /// Whether it is a Montgomery line.
    const IS_MONTGOMERY: bool = Self::A24 != 0;
    /// A Kummer line's (B^2, A^2): the reciprocal of the identity's Hadamard transform.
    const DUAL: [i32; 2] = {
        let [a2, b2] = Self::SMALL_IDENTITY;
        [a2 - b2, a2 + b2]
    };
}

/// A point that is not yet reduced.
pub type Loose<A> = [<A as Arithmetic>::Loose; 2];
/// The Hadamard transform of a point.
pub type Transform<A> = [<A as Arithmetic>::Factor; 2];

#[inline(always)]
fn squared<A: Arithmetic>([x, z]: &Transform<A>) -> Loose<A> {
    [A::squared(x), A::squared(z)]
}

/// The Hadamard transform.
#[inline(always)]
pub fn transform<A: Arithmetic>([x, z]: &Loose<A>) -> Transform<A> {
    A::hadamard(x, z)
}

/// Each coordinate, which is a product, times its constant.
#[inline(always)]
pub fn scale<A: Arithmetic>([x, z]: Loose<A>, [a, b]: [i32; 2]) -> Loose<A> {
    [if a == 1 { x } else { A::rescaled(x, a) }, if b == 1 { z } else { A::rescaled(z, b) }]
}

/// \[2\]P on a Montgomery line.
#[inline(always)]
pub fn montgomery_double<A: Arithmetic>(
    p: &Transform<A>,
    times_a24: impl Fn(&A::Factor) -> A::Loose,
) -> Loose<A> {
    let [plus, minus] = squared::<A>(p);
    let four_xz = A::difference(plus, minus);
    let x = A::times(&A::reduce(plus), &A::reduce(minus));
    [x, A::times(&four_xz, &A::reduce(A::plus(minus, times_a24(&four_xz))))]
}

/// P + Q times P - Q, coordinate by coordinate, on a Montgomery line.
#[inline(always)]
pub fn montgomery_sum<A: Arithmetic>(p: &Transform<A>, q: &Transform<A>) -> Loose<A> {
    squared::<A>(&A::hadamard(&A::times(&p[0], &q[1]), &A::times(&p[1], &q[0])))
}

/// Replaces (R, S) by (\[2\]P, R + S) on a Montgomery line, where R - S is (`x` : 1). The two take turns, so that one's
/// products overlap the other's carries.
#[inline(always)]
pub fn montgomery_step<L: SmallLine, A: Arithmetic>(
    p: &Transform<A>,
    [r, s]: &mut [Transform<A>; 2],
    x: &A::Factor,
) {
    let (first, second) = (&A::times(&r[0], &s[1]), &A::times(&r[1], &s[0]));
    let (plus, minus) = (&A::squared(&p[0]), &A::squared(&p[1]));
    let [u, v] = &A::hadamard(first, second);
    let vv = &A::squared(v);
    let four_xz = &A::difference(*plus, *minus);
    let cofactor = &A::reduce(A::plus(*minus, A::scaled(*four_xz, L::A24)));
    let (sum_x, sum_z) = (&A::squared(u), &A::times(A::as_factor(vv).borrow(), x));
    let double_x = &A::times(A::as_factor(plus).borrow(), A::as_factor(minus).borrow());
    *s = A::hadamard(sum_x, sum_z);
    *r = A::hadamard(double_x, &A::times(four_xz, cofactor));
}

/// \[2\]P.
#[inline(always)]
pub fn double<L: SmallLine, A: Arithmetic>(p: &Transform<A>) -> Loose<A> {
    if const { L::IS_MONTGOMERY } {
        return montgomery_double::<A>(
            p,
            #[inline(always)]
            |x| A::scaled(*x, L::A24),
        );
    }
    let mixed = transform::<A>(&scale::<A>(squared::<A>(p), L::DUAL));
    scale::<A>(squared::<A>(&mixed), [L::SMALL_IDENTITY[1], L::SMALL_IDENTITY[0]])
}

/// P + Q times P - Q, coordinate by coordinate.
#[inline(always)]
pub fn sum<L: SmallLine, A: Arithmetic>(p: &Transform<A>, q: &Transform<A>) -> Loose<A> {
    if const { L::IS_MONTGOMERY } {
        return montgomery_sum::<A>(p, q);
    }
    let products = [A::times(&p[0], &q[0]), A::times(&p[1], &q[1])];
    squared::<A>(&transform::<A>(&scale::<A>(products, L::DUAL)))
}
