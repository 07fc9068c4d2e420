//! A point's bytes: those of X / Z.

use kummer_core::MAX_BATCH;
use kummer_field::guard::Wiped;
use kummer_field::{Field, invert_all};

/// The encoding of X / Z, which is zero where Z is.
pub fn encode<F: Field>(&[x, z]: &[F; 2]) -> F::Bytes {
    (x * z.invert()).to_bytes()
}

/// The point (x : 1), if `bytes` are the one encoding of x.
pub fn decode_vartime<F: Field>(bytes: &F::Bytes) -> Option<[F; 2]> {
    let mut p = [F::ONE; 2];
    read_vartime(&mut p[0], bytes).then_some(p)
}

/// Puts in `x` what `bytes` encode, and says whether they are its one encoding.
#[inline(never)]
pub fn read_vartime<F: Field>(x: &mut F, bytes: &F::Bytes) -> bool {
    let is_canonical;
    (*x, is_canonical) = F::from_bytes(bytes);
    is_canonical.holds_vartime()
}

/// X / Z, with no inversion for a decoded point.
pub fn affine_vartime<F: Field>(p: &[F; 2]) -> F {
    #[inline(never)] // So that only those who divide pay for its frame.
    fn divide<F: Field>(&[x, z]: &[F; 2]) -> F {
        x * z.invert()
    }
    if p[1].equals(F::ONE).holds_vartime() { p[0] } else { divide(p) }
}

/// Encodes the points that `compute` writes, one for each of at most [`MAX_BATCH`] results.
#[inline(never)]
pub fn encode_all<F: Field>(results: &mut [F::Bytes], compute: &mut dyn FnMut(&mut [[F; 2]])) {
    let count = results.len();
    let mut points = Wiped::new([[F::ZERO; 2]; MAX_BATCH]);
    compute(&mut points[..count]);
    let mut space = Wiped::new([[F::ZERO; 2]; MAX_BATCH]);
    let (inverses, scratch) = space.as_flattened_mut()[..2 * count].split_at_mut(count);
    for i in 0..count {
        inverses[i] = points[i][1];
    }
    invert_all(inverses, scratch);
    for i in 0..count {
        results[i] = (points[i][0] * inverses[i]).to_bytes();
    }
}
