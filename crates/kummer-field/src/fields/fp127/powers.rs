//! Addition chains, for one element or a vector of them.

use crate::Ring;

/// x^(2^125 - 1), which is x^((p - 3) / 4): the inverse of a square root of x, if it has one.
#[cfg_attr(not(unoptimised), inline(always))]
pub fn inverse_root<F: Ring>(x: F) -> F {
    // `xN` is x^(2^N - 1).
    let x2 = x.square() * x;
    let x4 = x2.square_times(2) * x2;
    let x5 = x4.square() * x;
    let x10 = x5.square_times(5) * x5;
    let x20 = x10.square_times(10) * x10;
    let x40 = x20.square_times(20) * x20;
    let x80 = x40.square_times(40) * x40;
    let x120 = x80.square_times(40) * x40;
    x120.square_times(5) * x5
}

/// x^(p - 2): the inverse, or zero for zero.
#[cfg_attr(not(unoptimised), inline(always))]
pub fn inverse<F: Ring>(x: F) -> F {
    inverse_root(x).square_times(2) * x
}

/// x^((p + 1) / 4): a square root of x or of -x.
#[cfg_attr(not(unoptimised), inline(always))]
pub fn root<F: Ring>(x: F) -> F {
    x.square_times(125)
}
