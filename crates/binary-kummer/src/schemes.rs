//! BKL251 as a [`Scheme`]: keys, Diffie-Hellman and qDSA's verification, singly and in batches.

use crate::clamp::CLAMPED_BITS;
use crate::comb::digits::{GENERATOR_TABLE, ROWS};
use crate::comb::{builder, sum};
use crate::curves::{BKL251_BASE, Bkl251, Bkl251Formulas, Order, SMALL_BASE};
use crate::formulas::Formulas;
use crate::kernels::dispatched::Dispatched;
use crate::kernels::points::{Point, affine, normalize};
use crate::ladders::{self, ANY_BASE};
use kummer_core::table::{Row, Source, Table};
use kummer_core::{Claim, Kummer, MAX_BATCH, PointError, Residue, Scalar, Scheme};
use kummer_core::{are_points_vartime, has_generator_order_vartime, runs};
use kummer_field::gf251::Gf251;
use kummer_field::guard::Wiped;
use kummer_field::word::words_for;
use kummer_field::{Field, Mask};

type ModOrder = Residue<Order, { words_for(256) }>;

impl Kummer for Bkl251 {
    type Field = Gf251;
    type Point = Point;
    const IDENTITY: Point = [Gf251::ONE, Gf251::ZERO];
    const TORSION: u8 = 4;

    fn double(p: &Point) -> Point {
        Bkl251Formulas::double(p.map(Dispatched)).map(|x| x.0)
    }

    fn differential_add(p: &Point, q: &Point, difference: &Point) -> Point {
        let [p, q, difference] = [p, q, difference].map(|point| point.map(Dispatched));
        Bkl251Formulas::sum(Bkl251Formulas::cross(p, q), difference).map(|x| x.0)
    }

    fn multiply(scalar: &[u8], p: &Point) -> Point {
        ladders::multiples::<ANY_BASE>(scalar, scalar.len().saturating_mul(8), &affine(p))[0]
    }
}

impl Scheme for Bkl251 {
    type Scalar = ModOrder;
    type Encoding = [u8; 32];
    /// The bytes of a [`Clamped`](crate::Clamped) scalar.
    type Multiplier = [u8; 32];
    /// The affine coordinate.
    type Peer = Gf251;

    const GENERATOR: Point = [Gf251::ONE, BKL251_BASE];
    const CHALLENGE_BITS: usize = ModOrder::BITS;
    const GENERATOR_TABLE: Option<Table<'static>> = GENERATOR_TABLE;

    fn encode(p: &Point) -> [u8; 32] {
        affine(p).to_bytes()
    }

    fn decode_vartime(bytes: &[u8; 32]) -> Option<Point> {
        let (x, is_canonical) = Gf251::from_bytes(bytes);
        is_canonical.holds_vartime().then_some([x, Gf251::ONE])
    }

    fn check_vartime(p: &Point, q: &Point, r: &Point) -> bool {
        let value = Bkl251Formulas::check(p.map(Dispatched), q.map(Dispatched), r.map(Dispatched));
        value.0.is_zero().holds_vartime() && are_points_vartime([p, q, r])
    }

    fn prepare_vartime(p: &Point) -> Gf251 {
        if p[1].equals(Gf251::ONE).holds_vartime() { p[0] } else { affine(p) }
    }

    fn parse_peer_vartime(bytes: &[u8; 32]) -> Result<Gf251, PointError> {
        let [x, _] = Self::decode_vartime(bytes).ok_or(PointError::Encoding)?;
        // [4](x : 1) has Z = b^2 x^4 (x + 1)^8.
        let is_small = x.is_zero() | x.equals(Gf251::ONE);
        if is_small.holds_vartime() { Err(PointError::SmallOrder) } else { Ok(x) }
    }

    fn multiply_generator(scalar: &ModOrder) -> [u8; 32] {
        let mut point = Wiped::new([Self::IDENTITY]);
        generator_times(&*Wiped::new([scalar.to_bytes()]), &mut *point);
        Self::encode(&point[0])
    }

    fn agree(secret: &[u8; 32], peer: &Gf251) -> [u8; 32] {
        Self::encode(&Wiped::new(ladders::multiples::<ANY_BASE>(secret, CLAMPED_BITS, peer))[0])
    }

    fn multiply_generator_batch(scalars: &[ModOrder], results: &mut [[u8; 32]]) {
        let mut bytes = Wiped::new([[0; 32]; MAX_BATCH]);
        for (scalars, results) in runs(scalars, results) {
            bytes.iter_mut().zip(scalars).for_each(|(bytes, scalar)| *bytes = scalar.to_bytes());
            encode_all(results, &|points| generator_times(&bytes[..scalars.len()], points));
        }
    }

    fn agree_batch(secret: &[u8; 32], peers: &[&Gf251], results: &mut [[u8; 32]]) {
        for (peers, results) in runs(peers, results) {
            encode_all(results, &|points| {
                ladders::multiply_each(&|i| (secret, peers[i]), CLAMPED_BITS, points)
            });
        }
    }

    fn multiply_keys_vartime(claims: &[Claim<'_, Self>], points: &mut [Point]) {
        ladders::multiply_each(&|i| (claims[i].challenge, claims[i].key), ModOrder::BITS, points);
    }

    #[inline] // So that a build with tables does not compile it.
    fn multiply_generator_by_ladder(scalars: &[[u8; 32]], points: &mut [Point]) {
        if let ([scalar], [point]) = (scalars, &mut *points) {
            *point = ladders::multiples::<SMALL_BASE>(scalar, ModOrder::BITS, &BKL251_BASE)[0];
        } else {
            ladders::multiply_each(&|i| (&scalars[i], &BKL251_BASE), ModOrder::BITS, points);
        }
        scalars
            .iter()
            .zip(points)
            .for_each(|(scalar, point)| from_base_to_generator(scalar, point));
    }

    fn write_key_table_vartime(key: &Gf251, table: &mut [Row]) -> bool {
        // The comb's group law is complete on the points of order N, and on no others.
        let can_have_one = const { GENERATOR_TABLE.is_some() }
            && table.len() == ROWS
            && !key.is_zero().holds_vartime()
            && has_generator_order_vartime::<Self>(&[*key, Gf251::ONE]);
        if can_have_one {
            builder::write_table(affine(&[Gf251::ONE, *key]), table);
        }
        can_have_one
    }

    fn write_peer_table_vartime(peer: &Gf251, table: &mut [Row]) -> bool {
        Self::write_key_table_vartime(peer, table)
    }

    fn agree_by_table(_: &[u8; 32], scalar: &ModOrder, table: Table<'_>) -> [u8; 32] {
        let mut point = Wiped::new([Self::IDENTITY]);
        if const { GENERATOR_TABLE.is_some() } {
            let scalars = Wiped::new([scalar.to_bytes()]);
            sum::multiply(Source::Secret(table), &*scalars, &mut *point);
        }
        Self::encode(&point[0])
    }

    fn multiply_by_comb_vartime(scalars: &[[u8; 32]], tables: &[Table<'_>], points: &mut [Point]) {
        if const { GENERATOR_TABLE.is_some() } {
            sum::multiply(Source::Public(tables), scalars, points);
        }
    }
}

/// \[scalar\]G for each scalar under the order, in constant time.
fn generator_times(scalars: &[[u8; 32]], points: &mut [Point]) {
    if const { GENERATOR_TABLE.is_none() } {
        return Bkl251::multiply_generator_by_ladder(scalars, points);
    }
    sum::multiply(Source::Secret(GENERATOR_TABLE.unwrap_or_default()), scalars, points);
}

/// The base is G plus the point of order 2, and adding that exchanges the coordinates.
fn from_base_to_generator(scalar: &[u8; 32], [x, z]: &mut Point) {
    Gf251::swap(Mask::from_bit(scalar[0].into()), x, z);
}

/// Encodes the at most [`MAX_BATCH`] points that `fill` makes, which share their inversions.
fn encode_all(results: &mut [[u8; 32]], fill: &dyn Fn(&mut [Point])) {
    let mut points = Wiped::new([Bkl251::IDENTITY; MAX_BATCH]);
    let mut affine = Wiped::new([Gf251::ZERO; MAX_BATCH]);
    let (points, affine) = (&mut points[..results.len()], &mut affine[..results.len()]);
    fill(points);
    normalize(points, affine);
    results.iter_mut().zip(affine).for_each(|(result, x)| *result = x.to_bytes());
}
