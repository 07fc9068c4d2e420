//! The one verifier, for every variety: \[s\]G and \[h\]Q by combs or by ladders, and then Check.

use crate::table::Table;
use crate::{Claim, MAX_BATCH, ScalarBytes, Scheme, are_points_vartime, runs};
use kummer_field::ByteArray;

/// The verdict on one claim. `table` is its key's, or empty.
pub fn verify_vartime<K: Scheme>(claim: &Claim<'_, K>, table: Table<'_>) -> bool {
    let (scalars, points) = (&mut [ByteArray::ZERO; 2], &mut [K::IDENTITY; 2]);
    let mut verdict = [false];
    verify_run_vartime(&(core::slice::from_ref(claim), &[table]), scalars, points, &mut verdict);
    verdict[0]
}

/// The verdict on each claim. `tables` has the tables of as many keys as have one, or empty ones.
pub fn verify_batch_vartime<K: Scheme>(
    claims: &[Claim<'_, K>],
    tables: &[Table<'_>],
    verdicts: &mut [bool],
) {
    let scalars = &mut [ByteArray::ZERO; 2 * MAX_BATCH];
    let points = &mut [K::IDENTITY; 2 * MAX_BATCH];
    for (run, (claims, verdicts)) in runs(claims, verdicts).enumerate() {
        let (tables, room) =
            (tables.get(run * MAX_BATCH..).unwrap_or_default(), ..2 * claims.len());
        verify_run_vartime(&(claims, tables), &mut scalars[room], &mut points[room], verdicts);
    }
}

/// `scalars` and `points` have two places for each claim. A large AVR would misread five slices.
fn verify_run_vartime<K: Scheme>(
    &(claims, tables): &(&[Claim<'_, K>], &[Table<'_>]),
    scalars: &mut [ScalarBytes<K>],
    points: &mut [K::Point],
    verdicts: &mut [bool],
) {
    let count = claims.len();
    for (i, claim) in claims.iter().enumerate() {
        (scalars[i], scalars[count + i]) = (*claim.response, *claim.challenge);
    }
    if const { K::GENERATOR_TABLE.is_some() } {
        multiply_with_tables_vartime(claims, tables, scalars, points);
    } else {
        K::multiply_generator_by_ladder(&scalars[..count], &mut points[..count]);
        K::multiply_keys_vartime(claims, &mut points[count..]);
    }
    K::check_claims_vartime(claims, &points[..count], &points[count..], verdicts);
}

/// Writes \[s\]G for each claim, and then \[h\]Q for each.
fn multiply_with_tables_vartime<K: Scheme>(
    claims: &[Claim<'_, K>],
    tables: &[Table<'_>],
    scalars: &[ScalarBytes<K>],
    points: &mut [K::Point],
) {
    let (count, generator) = (claims.len(), K::GENERATOR_TABLE.unwrap_or_default());
    let has_table = |i: usize| tables.get(i).is_some_and(|table| table.len() == K::KEY_TABLE_ROWS);
    if count == 1 && has_table(0) {
        // The two sums share a vector.
        K::multiply_by_comb_vartime(scalars, &[generator, tables[0]], points);
    } else {
        K::multiply_by_comb_vartime(&scalars[..count], &[generator], &mut points[..count]);
        // Neighbours that have tables share the comb, and the others the ladders.
        let mut first = 0;
        while first < count {
            let end = (first..count).find(|&i| has_table(i) != has_table(first)).unwrap_or(count);
            let q = &mut points[count + first..count + end];
            if has_table(first) {
                K::multiply_by_comb_vartime(
                    &scalars[count + first..count + end],
                    &tables[first..end],
                    q,
                );
            } else {
                K::multiply_keys_vartime(&claims[first..end], q);
            }
            first = end;
        }
    }
    // Where an addition of the comb has failed, the ladder takes over.
    for i in 0..count {
        if !are_points_vartime([points[i].as_ref()]) {
            points[i] = K::multiply(scalars[i].as_ref(), &K::GENERATOR);
        }
        if has_table(i) && !are_points_vartime([points[count + i].as_ref()]) {
            K::multiply_keys_vartime(&claims[i..=i], &mut points[count + i..][..1]);
        }
    }
}
