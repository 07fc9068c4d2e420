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
fn square<A: Arithmetic>([x, z]: &Transform<A>) -> Loose<A> {
    [A::square(x), A::square(z)]
}

/// The Hadamard transform.
#[inline(always)]
pub fn transform<A: Arithmetic>([x, z]: &Loose<A>) -> Transform<A> {
    A::hadamard(x, z)
}

/// Each coordinate, which is a product, times its constant.
#[inline(always)]
pub fn scale<A: Arithmetic>([x, z]: Loose<A>, [a, b]: [i32; 2]) -> Loose<A> {
    [
        if a == 1 { x } else { A::mul_small_again(x, a) },
        if b == 1 { z } else { A::mul_small_again(z, b) },
    ]
}

/// \[2\]P on a Montgomery line.
#[inline(always)]
pub fn montgomery_double<A: Arithmetic>(
    p: &Transform<A>,
    mul_a24: impl Fn(&A::Factor) -> A::Loose,
) -> Loose<A> {
    let [plus, minus] = square::<A>(p);
    let four_xz = A::sub(plus, minus);
    let x = A::mul(&A::reduce(plus), &A::reduce(minus));
    [x, A::mul(&four_xz, &A::reduce(A::add(minus, mul_a24(&four_xz))))]
}

/// P + Q times P - Q, coordinate by coordinate, on a Montgomery line.
#[inline(always)]
pub fn montgomery_sum<A: Arithmetic>(p: &Transform<A>, q: &Transform<A>) -> Loose<A> {
    square::<A>(&A::hadamard(&A::mul(&p[0], &q[1]), &A::mul(&p[1], &q[0])))
}

/// Replaces (R, S) by (\[2\]P, R + S) on a Montgomery line, where R - S is (`x` : 1), and `choose` takes P from R and S.
/// The two take turns, so that one's products overlap the other's carries.
#[inline(always)]
pub fn montgomery_step<L: SmallLine, A: Arithmetic>(
    choose: impl Fn(&A::Factor, &A::Factor) -> A::Factor,
    [r, s]: &mut [Transform<A>; 2],
    x: &A::Factor,
) {
    let first = &A::mul(&r[0], &s[1]);
    let p0 = &choose(&r[0], &s[0]);
    let second = &A::mul(&r[1], &s[0]);
    let p1 = &choose(&r[1], &s[1]);
    let plus = &A::square(p0);
    let minus = &A::square(p1);
    A::write_hadamard(s, first, second);
    let [u, v] = &*s;
    let vv = &A::square(v);
    let four_xz = &A::sub(*plus, *minus);
    let cofactor = &A::reduce(A::add(*minus, A::mul_small(*four_xz, L::A24)));
    let sum_x = &A::square(u);
    let sum_z = &A::mul(A::as_factor(vv).borrow(), x);
    let double_x = &A::mul(A::as_factor(plus).borrow(), A::as_factor(minus).borrow());
    A::write_hadamard(s, sum_x, sum_z);
    // Any earlier, this product makes a batch a tenth slower on a Zen 5.
    A::write_hadamard(r, double_x, &A::mul(four_xz, cofactor));
}

/// The middle of a Kummer line's xDBL and xADD. With two copies of it, a batch's step is a tenth
/// slower on a Zen 3 at some of the addresses that the linker may give it.
#[inline(always)]
fn mix<L: SmallLine, A: Arithmetic>(p: &Transform<A>, products: &Loose<A>) -> Loose<A> {
    square::<A>(&A::shared(
        &p[0],
        #[inline(always)]
        || transform::<A>(&scale::<A>(*products, L::DUAL)),
    ))
}

/// \[2\]P.
#[inline(always)]
pub fn double<L: SmallLine, A: Arithmetic>(p: &Transform<A>) -> Loose<A> {
    if const { L::IS_MONTGOMERY } {
        return montgomery_double::<A>(
            p,
            #[inline(always)]
            |x| A::mul_small(*x, L::A24),
        );
    }
    scale::<A>(mix::<L, A>(p, &square::<A>(p)), [L::SMALL_IDENTITY[1], L::SMALL_IDENTITY[0]])
}

/// P + Q times P - Q, coordinate by coordinate.
#[inline(always)]
pub fn sum<L: SmallLine, A: Arithmetic>(p: &Transform<A>, q: &Transform<A>) -> Loose<A> {
    if const { L::IS_MONTGOMERY } {
        return montgomery_sum::<A>(p, q);
    }
    mix::<L, A>(p, &[A::mul(&p[0], &q[0]), A::mul(&p[1], &q[1])])
}
