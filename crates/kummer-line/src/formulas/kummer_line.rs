//! The Kummer line whose identity is (a^2 : b^2), in the squared coordinates of Karati and Sarkar,
//! "Kummer for Genus One over Prime Order Fields".
//!
//! It is the x-line of the Legendre curve y^2 = x(x - 1)(x - μ), where μ = a^4 / (a^4 - b^4).
//! Each constant is given as the multiplication by it, which is cheap for a small one.

use kummer_field::Ring;

/// P + Q, with each coordinate multiplied by that of P - Q.
fn unscaled_sum<R: Ring>(p: &[R; 2], q: &[R; 2], [a2, b2]: &[impl Fn(R) -> R; 2]) -> [R; 2] {
    let (plus, minus) = ((p[0] + p[1]) * (q[0] + q[1]), (p[0] - p[1]) * (q[0] - q[1]));
    // The paper's B^2 and A^2 are a^2 - b^2 and a^2 + b^2.
    let (s, t) = (a2(plus) - b2(plus), a2(minus) + b2(minus));
    [(s + t).square(), (s - t).square()]
}

/// xDBL: \[2\]P.
pub fn double<R: Ring>(p: &[R; 2], identity @ [a2, b2]: &[impl Fn(R) -> R; 2]) -> [R; 2] {
    let [x, z] = unscaled_sum(p, p, identity);
    [b2(x), a2(z)]
}

/// xADD: P + Q, given P - Q.
pub fn differential_add<R: Ring>(
    p: &[R; 2],
    q: &[R; 2],
    difference: &[R; 2],
    identity: &[impl Fn(R) -> R; 2],
) -> [R; 2] {
    let [x, z] = unscaled_sum(p, q, identity);
    [difference[1] * x, difference[0] * z]
}

/// The paper's ψ-hat, to the Legendre curve's x-line.
pub fn to_legendre<R: Ring>(&[x, z]: &[R; 2], [a2, b2]: &[impl Fn(R) -> R; 2]) -> [R; 2] {
    let scaled = a2(z);
    [scaled, scaled - b2(x)]
}

/// The inverse of ψ-hat.
pub fn from_legendre<R: Ring>(&[x, z]: &[R; 2], [a2, b2]: &[impl Fn(R) -> R; 2]) -> [R; 2] {
    [a2(x - z), b2(x)]
}

/// What vanishes exactly when R is P + Q or P - Q: the Legendre curve's summation polynomial,
/// multiplied through by the square of μ's denominator.
pub fn check<R: Ring>(
    p: &[R; 2],
    q: &[R; 2],
    r: &[R; 2],
    identity: &[impl Fn(R) -> R; 2],
    [numerator, denominator]: &[impl Fn(R) -> R; 2],
) -> R {
    let (p, q, r) = (to_legendre(p, identity), to_legendre(q, identity), to_legendre(r, identity));
    let (xz, zx) = (p[0] * q[1], p[1] * q[0]);
    let (xx, zz, all) = (denominator(p[0] * q[0]), numerator(p[1] * q[1]), xz * zx);
    let mixed = (xx + zz) * (xz + zx) - (numerator(all) + denominator(all)).double();
    let x = denominator(r[0]);
    ((xz - zx) * x).square() - (mixed * x * r[1]).double() + ((xx - zz) * r[1]).square()
}
