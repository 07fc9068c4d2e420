//! Clearing the registers of AArch64, and its mode of data-independent timing (DIT).

use core::arch::asm;

cpufeatures::new!(dit, "dit");

/// Whether [`clear_registers`] does anything.
pub const CLEARS_REGISTERS: bool = true;

/// Zeroes every register that a function need not preserve. The others hold its caller's values.
///
/// Writing a NEON register clears the rest of the SVE register that holds it.
#[inline(never)]
pub fn clear_registers() {
    // SAFETY: it writes only registers that it declares. The compiler saves the low halves of v8 to
    // v15 for the caller, and x18 is written only where no platform reserves it.
    unsafe {
        asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17",
            r"mov x\n, xzr",
            ".endr",
            ".if {x18_is_free}",
            "mov x18, xzr",
            ".endif",
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            r"movi v\n\().2d, 0",
            ".endr",
            x18_is_free = const cfg!(all(target_os = "linux", not(target_env = "ohos"))) as u8,
            clobber_abi("C"),
            options(nostack),
        );
    }
}

/// While this lives the thread has DIT set, if the CPU has it and the operating system says so.
pub struct SteadyTiming {
    /// Whether the mode was off before, and so must be turned off again.
    is_ours: bool,
}

/// The mode's bit in its register, which every assembler knows as `s3_3_c4_c2_5`.
const DIT: u64 = 1 << 24;

impl SteadyTiming {
    /// Sets the mode.
    #[inline]
    pub fn begin() -> Self {
        if !dit::get() {
            return Self { is_ours: false };
        }
        let before: u64;
        // SAFETY: the CPU has the register, and the mode changes only how long instructions take.
        unsafe {
            asm!("mrs {}, s3_3_c4_c2_5", out(reg) before, options(nostack));
            if before & DIT == 0 {
                asm!("msr s3_3_c4_c2_5, {}", in(reg) DIT, options(nostack));
            }
        }
        Self { is_ours: before & DIT == 0 }
    }
}

impl Drop for SteadyTiming {
    #[inline]
    fn drop(&mut self) {
        if self.is_ours {
            // SAFETY: as in `begin`, which has found the register.
            unsafe { asm!("msr s3_3_c4_c2_5, xzr", options(nostack)) };
        }
    }
}
