//! Whole operations on any line with keys. They need of it only how it multiplies.

use crate::comb::{self, Combed};
use crate::encoding::encode_all;
use kummer_core::table::{Source, Table};
use kummer_core::{Claim, MAX_BATCH, Scalar, Scheme, runs};
use kummer_field::{ByteArray, Field};
use zeroize::Zeroizing;

/// A scalar's bytes.
pub type Bytes<K> = <<K as Scheme>::Scalar as Scalar>::Bytes;

/// A line with keys.
pub trait Keyed: Combed<Encoding = <<Self as kummer_core::Kummer>::Field as Field>::Bytes> {
    /// \[scalar\]G for each scalar under the order, in constant time and without a table.
    fn multiply_generator_without_table(scalars: &[Bytes<Self>], results: &mut [Self::Point]);

    /// \[h\]Q for each claim.
    fn multiply_keys_vartime(claims: &[Claim<'_, Self>], results: &mut [Self::Point]);
}

/// \[scalar\]G for each scalar under the order. Unless `is_public`, in constant time.
fn generator_times<K: Keyed>(scalars: &[Bytes<K>], is_public: bool, results: &mut [K::Point]) {
    if const { K::TABLE.is_none() } {
        return K::multiply_generator_without_table(scalars, results);
    }
    let blocks = [comb::generator_blocks::<K>()];
    let source = if is_public { Source::Public(&blocks) } else { Source::Secret(blocks[0]) };
    comb::multiply::<K>(source, scalars, results);
}

/// The encoding of \[scalar\]G.
pub fn multiply_generator<K: Keyed>(scalar: &K::Scalar) -> K::Encoding {
    let mut point = Zeroizing::new([K::IDENTITY]);
    generator_times::<K>(&*Zeroizing::new([scalar.to_bytes()]), false, &mut *point);
    K::encode(&point[0])
}

/// [`multiply_generator`] for each scalar.
pub fn multiply_generator_batch<K: Keyed>(scalars: &[K::Scalar], results: &mut [K::Encoding]) {
    let mut bytes = Zeroizing::new([Bytes::<K>::ZERO; MAX_BATCH]);
    for (scalars, results) in runs(scalars, results) {
        for i in 0..scalars.len() {
            bytes[i] = scalars[i].to_bytes();
        }
        let bytes = &bytes[..scalars.len()];
        encode_all::<K::Field>(results, &mut |points| generator_times::<K>(bytes, false, points));
    }
}

/// Whether the commitment decodes, and is P + Q or P - Q.
pub fn holds_vartime<K: Keyed>(claim: &Claim<'_, K>, p: &K::Point, q: &K::Point) -> bool {
    K::decode_vartime(claim.commitment).is_some_and(|r| K::check_vartime(p, q, &r))
}

/// The verdict on one claim. `table` is its key's, or empty.
pub fn verify_vartime<K: Keyed>(claim: &Claim<'_, K>, table: Table<'_>) -> bool {
    let mut points = [K::IDENTITY; 2];
    if is_key_table::<K>(table) {
        // Both sums share the vector.
        let source = Source::Public(&[comb::generator_blocks::<K>(), table]);
        comb::multiply::<K>(source, &[*claim.response, challenge_residue(claim)], &mut points);
    } else {
        generator_times::<K>(&[*claim.response], true, &mut points[..1]);
        K::multiply_keys_vartime(core::slice::from_ref(claim), &mut points[1..]);
    }
    holds_vartime(claim, &points[0], &points[1])
}

#[inline(always)]
fn is_key_table<K: Keyed>(table: Table<'_>) -> bool {
    K::TABLE.is_some() && table.len() == K::KEY_TABLE_ROWS
}

/// A key with a table has order N, so this acts on it as the challenge does.
fn challenge_residue<K: Keyed>(claim: &Claim<'_, K>) -> Bytes<K> {
    K::Scalar::reduce(claim.challenge.as_ref()).to_bytes()
}

/// The verdict on each claim. `tables` has the table of each one's key, or is empty.
pub fn verify_batch_vartime<K: Keyed>(
    claims: &[Claim<'_, K>],
    tables: &[Table<'_>],
    verdicts: &mut [bool],
) {
    for (run, (claims, verdicts)) in runs(claims, verdicts).enumerate() {
        let tables = tables.get(run * MAX_BATCH..).unwrap_or_default();
        verify_run_vartime(claims, tables, verdicts);
    }
}

fn verify_run_vartime<K: Keyed>(
    claims: &[Claim<'_, K>],
    tables: &[Table<'_>],
    verdicts: &mut [bool],
) {
    let (count, mut scalars) = (claims.len(), [Bytes::<K>::ZERO; MAX_BATCH]);
    let [mut p, mut q] = [[K::IDENTITY; MAX_BATCH]; 2];
    for i in 0..count {
        scalars[i] = *claims[i].response;
    }
    generator_times::<K>(&scalars[..count], true, &mut p[..count]);

    // Neighbours that have tables share the comb, and the others the ladders.
    let has_table = |i: usize| tables.get(i).is_some_and(|table| is_key_table::<K>(table));
    let mut first = 0;
    while first < count {
        let end = (first..count).find(|&i| has_table(i) != has_table(first)).unwrap_or(count);
        if has_table(first) {
            for i in first..end {
                scalars[i] = challenge_residue(&claims[i]);
            }
            let source = Source::Public(&tables[first..end]);
            comb::multiply::<K>(source, &scalars[first..end], &mut q[first..end]);
        } else {
            K::multiply_keys_vartime(&claims[first..end], &mut q[first..end]);
        }
        first = end;
    }
    for (i, verdict) in verdicts.iter_mut().enumerate() {
        *verdict = holds_vartime(&claims[i], &p[i], &q[i]);
    }
}

/// The methods of [`Scheme`] that are the same on every [`Keyed`] line.
macro_rules! shared_methods {
    () => {
        const KEY_TABLE_ROWS: usize = $crate::comb::key_table_rows::<Self>();

        fn encode(p: &Self::Point) -> Self::Encoding {
            $crate::encoding::encode(p)
        }

        fn multiply_generator_batch(scalars: &[Self::Scalar], results: &mut [Self::Encoding]) {
            $crate::operations::multiply_generator_batch::<Self>(scalars, results);
        }

        fn verify_batch_vartime(claims: &[Claim<'_, Self>], verdicts: &mut [bool]) {
            $crate::operations::verify_batch_vartime(claims, &[], verdicts);
        }

        fn verify_prepared_vartime(claim: &Claim<'_, Self>, table: Table<'_>) -> bool {
            if table.is_empty() {
                return Self::verify_vartime(claim);
            }
            $crate::operations::verify_vartime(claim, table)
        }

        fn verify_prepared_batch_vartime(
            claims: &[Claim<'_, Self>],
            tables: &[Table<'_>],
            verdicts: &mut [bool],
        ) {
            $crate::operations::verify_batch_vartime(claims, tables, verdicts);
        }
    };
}
pub(crate) use shared_methods;
