//! Products modulo 2^127 - 1. They take any four words, and give under 2^127 + 2^98.

use core::arch::naked_asm;

// SAFETY: it keeps the C calling convention, and touches only its frame and its two arrays.
#[unsafe(naked)]
pub extern "C" fn multiply_127(a: &mut [u32; 4], b: &[u32; 4]) {
    naked_asm!(with_blocks!(
        "push {{r0, r4-r11, lr}}; ldm r1, {{r4-r7}}; ldm r0, {{r0-r3}}
        multiply_127
        pop {{r0}}; store r0, 0, r8, r9, r10, r11; pop {{r4-r11, pc}}"
    ))
}

// SAFETY: as for `multiply_127`.
#[unsafe(naked)]
pub extern "C" fn square_127(a: &mut [u32; 4]) {
    naked_asm!(with_blocks!(
        "push {{r4-r6, r8-r11, lr}}; mov r6, r0; ldm r0, {{r0-r3}}
        square_127
        store r6, 0, r8, r9, r10, r11; pop {{r4-r6, r8-r11, pc}}"
    ))
}
