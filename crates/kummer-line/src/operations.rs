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
        for (bytes, scalar) in bytes.iter_mut().zip(scalars) {
            *bytes = scalar.to_bytes();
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
    let mut verdict = [false];
    verify_run_vartime::<K, 1>(core::slice::from_ref(claim), &[table], &mut verdict);
    verdict[0]
}

/// The verdict on each claim. `tables` has the table of each one's key, or is empty.
pub fn verify_batch_vartime<K: Keyed>(
    claims: &[Claim<'_, K>],
    tables: &[Table<'_>],
    verdicts: &mut [bool],
) {
    for (run, (claims, verdicts)) in runs(claims, verdicts).enumerate() {
        let tables = tables.get(run * MAX_BATCH..).unwrap_or_default();
        verify_run_vartime::<K, MAX_BATCH>(claims, tables, verdicts);
    }
}

/// `MOST` bounds the number of claims, which keeps a batch's arrays off a single call's stack.
fn verify_run_vartime<K: Keyed, const MOST: usize>(
    claims: &[Claim<'_, K>],
    tables: &[Table<'_>],
    verdicts: &mut [bool],
) {
    let (count, mut scalars) = (claims.len(), [Bytes::<K>::ZERO; MOST]);
    let [mut p, mut q] = [[K::IDENTITY; MOST]; 2];
    scalars.iter_mut().zip(claims).for_each(|(scalar, claim)| *scalar = *claim.response);
    generator_times::<K>(&scalars[..count], true, &mut p[..count]);

    // Neighbours that have tables share the comb, and the others the ladders.
    let has_table = |i: usize| {
        K::TABLE.is_some() && tables.get(i).is_some_and(|table| table.len() == K::KEY_TABLE_ROWS)
    };
    let mut first = 0;
    while first < count {
        let end = (first..count).find(|&i| has_table(i) != has_table(first)).unwrap_or(count);
        if const { K::TABLE.is_some() } && has_table(first) {
            // A key with a table has order N.
            for i in first..end {
                scalars[i] = K::Scalar::reduce(claims[i].challenge.as_ref()).to_bytes();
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
