//! Addition chains modulo p = 2^`bits` - `offset`.

use crate::{Field, Mask, Ring};

/// The exponent's low bits, which may be other than ones.
const TAIL: u32 = 5;

/// x^(2^`bits` - `offset`), for an `offset` from 1 to 32.
fn power<F: Ring>(x: F, bits: u32, offset: u32) -> F {
    let ones = bits - TAIL;
    // `power` is x^(2^run - 1), where `run` is a longer and longer prefix of `ones`.
    let mut power = x;
    for position in (0..ones.ilog2()).rev() {
        power = power.square_times(ones >> (position + 1)) * power;
        if ones >> position & 1 == 1 {
            power = power.square() * x;
        }
    }
    for position in (0..TAIL).rev() {
        power = power.square();
        if ((1 << TAIL) - offset) >> position & 1 == 1 {
            power = power * x;
        }
    }
    power
}

/// x^(p - 2): the inverse, or zero for zero.
pub fn inverse<F: Ring>(x: F, bits: u32, offset: u32) -> F {
    power(x, bits, offset + 2)
}

/// Either square root of `x`, and whether there is one. p must not be 1 modulo 8.
pub fn square_root<F: Field>(x: F, bits: u32, offset: u32) -> (F, Mask) {
    let root = if offset % 4 == 1 {
        power(x, bits - 2, (offset - 1) / 4)
    } else {
        // Atkin's method: 2 is not a square, so (2x)^((p - 1) / 4) is a root of -1.
        let partial = power(x.double(), bits - 3, (offset + 5) / 8);
        x * partial * (x.double() * partial.square() - F::ONE)
    };
    (root, root.square().equals(x))
}
