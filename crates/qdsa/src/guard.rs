//! What every secret operation runs inside.
//!
//! Dropping a value wipes that value, but not the copies that the compiler spilled on the way, nor
//! those in registers, which the next signal or call of the C library would spill. So the operation
//! runs in frames of its own. Afterwards the registers are cleared, and then those frames are
//! overwritten, with room below for the frame of a signal that came meanwhile. On AArch64 it also
//! runs in the CPU's mode of data-independent timing. `tests/wiping` checks the depths.
//!
//! Only targets with an operating system's large stacks overwrite them. Firmware has no room for it.

use kummer_field::guard::{CLEARS_REGISTERS, SteadyTiming, clear_registers};

/// Which of the depths below applies: that for small, medium or large frames, in whichever crate on
/// the way has the largest. Each leaves 4 KiB for a signal.
const LEVEL: usize = kummer_field::frames!()
    .or(kummer_field::FRAMES)
    .or(kummer_line::FRAMES)
    .or(kummer_surface::FRAMES)
    .or(binary_kummer::FRAMES) as usize;

const SINGLE_KIB: [usize; 3] = [20, 32, 64];
const BATCH_KIB: [usize; 3] = [96, 128, 256];
const HASH_KIB: [usize; 3] = [7, 10, 32];

/// Runs an operation that multiplies one point by a secret.
#[inline(always)]
pub(crate) fn single<T>(operation: impl FnOnce() -> T) -> T {
    guarded::<{ SINGLE_KIB[LEVEL] }, { SINGLE_KIB[2] }, T>(operation)
}

/// Runs one chunk of a batch.
#[inline(always)]
pub(crate) fn batch<T>(operation: impl FnOnce() -> T) -> T {
    guarded::<{ BATCH_KIB[LEVEL] }, { BATCH_KIB[2] }, T>(operation)
}

/// Runs an operation that only hashes, copies, compares or prints a secret.
#[inline(always)]
pub(crate) fn hash<T>(operation: impl FnOnce() -> T) -> T {
    guarded::<{ HASH_KIB[LEVEL] }, { HASH_KIB[2] }, T>(operation)
}

const HOSTED: bool = cfg!(any(
    windows,
    target_vendor = "apple",
    target_family = "wasm",
    target_os = "android",
    target_os = "dragonfly",
    target_os = "freebsd",
    target_os = "fuchsia",
    target_os = "illumos",
    target_os = "linux",
    target_os = "netbsd",
    target_os = "openbsd",
    target_os = "solaris",
));

#[inline(always)]
fn guarded<const KIB: usize, const UNOPTIMISED_KIB: usize, T>(operation: impl FnOnce() -> T) -> T {
    if !HOSTED && !CLEARS_REGISTERS {
        return operation();
    }
    let _timing = SteadyTiming::begin();
    // Dropped after the result has gone straight to its place, and also if a caller's code panics.
    let _wipe = Wipe::<KIB, UNOPTIMISED_KIB>;
    in_own_frame(operation)
}

#[inline(never)]
fn in_own_frame<T>(operation: impl FnOnce() -> T) -> T {
    operation()
}

struct Wipe<const KIB: usize, const UNOPTIMISED_KIB: usize>;

impl<const KIB: usize, const UNOPTIMISED_KIB: usize> Drop for Wipe<KIB, UNOPTIMISED_KIB> {
    #[inline(always)]
    fn drop(&mut self) {
        clear_registers();
        if HOSTED {
            overwrite::<KIB>();
            if const { KIB < UNOPTIMISED_KIB } {
                overwrite_if_unoptimised::<UNOPTIMISED_KIB>();
            }
        }
    }
}

/// Generic code is compiled in the user's crate, which may be unoptimised when the kernels are not.
/// No `cfg` tells that. But this function is compiled there too, and any optimiser deletes its store.
#[inline]
fn overwrite_if_unoptimised<const KIB: usize>() {
    #[cfg(not(target_pointer_width = "16"))]
    {
        #[inline]
        fn ignore<T>(_: &mut T) {}

        ignore(&mut [[0_u8; 1024]; KIB]);
    }
}

#[inline(never)]
fn overwrite<const KIB: usize>() {
    // A 16-bit target could not even name an array of this size.
    #[cfg(not(target_pointer_width = "16"))]
    {
        // Block by block, because `memset` takes a slower route for long runs.
        let mut blocks = [const { core::mem::MaybeUninit::<[u8; 1024]>::uninit() }; KIB];
        for block in &mut blocks {
            zeroize::optimization_barrier(block.write([0; 1024]));
        }
    }
}
