//! What the two families of lines share.

use kummer_core::{MAX_BATCH, are_points};
use kummer_field::pseudo_mersenne::{Arithmetic, Eager};
use kummer_field::{Field, Ring, array, invert_all};
use zeroize::Zeroizing;

/// A line with small constants, whose formulas therefore run on one element or on a vector.
pub trait Line: Copy {
    /// The field of the coordinates.
    type Field: Field;
    /// The image of the group's identity.
    const IDENTITY: [i32; 2];
    /// The generator.
    const GENERATOR: [i32; 2];

    /// \[2\]P, from the Hadamard transform of P.
    fn double<A: Arithmetic>(p: [A::Element; 2]) -> [A::Loose; 2];

    /// P + Q times P - Q, coordinate by coordinate, from the Hadamard transforms of P and Q.
    fn sum_times_difference<A: Arithmetic>(p: [A::Element; 2], q: [A::Element; 2])
    -> [A::Loose; 2];

    /// What vanishes exactly when R is P + Q or P - Q.
    fn check<R: Ring>(p: &[R; 2], q: &[R; 2], r: &[R; 2]) -> R;
}

/// (X + Z, X - Z).
#[inline(always)]
pub fn hadamard<R: Ring>([x, z]: [R; 2]) -> [R; 2] {
    [x + z, x - z]
}

/// Both coordinates squared.
#[cfg(feature = "tables")]
#[inline(always)]
pub fn square<R: Ring>([x, z]: [R; 2]) -> [R; 2] {
    [x.square(), z.square()]
}

/// [`hadamard`] of coordinates that are not yet reduced.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn reduced_hadamard<A: Arithmetic>([x, z]: [A::Loose; 2]) -> [A::Element; 2] {
    [A::reduce(A::plus(x, z)), A::difference(x, z)]
}

/// Both coordinates squared, and not yet reduced.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn squared<A: Arithmetic>([x, z]: [A::Element; 2]) -> [A::Loose; 2] {
    [A::squared(x), A::squared(z)]
}

/// Each coordinate, which is a product, times its constant.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn scale<A: Arithmetic>(p: [A::Loose; 2], constants: [i32; 2]) -> [A::Loose; 2] {
    array!(|i| if constants[i] == 1 { p[i] } else { A::rescaled(p[i], constants[i]) })
}

/// `p` over `divisor`, coordinate by coordinate and up to a common factor.
#[inline(always)]
pub fn divide<R: Ring>([x, z]: [R; 2], divisor: &[R; 2]) -> [R; 2] {
    [x * divisor[1], z * divisor[0]]
}

/// xDBL: \[2\]P.
pub fn double<L: Line>(p: &[L::Field; 2]) -> [L::Field; 2] {
    L::double::<Eager<_>>(hadamard(*p))
}

/// xADD: P + Q, given P - Q.
pub fn differential_add<L: Line>(
    p: &[L::Field; 2],
    q: &[L::Field; 2],
    difference: &[L::Field; 2],
) -> [L::Field; 2] {
    divide(L::sum_times_difference::<Eager<_>>(hadamard(*p), hadamard(*q)), difference)
}

/// Check: whether R is P + Q or P - Q.
pub fn check_vartime<L: Line>(p: &[L::Field; 2], q: &[L::Field; 2], r: &[L::Field; 2]) -> bool {
    (are_points([p, q, r]) & L::check(p, q, r).is_zero()).holds_vartime()
}

/// The encoding of X / Z, which is zero where Z is.
pub fn encode<F: Field>(&[x, z]: &[F; 2]) -> F::Bytes {
    (x * z.invert()).to_bytes()
}

/// The point (x : 1), if `bytes` are the one encoding of x.
pub fn decode_vartime<F: Field>(bytes: &F::Bytes) -> Option<[F; 2]> {
    let (x, is_canonical) = F::from_bytes(bytes);
    is_canonical.holds_vartime().then_some([x, F::ONE])
}

/// X / Z, with no inversion for a decoded point.
pub fn affine_vartime<F: Field>(&[x, z]: &[F; 2]) -> F {
    if z.equals(F::ONE).holds_vartime() { x } else { x * z.invert() }
}

/// Encodes the points that `compute` writes, one for each of at most [`MAX_BATCH`] results.
pub fn encode_all<F: Field>(results: &mut [F::Bytes], compute: impl FnOnce(&mut [[F; 2]])) {
    let count = results.len();
    let mut points = Zeroizing::new([[F::ZERO; 2]; MAX_BATCH]);
    compute(&mut points[..count]);
    let mut inverses = Zeroizing::new(points.map(|[_, z]| z));
    let mut scratch = Zeroizing::new([F::ZERO; MAX_BATCH]);
    invert_all(&mut inverses[..count], &mut scratch[..count]);
    for ((result, [x, _]), inverse) in results.iter_mut().zip(points.iter()).zip(inverses.iter()) {
        *result = (*x * *inverse).to_bytes();
    }
}
