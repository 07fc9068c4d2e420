//! The reductions in plain Rust. Operands and results are at most p.

use crate::fp127::P;

/// Takes at most 2p to at most p.
#[inline(always)]
pub const fn fold(value: u128) -> u128 {
    (value & P) + (value >> 127)
}

#[inline(always)]
pub fn add(a: u128, b: u128) -> u128 {
    fold(a + b)
}

#[inline(always)]
pub fn sub(a: u128, b: u128) -> u128 {
    let difference = a.wrapping_sub(b);
    (difference & P) - (difference >> 127)
}

/// Reduces `low + 2^64 middle + 2^128 high`, which is at most p², with `middle < 2^128 - 2^64`.
#[inline(always)]
pub fn reduce(low: u128, middle: u128, high: u128) -> u128 {
    let middle = middle + (low >> 64);
    let below = ((middle << 64) | low as u64 as u128) & P;
    fold(below + (middle >> 63) + (high << 1))
}

/// The product with a `factor` under 2^32, which comes with its double.
#[inline(always)]
pub fn scale_by_pair(value: u128, [factor, _]: [u64; 2]) -> u128 {
    reduce(product(value as u64, factor), product((value >> 64) as u64, factor), 0)
}

#[inline(always)]
pub const fn product(a: u64, b: u64) -> u128 {
    a as u128 * b as u128
}
