//! The differential arithmetic of the binary Kummer line and of the binary Edwards curve.
//!
//! It is generic over the ring, so one text serves every back end and the toy curves.

use kummer_field::gf251::BinaryRing;

/// The difference (x : 1) of a left-to-right ladder.
#[derive(Clone, Copy)]
pub struct Base<F> {
    pub x: F,
    /// x again, if it is a public constant that fits in a word.
    pub word: Option<u64>,
}

impl<F: BinaryRing> Base<F> {
    #[inline(always)]
    pub fn new(x: F) -> Self {
        Self { x, word: None }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn mul(self, factor: F) -> F {
        match self.word {
            Some(word) => factor.mul_word(word),
            None => factor * self.x,
        }
    }
}

/// xDBL, and xADD in two halves: what P and Q give, then what their difference does to it.
pub trait Formulas {
    /// The identity.
    fn identity<F>(zero: F, one: F) -> [F; 2];

    /// \[2\]P.
    fn double<F: BinaryRing>(p: [F; 2]) -> [F; 2];

    /// The first half of P + Q.
    fn cross<F: BinaryRing>(p: [F; 2], q: [F; 2]) -> [F; 2];

    /// The second half of P + Q.
    fn sum<F: BinaryRing>(cross: [F; 2], difference: [F; 2]) -> [F; 2];

    /// The second half of P + Q, for an affine difference.
    fn sum_by_base<F: BinaryRing>(cross: [F; 2], difference: Base<F>) -> [F; 2];

    /// All of P + Q for P = (x : 1), as in the paper's Table 6.
    fn add_affine<F: BinaryRing>(x: F, q: [F; 2], difference: [F; 2]) -> [F; 2];

    /// The double of P or of Q, as `choose` picks a coordinate of one, and the first half of P + Q.
    ///
    /// The sum is symmetric, so a ladder step needs no exchange beyond that choice.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn double_and_cross<F: BinaryRing>(
        p: [F; 2],
        q: [F; 2],
        choose: impl Fn(F, F) -> F,
    ) -> ([F; 2], [F; 2]) {
        let cross = Self::cross(p, q);
        (Self::double([choose(p[0], q[0]), choose(p[1], q[1])]), cross)
    }
}

/// The Kummer line of y^2 + xy = x^3 + b^4: the paper's Table 1.
pub struct Line<const B: u64>;

impl<const B: u64> Line<B> {
    /// (x1 x2 + z1 z2, x1 z2 + x2 z1), in three products and two reductions.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn forms<F: BinaryRing>(p: [F; 2], q: [F; 2]) -> [F; 2] {
        let straight = F::dot(p, q);
        [straight, straight + (p[0] + p[1]) * (q[0] + q[1])]
    }

    /// Zero if and only if R is P + Q or P - Q.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub fn check<F: BinaryRing>(p: [F; 2], q: [F; 2], r: [F; 2]) -> F {
        let [straight, crossed] = Self::forms(p, q);
        let coordinates = (p[0] * p[1]) * (q[0] * q[1]) * (r[0] * r[1]);
        F::dot([crossed, straight], r).square().mul_word(B) + coordinates
    }
}

impl<const B: u64> Formulas for Line<B> {
    #[inline(always)]
    fn identity<F>(zero: F, one: F) -> [F; 2] {
        [one, zero]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn double<F: BinaryRing>([x, z]: [F; 2]) -> [F; 2] {
        [(x + z).square().square().mul_word(B), (x * z).square()]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn cross<F: BinaryRing>(p: [F; 2], q: [F; 2]) -> [F; 2] {
        let [straight, crossed] = Self::forms(p, q);
        [straight.square(), crossed.square()]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn sum<F: BinaryRing>([x, z]: [F; 2], difference: [F; 2]) -> [F; 2] {
        [x * difference[1], z * difference[0]]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn sum_by_base<F: BinaryRing>([x, z]: [F; 2], difference: Base<F>) -> [F; 2] {
        [x, difference.mul(z)]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn add_affine<F: BinaryRing>(x: F, q: [F; 2], difference: [F; 2]) -> [F; 2] {
        Self::sum([(x * q[0] + q[1]).square(), (x * q[1] + q[0]).square()], difference)
    }
}

/// d(x + x^2 + y + y^2) = (x + x^2)(y + y^2) in (W : Z), where w = x + y: the paper's Table 3.
pub struct Edwards<const D: u64>;

impl<const D: u64> Edwards<D> {
    /// W(W + Z), which is all that both formulas need of W.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn norm<F: BinaryRing>([w, z]: [F; 2]) -> F {
        w * (w + z)
    }

    /// (v : v + d z^2), which both formulas end in.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn finish<F: BinaryRing>(v: F, z: F) -> [F; 2] {
        [v, v + z.square().mul_word(D)]
    }
}

impl<const D: u64> Formulas for Edwards<D> {
    #[inline(always)]
    fn identity<F>(zero: F, one: F) -> [F; 2] {
        [zero, one]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn double<F: BinaryRing>(p: [F; 2]) -> [F; 2] {
        Self::finish(Self::norm(p).square(), p[1].square())
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn cross<F: BinaryRing>(p: [F; 2], q: [F; 2]) -> [F; 2] {
        Self::finish(Self::norm(p) * Self::norm(q), p[1] * q[1])
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn sum<F: BinaryRing>([v, z]: [F; 2], difference: [F; 2]) -> [F; 2] {
        [F::dot([z, v], difference), z * difference[1]]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn sum_by_base<F: BinaryRing>([v, z]: [F; 2], difference: Base<F>) -> [F; 2] {
        [v + difference.mul(z), z]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn add_affine<F: BinaryRing>(w: F, q: [F; 2], difference: [F; 2]) -> [F; 2] {
        let (a, b) = (w * q[0], w * (q[0] + q[1]) + q[0] + q[1]);
        let [_, z] = Self::finish(a * b, q[1]);
        [(a + b + q[1]).square().mul_word(D) * difference[1], z * difference[0]]
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn double_and_cross<F: BinaryRing>(
        p: [F; 2],
        q: [F; 2],
        choose: impl Fn(F, F) -> F,
    ) -> ([F; 2], [F; 2]) {
        let norms = [Self::norm(p), Self::norm(q)];
        let cross = Self::finish(norms[0] * norms[1], p[1] * q[1]);
        (Self::finish(choose(norms[0], norms[1]).square(), choose(p[1], q[1]).square()), cross)
    }
}

/// A root u of u^2 + u = c + trace(c), in a field of odd `degree`.
pub fn half_trace<F: BinaryRing>(c: F, degree: usize) -> F {
    (0..degree / 2).fold(c, |sum, _| sum.square().square() + c)
}
