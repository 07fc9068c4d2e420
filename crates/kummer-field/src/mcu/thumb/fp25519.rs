//! Products modulo 2^255 - 19, by one level of Karatsuba's method. They take any eight words, and
//! give a top byte of at most 166.
//!
//! The products of the high halves (H), of the low halves (L) and of the distances between the
//! halves (M) go on the stack in that order.

use core::arch::naked_asm;

/// Stores the rest of a whole product beside its first three words.
macro_rules! store_product {
    () => {
        "add r0, sp, #.Lslots+12; stm r0!, {{r3-r7}}"
    };
}

/// Puts the product of the four words at r2 and those in r4 to r7 in the eight words at sp.
///
/// # Safety
///
/// For assembly only: it keeps no register but r2.
#[unsafe(naked)]
unsafe extern "C" fn product_on_stack() {
    naked_asm!(
        "push {{lr}}; sub sp, #8; .set .Lslots, 12",
        whole_product!(),
        store_product!(),
        "add sp, #8; pop {{pc}}",
    )
}

/// Puts the square of the four words at r2 in the eight words at sp.
///
/// # Safety
///
/// For assembly only: it keeps no register but r2 and r8 to r11.
#[unsafe(naked)]
unsafe extern "C" fn square_on_stack() {
    naked_asm!("push {{lr}}; .set .Lslots, 4", whole_square!(), store_product!(), "pop {{pc}}")
}

/// Puts in r4 to r7 the distance between the halves of the element at r1, and in r3 a mask of
/// whether the high one is greater.
macro_rules! distance {
    () => {
        "ldm r1!, {{r4-r7}}
        ldr r3, [r1]; subs r4, r3; ldr r3, [r1, #4]; sbcs r5, r3
        ldr r3, [r1, #8]; sbcs r6, r3; ldr r3, [r1, #12]; sbcs r7, r3; sbcs r3, r3
        eors r4, r3; eors r5, r3; eors r6, r3; eors r7, r3
        subs r4, r3; sbcs r5, r3; sbcs r6, r3; sbcs r7, r3"
    };
}

/// Writes L + 2^128 (L + H ± M) + 2^256 H, reduced, at r2, and takes the three off the stack.
/// `$middle` adds to a word the word of ±M in r3; r1 is all ones if M is complemented, else zero.
macro_rules! combine_and_reduce {
    ($middle:literal) => {
        concat!(
            r".macro chain first, offset
                ldr r3, [sp, #\offset]; \first r4, r3; ldr r3, [sp, #\offset+4]; adcs r5, r3
                ldr r3, [sp, #\offset+8]; adcs r6, r3; ldr r3, [sp, #\offset+12]; adcs r7, r3
            .endm
            .macro middle_word word, offset; ldr r3, [sp, #\offset]; ",
            $middle,
            r"; .endm
            .macro middle offset
                middle_word r4, \offset; middle_word r5, \offset+4
                middle_word r6, \offset+8; middle_word r7, \offset+12
            .endm
            .macro count_carry; movs r3, #0; adcs r2, r3; .endm
            .macro load_with_carries
                ldm r3!, {{r4-r7}}; movs r3, #0; adds r4, r2; adcs r5, r3; adcs r6, r3; adcs r7, r3
            .endm
            ",
            // The quarters are L0, L1, H0 and H1. With T = L1 + H0, the middle two become
            // T + L0 ± M0 and T + H1 ± M1. r0 is T's own carry, and r2 counts carries.
            "mov r12, r2
            add r3, sp, #48; ldm r3!, {{r4-r7}}; chain adds, 64; movs r0, #0; adcs r0, r0
            add r3, sp, #64; stm r3!, {{r4-r7}}
            chain adds, 32; movs r2, #0; adcs r2, r0
            lsrs r3, r1, #1; middle 0; count_carry
            add r3, sp, #48; stm r3!, {{r4-r7}}
            load_with_carries; movs r2, r0; adcs r2, r1
            chain adds, 80; count_carry
            adds r3, #0; middle 16; count_carry
            add r3, sp, #64; stm r3!, {{r4-r7}}
            load_with_carries; add r3, sp, #80; stm r3!, {{r4-r7}}
            ",
            // low + 38 high - kp, with k from the top bytes. r1 carries from word to word.
            r".macro fold word, offset
                ldr r2, [sp, #\offset]; lsrs r3, r2, #16; uxth r2, r2; muls r2, r0; muls r3, r0
                adds r2, r1; lsrs r1, r3, #16; lsls r3, #16
                adds r2, r3; movs r3, #0; adcs r1, r3; adds \word, r2; adcs r1, r3
            .endm
            movs r0, #38; lsrs r7, #24; muls r7, r0; ldr r1, [sp, #60]; lsrs r1, #24; adds r1, r7
            lsrs r1, #7; lsls r3, r1, #31; mov lr, r3; movs r3, #19; muls r1, r3
            add r3, sp, #32; ldm r3!, {{r4-r7}}; fold r4, 64; fold r5, 68; fold r6, 72; fold r7, 76
            mov r3, r12; stm r3!, {{r4-r7}}; mov r12, r3
            add r3, sp, #48; ldm r3!, {{r4-r7}}; fold r4, 80; fold r5, 84; fold r6, 88
            ldr r2, [sp, #92]; muls r2, r0; adds r7, r2; adds r7, r1; add r7, lr
            mov r3, r12; stm r3!, {{r4-r7}}
            add sp, #96
            .irp name, chain, middle_word, middle, count_carry, load_with_carries, fold
                .purgem \name
            .endr"
        )
    };
}

// SAFETY: it keeps the C calling convention, and touches only its frame and its two arrays.
#[unsafe(naked)]
pub extern "C" fn multiply_25519(a: &mut [u32; 8], b: &[u32; 8]) {
    naked_asm!(
        "push {{r4-r7, lr}}",
        save_high_registers!(),
        "push {{r1}}
        movs r2, r0; adds r2, #16; adds r1, #16; ldm r1!, {{r4-r7}}; sub sp, #32; bl {product}
        subs r2, #16; ldr r1, [sp, #32]; ldm r1!, {{r4-r7}}; sub sp, #32; bl {product}",
        // The low half of `a` is free now, and takes its distance.
        "movs r1, r2",
        distance!(),
        "mvns r0, r3; movs r1, r2; stm r1!, {{r4-r7}}; ldr r1, [sp, #64]",
        distance!(),
        "eors r0, r3; str r0, [sp, #64]; sub sp, #32; bl {product}
        ldr r1, [sp, #96]",
        combine_and_reduce!(r"eors r3, r1; adcs \word, r3"),
        "add sp, #4",
        restore_high_registers!(),
        "pop {{r4-r7, pc}}",
        product = sym product_on_stack,
    )
}

// SAFETY: as for `multiply_25519`.
#[unsafe(naked)]
pub extern "C" fn square_25519(a: &mut [u32; 8]) {
    naked_asm!(
        "push {{r4-r7, lr}}
        movs r2, r0; adds r2, #16; sub sp, #32; bl {square}
        subs r2, #16; sub sp, #32; bl {square}
        movs r1, r2",
        distance!(),
        "movs r1, r2; stm r1!, {{r4-r7}}; sub sp, #32; bl {square}
        movs r1, #0; subs r1, #1",
        combine_and_reduce!(r"sbcs \word, r3"),
        "pop {{r4-r7, pc}}",
        square = sym square_on_stack,
    )
}
