//! The ladder step of Curve25519.

use super::fp25519::{product, square};
use crate::mcu::element::Compact;
use core::arch::naked_asm;

/// Exchanges R and S if `swap` is all ones, and not if it is zero; then replaces (R, S) by
/// (\[2\]R, R + S). `base` is the x of R - S, or none for 9. It takes and gives any words.
// SAFETY: it keeps the C calling convention, and touches only its frame and what its references
// cover. It reads `base` only if that is not null.
#[unsafe(naked)]
pub extern "C" fn montgomery_step(
    r: &mut [Compact<8, 19>; 2],
    s: &mut [Compact<8, 19>; 2],
    base: Option<&Compact<8, 19>>,
    swap: u32,
) {
    naked_asm!(
        with_blocks!(
            // The frame: the transform of the point to double, and the three addresses.
            ".set .Lr, 64; .set .Ls, 68; .set .Lbase, 72",
            // Each sum is one chain of `umaal`, with the factor in r1. Its top word goes first,
            // doubled, so that the bits from 255 up start the chain. r0 is the operands' address.
            r".macro begin top, carry, word, factor
                mov \carry, \top; umaal \top, \carry, \word, \factor
                add lr, \carry, \carry, lsl #3; add \carry, \carry, lr, lsl #1
            .endm",
            // a - b is the complement of the sum of b and the complement of a. r2 and r3 are the
            // top word and the carry of a difference, and r4 and r5 those of a sum.
            r".macro sum_and_difference with_sum, offset, a, b
                mvn lr, \a; umaal lr, r3, \b, r1; mvn lr, lr
                .if \with_sum
                    umaal \a, r5, \b, r1; str \a, [r0, #\offset]; str lr, [r0, #\offset+32]
                .else
                    str lr, [r0, #\offset]
                .endif
            .endm",
            // Replaces the two elements (a, b) by (a + b, a - b), or without the sum by (a - b, b).
            r".macro butterfly with_sum
                load r0, 28, r4; load r0, 60, r12; load r0, 0, r6, r7, r8; load r0, 32, r9, r10, r11
                movs r1, #2; mvns r2, r4; begin r2, r3, r12, r1
                .if \with_sum; begin r4, r5, r12, r1; .endif
                movs r1, #1
                .irp at, 0, 12
                    .if \at; load r0, 12, r6, r7, r8; load r0, 44, r9, r10, r11; .endif
                    sum_and_difference \with_sum, \at, r6, r9
                    sum_and_difference \with_sum, \at+4, r7, r10
                    sum_and_difference \with_sum, \at+8, r8, r11
                .endr
                load r0, 24, r6; load r0, 56, r9; sum_and_difference \with_sum, 24, r6, r9
                add r2, r3, r2, lsr #1; mvns r2, r2; str r2, [r0, #28+32*\with_sum]
                .if \with_sum; add r4, r5, r4, lsr #1; str r4, [r0, #28]; .endif
            .endm",
            // Adds to the element at 32 that at `source` times a constant under 2^17.
            r".macro add_multiple source, constant
                load r0, 60, r2; load r0, \source+28, r12
                load r0, 32, r4, r5, r6, r7; load r0, \source, r8, r9, r10, r11
                movw r1, #(2*\constant)&0xFFFF; movt r1, #(2*\constant)>>16
                begin r2, r3, r12, r1; lsrs r1, #1
                umaal r4, r3, r8, r1; umaal r5, r3, r9, r1; umaal r6, r3, r10, r1; umaal r7, r3, r11, r1
                store r0, 32, r4, r5, r6, r7
                load r0, 48, r4, r5, r6; load r0, \source+16, r8, r9, r10
                umaal r4, r3, r8, r1; umaal r5, r3, r9, r1; umaal r6, r3, r10, r1
                add r2, r3, r2, lsr #1; store r0, 48, r4, r5, r6, r2
            .endm",
            "push {{r0-r2, r4-r11, lr}}; sub sp, #64
            uadd8 r3, r3, r3
            butterfly 1; ldr r0, [sp, #.Ls]; butterfly 1",
            // The sum is the same whichever point is which, so only the double needs the swap.
            r"ldr r1, [sp, #.Lr]
            .irp at, 0, 16, 32, 48
                load r0, \at, r2, r3, r4, r5; load r1, \at, r6, r7, r8, r9
                sel r2, r2, r6; sel r3, r3, r7; sel r4, r4, r8; sel r5, r5, r9
                store sp, \at, r2, r3, r4, r5
            .endr
            add r2, r1, #32; mov r1, r0; bl {product}
            load sp, .Lr, r2, r0; adds r0, #32; mov r1, r0; bl {product}
            ldr r0, [sp, #.Ls]; butterfly 1
            mov r1, r0; bl {square}
            ldr r0, [sp, #.Ls]; adds r0, #32; mov r1, r0; bl {square}
            load sp, .Ls, r0, r2; cbz r2, 1f
            adds r0, #32; mov r1, r0; bl {product}; b 2f
        1:  add_multiple 32, 8",
            r"2: mov r0, sp; mov r1, sp; bl {square}
            add r0, sp, #32; mov r1, r0; bl {square}
            ldr r0, [sp, #.Lr]; mov r1, sp; add r2, sp, #32; bl {product}
            mov r0, sp; butterfly 0; add_multiple 0, 121666
            ldr r0, [sp, #.Lr]; adds r0, #32; mov r1, sp; add r2, sp, #32; bl {product}
            add sp, #76; pop {{r4-r11, pc}}
            .irp name, begin, sum_and_difference, butterfly, add_multiple; .purgem \name; .endr",
        ),
        product = sym product,
        square = sym square,
    )
}
