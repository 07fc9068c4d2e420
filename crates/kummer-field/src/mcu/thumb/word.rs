//! The product of two words.

use core::arch::asm;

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
