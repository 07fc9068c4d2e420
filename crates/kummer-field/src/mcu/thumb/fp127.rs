//! Products modulo 2^127 - 1. They take any four words, and give at most 2^127 + 6.

use core::arch::naked_asm;

/// Adds twice the high half of a whole product to its low half, and then the bits from 127 up.
macro_rules! reduce {
    () => {
        "movs r1, #0; adds r4, r4; adcs r5, r5; adcs r6, r6; adcs r7, r7; adcs r1, r1
        ldr r0, [sp, #.Lslots]; adds r4, r0; ldr r0, [sp, #.Lslots+4]; adcs r5, r0
        ldr r0, [sp, #.Lslots+8]; adcs r6, r0; adcs r7, r3
        movs r3, #0; adcs r1, r3; adds r7, r7; adcs r1, r1; lsrs r7, #1
        adds r4, r1; adcs r5, r3; adcs r6, r3; adcs r7, r3
        stm r2!, {{r4-r7}}"
    };
}

// SAFETY: it keeps the C calling convention, and touches only its frame and its two arrays.
#[unsafe(naked)]
pub extern "C" fn multiply_127(a: &mut [u32; 4], b: &[u32; 4]) {
    naked_asm!(
        "push {{r4-r7, lr}}",
        save_high_registers!(),
        "sub sp, #40; .set .Lslots, 8
        movs r2, r0; ldm r1!, {{r4-r7}}",
        whole_product!(),
        reduce!(),
        "add sp, #40",
        restore_high_registers!(),
        "pop {{r4-r7, pc}}",
    )
}

// SAFETY: as for `multiply_127`.
#[unsafe(naked)]
pub extern "C" fn square_127(a: &mut [u32; 4]) {
    naked_asm!(
        "push {{r4-r7, lr}}; sub sp, #32; .set .Lslots, 0
        movs r2, r0",
        whole_square!(),
        reduce!(),
        "add sp, #32; pop {{r4-r7, pc}}",
    )
}
