//! Batches: one ladder in each lane, and one inversion for all.

use super::unpacked::{self, ByLane};
use super::{Avx2, Curve, Ifma, Keyed, ScalarBytes, generator, multiply};
use crate::line::encode_all;
use kummer_core::{Claim, LaneScalars, MAX_BATCH, Scalar, runs};
use kummer_field::pseudo_mersenne::{Arithmetic, Carried, Eager, Layout, Lazy};
use kummer_field::simd::{Avx2Cpu, Avx512Cpu, Lanes};
use kummer_field::{ByteArray, Field, FieldLanes, Job, dispatch};
use zeroize::Zeroizing;

/// Packed ladders finish this many items sooner than one pass of a vector does.
const FEW: usize = 2;

/// The scalar and the affine base of each item, by its index.
type Items<'a, F> = &'a dyn Fn(usize) -> (&'a [u8], &'a F);

/// The low `length` bits of each item's scalar times its base, or else times the generator.
pub struct Ladders<'a, 'b, K: Curve, const ON_GENERATOR: bool> {
    items: Items<'a, K::Field>,
    length: usize,
    results: &'b mut [K::Point],
}

impl<K: Curve, const ON_GENERATOR: bool> Ladders<'_, '_, K, ON_GENERATOR> {
    /// Writes one point for each of `results`.
    #[inline(never)]
    pub fn run(items: Items<'_, K::Field>, length: usize, results: &mut [K::Point]) {
        let done = dispatch(Ladders::<K, ON_GENERATOR> { items, length, results });
        for (index, result) in results.iter_mut().enumerate().skip(done) {
            let (scalar, x) = items(index);
            *result = if ON_GENERATOR {
                generator::ladder::<K>(scalar, length)
            } else {
                multiply::<K>(scalar, length, x)
            };
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn in_lanes<L: Layout<Field = K::Field>, A: Arithmetic<Element = Carried<L>>>(
        self,
        cpu: <L::Vector as Lanes>::Cpu,
    ) -> usize {
        let (one, mut done) = (Carried::<L>::splat(cpu, K::Field::ONE), 0);
        for results in self.results.chunks_mut(L::Vector::COUNT) {
            if results.len() <= FEW {
                break;
            }
            let items = (done..done + results.len()).map(self.items);
            let mut bases = [K::Field::ONE; 8];
            for (base, (_, x)) in bases.iter_mut().zip(items.clone()) {
                *base = *x;
            }
            let scalars = LaneScalars::<L::Vector>::new(cpu, items.map(|(scalar, _)| scalar));
            let x = if ON_GENERATOR { None } else { Some(Carried::from_elements(cpu, &bases)) };
            let point = unpacked::multiply::<K::Line, A, _, ByLane>(one, &scalars, self.length, x);
            for (axis, coordinate) in point.into_iter().enumerate() {
                for (result, element) in results.iter_mut().zip(coordinate.to_elements()) {
                    result[axis] = element;
                }
            }
            done += results.len();
        }
        done
    }
}

impl<K: Curve, const ON_GENERATOR: bool> Job for Ladders<'_, '_, K, ON_GENERATOR> {
    /// How many of the results are written.
    type Output = usize;

    fn portable(self) -> usize {
        0
    }

    #[inline(always)]
    fn avx2<C: Avx2Cpu>(self, cpu: C) -> usize {
        self.in_lanes::<Avx2<K, C>, Eager<_>>(cpu)
    }

    #[inline(always)]
    fn avx512<C: Avx512Cpu>(self, cpu: C) -> usize {
        self.in_lanes::<Ifma<K, C>, Lazy<Carried<Ifma<K, C>>>>(cpu)
    }
}

/// The encoding of each item's multiple, for at most [`MAX_BATCH`] results.
pub fn encode_multiples<K: Keyed>(
    items: Items<'_, K::Field>,
    length: usize,
    results: &mut [K::Encoding],
) {
    encode_all::<K::Field>(results, |points| Ladders::<K, false>::run(items, length, points));
}

/// The encoding of the low `length` bits of `secret` times each peer.
pub fn agree_batch<K: Keyed>(
    secret: &[u8],
    length: usize,
    peers: &[&K::Field],
    results: &mut [K::Encoding],
) {
    for (peers, results) in runs(peers, results) {
        encode_multiples::<K>(&|i| (secret, peers[i]), length, results);
    }
}

/// The encoding of each scalar times the generator.
pub fn multiply_generator_batch<K: Keyed>(scalars: &[K::Scalar], results: &mut [K::Encoding]) {
    let mut bytes = Zeroizing::new([ScalarBytes::<K>::ZERO; MAX_BATCH]);
    for (scalars, results) in runs(scalars, results) {
        for (bytes, scalar) in bytes.iter_mut().zip(scalars) {
            *bytes = scalar.to_bytes();
        }
        let bytes = &bytes[..scalars.len()];
        encode_all::<K::Field>(results, |points| generator::multiply_batch::<K>(bytes, points));
    }
}

/// Whether each commitment decodes and its claim holds.
pub fn verify_batch_vartime<K: Keyed>(claims: &[Claim<'_, K>], verdicts: &mut [bool]) {
    let mut responses = [ScalarBytes::<K>::ZERO; MAX_BATCH];
    let [mut first, mut second] = [[[K::Field::ZERO; 2]; MAX_BATCH]; 2];
    for (claims, verdicts) in runs(claims, verdicts) {
        let count = claims.len();
        for (response, claim) in responses.iter_mut().zip(claims) {
            *response = *claim.response;
        }
        generator::multiply_batch::<K>(&responses[..count], &mut first[..count]);
        let item = |i: usize| (claims[i].challenge.as_ref(), claims[i].key);
        Ladders::<K, false>::run(&item, K::CHALLENGE_BITS, &mut second[..count]);
        for (i, verdict) in verdicts.iter_mut().enumerate() {
            *verdict = K::decode_vartime(claims[i].commitment)
                .is_some_and(|r| K::check_vartime(&first[i], &second[i], &r));
        }
    }
}
