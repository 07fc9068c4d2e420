//! Multiples of the generator by secret scalars.
//!
//! The scalar becomes 48 odd digits in 8 columns of 32 bits, and each digit chooses an entry of the
//! table. The entries of each half of the scalar are summed, and then the two halves. Before that
//! last addition, the sum and the difference of the operands are 2^j m G with m odd and under
//! 2^128 < N, so they are never equal or opposite. `digits` deals with the last.

use super::digits::{Digits, recode};
use super::group::{ELEMENTS, Group, InLanes, element, from_parts, image, lane};
use super::windows::{COLUMNS, ENTRY_ROWS, WINDOWS, Window};
use crate::curves::{Exponent, GaudrySchost, Point};
use crate::formulas::Surface;
use crate::jacobian::formulas::{Mumford, Projective};
use core::array::from_fn;
use kummer_core::table::{Entries, Source, Table, look_up};
use kummer_core::{Scalar, generator_table, in_lanes};
use kummer_field::backend::{Engine, Lanes, OneLane};
use kummer_field::fp127::{Limbs, Radix};
use kummer_field::{Arithmetic, Ring, array, in_pieces, outline};

const TABLE: Option<Table<'static>> = generator_table!("secret.bin");

/// \[scalar\]G for each scalar, in constant time, for scalars that no adversary chose.
#[inline(never)]
pub fn multiply_generator<E: Engine>(cpu: E, scalars: &[Exponent], points: &mut [Point]) {
    if const { E::HAS_52 } {
        E::Lanes52::with(|| on_vectors::<E::Lanes52, 3>(cpu, scalars, points));
    } else if const { E::HAS_32 } {
        E::Lanes32::with(|| on_vectors::<E::Lanes32, 5>(cpu, scalars, points));
    } else if const { E::HAS_PAIRS } {
        E::Pairs52::with(|| on_vectors::<E::Pairs52, 3>(cpu, scalars, points));
    } else {
        for (scalar, point) in scalars.iter().zip(&mut *points) {
            let element = |low: OneLane, high: OneLane| element(low.0, high.0);
            let deal = Deal::Across(&recode(scalar));
            let sum = |half: usize| accumulate(&ELEMENTS, deal, (half, 2), element);
            *point = image(&ELEMENTS.add(&sum(0), &sum(1)));
        }
    }
    // The identity has no projective Mumford form.
    for (scalar, point) in scalars.iter().zip(points) {
        let is_zero = scalar.is_zero();
        *point = from_fn(|i| Ring::select(is_zero, GaudrySchost::MU[i], point[i]));
    }
}

/// How digits are dealt to lanes.
#[derive(Clone, Copy)]
enum Deal<'a> {
    /// One scalar, with a slot for each lane.
    Across(&'a Digits),
    /// A scalar for each lane, all at one slot. By slot, then lane.
    OneEach(&'a [[u64; 8]; COLUMNS]),
}

fn on_vectors<V: Lanes, const N: usize>(cpu: V::Cpu, scalars: &[Exponent], points: &mut [Point])
where
    Limbs<V, N>: Radix,
{
    let group = &InLanes::<V, N>::new(cpu);
    let sum = |deal: Deal<'_>, slots: (usize, usize)| {
        accumulate(
            group,
            deal,
            slots,
            #[inline(always)]
            |low, high| Limbs::from_halves(low, high),
        )
    };
    let together = |first: usize, points: &mut [Point]| {
        let mut digits = [[0; 8]; COLUMNS];
        for (lane, scalar) in scalars[first..][..points.len()].iter().enumerate() {
            digits.iter_mut().zip(recode(scalar)).for_each(|(lanes, bits)| lanes[lane] = bits);
        }
        let deal = Deal::OneEach(&digits);
        group.write_images(&group.add(&sum(deal, (0, 2)), &sum(deal, (1, 2))), points);
    };
    in_lanes(points, (V::COUNT, 3 * V::COUNT / 4 + 1), together, |index, point| {
        let mut sums = sum(Deal::Across(&recode(&scalars[index])), (0, V::COUNT));
        for level in (1..V::COUNT.ilog2()).rev() {
            sums = group.add_partners(&sums, 1 << level);
        }
        // One addition is quicker on single elements than in one lane of a vector.
        *point = image(&ELEMENTS.add(&lane(&sums, 0), &lane(&sums, 1)));
    });
}

/// In each lane, the sum of the entries for the slots from `first` on, `stride` apart. `element`
/// makes elements of their low and high words.
#[inline(never)]
fn accumulate<V: Lanes, A: Arithmetic<Factor = R, Loose = R>, R: Copy>(
    group: &Group<V::Cpu, A>,
    deal: Deal<'_>,
    (first, stride): (usize, usize),
    element: impl Fn(V, V) -> R,
) -> Projective<R> {
    let mut sum = in_pieces(from_parts([group.one; 5]));
    // A window at a time, so that its rows are still in the cache for the next slot.
    for window in &WINDOWS {
        for slot in (first..COLUMNS).step_by(stride) {
            let entry = outline!(group.cpu, {
                let words = signed_words(deal, window, slot, group.cpu);
                let [u1, u0, v1, v0] = array!(4, |i| element(words[2 * i], words[2 * i + 1]));
                Mumford { u1, u0, v1, v0 }
            });
            if (window.shift, slot) == (0, first) {
                sum.numerators = in_pieces(entry);
            } else {
                group.add_mixed(&mut sum, &entry);
            }
        }
    }
    in_pieces(sum)
}

/// The words of each lane's digit times its weight.
#[inline(always)]
fn signed_words<V: Lanes>(
    deal: Deal<'_>,
    window: &Window,
    slot: usize,
    cpu: V::Cpu,
) -> [V; ENTRY_ROWS] {
    let (columns, spread) = match deal {
        Deal::Across(digits) => (V::load(cpu, &digits[slot..]), V::COUNT),
        Deal::OneEach(digits) => (V::load(cpu, &digits[slot]), 1),
    };
    let (bits, zero) = (columns.shr(window.shift), columns.constant(0));
    let is_negative = bits.shr(window.width - 1).low_bits(1).equal(zero);
    let index = (bits ^ is_negative).low_bits(window.width - 1);
    let (first_row, count) = (window.first_row, window.entries());
    let entries = Entries { first_row, count, rows: ENTRY_ROWS, slot, spread };
    let words =
        look_up(Source::Secret(TABLE.unwrap_or_default()), entries, index, [zero; ENTRY_ROWS]);
    // Complementing all 127 bits negates.
    let signs = [is_negative, is_negative.shr(1)];
    array!(8, |i| if i < 4 { words[i] } else { words[i] ^ signs[i % 2] })
}
