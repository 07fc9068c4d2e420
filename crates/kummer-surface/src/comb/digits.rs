//! A secret scalar as odd digits.

use super::windows::{COLUMNS, column_in};
use crate::curves::Exponent;
use kummer_core::Scalar;
use kummer_field::word::add_u128;

/// The 32 bits of each slot's column. A window of w bits that holds b is the digit 2b - (2^w - 1).
pub type Digits = [u64; COLUMNS];

/// (7N - 1)/2 + 2^255, as low and high halves.
pub const TOP: [u128; 2] =
    [0x1e57_40bd_164b_5682_85ed_5877_b1d5_ebea, 0x8dff_ffff_ffff_ffff_f4c7_10eb_8d46_5ef7];

/// The digits of k = 7N - e, where e is the even one of ±`scalar`, so that k is odd.
///
/// The comb's last addition joins k's two halves. They are opposite for the scalar 0 alone. They
/// would be equal if their difference were a multiple of N, which can only be 7N. But the odd
/// multiple of 2^128 nearest to 7N lies above it, so that would make k exceed 7N. With N, 3N or
/// 5N in its place, one scalar would fail.
pub fn recode(scalar: &Exponent) -> Digits {
    let even = scalar.even().to_bytes();
    let [low, high] = [0, 1].map(|half| u128::from_le_bytes(even.as_chunks().0[half]));
    // The windows hold (k - 1)/2 + 2^255.
    let (bits_low, carry) = add_u128(TOP[0], !(low >> 1 | high << 127), 1);
    let bits = [bits_low, add_u128(TOP[1], !(high >> 1), carry).0];
    core::array::from_fn(|slot| {
        let column = column_in(slot);
        u64::from((bits[column / 4] >> (32 * (column % 4))) as u32)
    })
}
