//! The operations of the signature layer.

use crate::curves::{Exponent, GENERATOR, GaudrySchost, ORDER_BITS, Point};
use crate::formulas::{self, Surface, contains};
use crate::kernels::check::check_vartime;
use crate::kernels::low_stack;
use crate::ladders::Items;
use crate::{comb, encoding, half_ladder, ladders, operations};
use kummer_core::table::{Row, Table};
use kummer_core::{
    Claim, Kummer, MAX_BATCH, PointError, Scheme, has_generator_order_vartime, runs,
};
use kummer_field::fp127::Fp127;
use kummer_field::{Field, dispatch};

impl Kummer for GaudrySchost {
    type Field = Fp127;
    type Point = Point;
    const IDENTITY: Point = Self::MU;
    const TORSION: u8 = <Self as Surface>::TORSION;

    #[inline] // No operation on keys calls this or the next, so only their callers compile them.
    fn double(p: &Point) -> Point {
        formulas::double::<Self>(p)
    }

    #[inline]
    fn differential_add(p: &Point, q: &Point, difference: &Point) -> Point {
        formulas::differential_add::<Self>(p, q, difference)
    }

    fn multiply(scalar: &[u8], p: &Point) -> Point {
        dispatch!(WideAndLight, |engine| ladders::multiply(
            engine,
            scalar,
            8 * scalar.len(),
            p,
            None
        ))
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
    const GENERATOR_TABLE: Option<Table<'static>> = comb::TABLE;
    const PARSES_IN_LANES: bool = true;
    const PEER_TABLE_ROWS: usize = if comb::TABLE.is_some() { half_ladder::ROWS } else { 0 };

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

    #[inline] // Verification has points of the surface already, and does not call this.
    fn check_vartime(p: &Point, q: &Point, r: &Point) -> bool {
        [p, q, r].iter().all(|point| contains::<Self>(point).holds_vartime())
            && check_vartime::<Self>(p, q, r)
    }

    fn prepare_vartime(p: &Point) -> Point {
        *p
    }

    fn parse_peer_vartime(bytes: &[u8; 32]) -> Result<Point, PointError> {
        low_stack::parse_peer_vartime(bytes)
    }

    fn multiply_generator(scalar: &Exponent) -> [u8; 32] {
        dispatch!(WideAndLight, |engine| operations::multiply_generator(engine, scalar))
    }

    fn agree(secret: &[u8; 32], peer: &Point) -> [u8; 32] {
        dispatch!(WideAndLight, |engine| operations::agree(engine, secret, peer))
    }

    fn verify_vartime(claim: &Claim<'_, Self>) -> bool {
        dispatch!(WideAndLight, |engine| operations::verify_vartime(engine, claim))
    }

    fn multiply_generator_batch(scalars: &[Exponent], results: &mut [[u8; 32]]) {
        for (scalars, results) in runs(scalars, results) {
            let points = &mut [GENERATOR; MAX_BATCH][..scalars.len()];
            dispatch!(WideAndLight, |engine| operations::generator_times::<_, MAX_BATCH>(
                engine, scalars, points
            ));
            encoding::encode_all(points, results);
        }
    }

    fn agree_batch(secret: &[u8; 32], peers: &[&Point], results: &mut [[u8; 32]]) {
        for (peers, results) in runs(peers, results) {
            let points = &mut [GENERATOR; MAX_BATCH][..peers.len()];
            dispatch!(WideAndLight, |engine| ladders::multiply_each(
                engine,
                &|i| (secret, peers[i]),
                points
            ));
            encoding::encode_all(points, results);
        }
    }

    fn decode_batch_vartime(encodings: &[[u8; 32]], put: &mut dyn FnMut(usize, Option<Point>)) {
        for (eight, first) in encodings.chunks(8).zip((0..).step_by(8)) {
            let put = &mut |i, point| put(first + i, point);
            operations::decode_eight_vartime(&|i| &eight[i], eight.len(), put);
        }
    }

    #[inline] // So that only a program that parses in batches compiles it.
    fn accept_peer_vartime(p: Point) -> Result<Point, PointError> {
        let is_sound = p.iter().all(|x| !x.is_zero().holds_vartime())
            && !low_stack::doubles_to_identity_vartime(&p, 1);
        // The single call names the cause.
        if is_sound { Ok(p) } else { Self::parse_peer_vartime(&Self::encode(&p)) }
    }

    fn multiply_keys_vartime(claims: &[Claim<'_, Self>], points: &mut [Point]) {
        let items: Items<'_> = &|i| (claims[i].challenge, claims[i].key);
        dispatch!(WideAndLight, |engine| ladders::multiply_each(engine, items, points));
    }

    fn multiply_generator_by_ladder(scalars: &[[u8; 32]], points: &mut [Point]) {
        let items: Items<'_> = &|i| (&scalars[i], &GENERATOR);
        dispatch!(WideAndLight, |engine| ladders::multiply_each(engine, items, points));
    }

    fn check_claims_vartime(
        claims: &[Claim<'_, Self>],
        p: &[Point],
        q: &[Point],
        verdicts: &mut [bool],
    ) {
        operations::check_claims_vartime(claims, p, q, verdicts);
    }

    fn write_key_table_vartime(key: &Point, table: &mut [Row]) -> bool {
        (const { comb::TABLE.is_some() })
            && has_generator_order_vartime::<Self>(key)
            && comb::write_key_table_vartime(key, table)
    }

    #[inline] // So that only a program that prepares a peer compiles it.
    fn write_peer_table_vartime(peer: &Point, table: &mut [Row]) -> bool {
        (const { comb::TABLE.is_some() })
            && table.try_into().is_ok_and(|table| half_ladder::write_table_vartime(peer, table))
    }

    fn agree_by_table(secret: &[u8; 32], _: &Exponent, table: Table<'_>) -> [u8; 32] {
        if const { comb::TABLE.is_none() } {
            unreachable!("only a build with tables prepares a peer");
        }
        let table = table.try_into().expect("the table is one that was written for a peer");
        encoding::encode(dispatch!(WideAndLight, |engine| half_ladder::multiply(
            engine, secret, table
        )))
    }

    fn multiply_by_comb_vartime(scalars: &[[u8; 32]], tables: &[Table<'_>], points: &mut [Point]) {
        dispatch!(WideAndLight, |engine| comb::multiply_vartime(engine, scalars, tables, points));
    }
}
