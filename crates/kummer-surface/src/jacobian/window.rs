//! Signed sliding windows, for one scalar or several that share their doublings.

use super::accumulator::Accumulator;
use super::curve::Curve;
use super::divisor::Divisor;

/// The bits that a window spans, its sign included.
const WIDTH: u64 = 5;
const TABLE_LENGTH: usize = 1 << (WIDTH - 2);

/// \[1\]P, \[3\]P, \[5\]P and so on.
pub(super) type OddMultiples<C> = [Divisor<C>; TABLE_LENGTH];

/// Bit `index` of a little-endian integer. A 16-bit `usize` could not count a long one's bits.
#[inline]
pub(super) fn bit(bytes: &[u8], index: u64) -> u8 {
    let byte = usize::try_from(index / 8).ok().and_then(|position| bytes.get(position));
    byte.map_or(0, |byte| byte >> (index % 8) & 1)
}

/// The number of bits in a little-endian integer.
#[inline]
pub(super) fn bit_length_vartime(bytes: &[u8]) -> u64 {
    let top = bytes.iter().rposition(|&byte| byte != 0);
    top.map_or(0, |top| 8 * top as u64 + u64::from(bytes[top].ilog2()) + 1)
}

/// The term `odd` 2^`position` of a scalar.
#[derive(Clone, Copy)]
struct Window {
    position: u64,
    odd: i8,
}

/// The highest window of `scalar` among its digits below `end`, and the `end` for the next.
///
/// The digits are Booth's: digit i is bit i - 1 less bit i. Windows on them are as sparse as in
/// a non-adjacent form, and come from the top down, so a scalar of any length needs no buffer.
#[inline]
fn next_window_vartime(scalar: &[u8], end: u64) -> Option<(Window, u64)> {
    let below = |index: u64| index.checked_sub(1).map_or(0, |index| bit(scalar, index));
    let digit = |index: u64| below(index) as i8 - bit(scalar, index) as i8;
    let top = (0..end).rev().find(|&index| digit(index) != 0)?;
    let bottom = top.saturating_sub(WIDTH - 1);
    let value = (bottom..=top).rev().fold(0, |value, index| 2 * value + digit(index));
    let zeros = value.trailing_zeros();
    Some((Window { position: bottom + u64::from(zeros), odd: value >> zeros }, bottom))
}

/// The sum of \[scalar\]P over the `scalars`, each with the table of its own P.
pub(super) fn interleave_vartime<C: Curve, const N: usize>(
    scalars: [&[u8]; N],
    tables: &[OddMultiples<C>; N],
) -> Divisor<C> {
    let mut pending =
        scalars.map(|scalar| next_window_vartime(scalar, bit_length_vartime(scalar) + 1));
    // Not `max`, whose arguments overflow the registers of a large AVR.
    let mut top = 0;
    for (window, _) in pending.iter().flatten() {
        top = if window.position > top { window.position } else { top };
    }
    let mut sum = Accumulator::IDENTITY;
    for position in (0..=top).rev() {
        sum.double_vartime();
        for ((next, scalar), table) in pending.iter_mut().zip(scalars).zip(tables) {
            if let Some((window, end)) = *next
                && window.position == position
            {
                let multiple = table[usize::from(window.odd.unsigned_abs() / 2)];
                sum.add_mixed_vartime(&if window.odd < 0 { -multiple } else { multiple });
                *next = next_window_vartime(scalar, end);
            }
        }
    }
    sum.to_divisor_vartime()
}

impl<C: Curve> Divisor<C> {
    pub(super) fn odd_multiples_vartime(&self) -> OddMultiples<C> {
        let mut multiples = [Accumulator::from(self); TABLE_LENGTH];
        let mut double = multiples[0];
        double.double_vartime();
        multiples[1] = double;
        multiples[1].add_mixed_vartime(self);
        for i in 2..TABLE_LENGTH {
            multiples[i] = multiples[i - 1];
            multiples[i].add_vartime(&double);
        }
        Accumulator::to_divisors_vartime(&multiples)
    }

    /// \[scalar\]P by signed sliding windows, for a public little-endian scalar of any length.
    #[must_use]
    pub fn multiply_vartime(&self, scalar: &[u8]) -> Self {
        interleave_vartime([scalar], &[self.odd_multiples_vartime()])
    }

    /// Whether the divisor is a multiple of the generator.
    pub fn is_in_subgroup_vartime(&self) -> bool {
        C::COFACTOR == 1 || self.multiply_vartime(C::ORDER) == Self::IDENTITY
    }
}
