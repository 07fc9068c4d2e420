//! Powers and square roots for any prime of up to 128 bits. Only the prime steers them.

use crate::field::tonelli_shanks;
use crate::{Field, Mask};

/// x to a public `exponent`. Special primes give long runs of ones, so it takes 8 at a time.
pub fn power<F: Field>(x: F, exponent: u128) -> F {
    let x2 = x.square() * x;
    let x4 = x2.square_times(2) * x2;
    let x8 = x4.square_times(4) * x4;
    let (mut result, mut rest) = (F::ONE, exponent << (exponent.leading_zeros() % 128));
    let mut remaining = 128 - exponent.leading_zeros();
    while remaining > 0 {
        let (length, factor) = match rest.leading_ones() {
            0 => (1, None),
            1 => (1, Some(x)),
            2..4 => (2, Some(x2)),
            4..8 => (4, Some(x4)),
            _ => (8, Some(x8)),
        };
        result = result.square_times(length);
        result = factor.map_or(result, |factor| result * factor);
        (rest, remaining) = (rest << length, remaining - length);
    }
    result
}

/// The least non-square modulo the prime `p`, by Jacobi symbols.
pub const fn non_square(p: u128) -> u128 {
    let mut candidate = 2;
    loop {
        let (mut top, mut bottom, mut negative): (u128, u128, bool) = (candidate, p, false);
        while top != 0 {
            let twos = top.trailing_zeros();
            top >>= twos;
            negative ^= twos % 2 == 1 && matches!(bottom % 8, 3 | 5);
            negative ^= top % 4 == 3 && bottom % 4 == 3;
            (top, bottom) = (bottom % top, top);
        }
        if negative {
            return candidate;
        }
        candidate += 1;
    }
}

/// A square root modulo `p`, and whether there is one.
pub fn sqrt<F: Field>(x: F, p: u128, non_square: F) -> (F, Mask) {
    let twos = (p - 1).trailing_zeros();
    let odd = (p - 1) >> twos;
    tonelli_shanks(x, power(x, odd / 2), twos, || power(non_square, odd))
}
