//! A signed comb in a few kilobytes, after Hamburg, "Fast and compact elliptic-curve cryptography".
//!
//! An odd k under 2^n is the sum of ±2^i over all i under n: the sign is plus where bit i + 1 of k
//! is set, and at the top. A *comb* takes five of those terms, evenly spaced, and its table has
//! their sum for each choice of signs with the last one plus. So a multiple is one doubling for each
//! column of the spacing, and in each column one addition for each comb.

use kummer_field::{Mask, unroll};

const TEETH: usize = 5;
const ENTRIES: usize = 1 << (TEETH - 1);
/// No group's order here has more bits.
const ORDER_BITS: usize = 253;

/// One term of an entry: plus or minus 2^`exponent` times the generator.
#[derive(Clone, Copy)]
pub struct Term {
    /// The power of two.
    pub exponent: usize,
    /// The sign.
    pub is_negative: bool,
}

/// The tables of `COMBS` combs. An entry is `PAIRS` times two words; a table has the first pair
/// of each entry, then the second, and so on, so that a scan needs few registers.
pub struct Combs<const COMBS: usize, const PAIRS: usize>([[[[u32; 2]; ENTRIES]; PAIRS]; COMBS]);

impl<const COMBS: usize, const PAIRS: usize> Combs<COMBS, PAIRS> {
    /// The distance between two teeth, and so the number of columns.
    pub const COLUMNS: usize = ORDER_BITS.div_ceil(TEETH * COMBS);
    /// The number of terms.
    pub const TERMS: usize = Self::COLUMNS * TEETH * COMBS;

    /// The terms of each entry, in the order of a table's file.
    pub fn terms() -> impl Iterator<Item = [Term; TEETH]> {
        (0..COMBS * ENTRIES).map(|index| {
            core::array::from_fn(|tooth| Term {
                exponent: (index / ENTRIES * TEETH + tooth) * Self::COLUMNS,
                is_negative: (index % ENTRIES + ENTRIES) >> tooth & 1 == 0,
            })
        })
    }

    /// The tables in a file of entries, each of little-endian words.
    ///
    /// # Panics
    ///
    /// If its length is wrong; in a constant, that stops the build.
    pub const fn from_bytes(bytes: &[u8]) -> Self {
        assert!(bytes.len() == size_of::<Self>());
        let (mut tables, mut i) = ([[[[0; 2]; ENTRIES]; PAIRS]; COMBS], 0);
        while i < bytes.len() / 4 {
            let (entry, pair) = (i / 2 / PAIRS, i / 2 % PAIRS);
            tables[entry / ENTRIES][pair][entry % ENTRIES][i % 2] =
                u32::from_le_bytes(bytes.as_chunks().0[i]);
            i += 1;
        }
        Self(tables)
    }

    /// Reads a whole table, writes the entry that the scalar has there in `column`, and says
    /// whether to subtract it. The scalar's lowest bit is taken to be set.
    #[inline(never)]
    pub fn look_up(
        &self,
        entry: &mut [[u32; 2]; PAIRS],
        scalar: &[u8; 32],
        comb: usize,
        column: usize,
    ) -> Mask {
        let mut signs = 0;
        for tooth in 0..TEETH {
            let next = (comb * TEETH + tooth) * Self::COLUMNS + column + 1;
            let byte = scalar.get(next / 8).map_or(0, |byte| byte >> (next % 8));
            signs |= ((byte | u8::from(next == Self::TERMS)) & 1) << tooth;
        }
        let is_negative = !Mask::from_bit((signs >> (TEETH - 1)).into());
        let wanted = (signs ^ is_negative.word() as u8) % ENTRIES as u8;

        let mut masks = [0; ENTRIES];
        for (mask, index) in masks.iter_mut().zip(0..) {
            *mask = Mask::is_zero((wanted ^ index).into()).word() as u32;
        }
        for (pair, candidates) in entry.iter_mut().zip(&self.0[comb % COMBS]) {
            let [mut low, mut high] = [0; 2];
            unroll!(long ENTRIES, |i| {
                let mask = masks[i];
                (low, high) = (low | candidates[i][0] & mask, high | candidates[i][1] & mask);
            });
            *pair = [low, high];
        }
        is_negative
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use kummer_testkit::Random;
    use num_bigint::BigInt;
    use std::vec::Vec;

    /// In the group of integers, with each entry's index in place of a point.
    fn the_entries_add_up<const COMBS: usize>() {
        let indices = (0..(COMBS * ENTRIES) as u32).flat_map(|i| [i; 2].map(u32::to_le_bytes));
        let combs = Combs::<COMBS, 1>::from_bytes(&indices.flatten().collect::<Vec<_>>());
        let signed = |x: BigInt, is_negative| if is_negative { -x } else { x };
        let value = |term: Term| signed(BigInt::from(1) << term.exponent, term.is_negative);
        let entries: Vec<BigInt> =
            Combs::<COMBS, 1>::terms().map(|terms| terms.map(value).iter().sum()).collect();

        let mut random = Random(3);
        for mut scalar in [[0; 32], [0xFF; 32], random.bytes(), random.bytes()] {
            (scalar[0], scalar[31]) = (scalar[0] | 1, scalar[31] & 0x1F);
            let (mut sum, mut entry) = (BigInt::ZERO, [[0; 2]]);
            for column in 0..Combs::<COMBS, 1>::COLUMNS {
                for comb in 0..COMBS {
                    let sign = combs.look_up(&mut entry, &scalar, comb, column).holds_vartime();
                    sum += signed(&entries[entry[0][1] as usize] << column, sign);
                }
            }
            assert_eq!(sum, BigInt::from_signed_bytes_le(&scalar));
        }
    }

    #[test]
    fn the_entries_add_up_to_the_scalar() {
        the_entries_add_up::<2>();
        the_entries_add_up::<3>();
    }
}
