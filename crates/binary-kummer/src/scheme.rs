//! Keys, Diffie-Hellman and qDSA's verification on BKL251, singly and in batches.

use crate::bkl251::{BASE, Bkl251, Bkl251Formulas};
use crate::clamp::CLAMPED_BITS;
use crate::engine::{Affine, Engine, Operation, Point, join, normalize, padded, run, split, store};
use crate::formulas::Base;
use crate::ladders::{FourScalars, left_to_right};
use crate::{bitsliced, fixed_base};
use core::slice;
use kummer_core::{
    Claim, Kummer, MAX_BATCH, Modulus, PointError, Residue, Scalar, Scheme, are_points, runs,
};
use kummer_field::gf251::{Gf251, Gf251Lanes};
use kummer_field::outline;
use kummer_field::word::words_for;
use kummer_field::{Field, array};
use zeroize::Zeroizing;

/// From this many ladders on, 64 bitsliced ones cost less than portable ones taken singly.
const BITSLICED_FROM: usize = 42;

/// The generator's order N.
#[derive(Clone, Copy)]
pub struct Order;

impl Modulus for Order {
    type Bytes = [u8; 32];
    const DECIMAL: &'static str =
        "904625697166532776746648320380374280087573892165070460659900068401211992033";
}

type ModOrder = Residue<Order, { words_for(256) }>;

impl Scheme for Bkl251 {
    type Scalar = ModOrder;
    type Encoding = [u8; 32];
    /// The bytes of a [`Clamped`](crate::Clamped) scalar.
    type Multiplier = [u8; 32];
    /// The affine coordinate.
    type Peer = Gf251;

    const GENERATOR: Point = [Gf251::ONE, Gf251::from_words([BASE, 0, 0, 0])];
    const CHALLENGE_BITS: usize = ModOrder::BITS;

    fn encode(p: &Point) -> [u8; 32] {
        run(Affine(*p)).to_bytes()
    }

    fn decode_vartime(bytes: &[u8; 32]) -> Option<Point> {
        let (x, is_canonical) = Gf251::from_bytes(bytes);
        is_canonical.holds_vartime().then_some([x, Gf251::ONE])
    }

    fn check_vartime(p: &Point, q: &Point, r: &Point) -> bool {
        (are_points([p, q, r]) & Bkl251Formulas::check(*p, *q, *r).is_zero()).holds_vartime()
    }

    fn prepare_vartime(p: &Point) -> Gf251 {
        if p[1].equals(Gf251::ONE).holds_vartime() { p[0] } else { run(Affine(*p)) }
    }

    fn parse_peer_vartime(bytes: &[u8; 32]) -> Result<Gf251, PointError> {
        let [x, _] = Self::decode_vartime(bytes).ok_or(PointError::Encoding)?;
        // [4](x : 1) has Z = b^2 x^4 (x + 1)^8.
        let is_small = x.is_zero() | x.equals(Gf251::ONE);
        if is_small.holds_vartime() { Err(PointError::SmallOrder) } else { Ok(x) }
    }

    fn multiply_generator(scalar: &ModOrder) -> [u8; 32] {
        let mut result = [[0; 32]];
        run(Generate::<1>(slice::from_ref(scalar), &mut result));
        result[0]
    }

    fn agree(secret: &[u8; 32], peer: &Gf251) -> [u8; 32] {
        let mut result = [[0; 32]];
        run(Agree::<1>(secret, &[peer], &mut result));
        result[0]
    }

    fn verify_vartime(claim: &Claim<'_, Self>) -> bool {
        let mut verdict = [false];
        run(Verify::<1>(slice::from_ref(claim), &mut verdict));
        verdict[0]
    }

    fn multiply_generator_batch(scalars: &[ModOrder], results: &mut [[u8; 32]]) {
        for (scalars, results) in runs(scalars, results) {
            run(Generate::<MAX_BATCH>(scalars, results));
        }
    }

    fn agree_batch(secret: &[u8; 32], peers: &[&Gf251], results: &mut [[u8; 32]]) {
        for (peers, results) in runs(peers, results) {
            run(Agree::<MAX_BATCH>(secret, peers, results));
        }
    }

    fn verify_batch_vartime(claims: &[Claim<'_, Self>], verdicts: &mut [bool]) {
        for (claims, verdicts) in runs(claims, verdicts) {
            run(Verify::<MAX_BATCH>(claims, verdicts));
        }
    }
}

/// Replaces each (x : 1) of `points` by its multiple by the low `length` bits of its scalar.
///
/// `MOST` bounds their number, which keeps the batch kernels out of single operations.
pub fn multiply_each<E: Engine, const MOST: usize>(
    engine: E,
    scalars: &[&[u8; 32]],
    length: usize,
    points: &mut [Point],
) {
    // Smaller machines have neither the word nor the stack for bitslicing.
    if const { MOST > 1 && !E::HAS_CARRYLESS && cfg!(target_pointer_width = "64") }
        && points.len() >= BITSLICED_FROM
    {
        return bitsliced::multiply_points::<E::Words>(engine, scalars, length, points);
    }
    let count = E::BinaryLanes::COUNT;
    for (scalars, points) in scalars.chunks(count).zip(points.chunks_mut(count)) {
        if const { MOST > 1 && E::BinaryLanes::COUNT > 1 } && points.len() > 1 {
            multiply_in_lanes(engine, FourScalars(padded(scalars, &[0; 32])), length, points);
        } else {
            points[0] = crate::engine::ladder(engine, scalars[0], length, points[0][0])[0];
        }
    }
}

fn multiply_in_lanes<E: Engine>(
    engine: E,
    scalars: FourScalars<'_>,
    length: usize,
    points: &mut [Point],
) {
    outline!(engine, {
        let [x, _] = join::<E::BinaryLanes>(engine, padded(points, Bkl251::GENERATOR));
        let one = E::BinaryLanes::splat(engine, Gf251::ONE);
        let multiples = left_to_right::<Bkl251Formulas, _, _>(&scalars, length, Base::new(x), one);
        store(points, split(multiples[0]));
    });
}

/// Encodes at most `MOST` points, which share their inversions.
fn encode_each<E: Engine, const MOST: usize>(
    engine: E,
    points: &[Point],
    results: &mut [[u8; 32]],
) {
    let mut affine = Zeroizing::new([Gf251::ZERO; MOST]);
    normalize(engine, points, &mut affine[..points.len()]);
    for (result, x) in results.iter_mut().zip(&affine[..points.len()]) {
        *result = x.to_bytes();
    }
}

/// The encoded multiples of the generator by at most `MOST` scalars.
struct Generate<'a, const MOST: usize>(&'a [ModOrder], &'a mut [[u8; 32]]);

impl<const MOST: usize> Operation for Generate<'_, MOST> {
    type Output = ();

    fn on<E: Engine>(self, engine: E) {
        let mut scalars = Zeroizing::new([[0; 32]; MOST]);
        for (bytes, scalar) in scalars.iter_mut().zip(self.0) {
            *bytes = scalar.to_bytes();
        }
        let mut points = Zeroizing::new([Bkl251::IDENTITY; MOST]);
        let (scalars, points) = (&scalars.each_ref()[..self.0.len()], &mut points[..self.0.len()]);
        fixed_base::multiply_each::<E, MOST>(engine, scalars, points);
        encode_each::<E, MOST>(engine, points, self.1);
    }
}

/// The secrets shared with at most `MOST` peers.
struct Agree<'a, const MOST: usize>(&'a [u8; 32], &'a [&'a Gf251], &'a mut [[u8; 32]]);

impl<const MOST: usize> Operation for Agree<'_, MOST> {
    type Output = ();

    fn on<E: Engine>(self, engine: E) {
        let mut points = Zeroizing::new([Bkl251::IDENTITY; MOST]);
        let points = &mut points[..self.1.len()];
        for (point, &&x) in points.iter_mut().zip(self.1) {
            *point = [x, Gf251::ONE];
        }
        multiply_each::<E, MOST>(engine, &[self.0; MOST][..points.len()], CLAMPED_BITS, points);
        encode_each::<E, MOST>(engine, points, self.2);
    }
}

/// The verdicts on at most `MOST` claims.
struct Verify<'a, const MOST: usize>(&'a [Claim<'a, Bkl251>], &'a mut [bool]);

impl<const MOST: usize> Operation for Verify<'_, MOST> {
    type Output = ();

    fn on<E: Engine>(self, engine: E) {
        let Self(claims, verdicts) = self;
        let (mut responses, mut challenges) = ([&[0; 32]; MOST], [&[0; 32]; MOST]);
        let [mut p, mut q] = [[Bkl251::IDENTITY; MOST]; 2];
        for (i, claim) in claims.iter().enumerate() {
            (responses[i], challenges[i]) = (claim.response, claim.challenge);
            q[i] = [*claim.key, Gf251::ONE];
        }
        let (count, length) = (claims.len(), Bkl251::CHALLENGE_BITS);
        fixed_base::multiply_each::<E, MOST>(engine, &responses[..count], &mut p[..count]);
        multiply_each::<E, MOST>(engine, &challenges[..count], length, &mut q[..count]);

        let lanes = E::BinaryLanes::COUNT;
        let items = claims.chunks(lanes).zip(verdicts.chunks_mut(lanes));
        for ((claims, verdicts), (p, q)) in items.zip(p.chunks(lanes).zip(q.chunks(lanes))) {
            let r = array!(|i| claims.get(i).and_then(|c| Bkl251::decode_vartime(c.commitment)));
            store(verdicts, check_in_lanes_vartime(engine, p, q, r));
        }
    }
}

/// Whether each R decoded, and is P + Q or P - Q.
fn check_in_lanes_vartime<E: Engine>(
    engine: E,
    p: &[Point],
    q: &[Point],
    r: [Option<Point>; 4],
) -> [bool; 4] {
    let spare = Bkl251::IDENTITY;
    let points = [padded(p, spare), padded(q, spare), r.map(|r| r.unwrap_or(spare))];
    let values = outline!(engine, {
        let [p, q, r] = array!(|i| join::<E::BinaryLanes>(engine, points[i]));
        Bkl251Formulas::check(p, q, r).to_array()
    });
    array!(|lane| {
        let holds = are_points([&points[0][lane], &points[1][lane]]) & values[lane].is_zero();
        r[lane].is_some() && holds.holds_vartime()
    })
}
