//! The operations of the signature layer.

use super::{
    Exponent, GENERATOR, GaudrySchost, ORDER_BITS, Point, batch, encoding, fixed_base, half_size,
    ladders, low_stack,
};
use crate::check::check_vartime;
use crate::surface::{Squared, Surface};
use kummer_core::{Claim, Kummer, PointError, Scalar, Scheme, runs};
use kummer_field::fp127::{Fp127, powers};
use kummer_field::{Backend, Field, mcu};

impl Kummer for GaudrySchost {
    type Field = Fp127;
    type Point = Point;
    const IDENTITY: Point = Self::MU;
    const TORSION: u8 = <Self as Surface>::TORSION;

    fn double(p: &Point) -> Point {
        Squared::<Self>::double(p)
    }

    fn differential_add(p: &Point, q: &Point, difference: &Point) -> Point {
        Squared::<Self>::differential_add(p, q, difference)
    }

    fn multiply(scalar: &[u8], p: &Point) -> Point {
        ladders::multiply(scalar, 8 * scalar.len(), p)
    }
}

impl Scheme for GaudrySchost {
    type Scalar = Exponent;
    type Encoding = [u8; 32];
    /// An even integer under N.
    type Multiplier = [u8; 32];
    type Peer = Point;
    const GENERATOR: Point = GENERATOR;
    const CHALLENGE_BITS: usize = ORDER_BITS;

    fn encode(p: &Point) -> [u8; 32] {
        encoding::encode(*p)
    }

    fn decode_vartime(bytes: &[u8; 32]) -> Option<Point> {
        let mut p = [Fp127::ZERO; 4];
        encoding::decode_in_place_vartime(&mut p, bytes).then_some(p)
    }

    fn is_in_range_vartime(bytes: &[u8; 32]) -> bool {
        encoding::unpack_vartime(&mut [Fp127::ZERO; 4], bytes).is_some()
    }

    fn check_vartime(p: &Point, q: &Point, r: &Point) -> bool {
        [p, q, r].iter().all(|point| Squared::<Self>::contains(point).holds_vartime())
            && check_vartime::<Self>(p, q, r)
    }

    fn prepare_vartime(p: &Point) -> Point {
        *p
    }

    fn parse_peer_vartime(bytes: &[u8; 32]) -> Result<Point, PointError> {
        if mcu::PREFERRED {
            return low_stack::parse_peer_vartime(bytes);
        }
        kummer_core::parse_peer_vartime::<Self>(bytes)
    }

    fn multiply_generator(scalar: &Exponent) -> [u8; 32] {
        if mcu::PREFERRED && !fixed_base::HAS_TABLE {
            return low_stack::multiply_generator(scalar);
        }
        encoding::encode(fixed_base::multiply(scalar))
    }

    fn agree(secret: &[u8; 32], peer: &Point) -> [u8; 32] {
        if mcu::PREFERRED {
            return low_stack::agree(secret, peer);
        }
        encoding::encode(ladders::multiply(secret, ORDER_BITS, peer))
    }

    fn verify_vartime(claim: &Claim<'_, Self>) -> bool {
        if mcu::PREFERRED {
            return low_stack::verify_vartime(claim);
        }
        let Some(commitment) = encoding::begin_decoding_vartime(claim.commitment) else {
            return false;
        };
        // Only AVX-512 runs two ladders in little more than the time of one.
        if fixed_base::HAS_TABLE
            && Backend::active() >= Backend::Avx512
            && let Some(verdict) = half_size::verdict_vartime(claim, commitment)
        {
            return verdict;
        }
        let root = powers::root(commitment.discriminant());
        let Some(r) = commitment.decompress_vartime::<Self>(root) else { return false };
        let Claim { response, challenge, key, .. } = *claim;
        let [p, q] = if fixed_base::HAS_TABLE {
            let p = fixed_base::multiply_vartime(&Exponent::reduce(response));
            [p, ladders::multiply(challenge, ORDER_BITS, key)]
        } else {
            ladders::multiply_two_vartime([response, challenge], ORDER_BITS, [&GENERATOR, key])
        };
        check_vartime::<Self>(&p, &q, &r)
    }

    fn multiply_generator_batch(scalars: &[Exponent], results: &mut [[u8; 32]]) {
        runs(scalars, results)
            .for_each(|(scalars, results)| batch::multiply_generator(scalars, results));
    }

    fn agree_batch(secret: &[u8; 32], peers: &[&Point], results: &mut [[u8; 32]]) {
        runs(peers, results).for_each(|(peers, results)| batch::agree(secret, peers, results));
    }

    fn verify_batch_vartime(claims: &[Claim<'_, Self>], verdicts: &mut [bool]) {
        runs(claims, verdicts)
            .for_each(|(claims, verdicts)| batch::verify_vartime(claims, verdicts));
    }
}
