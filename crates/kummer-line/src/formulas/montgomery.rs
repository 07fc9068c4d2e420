//! The x-line of a Montgomery curve By^2 = x^3 + Ax^2 + x. `a24` multiplies by (A + 2) / 4.

use kummer_field::Ring;

/// xDBL: \[2\]P.
pub fn double<R: Ring>(&[x, z]: &[R; 2], a24: impl Fn(R) -> R) -> [R; 2] {
    let (plus, minus) = ((x + z).square(), (x - z).square());
    let four_xz = plus - minus;
    [plus * minus, four_xz * (minus + a24(four_xz))]
}

/// xADD: P + Q, given P - Q.
pub fn differential_add<R: Ring>(p: &[R; 2], q: &[R; 2], difference: &[R; 2]) -> [R; 2] {
    let (u, v) = ((p[0] + p[1]) * (q[0] - q[1]), (p[0] - p[1]) * (q[0] + q[1]));
    [difference[1] * (u + v).square(), difference[0] * (u - v).square()]
}

/// What vanishes exactly when R is P + Q or P - Q: Proposition 3 of Renes and Smith, "qDSA".
pub fn check<R: Ring>(p: &[R; 2], q: &[R; 2], r: &[R; 2], a24: impl Fn(R) -> R) -> R {
    let (xx, zz, xz, zx) = (p[0] * q[0], p[1] * q[1], p[0] * q[1], p[1] * q[0]);
    let all = xx * zz;
    // 2A = 8 a24 - 4.
    let mixed = (xx + zz) * (xz + zx) + (a24(all).double() - all).mul_small(4);
    ((xz - zx) * r[0]).square() - (mixed * r[0] * r[1]).double() + ((xx - zz) * r[1]).square()
}
