//! Curve25519's whole operations.

use super::{Curve25519, low_stack};
use crate::engine::{self, Curve};
use crate::line;
use kummer_core::{Claim, PointError, Residue, Scalar, Scheme};
use kummer_field::pseudo_mersenne::Fp25519;
use kummer_field::word::words_for;
use kummer_field::{Field, mcu};

/// A 16-bit address space has no room for a table.
const HAS_TABLE: bool = cfg!(all(feature = "tables", not(target_pointer_width = "16")));

impl Scheme for Curve25519 {
    type Scalar = Residue<Self, { words_for(256) }>;
    type Encoding = [u8; 32];
    type Multiplier = [u8; 32];
    type Peer = Fp25519;

    const GENERATOR: [Fp25519; 2] = [Fp25519::from_u32(9), Fp25519::ONE];
    const CHALLENGE_BITS: usize = Self::Scalar::BITS;

    fn encode(p: &[Fp25519; 2]) -> [u8; 32] {
        line::encode(p)
    }

    fn decode_vartime(bytes: &[u8; 32]) -> Option<[Fp25519; 2]> {
        let mut p = [Fp25519::ONE; 2];
        low_stack::decode_vartime(&mut p[0], bytes).then_some(p)
    }

    fn check_vartime(p: &[Fp25519; 2], q: &[Fp25519; 2], r: &[Fp25519; 2]) -> bool {
        line::check_vartime::<<Self as Curve>::Line>(p, q, r)
    }

    fn prepare_vartime(p: &[Fp25519; 2]) -> Fp25519 {
        // A decoded point is affine already.
        if mcu::PREFERRED { p[0] } else { line::affine_vartime(p) }
    }

    fn parse_peer_vartime(bytes: &[u8; 32]) -> Result<Fp25519, PointError> {
        if mcu::PREFERRED {
            return low_stack::parse_peer_vartime(bytes);
        }
        kummer_core::parse_peer_vartime::<Self>(bytes)
    }

    fn multiply_generator(scalar: &Self::Scalar) -> [u8; 32] {
        if mcu::PREFERRED && !HAS_TABLE {
            return low_stack::multiply_generator(scalar);
        }
        line::encode(&engine::multiply_generator::<Self>(scalar))
    }

    fn agree(secret: &[u8; 32], peer: &Fp25519) -> [u8; 32] {
        if mcu::PREFERRED {
            return low_stack::agree(secret, peer);
        }
        engine::agree::<Self>(secret, Self::MULTIPLIER_BITS, peer)
    }

    fn verify_vartime(claim: &Claim<'_, Self>) -> bool {
        if mcu::PREFERRED {
            return low_stack::verify_vartime(claim);
        }
        engine::verify_vartime(claim)
    }

    fn multiply_generator_batch(scalars: &[Self::Scalar], results: &mut [[u8; 32]]) {
        engine::multiply_generator_batch::<Self>(scalars, results);
    }

    fn agree_batch(secret: &[u8; 32], peers: &[&Fp25519], results: &mut [[u8; 32]]) {
        engine::agree_batch::<Self>(secret, Self::MULTIPLIER_BITS, peers, results);
    }

    fn verify_batch_vartime(claims: &[Claim<'_, Self>], verdicts: &mut [bool]) {
        engine::verify_batch_vartime(claims, verdicts);
    }
}
