//! The kernels that multiply by small constants at most. r4 to r7 hold four words at a time.

use crate::mcu::shape::bytes;
use core::arch::naked_asm;

/// Wraps a body in the assembler macros that the kernels here share. They spend r3.
macro_rules! with_chains {
    ($($line:expr),* $(,)?) => {
        concat!(
            // Applies `first`, then `rest`, to the four words and those at an address.
            r".macro chain first, rest, base, offset
                ldr r3, [\base, #\offset]; \first r4, r3
                ldr r3, [\base, #\offset+4]; \rest r5, r3
                ldr r3, [\base, #\offset+8]; \rest r6, r3
                ldr r3, [\base, #\offset+12]; \rest r7, r3
            .endm",
            // The same with the small value in r2.
            r"
            .macro inject first, rest
                movs r3, #0; \first r4, r2; \rest r5, r3; \rest r6, r3; \rest r7, r3
            .endm
            .macro count_carry rest; movs r3, #0; \rest r2, r3; .endm
            push {{r4-r7, lr}}
            ",
            $($line, "\n",)*
            "pop {{r4-r7, pc}}
            .purgem chain; .purgem inject; .purgem count_carry"
        )
    };
}

/// Defines `pass`, which adds or subtracts the elements at r0 and r1, and stores over one of them.
/// Both addresses move past their elements.
macro_rules! define_pass {
    () => {
        r".macro pass first, rest, negative, target
            ldrb r2, [r0, #{bytes}-1]; ldrb r3, [r1, #{bytes}-1]
            .if \negative; subs r2, r3, r2; adds r2, #255; .else; adds r2, r3; .endif
            lsrs r2, r2, #7; lsls r3, r2, #31; mov r12, r3
            .if {offset} > 1; movs r3, #{offset}; muls r2, r3; .endif
            .set .Lleft, {bytes}
            .rept {bytes}/16
                .set .Lleft, .Lleft-16
                ldm r0!, {{r4-r7}}
                inject \first, \rest
                .if .Lleft; movs r2, #0; \rest r2, r3; .endif
                chain \first, \rest, r1, 0
                .if .Lleft
                    count_carry \rest
                    .if \negative; negs r2, r2; .endif
                .else
                    mov r3, r12; eors r7, r3
                .endif
                .ifc \target, r0; subs r0, #16; adds r1, #16; .endif
                stm \target!, {{r4-r7}}
            .endr
        .endm"
    };
}

macro_rules! passes {
    ($($name:ident($b:ty): $body:literal;)*) => {$(
        // SAFETY: it keeps the C calling convention, and touches only what its references cover:
        // it moves four words at a time, and `bytes` admits only multiples of four.
        #[unsafe(naked)]
        pub extern "C" fn $name<const N: usize, const C: u8>(a: &mut [u32; N], b: $b) {
            naked_asm!(
                with_chains!(define_pass!(), $body, ".purgem pass"),
                bytes = const bytes::<N>(),
                offset = const C,
            )
        }
    )*};
}

passes! {
    add(&[u32; N]): "pass adds, adcs, 0, r0";
    subtract(&[u32; N]): "pass subs, sbcs, 1, r0";
    butterfly(&mut [u32; N]):
        // Four words fit the registers, so the bits from 127 up are folded afterwards. If those of
        // the difference are negative, p is added.
        ".if {bytes} == 16 && {offset} == 1
        ldm r0!, {{r4-r7}}; subs r0, #16; push {{r4-r7}}
        chain adds, adcs, r1, 0; movs r2, #0; adcs r2, r2
        adds r7, r7; adcs r2, r2; lsrs r7, #1; inject adds, adcs; stm r0!, {{r4-r7}}
        pop {{r4-r7}}; chain subs, sbcs, r1, 0; sbcs r3, r3
        adds r7, r7; movs r2, r3; adcs r2, r3; adds r2, r3; subs r7, r3; movs r0, #1; rors r7, r0
        adds r4, r2; adcs r5, r3; adcs r6, r3; adcs r7, r3; stm r1!, {{r4-r7}}
        .else
        sub sp, #{bytes}; mov r2, sp
        .rept {bytes}/16; ldm r0!, {{r4-r7}}; stm r2!, {{r4-r7}}; .endr
        subs r0, #{bytes}; pass adds, adcs, 0, r0
        mov r0, sp; subs r1, #{bytes}; pass subs, sbcs, 1, r1
        add sp, #{bytes}
        .endif";
}

// SAFETY: as for `add`.
#[unsafe(naked)]
pub extern "C" fn scale<const N: usize, const C: u8>(a: &mut [u32; N], constant: i32) {
    naked_asm!(
        with_chains!(
            // r1 becomes the constant's size, r12 its sign, and r2 what lies above the product.
            "asrs r2, r1, #31; eors r1, r2; subs r1, r2; mov r12, r2
            movs r2, #0; lsrs r3, r1, #16; beq 2f",
            // A wide constant takes one byte at a time.
            r"movs r4, #{bytes}/4
            1: .irp i, 0, 1, 2, 3
                ldrb r3, [r0, #\i]; muls r3, r1; adds r2, r3; strb r2, [r0, #\i]; lsrs r2, r2, #8
            .endr
            adds r0, #4; subs r4, #1; bne 1b
            subs r0, #{bytes}; b 3f
            2: .if {bytes} == 16 && {offset} == 1
            movs r3, r0; ldm r3!, {{r4-r7}}
            .irp word, r4, r5, r6, r7
                lsrs r3, \word, #16; uxth \word, \word; muls \word, r1; muls r3, r1; adds \word, r2
                lsrs r2, r3, #16; lsls r3, #16; adds \word, r3; movs r3, #0; adcs r2, r3
            .endr
            adds r7, r7; adcs r2, r2; lsrs r7, #1; mov r1, r12; subs r2, r1
            adds r4, r2; adcs r5, r3; adcs r6, r3; adcs r7, r3
            eors r4, r1; eors r5, r1; eors r6, r1; eors r7, r1; stm r0!, {{r4-r7}}
            pop {{r4-r7, pc}}
            .else
            .set .Li, 0
            .rept {bytes}/2
                ldrh r3, [r0, #.Li]; muls r3, r1; adds r2, r3; strh r2, [r0, #.Li]; lsrs r2, r2, #16
                .set .Li, .Li+2
            .endr
            .endif",
            "3: ldrb r3, [r0, #{bytes}-1]; lsls r3, r3, #25; adcs r2, r2
            lsrs r3, r3, #25; strb r3, [r0, #{bytes}-1]
            .if {offset} > 1; movs r3, #{offset}; muls r2, r3; .endif
            mov r1, r12; movs r3, #2*{offset}-1; ands r3, r1; adds r2, r3
            mov r3, r0; ldm r3!, {{r4-r7}}; inject adds, adcs
            eors r4, r1; eors r5, r1; eors r6, r1; eors r7, r1; stm r0!, {{r4-r7}}
            .rept {bytes}/4-4; ldr r4, [r0]; adcs r4, r3; eors r4, r1; stm r0!, {{r4}}; .endr",
        ),
        bytes = const bytes::<N>(),
        offset = const C,
    )
}

// SAFETY: as for `add`.
#[unsafe(naked)]
pub extern "C" fn swap<const N: usize>(a: &mut [u32; N], b: &mut [u32; N], mask: u32) {
    naked_asm!(
        "push {{r4-r7, lr}}
        .rept {bytes}/8
            ldm r0!, {{r3, r4}}; ldm r1!, {{r5, r6}}; subs r0, #8; subs r1, #8
            movs r7, r3; eors r7, r5; ands r7, r2; eors r3, r7; eors r5, r7
            movs r7, r4; eors r7, r6; ands r7, r2; eors r4, r7; eors r6, r7
            stm r0!, {{r3, r4}}; stm r1!, {{r5, r6}}
        .endr
        pop {{r4-r7, pc}}",
        bytes = const bytes::<N>(),
    )
}
