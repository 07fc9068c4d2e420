//! Whole operations, from ladders, combs, encodings and Check.

use crate::curves::{Exponent, GENERATOR, GaudrySchost, ORDER_BITS, Point};
use crate::encoding::{Quadratic, begin_decoding_vartime, encode, encode_all};
use crate::kernels::check::check_vartime;
use crate::ladders::Root;
use crate::{comb, ladders};
use kummer_core::table::Table;
use kummer_core::{MAX_BATCH, Scalar, in_lanes, runs};
use kummer_field::backend::{Engine, Lanes, Operation};
use kummer_field::fp127::{Fp127, Limbs, Radix};
use kummer_field::{Field, FieldLanes, dispatch, outline};
use zeroize::Zeroizing;

type Claim<'a> = kummer_core::Claim<'a, GaudrySchost>;

/// \[scalar\]G for each of up to `MOST` scalars, in constant time.
fn generator_times<const MOST: usize>(scalars: &[Exponent]) -> [Point; MOST] {
    let mut all = [GENERATOR; MOST];
    let points = &mut all[..scalars.len()];
    if const { comb::TABLE.is_some() } {
        comb::multiply_generator(scalars, points);
    } else {
        let mut bytes = Zeroizing::new([[0; 32]; MOST]);
        bytes.iter_mut().zip(scalars).for_each(|(bytes, scalar)| *bytes = scalar.to_bytes());
        ladders::multiply_each(&|i| &bytes[i], points);
    }
    all
}

pub fn multiply_generator(scalar: &Exponent) -> [u8; 32] {
    encode(generator_times::<1>(core::slice::from_ref(scalar))[0])
}

pub fn multiply_generator_batch(scalars: &[Exponent], results: &mut [[u8; 32]]) {
    for (scalars, results) in runs(scalars, results) {
        encode_all(&mut generator_times::<MAX_BATCH>(scalars)[..scalars.len()], results);
    }
}

pub fn agree_batch(secret: &[u8; 32], peers: &[&Point], results: &mut [[u8; 32]]) {
    for (peers, results) in runs(peers, results) {
        let points = &mut [GENERATOR; MAX_BATCH][..peers.len()];
        points.iter_mut().zip(peers).for_each(|(point, peer)| *point = **peer);
        ladders::multiply_each(&|_| secret, points);
        encode_all(points, results);
    }
}

/// Whether the commitment, given the root of its discriminant, is P + Q or P - Q.
fn holds_vartime(commitment: Quadratic, root: Fp127, p: &Point, q: &Point) -> bool {
    commitment.decompress_vartime(root).is_some_and(|r| check_vartime::<GaudrySchost>(p, q, &r))
}

/// The verdict on one claim whose key has no table.
pub fn verify_vartime(claim: &Claim<'_>) -> bool {
    let Some(commitment) = begin_decoding_vartime(claim.commitment) else { return false };
    let two_at_once = ladders::runs_two_at_once();
    #[cfg(feature = "half-size-scalars")]
    if comb::TABLE.is_some()
        && two_at_once
        && let Some(verdict) = crate::half_size::verdict_vartime(claim, commitment)
    {
        return verdict;
    }
    let Claim { response, challenge, key, .. } = *claim;
    let mut root = Root::of(commitment.discriminant());
    let [p, q] = match comb::TABLE {
        Some(table) if !two_at_once => {
            let [p, _] = multiples_vartime(&|_| (response, &GENERATOR, table), 1);
            [p, ladders::multiply_beside(challenge, ORDER_BITS, key, Some(&mut root))]
        }
        _ => {
            let (scalars, points) = ([response, challenge], [&GENERATOR, key]);
            ladders::multiply_two_vartime(scalars, ORDER_BITS, points, &mut root)
        }
    };
    holds_vartime(commitment, root.finish(), &p, &q)
}

/// The verdict on each claim. `tables` has the table of each one's key, or is empty.
pub fn verify_batch_vartime(claims: &[Claim<'_>], tables: &[Table<'_>], verdicts: &mut [bool]) {
    for (run, (claims, verdicts)) in runs(claims, verdicts).enumerate() {
        let tables = tables.get(run * MAX_BATCH..).unwrap_or_default();
        verify_run_vartime(claims, tables, verdicts);
    }
}

/// The verdict on one claim whose key has a table.
pub fn verify_prepared_vartime(claim: &Claim<'_>, table: Table<'_>) -> bool {
    let Some(commitment) = begin_decoding_vartime(claim.commitment) else { return false };
    let generator = (claim.response, &GENERATOR, comb::TABLE.unwrap_or_default());
    let [p, q] = multiples_vartime(&|i| [generator, (claim.challenge, claim.key, table)][i], 2);
    holds_vartime(commitment, Root::of(commitment.discriminant()).finish(), &p, &q)
}

fn verify_run_vartime(claims: &[Claim<'_>], tables: &[Table<'_>], verdicts: &mut [bool]) {
    let (count, generators) = (claims.len(), comb::TABLE.unwrap_or_default());
    let table = |i: usize| tables.get(i).copied().unwrap_or_default();
    let p =
        multiples_vartime::<MAX_BATCH>(&|i| (claims[i].response, &GENERATOR, generators), count);
    let q =
        multiples_vartime::<MAX_BATCH>(&|i| (claims[i].challenge, claims[i].key, table(i)), count);

    let (mut commitments, mut roots) = ([None; MAX_BATCH], [Fp127::ZERO; MAX_BATCH]);
    for (i, claim) in claims.iter().enumerate() {
        commitments[i] = begin_decoding_vartime(claim.commitment);
        roots[i] = commitments[i].map_or(Fp127::ZERO, |commitment| commitment.discriminant());
    }
    dispatch!(Roots(&mut roots[..count]));
    for (i, verdict) in verdicts.iter_mut().enumerate() {
        *verdict = commitments[i].is_some_and(|r| holds_vartime(r, roots[i], &p[i], &q[i]));
    }
}

/// Each of `count` public scalars times its point. A point that has a table goes to the comb; the
/// others, and those on which an addition of the comb fails, go to the ladder. `MOST` keeps a
/// batch's arrays off a single call's stack.
fn multiples_vartime<'a, const MOST: usize>(
    item: &dyn Fn(usize) -> (&'a [u8; 32], &'a Point, Table<'a>),
    count: usize,
) -> [Point; MOST] {
    // All zeros is what a failure gives. The items of each method are packed, to fill its lanes.
    let mut results = [[Fp127::ZERO; 4]; MOST];
    let (mut places, mut points, mut packed) = ([0; MOST], results, 0);
    if const { comb::TABLE.is_some() } {
        let mut multiples = [comb::Multiple::default(); MOST];
        for i in (0..count).filter(|&i| comb::is_table(item(i).2)) {
            let (scalar, _, table) = item(i);
            (places[packed], multiples[packed]) =
                (i, comb::Multiple(comb::signs_vartime(scalar), table));
            packed += 1;
        }
        comb::multiply_vartime(&multiples[..packed], &mut points[..packed]);
        places[..packed].iter().zip(&points).for_each(|(&i, point)| results[i] = *point);
    }
    packed = 0;
    for i in (0..count).filter(|&i| comb::has_failed_vartime(&results[i])) {
        (places[packed], points[packed]) = (i, *item(i).1);
        packed += 1;
    }
    ladders::multiply_each(&|j| item(places[j]).0, &mut points[..packed]);
    places[..packed].iter().zip(&points).for_each(|(&i, point)| results[i] = *point);
    results
}

/// Replaces each element by a square root, if it has one.
struct Roots<'a>(&'a mut [Fp127]);

impl Operation for Roots<'_> {
    type Output = ();

    fn on<E: Engine>(self, cpu: E) {
        let together = &mut |_, group: &mut [Fp127]| {
            if const { E::HAS_52 } {
                roots_in_lanes::<E::Lanes52, 3>(cpu, group);
            } else if const { E::HAS_32 } {
                roots_in_lanes::<E::Lanes32, 5>(cpu, group);
            }
        };
        in_lanes(self.0, (E::PRODUCT_LANES, 3), together, &mut |_, x| *x = Root::of(*x).finish());
    }
}

fn roots_in_lanes<V: Lanes, const N: usize>(cpu: V::Cpu, group: &mut [Fp127])
where
    Limbs<V, N>: Radix,
{
    let mut lanes = [Fp127::ZERO; 8];
    lanes[..group.len()].copy_from_slice(group);
    let roots = outline!(cpu, {
        let mut power = Limbs::<V, N>::from_elements(cpu, &lanes);
        for _ in 0..Root::SQUARINGS {
            power = power.squared();
        }
        power
    });
    group.copy_from_slice(&roots.to_elements()[..group.len()]);
}
