//! Products modulo 2^255 - 19. They take any eight words, and give under 2^255 + 2^230.

use core::arch::naked_asm;

/// Writes low + 38 high at the address that is saved at `sp + 48`. The low half is
/// the eight words at sp, and the high half is in the registers named; the rest are spare.
///
/// The top word goes first, doubled, so that the bits from 255 up start the one chain.
macro_rules! reduce {
    (high: $high:literal, spare: $spare:literal) => {
        concat!(
            r".macro reduce h0, h1, h2, h3, h4, h5, h6, h7, result, top, carry, factor, x, y
                ldr \result, [sp, #48]; ldr \top, [sp, #28]; ldr \carry, [sp, #28]
                load sp, 0, \x, \y
                mov \factor, #76; umaal \top, \carry, \h7, \factor
                mov \factor, #19; mul \carry, \carry, \factor; mov \factor, #38
                umaal \x, \carry, \h0, \factor; umaal \y, \carry, \h1, \factor
                store \result, 0, \x, \y
                load sp, 8, \x, \y, \h0, \h1, \h7
                umaal \x, \carry, \h2, \factor; umaal \y, \carry, \h3, \factor
                umaal \h0, \carry, \h4, \factor; umaal \h1, \carry, \h5, \factor
                umaal \h7, \carry, \h6, \factor; add \top, \carry, \top, lsr #1
                store \result, 8, \x, \y, \h0, \h1, \h7, \top
            .endm
            reduce ",
            $high,
            ", ",
            $spare,
            "; .purgem reduce"
        )
    };
}

/// Writes at r0 the product of the elements at r1 and r2. Any of them may be the same.
///
/// # Safety
///
/// For assembly only: it keeps no register.
#[unsafe(naked)]
pub unsafe extern "C" fn product() {
    naked_asm!(with_blocks!(
        // Adds a row to a window of four words and to `carry`, which becomes the next top word.
        r".macro row digit, a, b, c, d, carry, x0, x1, x2, x3
            umaal \a, \carry, \digit, \x0; umaal \b, \carry, \digit, \x1
            umaal \c, \carry, \digit, \x2; umaal \d, \carry, \digit, \x3
        .endm
        push {{r0-r2, lr}}; sub sp, #48",
        // a's high half times b's low half waits in words 4 to 11 of the frame.
        "load r2, 0, r4, r5, r6, r7; load r1, 16, r0; load r1, 24, r2, r3; load r1, 20, r1
        block r0, r1, r2, r3, r4, r5, r6, r7, r0, r4
        store sp, 16, r8, r9, r10, r11, r12, lr, r0, r4",
        // The low halves.
        "load sp, 52, r0, r4; load r0, 4, r1, r2, r3; load r4, 0, r4; load r0, 0, r0
        block r0, r1, r2, r3, r4, r5, r6, r7, r0, r4
        store sp, 0, r8, r9, r10, r11",
        // a's low half times b's high half. Each row takes in a word that waits.
        "load sp, 52, r5, r8; load sp, 16, r10, r11; load r5, 0, r9; load r8, 16, r5, r6, r7, r8
        row r5, r12, lr, r0, r4, r10, r9, r1, r2, r3
        row r6, lr, r0, r4, r10, r11, r9, r1, r2, r3
        store sp, 16, r12, lr; load sp, 24, r12, lr
        row r7, r0, r4, r10, r11, r12, r9, r1, r2, r3
        row r8, r4, r10, r11, r12, lr, r9, r1, r2, r3
        store sp, 24, r0, r4",
        // The high halves.
        "ldr r3, [sp, #52]; load sp, 32, r4, r9; load r3, 16, r0, r1, r2, r3
        row r0, r10, r11, r12, lr, r4, r5, r6, r7, r8
        row r1, r11, r12, lr, r4, r9, r5, r6, r7, r8
        load sp, 40, r0, r1
        row r2, r12, lr, r4, r9, r0, r5, r6, r7, r8
        row r3, lr, r4, r9, r0, r1, r5, r6, r7, r8
        .purgem row",
        reduce!(high: "r10, r11, r12, lr, r4, r9, r0, r1", spare: "r2, r3, r5, r6, r7, r8"),
        "add sp, #60; pop {{pc}}",
    ))
}

/// Writes at r0 the square of the element at r1, which may be the same.
///
/// # Safety
///
/// For assembly only: it keeps no register.
#[unsafe(naked)]
pub unsafe extern "C" fn square() {
    naked_asm!(with_blocks!(
        // The product of the halves waits in words 4 to 11 of the frame.
        "push {{r0, r1, lr}}; sub sp, #48; ldm r1, {{r0-r7}}
        block r0, r1, r2, r3, r4, r5, r6, r7, r0, r4
        store sp, 16, r8, r9, r10, r11, r12, lr, r0, r4",
        // The low half's square, and twice what waits. r3 carries into the high half.
        "ldr r0, [sp, #52]; ldr r0, [r0]
        block r0, r1, r2, r3, r0, r1, r2, r3, r0, r4
        store sp, 0, r8, r9, r10, r11
        ldr r8, [sp, #52]; load sp, 16, r1, r2, r3, r9; load r8, 16, r8
        mov r10, #2; mov r11, #0
        umaal r12, r11, r1, r10; umaal lr, r11, r2, r10; umaal r0, r11, r3, r10; umaal r4, r11, r9, r10
        store sp, 16, r12, lr, r0, r4; mov r0, r8; mov r3, r11",
        // The high half's.
        "block r0, r5, r6, r7, r0, r5, r6, r7, r0, r4
        load sp, 32, r1, r2, r5, r6; movs r7, #2
        umaal r8, r3, r1, r7; umaal r9, r3, r2, r7; umaal r10, r3, r5, r7; umaal r11, r3, r6, r7
        adds r12, r3; adcs lr, lr, #0; adcs r0, r0, #0; adc r4, r4, #0",
        reduce!(high: "r8, r9, r10, r11, r12, lr, r0, r4", spare: "r1, r2, r3, r5, r6, r7"),
        "add sp, #56; pop {{pc}}",
    ))
}

// SAFETY: it saves the registers that the C calling convention keeps, and hands on its two arrays.
#[unsafe(naked)]
pub extern "C" fn multiply_25519(a: &mut [u32; 8], b: &[u32; 8]) {
    naked_asm!("push {{r4-r11, lr}}; mov r2, r0; bl {}; pop {{r4-r11, pc}}", sym product)
}

// SAFETY: as for `multiply_25519`.
#[unsafe(naked)]
pub extern "C" fn square_25519(a: &mut [u32; 8]) {
    naked_asm!("push {{r4-r11, lr}}; mov r1, r0; bl {}; pop {{r4-r11, pc}}", sym square)
}
