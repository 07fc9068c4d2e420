//! Hooks for `scripts/constant-time`. Without its `--cfg` flags they do no work.

/// Marks `value` as public from here on. Each call site says why it is.
///
/// Under `--cfg kummer_taint` it calls `kummer_declassify`, which the checking program defines.
#[inline(always)]
pub fn declassify<T: Copy>(value: &mut T) {
    if cfg!(not(target_pointer_width = "64")) && size_of::<T>() <= 4 {
        // Else a test of a verdict may be hoisted to where it is still secret, and on a small core a
        // comparison is a branch.
        core::hint::black_box(&mut *value);
    }
    #[cfg(kummer_taint)]
    {
        unsafe extern "C" {
            fn kummer_declassify(bytes: *mut u8, length: usize);
        }
        // SAFETY: the pointer and the length are those of a value that is ours alone. The hook
        // leaves it as it is, or puts in its place another value from this same call site.
        unsafe { kummer_declassify(core::ptr::from_mut(value).cast(), size_of::<T>()) }
    }
}

/// Stands in for a barrier under MemorySanitizer, which reports a secret that enters `asm!` and
/// calls what comes out public.
///
/// If any bit of `value` is secret, all become so: the sanitizer does not follow the borrow that
/// turns one bit into a mask.
#[cfg_attr(not(kummer_msan), expect(unused_mut))]
pub(crate) fn spread<T: Copy>(mut value: T) -> T {
    #[cfg(kummer_msan)]
    {
        unsafe extern "C" {
            fn __msan_test_shadow(bytes: *const u8, length: usize) -> isize;
            fn __msan_poison(bytes: *mut u8, length: usize);
        }
        let bytes = (&raw mut value).cast();
        // SAFETY: both calls touch only the sanitizer's record of a live local.
        unsafe {
            if __msan_test_shadow(bytes, size_of::<T>()) >= 0 {
                __msan_poison(bytes, size_of::<T>());
            }
        }
    }
    value
}
