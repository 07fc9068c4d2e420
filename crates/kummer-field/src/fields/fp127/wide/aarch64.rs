//! The [`generic`](super::generic) reductions in AArch64's instructions.
//!
//! Each adds bit 127 in at the bottom before it clears that bit, which the compiler does not find.
//! Products avoid `extr`, which takes a turn on the multiplier's port. Operands and results are at most p.

use super::generic::product;
use crate::fp127::P;
use crate::word::{join, split};

/// Runs instructions that write `{r0}` and `{r1}`, and gives the low 127 bits of those. `{r0}` may be
/// written before the operands are read.
macro_rules! low_127_bits {
    ([$($instruction:literal),*], $($operands:tt)*) => {{
        let (low, high): (u64, u64);
        // SAFETY: the instructions are in every AArch64 CPU and touch only their operands and the flags.
        unsafe {
            core::arch::asm!($($instruction),*, r0 = out(reg) low, r1 = lateout(reg) high,
                $($operands)*, options(pure, nomem, nostack));
        }
        join(low, high) & P
    }};
}

/// Takes at most 2p to at most p.
#[inline(always)]
fn fold(value: u128) -> u128 {
    let (a0, a1) = split(value);
    low_127_bits!(["adds {r0}, {a0}, {a1}, lsr #63", "adc {r1}, {a1}, xzr"], a0 = in(reg) a0, a1 = in(reg) a1)
}

#[inline(always)]
pub fn add(a: u128, b: u128) -> u128 {
    fold(a + b)
}

#[inline(always)]
pub fn sub(a: u128, b: u128) -> u128 {
    let ((a0, a1), (b0, b1)) = (split(a), split(b));
    low_127_bits!(
        ["subs {r0}, {a0}, {b0}", "sbcs {r1}, {a1}, {b1}", "sbcs {r0}, {r0}, xzr", "sbc {r1}, {r1}, xzr"],
        a0 = in(reg) a0, a1 = in(reg) a1, b0 = in(reg) b0, b1 = in(reg) b1
    )
}

/// The low 127 bits of `a`, plus `b`, which is at most p. With bit 127 set, the carry out says
/// whether the sum reaches 2^127.
#[inline(always)]
fn add_to_low_bits(a: u128, b: u128) -> u128 {
    let ((a0, a1), (b0, b1)) = (split(a | 1 << 127), split(b));
    low_127_bits!(
        ["adds {r0}, {a0}, {b0}", "adcs {r1}, {a1}, {b1}", "adcs {r0}, {r0}, xzr", "adc {r1}, {r1}, xzr"],
        a0 = in(reg) a0, a1 = in(reg) a1, b0 = in(reg) b0, b1 = in(reg) b1
    )
}

/// The low 128 bits of `low + 2^64 middle + 2^128 high`, and what lies above its low 127.
#[inline(always)]
fn halves(low: u128, middle: u128, high: u128) -> (u128, u128) {
    let ((r0, mut r1), (m0, m1), (mut r2, mut r3)) = (split(low), split(middle), split(high));
    // SAFETY: the instructions are in every AArch64 CPU and touch only their operands and the flags.
    unsafe {
        core::arch::asm!(
            "adds {r1}, {r1}, {m0}", "adcs {r2}, {r2}, {m1}", "adc {r3}, {r3}, xzr",
            "cmn {r1}, {r1}", "adcs {r2}, {r2}, {r2}", "adc {r3}, {r3}, {r3}",
            r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3, m0 = in(reg) m0, m1 = in(reg) m1,
            options(pure, nomem, nostack),
        );
    }
    (join(r0, r1), join(r2, r3))
}

#[inline(always)]
pub fn reduce(low: u128, middle: u128, high: u128) -> u128 {
    let (below, above) = halves(low, middle, high);
    add_to_low_bits(below, above)
}

/// [`reduce`] as far as 2p.
#[inline(always)]
pub fn reduce_partly(low: u128, middle: u128, high: u128) -> u128 {
    let (below, above) = halves(low, middle, high);
    (below & P) + above
}

/// Any `value` times a factor under 2^32, whose double splits the high word's product at bit 127.
#[inline(always)]
pub fn scale_by_pair(value: u128, [factor, double]: [u64; 2]) -> u128 {
    let (low, high) = split(value);
    let (below, above) = (high.wrapping_mul(factor), split(product(high, double)).1);
    add_to_low_bits(join(above, below), product(low, factor))
}

/// Half of the sum of two integers, each at most 2p. Halving modulo p is a rotation.
#[inline(always)]
pub fn half_sum(a: u128, b: u128) -> u128 {
    let ((mut r0, mut r1), (b0, b1)) = (split(a), split(b));
    // SAFETY: the instructions are in every AArch64 CPU and touch only their operands and the flags.
    unsafe {
        core::arch::asm!(
            "adds {b0}, {r0}, {b0}", "adcs {r1}, {r1}, {b1}",
            "extr {r0}, {r1}, {b0}, #1", "lsr {r1}, {r1}, #1", "ubfiz {b0}, {b0}, #62, #1",
            "adcs {r0}, {r0}, xzr", "adc {r1}, {r1}, {b0}",
            r0 = inout(reg) r0, r1 = inout(reg) r1, b0 = inout(reg) b0 => _, b1 = in(reg) b1,
            options(pure, nomem, nostack),
        );
    }
    fold(join(r0, r1))
}

/// `if_true` where `mask` is all ones, and `if_false` where it is zero.
#[inline(always)]
pub fn select(mask: u64, if_true: [u128; 4], if_false: [u128; 4]) -> [u128; 4] {
    let [(mut a0, mut a1), (mut b0, mut b1), (mut c0, mut c1), (mut d0, mut d1)] =
        crate::array!(4, |i| split(if_true[i]));
    let [(e0, e1), (f0, f1), (g0, g1), (h0, h1)] = crate::array!(4, |i| split(if_false[i]));
    // SAFETY: the instructions are in every AArch64 CPU and touch only their operands and the flags.
    unsafe {
        core::arch::asm!(
            "cmp {16}, #0",
            "csel {0}, {0}, {8}, ne", "csel {1}, {1}, {9}, ne",
            "csel {2}, {2}, {10}, ne", "csel {3}, {3}, {11}, ne",
            "csel {4}, {4}, {12}, ne", "csel {5}, {5}, {13}, ne",
            "csel {6}, {6}, {14}, ne", "csel {7}, {7}, {15}, ne",
            inout(reg) a0, inout(reg) a1, inout(reg) b0, inout(reg) b1,
            inout(reg) c0, inout(reg) c1, inout(reg) d0, inout(reg) d1,
            in(reg) e0, in(reg) e1, in(reg) f0, in(reg) f1, in(reg) g0, in(reg) g1, in(reg) h0, in(reg) h1,
            in(reg) mask,
            options(pure, nomem, nostack),
        );
    }
    let words = [(a0, a1), (b0, b1), (c0, c1), (d0, d1)];
    crate::array!(4, |i| join(words[i].0, words[i].1))
}
