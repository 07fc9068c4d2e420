//! A point's bytes: those of X / Z.

use kummer_core::MAX_BATCH;
use kummer_field::{Field, invert_all};
use zeroize::Zeroizing;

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
#[inline(never)]
pub fn encode_all<F: Field>(results: &mut [F::Bytes], compute: &mut dyn FnMut(&mut [[F; 2]])) {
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
