//! Asks the operating system about its cores, once.

use super::cores::{self, System};
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Apple has made no core of the kinds that want NEON, and a build for Armv8.3 runs on none.
const NEVER: bool = cfg!(any(target_vendor = "apple", target_feature = "jsconv"));

#[inline]
pub fn wants_neon() -> bool {
    const UNKNOWN: u8 = 2;
    static ANSWER: AtomicU8 = AtomicU8::new(UNKNOWN);
    if NEVER {
        return false;
    }
    if ANSWER.load(Relaxed) == UNKNOWN {
        // The first answer stands, even if a core goes offline while threads race for it.
        _ = ANSWER.compare_exchange(UNKNOWN, ask().into(), Relaxed, Relaxed);
    }
    ANSWER.load(Relaxed) == 1
}

#[cold]
fn ask() -> bool {
    cores::wants_neon(&Host)
}

struct Host;

#[cfg(any(target_os = "linux", target_os = "android"))]
mod linux {
    use super::{Host, System};
    use core::ffi::{CStr, c_char, c_int, c_ulong, c_void};

    const AT_HWCAP: c_ulong = 16;
    const HWCAP_CPUID: c_ulong = 1 << 11;
    const HWCAP_JSCVT: c_ulong = 1 << 13;
    const O_RDONLY_CLOEXEC: c_int = 0o2_000_000;

    // SAFETY: these are the C library's signatures, and `getauxval` allows any argument.
    unsafe extern "C" {
        safe fn getauxval(key: c_ulong) -> c_ulong;
        fn open(path: *const c_char, flags: c_int, ...) -> c_int;
        fn read(file: c_int, buffer: *mut c_void, length: usize) -> isize;
        fn close(file: c_int) -> c_int;
    }

    impl System for Host {
        /// Linux reports what all cores share, and starts no core later that lacks any of it.
        fn has_armv8_3(&self) -> bool {
            getauxval(AT_HWCAP) & HWCAP_JSCVT != 0
        }

        /// Linux lets a process read it from version 4.11.
        fn main_id(&self) -> Option<u64> {
            (getauxval(AT_HWCAP) & HWCAP_CPUID != 0).then(|| {
                let id;
                // SAFETY: the kernel has said that it emulates this instruction.
                unsafe {
                    core::arch::asm!("mrs {}, midr_el1", out(reg) id, options(nomem, nostack, preserves_flags));
                }
                id
            })
        }

        fn read(&self, path: &CStr, buffer: &mut [u8]) -> Option<usize> {
            // SAFETY: the path ends with a zero, the buffer has the length given, and the file
            // that is closed is the one just opened.
            unsafe {
                let file = open(path.as_ptr(), O_RDONLY_CLOEXEC);
                if file < 0 {
                    return None;
                }
                let length = read(file, buffer.as_mut_ptr().cast(), buffer.len());
                close(file);
                length.try_into().ok()
            }
        }
    }
}

#[cfg(windows)]
impl System for Host {
    fn has_armv8_3(&self) -> bool {
        const PF_ARM_V83_JSCVT_INSTRUCTIONS_AVAILABLE: u32 = 44;
        #[link(name = "kernel32")]
        // SAFETY: this is the system's signature, and any argument is allowed.
        unsafe extern "system" {
            safe fn IsProcessorFeaturePresent(feature: u32) -> i32;
        }
        IsProcessorFeaturePresent(PF_ARM_V83_JSCVT_INSTRUCTIONS_AVAILABLE) != 0
    }
}

/// Bare metal cannot see the other cores, and may not be allowed to identify its own.
#[cfg(not(any(target_os = "linux", target_os = "android", windows)))]
impl System for Host {}
