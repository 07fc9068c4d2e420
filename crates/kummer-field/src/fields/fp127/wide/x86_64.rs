//! The [`generic`](super::generic) reductions in baseline x86-64 instructions.
//!
//! The compiler does not find `btr`, which moves bit 127 into the carry flag; with it each
//! operation takes fewer instructions. Operands and results are at most p.

use super::generic::product;
use crate::word::{join, split};
use core::arch::asm;

/// Runs instructions on `$a` as `{a0}`, `{a1}` and on `$b` as `{b0}`, `{b1}`; gives the former.
macro_rules! in_place {
    ($a:expr, $b:expr, $($instruction:literal),*) => {{
        let ((mut a0, mut a1), (b0, b1)) = (split($a), split($b));
        // SAFETY: the instructions are in every x86-64 CPU and touch only these registers and the flags.
        unsafe {
            asm!($($instruction),*, a0 = inout(reg) a0, a1 = inout(reg) a1, b0 = in(reg) b0, b1 = in(reg) b1,
                options(pure, nomem, nostack));
        }
        join(a0, a1)
    }};
}

#[inline(always)]
pub fn add(a: u128, b: u128) -> u128 {
    in_place!(
        a,
        b,
        "add {a0}, {b0}",
        "adc {a1}, {b1}",
        "btr {a1}, 63",
        "adc {a0}, 0",
        "adc {a1}, 0"
    )
}

#[inline(always)]
pub fn sub(a: u128, b: u128) -> u128 {
    in_place!(
        a,
        b,
        "sub {a0}, {b0}",
        "sbb {a1}, {b1}",
        "btr {a1}, 63",
        "sbb {a0}, 0",
        "sbb {a1}, 0"
    )
}

#[inline(always)]
pub fn reduce(low: u128, middle: u128, high: u128) -> u128 {
    fold(reduce_partly(low, middle, high))
}

/// [`reduce`] as far as 2p.
#[inline(always)]
pub fn reduce_partly(low: u128, middle: u128, high: u128) -> u128 {
    let ((mut r0, mut r1), (m0, m1), (r2, r3)) = (split(low), split(middle), split(high));
    // SAFETY: the instructions are in every x86-64 CPU and touch only these registers and the flags.
    unsafe {
        asm!(
            "add {r1}, {m0}", "adc {r2}, {m1}", "adc {r3}, 0",
            "btr {r1}, 63", "adc {r2}, {r2}", "adc {r3}, {r3}",
            "add {r0}, {r2}", "adc {r1}, {r3}",
            r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2 => _, r3 = inout(reg) r3 => _,
            m0 = in(reg) m0, m1 = in(reg) m1,
            options(pure, nomem, nostack),
        );
    }
    join(r0, r1)
}

/// Takes at most 2p to at most p.
#[inline(always)]
fn fold(value: u128) -> u128 {
    let (mut a0, mut a1) = split(value);
    // SAFETY: the instructions are in every x86-64 CPU and touch only these registers and the flags.
    unsafe {
        asm!("btr {a1}, 63", "adc {a0}, 0", "adc {a1}, 0", a0 = inout(reg) a0, a1 = inout(reg) a1,
            options(pure, nomem, nostack));
    }
    join(a0, a1)
}

/// Any `value` times a factor under 2^32, whose double splits the high word's product at bit 127.
#[inline(always)]
pub fn scale_by_pair(value: u128, [factor, double]: [u64; 2]) -> u128 {
    let (low, high) = split(value);
    let (below, above) = split(product(high, double));
    add(product(low, factor), join(above, below >> 1))
}

/// Half of the sum of two integers, each at most 2p. Halving modulo p is a rotation.
#[inline(always)]
pub fn half_sum(a: u128, b: u128) -> u128 {
    let (sum, carry) = a.overflowing_add(b);
    fold((sum >> 1) + join(carry.into(), (sum as u64 & 1) << 62))
}

/// `if_true` where `mask` is all ones, and `if_false` where it is zero.
#[inline(always)]
pub fn select(mask: u64, if_true: [u128; 4], if_false: [u128; 4]) -> [u128; 4] {
    crate::array!(4, |i| {
        let ((mut a0, mut a1), (b0, b1)) = (split(if_true[i]), split(if_false[i]));
        // SAFETY: the instructions are in every x86-64 CPU and touch only these registers and the flags.
        unsafe {
            asm!("test {mask}, {mask}", "cmovz {a0}, {b0}", "cmovz {a1}, {b1}", mask = in(reg) mask,
                a0 = inout(reg) a0, a1 = inout(reg) a1, b0 = in(reg) b0, b1 = in(reg) b1,
                options(pure, nomem, nostack));
        }
        join(a0, a1)
    })
}

#[cfg(test)]
mod tests {
    use super::super::generic;
    use super::*;

    #[test]
    fn equal_the_generic_reductions_on_extreme_words() {
        let lows = [0, 1, 2, 1 << 32, 1 << 63, u64::MAX - 1, u64::MAX, 0x9E37_79B9_7F4A_7C15];
        let values = lows.map(|low| lows.map(|high| (low, high >> 1)));
        for &(a0, a1) in values.as_flattened() {
            for &(b0, b1) in values.as_flattened() {
                let (a, b) = (join(a0, a1), join(b0, b1));
                assert_eq!((add(a, b), sub(a, b)), (generic::add(a, b), generic::sub(a, b)));
                let (low, middle, high) =
                    (product(a0, b0), product(a0, b1) + product(a1, b0), product(a1, b1));
                assert_eq!(reduce(low, middle, high), generic::reduce(low, middle, high));
                let factor = [b0 >> 32, b0 >> 32 << 1];
                assert_eq!(scale_by_pair(a, factor), generic::scale_by_pair(a, factor));
            }
        }
    }
}
