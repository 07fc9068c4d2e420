//! Whole operations on any line with keys, from ladders, combs and encodings.

use crate::comb::{self, Keyed};
use crate::encoding::encode_all;
use crate::formulas::tuned::SmallLine;
use crate::ladders::{self, Items};
use kummer_core::table::{Source, Table};
use kummer_core::{Claim, MAX_BATCH, Scalar, ScalarBytes, runs};
use kummer_field::ByteArray;
use kummer_field::backend::{Engine, Lanes};
use kummer_field::guard::Wiped;
use kummer_field::pseudo_mersenne::PseudoMersenne;

/// \[scalar\]G for each scalar under the order, in constant time.
fn generator_times<K: Keyed>(scalars: &[ScalarBytes<K>], points: &mut [K::Point]) {
    if const { K::TABLE.is_none() } {
        return K::multiply_generator_by_ladder(scalars, points);
    }
    comb::multiply::<K>(Source::Secret(K::GENERATOR_TABLE.unwrap_or_default()), scalars, points);
}

/// The encoding of \[scalar\]G.
#[inline(never)]
pub fn multiply_generator<K: Keyed>(scalar: &K::Scalar) -> K::Encoding {
    let mut point = Wiped::new([K::IDENTITY]);
    generator_times::<K>(&*Wiped::new([scalar.to_bytes()]), &mut *point);
    K::encode(&point[0])
}

/// [`multiply_generator`] for each scalar.
pub fn multiply_generator_batch<K: Keyed>(scalars: &[K::Scalar], results: &mut [K::Encoding]) {
    let mut bytes = Wiped::new([ScalarBytes::<K>::ZERO; MAX_BATCH]);
    for (scalars, results) in runs(scalars, results) {
        for i in 0..scalars.len() {
            bytes[i] = scalars[i].to_bytes();
        }
        let bytes = &bytes[..scalars.len()];
        encode_all::<K::Field>(results, &mut |points| generator_times::<K>(bytes, points));
    }
}

/// The encoding of \[secret\](x : 1), for a secret of `length` bits that kills the torsion.
#[inline]
pub fn agree<E: Engine, K, F: PseudoMersenne>(
    engine: E,
    secret: &K::Multiplier,
    length: usize,
    x: &F,
) -> K::Encoding
where
    K: SmallLine + Keyed<Field = F, Point = [F; 2], Peer = F>,
{
    // Its low bits are zeros, and a doubling costs less than a ladder step.
    let (zeros, mut upper) = (K::TORSION.trailing_zeros(), Wiped::new(*secret));
    let bytes = (*upper).as_mut();
    bytes
        .iter_mut()
        .rev()
        .fold(0, |above, byte| core::mem::replace(byte, *byte >> zeros | above << (8 - zeros)));
    let multiple = ladders::multiply::<E, K, F, false>(engine, bytes, length - zeros as usize, x);
    K::encode(&(0..zeros).fold(multiple, |point, _| K::double(&point)))
}

/// The encoding of \[scalar\]Q, from the table of a Q of order N. No addition on it can fail.
pub fn agree_by_table<K: Keyed>(scalar: &K::Scalar, table: Table<'_>) -> K::Encoding {
    let mut point = Wiped::new([K::IDENTITY]);
    if const { K::TABLE.is_some() } {
        let scalars = Wiped::new([scalar.to_bytes()]);
        comb::multiply::<K>(Source::Secret(table), &*scalars, &mut *point);
    }
    K::encode(&point[0])
}

/// The encoding of each item's multiple by the low `length` bits of its scalar.
pub fn agree_each<L: SmallLine, F: PseudoMersenne>(
    items: Items<'_, F>,
    length: usize,
    results: &mut [F::Bytes],
) {
    for (results, first) in results.chunks_mut(MAX_BATCH).zip((0..).step_by(MAX_BATCH)) {
        encode_all(results, &mut |points| {
            ladders::multiply_each::<L, F, false>(&|i| items(first + i), length, points);
        });
    }
}

/// The verdict on one claim whose key has no table.
#[inline]
pub fn verify_vartime<E: Engine, K, F: PseudoMersenne>(engine: E, claim: &Claim<'_, K>) -> bool
where
    K: SmallLine + Keyed<Field = F, Point = [F; 2], Peer = F>,
{
    if const { !E::HAS_52 } {
        return kummer_core::verify_vartime(claim, &[]);
    }
    let scalars = [claim.response.as_ref(), claim.challenge.as_ref()];
    let length = K::CHALLENGE_BITS.max(K::Scalar::BITS);
    let [p, q] =
        E::Lanes52::with(|| ladders::multiply_two::<E, K, F>(engine, scalars, length, claim.key));
    K::decode_vartime(claim.commitment).is_some_and(|r| K::check_vartime(&p, &q, &r))
}
