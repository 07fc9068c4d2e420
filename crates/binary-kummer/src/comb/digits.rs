//! A scalar's signed digits, and the entries of the table that they choose.

use crate::curves::B;
use kummer_core::table::{Row, Source, Table, scan};
use kummer_field::backend::Lanes;
use kummer_field::gf251::Gf251;
use kummer_field::word::Word;
use kummer_field::{Mask, array};

/// The bits in a digit.
const WIDTH: usize = 5;
/// The digits of a scalar under 2^249, with room for the last carry.
pub const DIGITS: usize = 50;
/// The greatest absolute value of a digit.
pub const ENTRIES: usize = 1 << (WIDTH - 1);
/// Row 16 i + j - 1 of a table has the words of X, then those of S, of \[32^i j\]P.
pub const ROWS: usize = DIGITS * ENTRIES;

pub const GENERATOR_TABLE: Option<Table<'static>> = kummer_core::generator_table!("table.bin");

const IDENTITY: Row = Row([0, 0, 0, 0, B, 0, 0, 0]);

/// Digit `index` of Booth's recoding, from -16 to 16, as (absolute value, whether negative).
#[inline(always)]
fn digit(scalar: &[u8; 32], index: usize) -> (Word, Mask) {
    // The digit's bits and the one below them, counted from a zero byte before the scalar.
    let first = WIDTH * index + 7;
    let byte = |i: usize| Word::from(scalar.get(i.wrapping_sub(1)).copied().unwrap_or(0));
    let bits = (byte(first / 8) | byte(first / 8 + 1) << 8) >> (first % 8);
    // Like the ladder, the comb reads 249 bits.
    let is_negative = Mask::from_bit(bits >> WIDTH & Word::from(index + 1 < DIGITS));
    let complemented = (bits ^ is_negative.word()) & ((1 << WIDTH) - 1);
    ((complemented + 1) >> 1, is_negative)
}

/// The entry for digit `index` of the scalar in `lane`, and whether the digit is negative. Past the
/// last digit it is the identity.
#[cfg_attr(not(unoptimised), inline(always))]
pub fn entry<V: Lanes>(
    cpu: V::Cpu,
    (source, lane): (Source<'_>, usize),
    scalar: &[u8; 32],
    index: usize,
) -> ([Gf251; 2], Mask) {
    let table = match source {
        Source::Secret(table) => table,
        Source::Public(tables) => tables[lane.min(tables.len() - 1)],
    };
    let entries: Option<&[Row; ENTRIES]> = table.as_chunks().0.get(index);
    let (magnitude, is_negative) = digit(scalar, index);
    let wanted = u64::from(magnitude as u8).wrapping_sub(1);
    let words = match (entries, source) {
        (None, _) => IDENTITY.0,
        (Some(entries), Source::Public(_)) => entries.get(wanted as usize).unwrap_or(&IDENTITY).0,
        (Some(entries), Source::Secret(_)) => {
            // An entry lies along the lanes, in as many vectors as it takes.
            let vectors: [V; 8] = scan(
                entries.iter(),
                V::splat(cpu, wanted),
                (array!(8, |i| V::load(cpu, &IDENTITY.0[i * V::COUNT % 8..])), 8 / V::COUNT),
                #[inline(always)]
                move |entry, i| V::load(cpu, &entry.0[i * V::COUNT..]),
            );
            array!(8, |i| vectors[i / V::COUNT].to_array()[i % V::COUNT])
        }
    };
    (array!(2, |half| Gf251::from_words(array!(4, |i| words[4 * half + i]))), is_negative)
}
