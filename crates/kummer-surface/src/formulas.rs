//! The squared Kummer surface over any field and constants: xDBL, xADD, its equation and Check, as
//! Renes and Smith print them. The tuned forms in `kernels` are tested against these.

use crate::coefficient::Coefficient;
use core::array::from_fn;
use core::ops::{Add, Sub};
use kummer_core::are_points;
use kummer_field::{Field, Mask, Ring, array};

/// The constants of a squared Kummer surface. Each tuple is projective.
pub trait Surface: Copy + Send + Sync + 'static {
    /// The field of the coordinates.
    type Field: Field;
    /// The type of the constants that the ladder multiplies by: `i32` if they are under 2^24, else
    /// [`Large`](crate::Large).
    type Constant: Coefficient<Self::Field>;

    /// The identity μ.
    const MU: [Self::Field; 4];
    /// ε: the reciprocals of μ.
    const EPSILON: [Self::Constant; 4];
    /// ε̂: the reciprocals of the Hadamard transform of μ.
    const DUAL_EPSILON: [Self::Constant; 4];
    /// See [`Kummer::TORSION`](kummer_core::Kummer::TORSION).
    const TORSION: u8;
}

/// A surface whose constants are all small integers.
pub trait SmallSurface: Surface<Constant = i32> {
    /// μ as integers.
    const SMALL_MU: [i32; 4];

    /// μ̂: the Hadamard transform of μ.
    const DUAL_MU: [i32; 4] = {
        let [a, b, c, d] = Self::SMALL_MU;
        [a + b + c + d, a + b - c - d, a - b + c - d, a - b - c + d]
    };

    /// Twice the paper's C with its denominator cleared, for these scalings of μ̂, ε and ε̂, as
    /// two factors that are each small.
    const CHECK_FACTORS: [i32; 2] = {
        let [a, b, c, d] = Self::DUAL_MU;
        let (unit, product) = ((a * Self::DUAL_EPSILON[0]) as i64, (a * b * c * d) as i64);
        assert!(unit * unit % product == 0);
        [32 * Self::SMALL_MU[0] * Self::EPSILON[0], (unit * unit / product) as i32]
    };
}

/// xDBL.
pub fn double<S: Surface>(p: &[S::Field; 4]) -> [S::Field; 4] {
    scale(unscaled_sum::<S>(p, p), S::EPSILON)
}

/// xADD.
pub fn differential_add<S: Surface>(
    p: &[S::Field; 4],
    q: &[S::Field; 4],
    difference: &[S::Field; 4],
) -> [S::Field; 4] {
    mul(unscaled_sum::<S>(p, q), reciprocal(*difference))
}

/// P + Q, with each coordinate multiplied by that of P - Q.
fn unscaled_sum<S: Surface>(p: &[S::Field; 4], q: &[S::Field; 4]) -> [S::Field; 4] {
    square(hadamard(mul(scale(hadamard(*p), S::DUAL_EPSILON), hadamard(*q))))
}

#[cfg_attr(not(unoptimised), inline(always))]
pub fn hadamard<F: Copy + Add<Output = F> + Sub<Output = F>>([a, b, c, d]: [F; 4]) -> [F; 4] {
    let (sums, differences) = ((a + b, c + d), (a - b, c - d));
    [sums.0 + sums.1, sums.0 - sums.1, differences.0 + differences.1, differences.0 - differences.1]
}

#[cfg_attr(not(unoptimised), inline(always))]
pub fn mul<F: Ring>(p: [F; 4], q: [F; 4]) -> [F; 4] {
    array!(4, |i| p[i] * q[i])
}

#[cfg_attr(not(unoptimised), inline(always))]
pub fn square<F: Ring>(p: [F; 4]) -> [F; 4] {
    array!(4, |i| p[i].square())
}

#[cfg_attr(not(unoptimised), inline(always))]
pub fn scale<F: Ring>(p: [F; 4], constants: [impl Coefficient<F>; 4]) -> [F; 4] {
    array!(4, |i| constants[i].times(p[i]))
}

/// (1/a : 1/b : 1/c : 1/d), without an inversion.
#[inline]
pub fn reciprocal<F: Ring>([a, b, c, d]: [F; 4]) -> [F; 4] {
    let (ab, cd) = (a * b, c * d);
    [b * cd, a * cd, ab * d, ab * c]
}

/// The three ways to pair off four coordinates.
const PAIRINGS: [[usize; 4]; 3] = [[0, 3, 1, 2], [0, 2, 1, 3], [0, 1, 2, 3]];

/// The denominators of the surface's constants F, G and H.
pub fn denominators<F: Ring>(mu: &[F; 4]) -> [F; 3] {
    PAIRINGS.map(|[i, j, k, l]| mu[i] * mu[j] - mu[k] * mu[l])
}

pub fn product<F: Field>(factors: &[F]) -> F {
    factors.iter().fold(F::ONE, |product, &factor| product * factor)
}

/// Whether `p` is a point of the surface.
pub fn contains<S: Surface>(p: &[S::Field; 4]) -> Mask {
    // Equation (1) of Bos, Costello, Hisil and Lauter, times the square of its constants' common denominator.
    let (squares, denominators) = (S::MU.map(Ring::square), denominators(&S::MU));
    let mut quadric = product(&denominators) * hadamard(p.map(Ring::square))[0];
    for (n, [i, j, k, l]) in PAIRINGS.into_iter().enumerate() {
        let numerator = squares[i] + squares[j] - squares[k] - squares[l];
        let others = denominators[(n + 1) % 3] * denominators[(n + 2) % 3];
        quadric = quadric - numerator * others * (p[i] * p[j] + p[k] * p[l]);
    }
    let quartic = product(&hadamard(S::MU)).double().square() * product(&S::MU) * product(p);
    quartic.equals(quadric.square()) & are_points([p])
}

/// Check, on points of the surface: Proposition 4, with the forms B of Theorem 1.
pub fn check_vartime<S: Surface>(p: &[S::Field; 4], q: &[S::Field; 4], r: &[S::Field; 4]) -> bool {
    // `m` is μ̂, which is half the transform of μ. The forms are those of the transformed surface.
    let (mu, m) = (S::MU.map(Ring::double), hadamard(S::MU));
    let (kappa, dual_epsilon) = (hadamard(reciprocal(mu)), reciprocal(m));
    let [p, q, r] = [*p, *q, *r].map(hadamard);
    let convolve = |x: [S::Field; 4], y: [S::Field; 4]| -> [S::Field; 4] {
        from_fn(|i| (0..4).fold(Field::ZERO, |sum: S::Field, j| sum + x[j] * y[i ^ j]))
    };

    // Every form is multiplied by the denominator of C.
    let (c, denominator) =
        ((product(&mu) * product(&m)).double().double().double(), product(&denominators(&m)));
    let [pp, qq] = [p, q].map(|y| mul(dual_epsilon, square(y)));
    let diagonal = mul(m, convolve(kappa, convolve(pp, qq))).map(|b| b * denominator);

    let mut pairs = PAIRINGS.into_iter().flat_map(|[i, j, k, l]| [[i, j, k, l], [k, l, i, j]]);
    pairs.all(|[i, j, k, l]| {
        let c_ij = m[i] * m[j] * (m[i] * m[k] - m[j] * m[l]) * (m[i] * m[l] - m[j] * m[k]);
        let (p_ij, p_kl, q_ij, q_kl) = (p[i] * p[j], p[k] * p[l], q[i] * q[j], q[k] * q[l]);
        let (m_ij, m_kl) = (m[i] * m[j], m[k] * m[l]);
        let b_ij = c * c_ij * (m_kl * (p_ij - p_kl) * (q_ij - q_kl) + (m_ij - m_kl) * p_kl * q_kl);
        let outer = diagonal[j] * r[i].square() + diagonal[i] * r[j].square();
        outer.equals((b_ij * r[i] * r[j]).double()).holds_vartime()
    })
}
