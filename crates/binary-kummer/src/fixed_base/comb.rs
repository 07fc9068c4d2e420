//! Multiples of the generator as sums of table entries, one for each signed digit.

use super::group::Element;
use super::table::{COLUMNS, ROWS, WIDTH};
use crate::bkl251::B;
use crate::engine::{Engine, Point, join, padded, split, store};
use kummer_field::gf251::{Gf251, Gf251Lanes};
use kummer_field::outline;
use kummer_field::word::Word;
use kummer_field::{Field, Mask, Ring, array, unroll};

/// The words of X, then those of S.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Entry([u64; 8]);

const IDENTITY: Entry = Entry([0, 0, 0, 0, B, 0, 0, 0]);

static TABLE: [[Entry; COLUMNS]; ROWS] = {
    let (words, _) = include_bytes!("table.bin").as_chunks();
    assert!(words.len() == ROWS * COLUMNS * 8);
    let (mut table, mut i) = ([[IDENTITY; COLUMNS]; ROWS], 0);
    while i < words.len() {
        table[i / 8 / COLUMNS][i / 8 % COLUMNS].0[i % 8] = u64::from_le_bytes(words[i]);
        i += 1;
    }
    table
};

/// Digit `row` of Booth's recoding, from -16 to 16, as (absolute value, whether negative).
#[inline(always)]
fn digit(scalar: &[u8; 32], row: usize) -> (Word, Mask) {
    // The digit's bits and the one below them, counted from a zero byte before the scalar.
    let first = WIDTH * row + 7;
    let byte = |i: usize| Word::from(scalar.get(i.wrapping_sub(1)).copied().unwrap_or(0));
    let bits = (byte(first / 8) | byte(first / 8 + 1) << 8) >> (first % 8);
    let is_negative = Mask::from_bit(bits >> WIDTH);
    let complemented = (bits ^ is_negative.word()) & ((1 << WIDTH) - 1);
    ((complemented + 1) >> 1, is_negative)
}

/// The term of digit `row`, found by reading its whole row. Past the last row it is the identity.
#[cfg_attr(not(unoptimised), inline(always))]
fn term(scalar: &[u8; 32], row: usize) -> [Gf251; 2] {
    let (magnitude, is_negative) = digit(scalar, row);
    let mut words = IDENTITY.0;
    for (entry, column) in TABLE.get(row).map_or(&[][..], |row| row).iter().zip(1..) {
        let mask = Mask::is_zero(magnitude ^ column).wide();
        unroll!(8, |i| words[i] ^= mask & (words[i] ^ entry.0[i]));
    }
    let [x, s] = array!(|half| Gf251::from_words(array!(|i| words[4 * half + i])));
    [x, Gf251::select(is_negative, s + x, s)]
}

/// In each lane, the sum of the terms of its scalar from row `first(lane)` on, `stride` apart.
#[cfg_attr(not(unoptimised), inline(always))]
fn sums<F: Gf251Lanes>(
    cpu: F::Cpu,
    scalars: [&[u8; 32]; 4],
    first: [usize; 4],
    stride: usize,
) -> Element<F, B> {
    let one = F::splat(cpu, Gf251::ONE);
    let mut sum = Element::from_affine([one; 2], one);
    for row in (0..ROWS).step_by(stride) {
        let mut terms = [[Gf251::ZERO; 2]; 4];
        unroll!(4, |lane| if lane < F::COUNT {
            terms[lane] = term(scalars[lane], first[lane] + row);
        });
        let terms = Element::from_affine(join(cpu, terms), one);
        sum = if row == 0 { terms } else { sum.add_affine(terms) };
    }
    sum
}

/// \[scalar\]G, with every lane summing its share of the rows.
fn multiply<E: Engine>(engine: E, scalar: &[u8; 32]) -> Point {
    let (cpu, count) = (engine, E::BinaryLanes::COUNT);
    outline!(cpu, {
        let mut sum = sums::<E::BinaryLanes>(cpu, [scalar; 4], [0, 1, 2, 3], count);
        for _ in 0..count.ilog2() {
            // Twice over, this leaves the sum of all four lanes in the first.
            let coordinates = [sum.x, sum.s, sum.z, sum.t];
            let [even, odd] = array!(|parity| {
                let [x, s, z, t] = array!(|i| {
                    let lanes = coordinates[i].to_array();
                    E::BinaryLanes::load(cpu, array!(|lane| lanes[(2 * lane + parity) % 4]))
                });
                Element { x, s, z, t }
            });
            sum = even.add(odd);
        }
        split(sum.project())[0]
    })
}

/// \[scalar\]G for one scalar in each lane.
fn multiply_in_lanes<E: Engine>(engine: E, scalars: [&[u8; 32]; 4]) -> [Point; 4] {
    outline!(engine, split(sums::<E::BinaryLanes>(engine, scalars, [0; 4], 1).project()))
}

/// \[scalar\]G for each of at most `MOST` scalars under the order, in constant time.
pub fn multiply_each<E: Engine, const MOST: usize>(
    engine: E,
    scalars: &[&[u8; 32]],
    points: &mut [Point],
) {
    let count = E::BinaryLanes::COUNT;
    for (scalars, points) in scalars.chunks(count).zip(points.chunks_mut(count)) {
        if const { MOST > 1 && E::BinaryLanes::COUNT > 1 } && points.len() > 1 {
            store(points, multiply_in_lanes(engine, padded(scalars, &[0; 32])));
        } else {
            points[0] = multiply(engine, scalars[0]);
        }
    }
}
