//! The operations of the signature layer.

use crate::curves::{Exponent, GENERATOR, GaudrySchost, ORDER_BITS, Point};
use crate::formulas::{self, Surface, contains};
use crate::kernels::check::check_vartime;
use crate::kernels::low_stack;
use crate::{comb, encoding, ladders, operations};
use kummer_core::table::{Row, Table};
use kummer_core::{Claim, Kummer, PointError, Scheme, has_generator_order_vartime};
use kummer_field::fp127::Fp127;
use kummer_field::{Field, mcu};

impl Kummer for GaudrySchost {
    type Field = Fp127;
    type Point = Point;
    const IDENTITY: Point = Self::MU;
    const TORSION: u8 = <Self as Surface>::TORSION;

    fn double(p: &Point) -> Point {
        formulas::double::<Self>(p)
    }

    fn differential_add(p: &Point, q: &Point, difference: &Point) -> Point {
        formulas::differential_add::<Self>(p, q, difference)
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
    const KEY_TABLE_ROWS: usize = if comb::TABLE.is_some() { comb::TABLE_ROWS } else { 0 };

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
        [p, q, r].iter().all(|point| contains::<Self>(point).holds_vartime())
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
        if const { mcu::PREFERRED && comb::TABLE.is_none() } {
            return low_stack::multiply_generator(scalar);
        }
        operations::multiply_generator(scalar)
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
        operations::verify_vartime(claim)
    }

    fn multiply_generator_batch(scalars: &[Exponent], results: &mut [[u8; 32]]) {
        operations::multiply_generator_batch(scalars, results);
    }

    fn agree_batch(secret: &[u8; 32], peers: &[&Point], results: &mut [[u8; 32]]) {
        operations::agree_batch(secret, peers, results);
    }

    fn verify_batch_vartime(claims: &[Claim<'_, Self>], verdicts: &mut [bool]) {
        operations::verify_batch_vartime(claims, &[], verdicts);
    }

    fn write_key_table_vartime(key: &Point, table: &mut [Row]) -> bool {
        (const { comb::TABLE.is_some() })
            && has_generator_order_vartime::<Self>(key)
            && comb::write_key_table_vartime(key, table)
    }

    fn verify_prepared_vartime(claim: &Claim<'_, Self>, table: Table<'_>) -> bool {
        if !comb::is_table(table) {
            return Self::verify_vartime(claim);
        }
        operations::verify_prepared_vartime(claim, table)
    }

    fn verify_prepared_batch_vartime(
        claims: &[Claim<'_, Self>],
        tables: &[Table<'_>],
        verdicts: &mut [bool],
    ) {
        let count = claims.len().min(tables.len());
        operations::verify_batch_vartime(&claims[..count], tables, verdicts);
    }
}
