//! Sums and differences, each one chain of `umaal`. They take and give any words.

use crate::mcu::shape::bytes;
use core::arch::naked_asm;

macro_rules! passes {
    ($($name:ident: $complements:literal;)*) => {$(
        // SAFETY: it keeps the C calling convention, and touches only the words that `bytes` counts.
        #[unsafe(naked)]
        pub extern "C" fn $name<const N: usize, const C: u8>(a: &mut [u32; N], b: &[u32; N]) {
            naked_asm!(
                // The top word goes first, doubled, so that the bits above the prime's start the
                // chain. a - b is the complement of the sum of b and the complement of a.
                with_blocks!(
                    r".macro flip word; .if {complements}; mvns \word, \word; .endif; .endm
                    push {{r4, lr}}; load r0, {bytes}-4, r4; load r1, {bytes}-4, r3
                    flip r4; mov r12, r4; movs r2, #2; umaal r4, r12, r3, r2
                    .if {offset} > 1; movs r2, #{offset}; mul r12, r12, r2; .endif
                    mov lr, #1; .set .Li, 0
                    .rept {bytes}/4-1
                        ldr r2, [r0, #.Li]; ldr r3, [r1, #.Li]
                        flip r2; umaal r2, r12, r3, lr; flip r2; str r2, [r0, #.Li]
                        .set .Li, .Li+4
                    .endr
                    add r4, r12, r4, lsr #1; flip r4; str r4, [r0, #.Li]; pop {{r4, pc}}
                    .purgem flip"
                ),
                bytes = const bytes::<N>(),
                offset = const C,
                complements = const $complements,
            )
        }
    )*};
}

passes! {
    add: 0;
    subtract: 1;
}

/// (a + b, a - b).
#[inline(never)]
pub fn butterfly<const N: usize, const C: u8>(a: &mut [u32; N], b: &mut [u32; N]) {
    let mut difference = *a;
    subtract::<N, C>(&mut difference, b);
    add::<N, C>(a, b);
    *b = difference;
}
