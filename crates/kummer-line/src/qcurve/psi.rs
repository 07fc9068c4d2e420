//! The pseudo-endomorphisms ψ, ψ + 1 and ψ - 1.

use kummer_field::Ring;
use kummer_field::fp127i::Complex;

/// The images of a point P, each as (X : Z).
#[derive(Clone, Copy)]
pub struct Images<F> {
    /// ψ(P).
    pub psi: [F; 2],
    /// ψ(P) + P.
    pub sum: [F; 2],
    /// ψ(P) - P.
    pub difference: [F; 2],
    /// Imaginary if P is on the curve, real if it is on the twist.
    pub(super) root: F,
}

kummer_field::impl_debug!(Images<F: core::fmt::Debug> { psi, sum, difference, root });

/// The paper's equation (4) with its denominators cleared, over the prime 2^`bits` - 1.
///
/// `a` is the curve's coefficient, which is not a square. P must not be the identity or (0 : 1).
pub fn images<R: Ring>(a: Complex<R>, bits: u32, p: &[Complex<R>; 2]) -> Images<Complex<R>> {
    let [x, z] = *p;
    let (xx, zz, axz) = (x.square(), z.square(), a * (x * z));
    let quadratic = xx + axz + zz;
    let (s, t) = (a * quadratic.conjugate(), -axz.conjugate().double());

    // The one exponentiation, to (p + 1)/2: it stands for the product of two y-coordinates.
    let root = (axz * quadratic).square_times(bits - 1);
    let (xt, sz) = (x * t, s * z);
    let even = (x * s + z * t) * (xt + sz) + (axz * (s * t)).double();
    let odd = times_root_of_minus_two(a * (xx - zz).conjugate() * root, bits).double();
    let denominator = (xt - sz).square();
    Images {
        psi: [s, t],
        sum: [even - odd, denominator],
        difference: [even + odd, denominator],
        root,
    }
}

/// The paper's choice of root, which fixes the sign of ψ, is 2^((bits + 1)/2) i.
fn times_root_of_minus_two<R: Ring>(x: Complex<R>, bits: u32) -> Complex<R> {
    let (mut product, mut shift) =
        (Complex { real: -x.imaginary, imaginary: x.real }, bits / 2 + 1);
    while shift > 0 {
        let step = shift.min(22);
        product = product.mul_small(1 << step);
        shift -= step;
    }
    product
}
