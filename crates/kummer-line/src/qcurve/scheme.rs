//! Keys, Diffie-Hellman and verification.

use super::basis::Basis;
use super::curve::{A24, Point, QCurve1271, QScalar};
use super::multiscalar::{Multiscalar, halves};
use super::{djb, ladder};
use crate::comb::{self, Keyed};
use crate::encoding;
use crate::formulas::Model;
use crate::operations;
use core::fmt;
use kummer_core::table::{Row, Source, Table};
use kummer_core::{Claim, Kummer, Scalar, Scheme, generator_table, runs};
use kummer_field::fp127i::Fp127i;
use kummer_field::{Field, Mask, by_reference};
use zeroize::Zeroizing;

/// 1/4 modulo N.
const QUARTER: [u8; 32] =
    halves(0xe0cefc0c0e2aa935f2eb8eb6983255cd, 0x3ffffffffffffffffffffffffffffff);

/// A public key Q, with the images of \[4\]Q.
#[derive(Clone, Copy)]
pub struct Peer {
    x: Fp127i,
    basis: Basis,
    /// 1 or 0. A `bool` would leave padding, in which a copy could carry secrets off the stack.
    is_on_twist: u128,
}

/// The rest follows from x. On a large AVR `core` cannot print a `u128`.
impl fmt::Debug for Peer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Peer").field("x", &self.x).finish_non_exhaustive()
    }
}

const _: () = assert!(size_of::<Peer>() == 5 * size_of::<Fp127i>() + size_of::<u128>());

impl Peer {
    /// The multiscalar that takes \[4\]Q to \[challenge\]Q, if there is one.
    ///
    /// The curve's torsion is (Z/2)^2, so an even challenge, as every signature has, kills it.
    fn multiscalar_vartime(&self, challenge: &[u8; 32]) -> Option<Multiscalar> {
        (*by_reference(&self.is_on_twist) == 0 && challenge[0] & 1 == 0).then(|| {
            Multiscalar::decompose(&(QScalar::reduce(challenge) * QScalar::reduce(&QUARTER)))
        })
    }
}

impl Keyed for QCurve1271 {
    const TABLE: Option<Table<'static>> = generator_table!("../comb/tables/qcurve1271.bin");
    const IS_ISOGENOUS: bool = true;
    const SQRT: fn(Fp127i) -> (Fp127i, Mask) = Fp127i::sqrt;
}

impl Scheme for QCurve1271 {
    type Scalar = QScalar;
    type Encoding = [u8; 32];
    /// A [`Multiscalar`], which acts on \[4\]Q.
    type Multiplier = [u8; 32];
    type Peer = Peer;

    const GENERATOR: Point = [Fp127i::new(2, 0), Fp127i::ONE];
    const CHALLENGE_BITS: usize = QScalar::BITS;
    const GENERATOR_TABLE: Option<Table<'static>> = comb::blocks(Self::TABLE);

    fn encode(p: &Point) -> [u8; 32] {
        encoding::encode(p)
    }

    fn decode_vartime(bytes: &[u8; 32]) -> Option<Point> {
        encoding::decode_vartime(bytes)
    }

    fn check_vartime(p: &Point, q: &Point, r: &Point) -> bool {
        Model::Montgomery { a24: A24 }.check_vartime([p, q, r], |x, a24| x * a24)
    }

    fn prepare_vartime(p: &Point) -> Peer {
        let (basis, is_on_twist) = Basis::with_side(&Self::double(&Self::double(p)));
        Peer {
            x: encoding::affine_vartime(p),
            basis,
            is_on_twist: is_on_twist.holds_vartime().into(),
        }
    }

    fn multiply_generator(scalar: &QScalar) -> [u8; 32] {
        operations::multiply_generator::<Self>(scalar)
    }

    fn agree(secret: &[u8; 32], peer: &Peer) -> [u8; 32] {
        encoding::encode(&peer.basis.djb(&Zeroizing::new(Multiscalar::from_bytes(secret))))
    }

    fn multiply_generator_batch(scalars: &[QScalar], results: &mut [[u8; 32]]) {
        operations::multiply_generator_batch::<Self>(scalars, results);
    }

    fn agree_batch(secret: &[u8; 32], peers: &[&Peer], results: &mut [[u8; 32]]) {
        let secret = Zeroizing::new(Multiscalar::from_bytes(secret));
        for (peers, results) in runs(peers, results) {
            let item = |i: usize| (&*secret, &peers[i].basis.differences);
            encoding::encode_all(results, &mut |points| djb::multiply_batch(&item, points));
        }
    }

    #[inline] // So that a build with tables does not compile it.
    fn multiply_generator_by_ladder(scalars: &[[u8; 32]], results: &mut [Point]) {
        let basis = Basis::new(&Self::GENERATOR);
        for (scalar, result) in scalars.iter().zip(results) {
            *result = basis.djb(&Zeroizing::new(Multiscalar::decompose(&QScalar::reduce(scalar))));
        }
    }

    fn multiply_keys_vartime(claims: &[Claim<'_, Self>], results: &mut [Point]) {
        const IDLE: &Multiscalar = &Multiscalar { a: 0, b: 0 };
        for (claims, results) in claims.chunks(8).zip(results.chunks_mut(8)) {
            let mut multiscalars = [None; 8];
            for (multiscalar, claim) in multiscalars.iter_mut().zip(claims) {
                *multiscalar = claim.key.multiscalar_vartime(claim.challenge);
            }
            let item = |i: usize| {
                (multiscalars[i].as_ref().unwrap_or(IDLE), &claims[i].key.basis.differences)
            };
            djb::multiply_batch(&item, results);
            for ((claim, result), multiscalar) in claims.iter().zip(results).zip(&multiscalars) {
                if multiscalar.is_none() {
                    *result = ladder::multiply(claim.challenge, Self::CHALLENGE_BITS, &claim.key.x);
                }
            }
        }
    }

    fn multiply_by_comb_vartime(scalars: &[[u8; 32]], tables: &[Table<'_>], points: &mut [Point]) {
        comb::multiply_unreduced::<Self>(Source::Public(tables), scalars, points);
    }

    fn write_peer_table_vartime(peer: &Peer, table: &mut [Row]) -> bool {
        Self::write_key_table_vartime(peer, table)
    }

    fn agree_by_table(_: &[u8; 32], scalar: &QScalar, table: Table<'_>) -> [u8; 32] {
        operations::agree_by_table::<Self>(scalar, table)
    }

    fn write_key_table_vartime(key: &Peer, table: &mut [Row]) -> bool {
        comb::write_key_table_vartime::<Self>(&key.x, table)
    }
}
