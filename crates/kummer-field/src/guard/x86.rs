//! Clearing the registers of x86-64.

use core::arch::asm;

// The C library's `memcpy` uses every register that the CPU has, whichever back end is active.
cpufeatures::new!(avx, "avx");
cpufeatures::new!(avx512, "avx512f");

/// Whether [`clear_registers`] does anything.
pub const CLEARS_REGISTERS: bool = true;

/// Zeroes every register that a function need not preserve. The others hold its caller's values.
///
/// A 128-bit instruction with a VEX or EVEX prefix clears the whole of its register, and does not
/// wake the wide vector unit.
#[inline(never)]
pub fn clear_registers() {
    // SAFETY: each block writes only registers that it declares, with instructions that the target
    // has or that detection has found.
    unsafe {
        if avx::get() {
            asm!(
                ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
                r"vpxor xmm\n, xmm\n, xmm\n",
                ".endr",
                clobber_abi("sysv64"),
                options(nostack),
            );
        } else {
            asm!(
                ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
                r"pxor xmm\n, xmm\n",
                ".endr",
                clobber_abi("sysv64"),
                options(nostack),
            );
        }
        if avx512::get() {
            // Unlike a 128-bit `vpxord`, `vmovq` needs no more than AVX-512F.
            asm!(
                "vpxor xmm0, xmm0, xmm0",
                ".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                r"vmovq xmm\n, xmm0",
                ".endr",
                ".irp n, 0,1,2,3,4,5,6,7",
                r"kxorw k\n, k\n, k\n",
                ".endr",
                clobber_abi("sysv64"),
                options(nostack),
            );
        }
        asm!(
            ".irp name, eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d",
            r"xor \name, \name",
            ".endr",
            clobber_abi("sysv64"),
            options(nostack),
        );
    }
}

/// Does nothing: only a kernel can set Intel's DOIT mode.
pub struct SteadyTiming(());

impl SteadyTiming {
    /// Does nothing.
    #[inline(always)]
    pub fn begin() -> Self {
        Self(())
    }
}
