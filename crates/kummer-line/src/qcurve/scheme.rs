//! Keys, Diffie-Hellman and verification.

use super::multiscalar::halves;
use super::{A24, Basis, Multiscalar, Point, QCurve1271, QScalar, djb, ladder};
use crate::line;
use crate::montgomery::formulas::check;
use kummer_core::{Claim, Kummer, MAX_BATCH, Scalar, Scheme, are_points, runs};
use kummer_field::fp127i::Fp127i;
use kummer_field::{Field, invert_all};
use zeroize::Zeroizing;

/// 1/4 modulo N.
const QUARTER: [u8; 32] =
    halves(0xe0cefc0c0e2aa935f2eb8eb6983255cd, 0x3ffffffffffffffffffffffffffffff);

/// A public key Q, with the images of \[4\]Q.
#[derive(Clone, Copy, Debug)]
pub struct Peer {
    x: Fp127i,
    basis: Basis,
    /// 1 or 0. A `bool` would leave padding, in which a copy could carry secrets off the stack.
    is_on_twist: u128,
}

const _: () = assert!(size_of::<Peer>() == 5 * size_of::<Fp127i>() + size_of::<u128>());

impl Peer {
    /// The multiscalar that takes \[4\]Q to \[challenge\]Q, if there is one.
    ///
    /// The curve's torsion is (Z/2)^2, so an even challenge, as every signature has, kills it.
    fn multiscalar_vartime(&self, challenge: &[u8; 32]) -> Option<Multiscalar> {
        (self.is_on_twist == 0 && challenge[0] & 1 == 0).then(|| {
            Multiscalar::decompose(&(QScalar::reduce(challenge) * QScalar::reduce(&QUARTER)))
        })
    }

    /// \[challenge\]Q.
    fn multiply_vartime(&self, challenge: &[u8; 32]) -> Point {
        match self.multiscalar_vartime(challenge) {
            Some(multiscalar) => self.basis.djb(&multiscalar),
            None => ladder::multiply(challenge, QCurve1271::CHALLENGE_BITS, &self.x),
        }
    }
}

/// \[scalar\]G.
fn generator_times(scalar: &[u8; 32]) -> Point {
    #[cfg(feature = "tables")]
    return crate::fixed_base::multiply::<QCurve1271>(scalar);
    #[cfg(not(feature = "tables"))]
    Basis::new(&QCurve1271::GENERATOR)
        .djb(&Zeroizing::new(Multiscalar::decompose(&QScalar::reduce(scalar))))
}

/// [`generator_times`] for each scalar.
fn generator_times_each(scalars: &[[u8; 32]], results: &mut [Point]) {
    #[cfg(feature = "tables")]
    crate::fixed_base::multiply_batch::<QCurve1271>(scalars, results);
    #[cfg(not(feature = "tables"))]
    for (scalar, result) in scalars.iter().zip(results) {
        *result = generator_times(scalar);
    }
}

/// Encodes at most [`MAX_BATCH`] points, with one inversion.
fn encode_each(points: &[Point], results: &mut [[u8; 32]]) {
    let mut buffers = Zeroizing::new([[Fp127i::ZERO; MAX_BATCH]; 2]);
    let [inverses, scratch] = &mut *buffers;
    for (inverse, point) in inverses.iter_mut().zip(points) {
        *inverse = point[1];
    }
    invert_all(&mut inverses[..points.len()], &mut scratch[..points.len()]);
    for ((point, inverse), result) in points.iter().zip(inverses).zip(results) {
        *result = (point[0] * *inverse).to_bytes();
    }
}

/// Whether the commitment decodes, and is P + Q or P - Q.
fn holds_vartime(p: &Point, q: &Point, commitment: &[u8; 32]) -> bool {
    QCurve1271::decode_vartime(commitment).is_some_and(|r| QCurve1271::check_vartime(p, q, &r))
}

impl Scheme for QCurve1271 {
    type Scalar = QScalar;
    type Encoding = [u8; 32];
    /// A [`Multiscalar`], which acts on \[4\]Q.
    type Multiplier = [u8; 32];
    type Peer = Peer;

    const GENERATOR: Point = [Fp127i::new(2, 0), Fp127i::ONE];
    const CHALLENGE_BITS: usize = QScalar::BITS;

    fn encode(p: &Point) -> [u8; 32] {
        line::encode(p)
    }

    fn decode_vartime(bytes: &[u8; 32]) -> Option<Point> {
        line::decode_vartime(bytes)
    }

    fn check_vartime(p: &Point, q: &Point, r: &Point) -> bool {
        (are_points([p, q, r]) & check(p, q, r, A24).is_zero()).holds_vartime()
    }

    fn prepare_vartime(p: &Point) -> Peer {
        let (basis, is_on_twist) = Basis::with_side(&Self::double(&Self::double(p)));
        Peer { x: line::affine_vartime(p), basis, is_on_twist: is_on_twist.holds_vartime().into() }
    }

    fn multiply_generator(scalar: &QScalar) -> [u8; 32] {
        line::encode(&generator_times(&Zeroizing::new(scalar.to_bytes())))
    }

    fn agree(secret: &[u8; 32], peer: &Peer) -> [u8; 32] {
        line::encode(&peer.basis.djb(&Zeroizing::new(Multiscalar::from_bytes(secret))))
    }

    fn verify_vartime(claim: &Claim<'_, Self>) -> bool {
        let q = claim.key.multiply_vartime(claim.challenge);
        holds_vartime(&generator_times(claim.response), &q, claim.commitment)
    }

    fn multiply_generator_batch(scalars: &[QScalar], results: &mut [[u8; 32]]) {
        for (scalars, results) in runs(scalars, results) {
            let mut bytes = Zeroizing::new([[0; 32]; MAX_BATCH]);
            for (bytes, scalar) in bytes.iter_mut().zip(scalars) {
                *bytes = scalar.to_bytes();
            }
            let mut points = Zeroizing::new([Self::IDENTITY; MAX_BATCH]);
            generator_times_each(&bytes[..scalars.len()], &mut points[..scalars.len()]);
            encode_each(&points[..scalars.len()], results);
        }
    }

    fn agree_batch(secret: &[u8; 32], peers: &[&Peer], results: &mut [[u8; 32]]) {
        let secrets = Zeroizing::new([Multiscalar::from_bytes(secret); MAX_BATCH]);
        for (peers, results) in runs(peers, results) {
            let count = peers.len();
            let bases: [_; MAX_BATCH] =
                core::array::from_fn(|i| &peers[i.min(count - 1)].basis.differences);
            let mut points = Zeroizing::new([Self::IDENTITY; MAX_BATCH]);
            djb::multiply_batch(&secrets[..count], &bases[..count], &mut points[..count]);
            encode_each(&points[..count], results);
        }
    }

    fn verify_batch_vartime(claims: &[Claim<'_, Self>], verdicts: &mut [bool]) {
        for (claims, verdicts) in runs(claims, verdicts) {
            let count = claims.len();
            let claim = |i: usize| &claims[i.min(count - 1)];
            let mut p = [Self::IDENTITY; MAX_BATCH];
            let responses: [_; MAX_BATCH] = core::array::from_fn(|i| *claim(i).response);
            generator_times_each(&responses[..count], &mut p[..count]);

            let mut multiscalars = [Multiscalar { a: 0, b: 0 }; MAX_BATCH];
            let mut needs_ladder = [true; MAX_BATCH];
            for (i, claim) in claims.iter().enumerate() {
                if let Some(multiscalar) = claim.key.multiscalar_vartime(claim.challenge) {
                    (multiscalars[i], needs_ladder[i]) = (multiscalar, false);
                }
            }
            let bases: [_; MAX_BATCH] = core::array::from_fn(|i| &claim(i).key.basis.differences);
            let mut q = [Self::IDENTITY; MAX_BATCH];
            djb::multiply_batch(&multiscalars[..count], &bases[..count], &mut q[..count]);

            for (i, (claim, verdict)) in claims.iter().zip(verdicts).enumerate() {
                if needs_ladder[i] {
                    q[i] = claim.key.multiply_vartime(claim.challenge);
                }
                *verdict = holds_vartime(&p[i], &q[i], claim.commitment);
            }
        }
    }
}
