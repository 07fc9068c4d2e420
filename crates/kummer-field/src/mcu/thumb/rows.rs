//! The whole product and the whole square of 128 bits, as pieces of assembly.
//!
//! A row multiplies every second halfword of one operand by one halfword of the other. Its
//! products are whole words that do not overlap, and `muls` leaves the carry flag alone, so a row
//! is one chain of additions. A word that holds only a carry has room for a product and another
//! carry. Products of an even and an odd halfword lie 16 bits off the rest, and are summed first.
//!
//! r2 points at the operand `a`, and is kept. r0 is scratch, r1 is the row's multiplier, and r3 to
//! r7 are a window on the sum. Eight words from `sp + .Lslots` are scratch. The result's words 0 to
//! 2 are left in the first three of them, and its words 3 to 7 in r3 to r7.

/// Wraps a body in the assembler macros that both share.
macro_rules! with_window {
    ($($line:literal),* $(,)?) => {
        concat!(
            r".macro take half; ldrh r1, [r2, #2*\half]; .endm
            .macro save word, slot; str \word, [sp, #.Lslots+4*\slot]; .endm
            .macro restore word, slot; ldr \word, [sp, #.Lslots+4*\slot]; .endm
            .macro new_carry word; movs \word, #0; adcs \word, \word; .endm
            .macro shift_in word, below; lsls \word, #16; lsrs r0, \below, #16; orrs \word, r0; .endm
            ",
            $($line, "\n",)*
            r".irp name, take, save, restore, new_carry, shift_in; .purgem \name; .endr
            "
        )
    };
}

/// `a` times the words in r4 to r7. It spends r8 to r12, lr and the two words at sp, which hold the
/// halfwords of that operand: a move costs a cycle less than a load.
macro_rules! whole_product {
    () => {
        with_window!(
            r"uxth r0, r4; mov r8, r0; lsrs r4, #16; mov r12, r4
            uxth r0, r5; mov r9, r0; lsrs r5, #16; mov lr, r5
            uxth r0, r6; mov r10, r0; lsrs r6, #16; str r6, [sp]
            uxth r0, r7; mov r11, r0; lsrs r7, #16; str r7, [sp, #4]
            .macro even_row half, a, b, c, d
                take \half
                mov r0, r8; muls r0, r1; adds \a, r0; mov r0, r9; muls r0, r1; adcs \b, r0
                mov r0, r10; muls r0, r1; adcs \c, r0; mov r0, r11; muls r0, r1; adcs \d, r0
            .endm
            .macro odd_row half, a, b, c, d
                take \half
                mov r0, r12; muls r0, r1; adds \a, r0; mov r0, lr; muls r0, r1; adcs \b, r0
                ldr r0, [sp]; muls r0, r1; adcs \c, r0; ldr r0, [sp, #4]; muls r0, r1; adcs \d, r0
            .endm
            .macro rows even, odd, a, b, c, d, top
                even_row \even, \a, \b, \c, \d; odd_row \odd, \a, \b, \c, \d; new_carry \top
            .endm",
            // An even halfword times an odd one.
            "take 1; mov r5, r8; mov r6, r9; mov r7, r10; mov r3, r11
            muls r5, r1; muls r6, r1; muls r7, r1; muls r3, r1
            odd_row 0, r5, r6, r7, r3; new_carry r4; save r5, 0
            rows 3, 2, r6, r7, r3, r4, r5; save r6, 1
            rows 5, 4, r7, r3, r4, r5, r6; save r7, 2
            rows 7, 6, r3, r4, r5, r6, r7
            shift_in r7, r6; shift_in r6, r5; shift_in r5, r4; shift_in r4, r3
            add r0, sp, #.Lslots+16; stm r0!, {{r4-r7}}
            add r0, sp, #.Lslots; ldm r0!, {{r5-r7}}
            shift_in r3, r7; shift_in r7, r6; shift_in r6, r5; lsls r5, #16",
            // Two even halfwords, or two odd ones.
            "even_row 0, r5, r6, r7, r3; new_carry r4; save r5, 0
            rows 2, 1, r6, r7, r3, r4, r5; save r6, 1
            rows 4, 3, r7, r3, r4, r5, r6; save r7, 2
            rows 6, 5, r3, r4, r5, r6, r7
            odd_row 7, r4, r5, r6, r7
            restore r0, 4; adds r4, r0; restore r0, 5; adcs r5, r0
            restore r0, 6; adcs r6, r0; restore r0, 7; adcs r7, r0
            .purgem even_row; .purgem odd_row; .purgem rows",
        )
    };
}

/// `a` squared. It spends r12 and lr, which hold the two halfwords that it reads most.
macro_rules! whole_square {
    () => {
        with_window!(
            r".macro fetch word, half
                .if \half == 4; mov \word, r12
                .elseif \half == 6; mov \word, lr
                .else; ldrh \word, [r2, #2*\half]
                .endif
            .endm
            .macro term operation, word, half; fetch r0, \half; muls r0, r1; \operation \word, r0; .endm
            .macro row half, a, b, c, top
                take \half; movs \top, #0
                term adds, \a, 0; term adcs, \b, 2; term adcs, \c, 4; term adcs, \top, 6
            .endm
            .macro diagonal operation, word, half; fetch r1, \half; muls r1, r1; \operation \word, r1; .endm",
            // An even halfword times an odd one.
            "ldrh r5, [r2]; ldrh r6, [r2, #4]; ldrh r7, [r2, #8]; ldrh r3, [r2, #12]
            mov r12, r7; mov lr, r3
            take 1; muls r5, r1; muls r6, r1; muls r7, r1; muls r3, r1; save r5, 0
            row 3, r6, r7, r3, r4; save r6, 1
            row 5, r7, r3, r4, r5
            row 7, r3, r4, r5, r6
            lsrs r1, r6, #16; save r1, 7
            shift_in r6, r5; shift_in r5, r4; shift_in r4, r3
            add r0, sp, #.Lslots+16; stm r0!, {{r4-r6}}
            restore r5, 0; restore r6, 1
            shift_in r3, r7; shift_in r7, r6; shift_in r6, r5",
            // Two different even halfwords, or odd ones.
            "take 0; term adds, r6, 2; term adcs, r7, 4; term adcs, r3, 6; new_carry r4; save r6, 1
            take 1; term adds, r7, 3; term adcs, r3, 5; term adcs, r4, 7; save r7, 2
            take 2; term adds, r3, 4; term adcs, r4, 6; new_carry r5
            take 3; term adds, r4, 5; term adcs, r5, 7
            fetch r1, 4; term adds, r5, 6
            take 5; movs r6, #0; term adcs, r6, 7
            restore r0, 4; adds r4, r0; restore r0, 5; adcs r5, r0; restore r0, 6; adcs r6, r0
            restore r7, 7; movs r0, #0; adcs r7, r0",
            // All of that twice, and the squares.
            r"restore r0, 0; lsls r0, #17
            restore r1, 1; adcs r1, r1; mov r12, r1; restore r1, 2; adcs r1, r1; save r1, 2
            adcs r3, r3; adcs r4, r4; adcs r5, r5; adcs r6, r6; adcs r7, r7
            diagonal adds, r0, 0; save r0, 0
            mov r0, r12; diagonal adcs, r0, 1; save r0, 1
            restore r0, 2; diagonal adcs, r0, 2; save r0, 2
            diagonal adcs, r3, 3; take 4; muls r1, r1; adcs r4, r1
            diagonal adcs, r5, 5; diagonal adcs, r6, 6; diagonal adcs, r7, 7
            .irp name, fetch, term, row, diagonal; .purgem \name; .endr",
        )
    };
}

/// With r4 to r7 already on the stack, pushes r8 to r11.
macro_rules! save_high_registers {
    () => {
        "mov r4, r8; mov r5, r9; mov r6, r10; mov r7, r11; push {{r4-r7}}"
    };
}

macro_rules! restore_high_registers {
    () => {
        "pop {{r4-r7}}; mov r8, r4; mov r9, r5; mov r10, r6; mov r11, r7"
    };
}
