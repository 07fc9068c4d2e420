//! Integers of two 64-bit limbs.
//!
//! Every sum of secrets goes through here. For a 32-bit CPU the compiler may find the carries of
//! a `u128` by branching, so there they are worked out in halves of limbs.

use super::halves;
use crate::Mask;
use crate::word::{self, Word, join, split};

const IS_NATIVE: bool = Word::BITS == 64;

/// `a * b + c + d`, as (low, high). It cannot overflow.
#[inline(always)]
pub fn multiply_add(a: u64, b: u64, c: u64, d: u64) -> (u64, u64) {
    if IS_NATIVE {
        split(u128::from(a) * u128::from(b) + u128::from(c) + u128::from(d))
    } else {
        halves::multiply_add(a, b, c, d)
    }
}

/// The sum modulo 2^128, and whether it wrapped.
#[inline(always)]
pub fn add(a: u128, b: u128) -> (u128, Mask) {
    if IS_NATIVE {
        let (sum, carry) = a.overflowing_add(b);
        return (sum, Mask::from_bit(carry.into()));
    }
    let (sum, carry) = word::add_u128(a, b, 0);
    (sum, Mask::from_bit(carry))
}

/// The difference modulo 2^128, and whether it wrapped.
#[inline(always)]
pub fn subtract(a: u128, b: u128) -> (u128, Mask) {
    if IS_NATIVE {
        let (difference, borrow) = a.overflowing_sub(b);
        return (difference, Mask::from_bit(borrow.into()));
    }
    let (difference, carry) = word::add_u128(a, !b, 1);
    (difference, !Mask::from_bit(carry))
}

/// `value` where `condition` holds, else zero.
#[inline(always)]
pub fn keep(condition: Mask, value: u128) -> u128 {
    let (low, high) = split(value);
    join(low & condition.wide(), high & condition.wide())
}

#[inline(always)]
pub fn select(condition: Mask, if_true: u128, if_false: u128) -> u128 {
    if_false ^ keep(condition, if_true ^ if_false)
}

/// The whole product, as (low, high) halves. In a square, the compiler shares the cross product.
#[inline(always)]
pub fn multiply(a: u128, b: u128) -> (u128, u128) {
    let ((a0, a1), (b0, b1)) = (split(a), split(b));
    let (t0, carry) = multiply_add(a0, b0, 0, 0);
    let (middle, left) = multiply_add(a0, b1, carry, 0);
    let (t1, right) = multiply_add(a1, b0, middle, 0);
    let (t2, t3) = multiply_add(a1, b1, left, right);
    (join(t0, t1), join(t2, t3))
}
