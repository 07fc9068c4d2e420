//! The ladder step of Gaudry and Schost's surface.

use crate::mcu::element::Compact;
use core::arch::naked_asm;

const DUAL_EPSILON: [i32; 4] = [-833, 2499, 1617, 561];
const EPSILON: [i32; 4] = [-114, 57, 66, 418];

/// Exchanges R and S if `swap` is all ones, and not if it is zero; then replaces (R, S) by
/// (\[2\]R, R + S), given the ratios of R - S. It takes and gives any words.
// SAFETY: it keeps the C calling convention, and touches only its frame and its three arrays.
#[unsafe(naked)]
pub extern "C" fn surface_step(
    r: &mut [Compact<4, 1>; 4],
    s: &mut [Compact<4, 1>; 4],
    ratios: &[Compact<4, 1>; 3],
    swap: u32,
) {
    naked_asm!(
        with_blocks!(
            // The frame: the two points, two differences of five words, and the three addresses.
            ".set .Lr, 0; .set .Ls, 64; .set .Lspare, 128; .set .Laddresses, 168",
            // Multiplies r8 to r11 by a constant under 2^15, in the way of `reduce_127`: x c is
            // x (c - 1) + x. The negative of x is the complement of x + 1.
            r".macro scale constant
                .if \constant < 0; .set .Lsize, -(\constant); .else; .set .Lsize, \constant; .endif
                movw r1, #2*.Lsize; umull r11, r2, r11, r1; movw r1, #.Lsize-1
                .if \constant < 0; adds r2, #1; .endif
                umaal r8, r2, r8, r1; umaal r9, r2, r9, r1; umaal r10, r2, r10, r1
                add r11, r2, r11, lsr #1
                .if \constant < 0; .irp word, r8, r9, r10, r11; mvn \word, \word; .endr; .endif
            .endm",
            // Stores five words, whose last is from -4 to 3, as four. The bits from 127 up go to
            // the bottom, and if they are negative, p is added. It spends r4.
            r".macro fold offset, is_signed, a, b, c, d, top
                adds \d, \d; adc \top, \top, \top
                .if \is_signed
                    asrs r4, \top, #32; rrx \d, \d; add \top, r4
                    adds \a, \top; adcs \b, r4; adcs \c, r4; adcs \d, r4
                .else
                    lsrs \d, #1; adds \a, \top; adcs \b, \b, #0; adcs \c, \c, #0; adc \d, \d, #0
                .endif
                store sp, \offset, \a, \b, \c, \d
            .endm",
            // Of two elements, stores the difference in five words and adds the second to the first.
            r".macro first_layer offset, a, b, c, d, top
                subs \top, \a, r4; str \top, [sp, #\offset]; sbcs \top, \b, r5; str \top, [sp, #\offset+4]
                sbcs \top, \c, r6; str \top, [sp, #\offset+8]; sbcs \top, \d, r7; str \top, [sp, #\offset+12]
                sbcs \top, \top; str \top, [sp, #\offset+16]
                adds \a, r4; adcs \b, r5; adcs \c, r6; adcs \d, r7; mov \top, #0; adc \top, \top, #0
            .endm",
            // The sum and the difference of (r0-r3, r12) and (r8-r11, lr).
            r".macro second_layer sum, difference, sum_is_signed
                add lr, r12; rsb r12, lr, r12, lsl #1
                adds r4, r0, r8; adcs r5, r1, r9; adcs r6, r2, r10; adcs r7, r3, r11; adc lr, lr, #0
                subs r0, r8; sbcs r1, r1, r9; sbcs r2, r2, r10; sbcs r3, r3, r11; sbc r12, r12, #0
                mov r8, r4
                fold \sum, \sum_is_signed, r8, r5, r6, r7, lr
                fold \difference, 1, r0, r1, r2, r3, r12
            .endm",
            // The Hadamard transform with its middle coordinates exchanged, into the frame. The
            // point is at the address in lr, or is in that place already.
            r".macro butterflies point, base, offset
                load \base, \offset, r0, r1, r2, r3, r4, r5, r6, r7
                first_layer .Lspare, r0, r1, r2, r3, r12
                load \base, \offset+32, r8, r9, r10, r11, r4, r5, r6, r7
                first_layer .Lspare+20, r8, r9, r10, r11, lr
                second_layer \point, \point+32, 0
                load sp, .Lspare, r0, r1, r2, r3, r12, r8, r9, r10, r11, lr
                second_layer \point+16, \point+48, 1
            .endm",
            // The product is the same whichever point is which, so only the square needs the swap.
            r".macro product_and_square i, constant
                load sp, .Lr+16*\i, r0, r1, r2, r3; load sp, .Ls+16*\i, r4, r5, r6, r7
                sel r8, r4, r0; sel r9, r5, r1; sel r10, r6, r2; sel r11, r7, r3
                store sp, .Lr+16*\i, r8, r9, r10, r11
                multiply_127; scale \constant; store sp, .Ls+16*\i, r8, r9, r10, r11
                load sp, .Lr+16*\i, r0, r1, r2, r3
                square_127; scale \constant; store sp, .Lr+16*\i, r8, r9, r10, r11
            .endm
            .macro finish i, constant
                load sp, .Laddresses, r6, r7; load sp, .Lr+16*\i, r0, r1, r2, r3
                square_127; scale \constant; store r6, 16*\i, r8, r9, r10, r11
                .if \i; ldr r7, [sp, #.Laddresses+8]; .endif
                load sp, .Ls+16*\i, r0, r1, r2, r3
                square_127
                .if \i
                    load r7, 16*\i-16, r4, r5, r6, r7
                    mov r0, r8; mov r1, r9; mov r2, r10; mov r3, r11
                    multiply_127; ldr r7, [sp, #.Laddresses+4]
                .endif
                store r7, 16*\i, r8, r9, r10, r11
            .endm",
            r"push {{r0-r2, r4-r11, lr}}; mov lr, r0; sub sp, #.Laddresses
            uadd8 r3, r3, r3
            butterflies .Lr, lr, 0
            ldr lr, [sp, #.Laddresses+4]; butterflies .Ls, lr, 0
            product_and_square 0, {dual0}; product_and_square 1, {dual2}
            product_and_square 2, {dual1}; product_and_square 3, {dual3}
            butterflies .Lr, sp, .Lr; butterflies .Ls, sp, .Ls
            finish 0, {own0}; finish 1, {own1}; finish 2, {own2}; finish 3, {own3}
            add sp, #.Laddresses+12; pop {{r4-r11, pc}}
            .irp name, scale, fold, first_layer, second_layer, butterflies, product_and_square, finish
                .purgem \name
            .endr",
        ),
        dual0 = const DUAL_EPSILON[0],
        dual1 = const DUAL_EPSILON[1],
        dual2 = const DUAL_EPSILON[2],
        dual3 = const DUAL_EPSILON[3],
        own0 = const EPSILON[0],
        own1 = const EPSILON[1],
        own2 = const EPSILON[2],
        own3 = const EPSILON[3],
    )
}
