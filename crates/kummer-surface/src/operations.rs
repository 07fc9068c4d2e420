//! Whole operations on any engine, from ladders, combs, encodings and Check.

use crate::curves::{Exponent, GENERATOR, GaudrySchost, ORDER_BITS, Point};
use crate::encoding::{Quadratic, begin_decoding_vartime, encode};
use crate::kernels::check::check_vartime;
use crate::kernels::check_lanes::check_each_vartime;
use crate::kernels::low_stack;
use crate::ladders::Root;
use crate::{comb, ladders};
use core::slice;
use kummer_core::{Scalar, in_lanes};
use kummer_field::backend::{Engine, Lanes};
use kummer_field::fp127::{Fp127, Limbs, Radix};
use kummer_field::guard::Wiped;
use kummer_field::{Field, FieldLanes, dispatch, outline};

type Claim<'a> = kummer_core::Claim<'a, GaudrySchost>;

/// \[scalar\]G for each of up to `MOST` scalars, in constant time.
pub fn generator_times<E: Engine, const MOST: usize>(
    engine: E,
    scalars: &[Exponent],
    points: &mut [Point],
) {
    if const { comb::TABLE.is_some() } {
        comb::multiply_generator(engine, scalars, points);
    } else {
        let mut bytes = Wiped::new([[0; 32]; MOST]);
        bytes.iter_mut().zip(scalars).for_each(|(bytes, scalar)| *bytes = scalar.to_bytes());
        ladders::multiply_each(engine, &|i| (&bytes[i], &GENERATOR), points);
    }
}

#[inline]
pub fn multiply_generator<E: Engine>(engine: E, scalar: &Exponent) -> [u8; 32] {
    if const { E::WORKS_IN_PLACE && comb::TABLE.is_none() } {
        return low_stack::multiply_generator(scalar);
    }
    let mut point = GENERATOR;
    generator_times::<E, 1>(engine, slice::from_ref(scalar), slice::from_mut(&mut point));
    encode(point)
}

#[inline]
pub fn agree<E: Engine>(engine: E, secret: &[u8; 32], peer: &Point) -> [u8; 32] {
    if const { E::WORKS_IN_PLACE } {
        return low_stack::agree(secret, peer);
    }
    encode(ladders::multiply(engine, secret, ORDER_BITS, peer, None))
}

/// The verdict on one claim whose key has no table. Its square root overlaps its ladder.
#[inline]
pub fn verify_vartime<E: Engine>(engine: E, claim: &Claim<'_>) -> bool {
    if const { E::WORKS_IN_PLACE } {
        return low_stack::verify_vartime(claim);
    }
    let Some(commitment) = begin_decoding_vartime(claim.commitment) else { return false };
    let Claim { response, challenge, key, .. } = *claim;
    let mut root = Root::of(commitment.discriminant());
    let [p, q] = if const { E::HAS_52 } {
        #[cfg(feature = "half-size-scalars")]
        if let Some(verdict) = crate::half_size::verdict_vartime(engine, claim, commitment) {
            return verdict;
        }
        let (scalars, points) = ([response, challenge], [&GENERATOR, key]);
        E::Lanes52::with(|| {
            ladders::multiply_two_vartime(engine, scalars, ORDER_BITS, points, &mut root)
        })
    } else {
        let p = comb::generator_times_vartime(engine, response)
            .unwrap_or_else(|| ladders::multiply(engine, response, ORDER_BITS, &GENERATOR, None));
        [p, ladders::multiply(engine, challenge, ORDER_BITS, key, Some(&mut root))]
    };
    holds_vartime(commitment, root.finish(), &p, &q)
}

/// Whether the commitment, given the root of its discriminant, is P + Q or P - Q.
#[inline(never)]
fn holds_vartime(commitment: Quadratic, root: Fp127, p: &Point, q: &Point) -> bool {
    commitment.decompress_vartime(root).is_some_and(|r| check_vartime::<GaudrySchost>(p, q, &r))
}

/// Check for each claim, with one in each lane.
pub fn check_claims_vartime(claims: &[Claim<'_>], p: &[Point], q: &[Point], verdicts: &mut [bool]) {
    if let [verdict] = verdicts {
        *verdict = begin_decoding_vartime(claims[0].commitment)
            .is_some_and(|r| holds_vartime(r, Root::of(r.discriminant()).finish(), &p[0], &q[0]));
        return;
    }
    for (verdicts, first) in verdicts.chunks_mut(8).zip((0..).step_by(8)) {
        // Check refuses all zeros.
        let mut r = [[Fp127::ZERO; 4]; 8];
        decode_eight_vartime(&|i| claims[first + i].commitment, verdicts.len(), &mut |i, point| {
            r[i] = point.unwrap_or_default();
        });
        dispatch!(|engine| check_each_vartime(engine, [&p[first..], &q[first..], &r], verdicts));
    }
}

/// Decodes the first `count` encodings, with their square roots in lanes, and gives `put` each.
pub fn decode_eight_vartime<'a>(
    encoding: &dyn Fn(usize) -> &'a [u8; 32],
    count: usize,
    put: &mut dyn FnMut(usize, Option<Point>),
) {
    let (mut begun, mut roots) = ([None; 8], [Fp127::ZERO; 8]);
    for i in 0..count {
        begun[i] = begin_decoding_vartime(encoding(i));
        roots[i] = begun[i].map_or(Fp127::ZERO, |quadratic| quadratic.discriminant());
    }
    dispatch!(|engine| take_roots(engine, &mut roots[..count]));
    for i in 0..count {
        put(i, begun[i].and_then(|quadratic| quadratic.decompress_vartime(roots[i])));
    }
}

/// Replaces each element by a square root, if it has one.
fn take_roots<E: Engine>(cpu: E, squares: &mut [Fp127]) {
    let together = |_, group: &mut [Fp127]| {
        if const { E::HAS_52 } {
            E::Lanes52::with(|| roots_in_lanes::<E::Lanes52, 3>(cpu, group));
        } else if const { E::HAS_32 } {
            E::Lanes32::with(|| roots_in_lanes::<E::Lanes32, 5>(cpu, group));
        }
    };
    in_lanes(squares, (E::PRODUCT_LANES, 3), together, |_, x| *x = Root::of(*x).finish());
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
            power = power.square();
        }
        power
    });
    group.copy_from_slice(&roots.to_elements()[..group.len()]);
}
