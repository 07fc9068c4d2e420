//! Whole products.
//!
//! A row multiplies every second halfword of one operand by one halfword of the other. Its
//! products are whole words that do not overlap, and `muls` leaves the carry flag alone, so a row
//! is one chain of additions. Products of an even and an odd halfword lie 16 bits off the rest,
//! and are summed first.

use core::arch::{asm, naked_asm};
use core::mem::MaybeUninit;

/// `a * b + c + d`.
#[inline(always)]
pub fn multiply_add(a: u32, b: u32, c: u32, d: u32) -> u64 {
    let (low, high): (u32, u32);
    // SAFETY: only the named registers and the flags change.
    unsafe {
        asm!(
            "lsrs r4, r0, #16; uxth r0, r0",
            "lsrs r5, r1, #16; uxth r1, r1",
            "mov r12, r4",
            "muls r4, r1; muls r1, r0; muls r0, r5", // high low, low low, low high
            "adds r2, r1",
            "mov r1, r12; muls r1, r5",
            "movs r5, #0; adcs r1, r5",
            "adds r2, r3; adcs r1, r5",
            "lsls r3, r4, #16; lsrs r4, r4, #16; adds r2, r3; adcs r1, r4",
            "lsls r3, r0, #16; lsrs r0, r0, #16; adds r2, r3; adcs r1, r0",
            inout("r0") a => _, inout("r1") b => high, inout("r2") c => low, inout("r3") d => _,
            out("r4") _, out("r5") _, out("r12") _,
            options(pure, nomem, nostack),
        );
    }
    u64::from(high) << 32 | u64::from(low)
}

/// Wraps a body in the assembler macros of the products.
///
/// r0 is scratch, r1 the row's multiplier, r2 the multiplicand's address and lr the result's.
/// r3 to r7 are a window on the sum.
macro_rules! with_rows {
    ($($line:literal),* $(,)?) => {
        concat!(
            // Adds the multiplier times halfwords `first`, `first` + 2 and so on to the words.
            r".macro row first, word, words:vararg
                ldrh r0, [r2, #2*\first]; muls r0, r1; adds \word, r0
                .set .Lhalf, \first
                .ifnb \words; .irp next, \words
                    .set .Lhalf, .Lhalf+2
                    ldrh r0, [r2, #2*.Lhalf]; muls r0, r1; adcs \next, r0
                .endr; .endif
            .endm
            .macro first_row
                ldrh r3, [r2]; ldrh r4, [r2, #4]; ldrh r5, [r2, #8]; ldrh r6, [r2, #12]
                muls r3, r1; muls r4, r1; muls r5, r1; muls r6, r1; movs r7, #0
            .endm
            .macro new_carry word; movs \word, #0; adcs \word, \word; .endm
            .macro add_carry word; movs r0, #0; adcs \word, r0; .endm
            .macro store_shifted index, word
                strh \word, [r0, #4*\index+2]; lsrs \word, \word, #16; strh \word, [r0, #4*\index+4]
            .endm
            .macro end_shifted
                store_shifted 4, r7; store_shifted 5, r3; store_shifted 6, r4; strh r5, [r0, #30]
                movs r1, #0; strh r1, [r0]
                ldm r0!, {{r3-r6}}
            .endm
            .macro add_high_half
                ldr r1, [r0, #16]; adds r7, r1; ldr r1, [r0, #20]; adcs r3, r1
                ldr r1, [r0, #24]; adcs r4, r1; ldr r1, [r0, #28]; adcs r5, r1
            .endm
            .macro store_high_half
                str r7, [r0, #16]; str r3, [r0, #20]; str r4, [r0, #24]; str r5, [r0, #28]
            .endm
            push {{r4-r7, lr}}
            mov lr, r0
            ",
            $($line, "\n",)*
            r"pop {{r4-r7, pc}}
            .irp name, row, first_row, new_carry, add_carry, store_shifted, end_shifted
                .purgem \name
            .endr
            .purgem add_high_half; .purgem store_high_half"
        )
    };
}

/// The whole product of two 128-bit integers.
// SAFETY: it keeps the C calling convention, and touches only what its references cover.
#[unsafe(naked)]
pub extern "C" fn product(result: &mut MaybeUninit<[u32; 8]>, a: &[u32; 4], b: &[u32; 4]) {
    naked_asm!(with_rows!(
        r"mov r12, r1
        .macro take half; mov r1, r12; ldrh r1, [r1, #2*\half]; .endm
        .macro rows even, odd, a, b, c, d, top
            take \even; row 0, \a, \b, \c, \d; new_carry \top
            take \odd; row 1, \a, \b, \c, \d; add_carry \top
            mov r0, lr
        .endm",
        // An even halfword times an odd one.
        "ldrh r1, [r1, #2]; first_row
        take 0; row 1, r3, r4, r5, r6; adcs r7, r7; mov r0, lr; store_shifted 0, r3
        rows 3, 2, r4, r5, r6, r7, r3; store_shifted 1, r4
        rows 5, 4, r5, r6, r7, r3, r4; store_shifted 2, r5
        rows 7, 6, r6, r7, r3, r4, r5; store_shifted 3, r6
        end_shifted",
        // Two even halfwords, or two odd ones.
        "take 0; row 0, r3, r4, r5, r6; new_carry r7; mov r0, lr; str r3, [r0]
        rows 2, 1, r4, r5, r6, r7, r3; str r4, [r0, #4]
        rows 4, 3, r5, r6, r7, r3, r4; str r5, [r0, #8]
        rows 6, 5, r6, r7, r3, r4, r5; str r6, [r0, #12]
        take 7; row 1, r7, r3, r4, r5
        mov r0, lr; add_high_half; store_high_half
        .purgem take; .purgem rows",
    ))
}

/// The whole square of a 128-bit integer.
// SAFETY: as for `product`.
#[unsafe(naked)]
pub extern "C" fn square(result: &mut MaybeUninit<[u32; 8]>, a: &[u32; 4]) {
    naked_asm!(with_rows!(
        r"movs r2, r1
        .macro take half; ldrh r1, [r2, #2*\half]; .endm",
        // An even halfword times an odd one.
        "take 1; first_row; mov r0, lr; store_shifted 0, r3
        take 3; row 0, r4, r5, r6, r7; new_carry r3; mov r0, lr; store_shifted 1, r4
        take 5; row 0, r5, r6, r7, r3; new_carry r4; mov r0, lr; store_shifted 2, r5
        take 7; row 0, r6, r7, r3, r4; new_carry r5; mov r0, lr; store_shifted 3, r6
        end_shifted",
        // Two different even halfwords, or odd ones.
        "take 0; row 2, r4, r5, r6; new_carry r7
        take 1; row 3, r5, r6, r7; new_carry r3
        mov r0, lr; str r4, [r0, #4]; str r5, [r0, #8]
        take 2; row 4, r6, r7; add_carry r3
        take 3; row 5, r7, r3; new_carry r4
        take 4; row 6, r3; add_carry r4
        take 5; row 7, r4; new_carry r5
        mov r0, lr; add_high_half",
        // All of that twice, and the squares.
        r"lsls r1, r6, #1; adcs r7, r7; adcs r3, r3; adcs r4, r4; adcs r5, r5; store_high_half
        ldr r3, [r0]; ldr r4, [r0, #4]; ldr r5, [r0, #8]
        adds r3, r3; adcs r4, r4; adcs r5, r5; adcs r6, r6
        take 0; muls r1, r1; adds r3, r1
        .macro diagonal half, word; take \half; muls r1, r1; adcs \word, r1; .endm
        diagonal 1, r4; diagonal 2, r5; diagonal 3, r6; stm r0!, {{r3-r6}}
        ldr r3, [r0, #4]; ldr r4, [r0, #8]; ldr r5, [r0, #12]
        diagonal 4, r7; diagonal 5, r3; diagonal 6, r4; diagonal 7, r5
        stm r0!, {{r7}}; stm r0!, {{r3-r5}}
        .purgem take; .purgem diagonal",
    ))
}
