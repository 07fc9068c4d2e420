//! Many operations at once: one in each lane, with a shared inversion.

use super::encoding::{begin_decoding_vartime, encode_all};
use super::kernel::{Avx2Stages, IfmaStages, LaneStages};
use super::{Exponent, GENERATOR, GaudrySchost, ORDER_BITS, Point, fixed_base, ladders};
use kummer_core::{Claim, LaneScalars, MAX_BATCH, Scalar, ladder};
use kummer_field::backend::{Engine, Lanes, Operation};
use kummer_field::fp127::{Fp127, Fp127Lanes, powers};
use kummer_field::{Field, FieldLanes, dispatch, outline};

pub fn multiply_generator(scalars: &[Exponent], results: &mut [[u8; 32]]) {
    let points = &mut [GENERATOR; MAX_BATCH][..scalars.len().min(MAX_BATCH)];
    fixed_base::multiply_each(scalars, points);
    encode_all(points, results);
}

pub fn agree(secret: &[u8; 32], peers: &[&Point], results: &mut [[u8; 32]]) {
    let points = &mut [GENERATOR; MAX_BATCH][..peers.len().min(MAX_BATCH)];
    for (point, peer) in points.iter_mut().zip(peers) {
        *point = **peer;
    }
    multiply_each(&[secret; MAX_BATCH], points);
    encode_all(points, results);
}

pub fn verify_vartime(claims: &[Claim<'_, GaudrySchost>], verdicts: &mut [bool]) {
    let count = claims.len().min(MAX_BATCH);
    let (mut responses, mut challenges) = ([Exponent::ZERO; MAX_BATCH], [&[0; 32]; MAX_BATCH]);
    let (mut p, mut q) = ([GENERATOR; MAX_BATCH], [GENERATOR; MAX_BATCH]);
    let (mut commitments, mut roots) = ([None; MAX_BATCH], [Fp127::ZERO; MAX_BATCH]);
    for (i, claim) in claims.iter().enumerate().take(count) {
        responses[i] = Exponent::reduce(claim.response);
        (challenges[i], q[i]) = (claim.challenge, *claim.key);
        commitments[i] = begin_decoding_vartime(claim.commitment);
        roots[i] = commitments[i].map_or(Fp127::ZERO, |commitment| commitment.discriminant());
    }
    fixed_base::multiply_each_vartime(&responses[..count], &mut p[..count]);
    multiply_each(&challenges, &mut q[..count]);
    dispatch!(Roots(&mut roots.as_chunks_mut().0[..count.div_ceil(8)]));
    for (i, verdict) in verdicts.iter_mut().enumerate().take(count) {
        let r = commitments[i].and_then(|r| r.decompress_vartime::<GaudrySchost>(roots[i]));
        *verdict = r.is_some_and(|r| crate::check::check_vartime::<GaudrySchost>(&p[i], &q[i], &r));
    }
}

/// Multiplies each point by its scalar.
#[inline(never)]
pub fn multiply_each(scalars: &[&[u8; 32]], points: &mut [Point]) {
    dispatch!(Ladders { scalars, points });
}

struct Ladders<'a> {
    scalars: &'a [&'a [u8; 32]],
    points: &'a mut [Point],
}

impl Ladders<'_> {
    /// A group of fewer than `least` points is quicker one by one.
    #[inline(always)]
    fn in_lanes<V: Lanes, const N: usize, T: LaneStages<V, N>>(self, cpu: V::Cpu, least: usize) {
        for (scalars, points) in self.scalars.chunks(V::COUNT).zip(self.points.chunks_mut(V::COUNT))
        {
            if points.len() < least {
                return Ladders { scalars, points }.portable();
            }
            let mut group = [GENERATOR; 8];
            group[..points.len()].copy_from_slice(points);
            let mut pair = T::start(cpu, &group);
            let scalars = LaneScalars::<V>::new(cpu, scalars.iter().map(|scalar| &scalar[..]));
            ladder(&mut pair, &scalars, ORDER_BITS);
            points.copy_from_slice(&T::results(&pair)[..points.len()]);
        }
    }
}

impl Ladders<'_> {
    fn portable(self) {
        for (scalar, point) in self.scalars.iter().zip(self.points) {
            *point = ladders::multiply(*scalar, ORDER_BITS, point);
        }
    }
}

impl Operation for Ladders<'_> {
    type Output = ();

    fn on<E: Engine>(self, cpu: E) {
        if const { E::HAS_52 } {
            return outline!(cpu, {
                self.in_lanes::<E::Lanes52, 3, IfmaStages<_>>(cpu, 3);
            });
        }
        if const { E::HAS_32 } {
            return outline!(cpu, {
                self.in_lanes::<E::Lanes32, 5, Avx2Stages<_>>(cpu, 4);
            });
        }
        self.portable()
    }
}

/// Replaces each element by a square root, if it has one.
struct Roots<'a>(&'a mut [[Fp127; 8]]);

impl Roots<'_> {
    fn portable(self) {
        for element in self.0.as_flattened_mut() {
            *element = powers::root(*element);
        }
    }
}

impl Operation for Roots<'_> {
    type Output = ();

    fn on<E: Engine>(self, cpu: E) {
        if const { E::HAS_52 } {
            return outline!(cpu, {
                for group in self.0 {
                    *group = powers::root(Fp127Lanes::<E::Lanes52, 3>::from_elements(cpu, group))
                        .to_elements();
                }
            });
        }
        self.portable()
    }
}
