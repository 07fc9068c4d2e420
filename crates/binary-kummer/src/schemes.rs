//! BKL251 as a [`Scheme`]: keys, Diffie-Hellman and qDSA's verification, singly and in batches.

use crate::clamp::CLAMPED_BITS;
use crate::comb::digits::{GENERATOR_TABLE, ROWS};
use crate::comb::{builder, sum};
use crate::curves::{BKL251_BASE, Bkl251, Bkl251Formulas, Order, SMALL_BASE};
use crate::kernels::dispatched::Dispatched;
use crate::kernels::points::{Point, affine, normalize};
use crate::ladders::{self, ANY_BASE};
use kummer_core::table::{Row, Source, Table};
use kummer_core::{Claim, Kummer, MAX_BATCH, PointError, Residue, Scalar, Scheme};
use kummer_core::{are_points_vartime, has_generator_order_vartime, runs};
use kummer_field::gf251::Gf251;
use kummer_field::word::words_for;
use kummer_field::{Field, Mask};
use zeroize::Zeroizing;

type ModOrder = Residue<Order, { words_for(256) }>;

/// Without the generator's table there is no comb, and no key has a table.
const HAS_COMB: bool = GENERATOR_TABLE.is_some();
const TABLES: [Table<'static>; 1] = [if let Some(table) = GENERATOR_TABLE { table } else { &[] }];
const SECRET: Source<'static> = Source::Secret(TABLES[0]);
const PUBLIC: Source<'static> = Source::Public(&TABLES);

impl Scheme for Bkl251 {
    type Scalar = ModOrder;
    type Encoding = [u8; 32];
    /// The bytes of a [`Clamped`](crate::Clamped) scalar.
    type Multiplier = [u8; 32];
    /// The affine coordinate.
    type Peer = Gf251;

    const GENERATOR: Point = [Gf251::ONE, BKL251_BASE];
    const CHALLENGE_BITS: usize = ModOrder::BITS;
    const KEY_TABLE_ROWS: usize = if HAS_COMB { ROWS } else { 0 };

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
        let scalar = Zeroizing::new(scalar.to_bytes());
        Self::encode(&Zeroizing::new(generator_times(SECRET, &scalar)))
    }

    fn agree(secret: &[u8; 32], peer: &Gf251) -> [u8; 32] {
        Self::encode(&Zeroizing::new(ladders::multiples::<ANY_BASE>(secret, CLAMPED_BITS, peer))[0])
    }

    fn verify_vartime(claim: &Claim<'_, Self>) -> bool {
        let [q, _] = ladders::multiples::<ANY_BASE>(claim.challenge, ModOrder::BITS, claim.key);
        holds_vartime(claim, &generator_times(PUBLIC, claim.response), &q)
    }

    fn multiply_generator_batch(scalars: &[ModOrder], results: &mut [[u8; 32]]) {
        let mut bytes = Zeroizing::new([[0; 32]; MAX_BATCH]);
        for (scalars, results) in runs(scalars, results) {
            bytes.iter_mut().zip(scalars).for_each(|(bytes, scalar)| *bytes = scalar.to_bytes());
            let scalars = &bytes.each_ref()[..scalars.len()];
            encode_all(results, &|points| generator_times_each(SECRET, scalars, points));
        }
    }

    fn agree_batch(secret: &[u8; 32], peers: &[&Gf251], results: &mut [[u8; 32]]) {
        for (peers, results) in runs(peers, results) {
            encode_all(results, &|points| {
                points.iter_mut().zip(peers).for_each(|(point, &&x)| *point = [x, Gf251::ONE]);
                ladders::multiply_each(&[secret; MAX_BATCH][..peers.len()], CLAMPED_BITS, points);
            });
        }
    }

    fn verify_batch_vartime(claims: &[Claim<'_, Self>], verdicts: &mut [bool]) {
        for (claims, verdicts) in runs(claims, verdicts) {
            verify_run_vartime(claims, &[], verdicts);
        }
    }

    fn write_key_table_vartime(key: &Gf251, table: &mut [Row]) -> bool {
        // The comb's group law is complete on the points of order N, and on no others.
        let can_have_one = const { HAS_COMB }
            && table.len() == ROWS
            && !key.is_zero().holds_vartime()
            && has_generator_order_vartime::<Self>(&[*key, Gf251::ONE]);
        if can_have_one {
            let mut index = 0;
            builder::for_each_row(affine(&[Gf251::ONE, *key]), &mut |row| {
                table[index] = row;
                index += 1;
            });
        }
        can_have_one
    }

    fn verify_prepared_vartime(claim: &Claim<'_, Self>, table: Table<'_>) -> bool {
        if const { HAS_COMB } && table.len() == ROWS {
            let q = sum::multiply(Source::Public(&[table]), claim.challenge);
            return holds_vartime(claim, &generator_times(PUBLIC, claim.response), &q);
        }
        Self::verify_vartime(claim)
    }

    fn verify_prepared_batch_vartime(
        claims: &[Claim<'_, Self>],
        tables: &[Table<'_>],
        verdicts: &mut [bool],
    ) {
        for ((claims, verdicts), tables) in runs(claims, verdicts).zip(tables.chunks(MAX_BATCH)) {
            let count = claims.len().min(tables.len());
            verify_run_vartime(&claims[..count], &tables[..count], &mut verdicts[..count]);
        }
    }
}

/// \[scalar\]G, for a scalar under the order.
fn generator_times(source: Source<'_>, scalar: &[u8; 32]) -> Point {
    if const { HAS_COMB } {
        return sum::multiply(source, scalar);
    }
    let [mut point, _] = ladders::multiples::<SMALL_BASE>(scalar, ModOrder::BITS, &BKL251_BASE);
    from_base_to_generator(scalar, &mut point);
    point
}

/// [`generator_times`] for each of at most [`MAX_BATCH`] scalars.
fn generator_times_each(source: Source<'_>, scalars: &[&[u8; 32]], points: &mut [Point]) {
    if const { HAS_COMB } {
        return sum::multiply_each(source, scalars, points);
    }
    points.fill([BKL251_BASE, Gf251::ONE]);
    ladders::multiply_each(scalars, ModOrder::BITS, points);
    scalars.iter().zip(points).for_each(|(scalar, point)| from_base_to_generator(scalar, point));
}

/// The base is G plus the point of order 2, and adding that exchanges the coordinates.
fn from_base_to_generator(scalar: &[u8; 32], [x, z]: &mut Point) {
    Gf251::swap(Mask::from_bit(scalar[0].into()), x, z);
}

/// Encodes the at most [`MAX_BATCH`] points that `fill` makes, which share their inversions.
fn encode_all(results: &mut [[u8; 32]], fill: &dyn Fn(&mut [Point])) {
    let mut points = Zeroizing::new([Bkl251::IDENTITY; MAX_BATCH]);
    let mut affine = Zeroizing::new([Gf251::ZERO; MAX_BATCH]);
    let (points, affine) = (&mut points[..results.len()], &mut affine[..results.len()]);
    fill(points);
    normalize(points, affine);
    results.iter_mut().zip(affine).for_each(|(result, x)| *result = x.to_bytes());
}

/// Whether the commitment decodes, and is P + Q or P - Q.
fn holds_vartime(claim: &Claim<'_, Bkl251>, p: &Point, q: &Point) -> bool {
    Bkl251::decode_vartime(claim.commitment).is_some_and(|r| Bkl251::check_vartime(p, q, &r))
}

/// The verdicts on at most [`MAX_BATCH`] claims. `tables` has the table of each one's key, or is empty.
fn verify_run_vartime(claims: &[Claim<'_, Bkl251>], tables: &[Table<'_>], verdicts: &mut [bool]) {
    let (count, mut scalars) = (claims.len(), [&[0; 32]; MAX_BATCH]);
    let [p, q] = &mut [[Bkl251::IDENTITY; MAX_BATCH]; 2];
    scalars.iter_mut().zip(claims).for_each(|(scalar, claim)| *scalar = claim.response);
    generator_times_each(PUBLIC, &scalars[..count], &mut p[..count]);
    for (i, claim) in claims.iter().enumerate() {
        (scalars[i], q[i]) = (claim.challenge, [*claim.key, Gf251::ONE]);
    }

    // Neighbours that have tables share the comb, and the others the ladders.
    let has_table = |i: usize| tables.get(i).is_some_and(|table| table.len() == ROWS);
    let mut first = 0;
    while first < count {
        let end = (first..count).find(|&i| has_table(i) != has_table(first)).unwrap_or(count);
        let (scalars, q) = (&scalars[first..end], &mut q[first..end]);
        if const { HAS_COMB } && has_table(first) {
            sum::multiply_each(Source::Public(&tables[first..end]), scalars, q);
        } else {
            ladders::multiply_each(scalars, ModOrder::BITS, q);
        }
        first = end;
    }
    for (i, verdict) in verdicts.iter_mut().enumerate() {
        *verdict = holds_vartime(&claims[i], &p[i], &q[i]);
    }
}
