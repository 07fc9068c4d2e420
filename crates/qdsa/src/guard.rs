//! What every secret operation runs inside.
//!
//! Dropping a value wipes that value, but not the copies that the compiler spilled on the way, nor
//! those in registers, which the next signal or call of the C library would spill. So the operation
//! runs in frames of its own. Afterwards the registers are cleared, and then those frames are
//! overwritten, with room below for the frame of a signal that came meanwhile. On AArch64 it also
//! runs in the CPU's mode of data-independent timing. `tests/keys/wiping` checks the depths.
//!
//! Only targets with an operating system's large stacks overwrite them. Firmware has no room for it.

use crate::Error;
use core::hint::black_box;
use kummer_field::guard::{CLEARS_REGISTERS, SteadyTiming, clear_registers};

/// Which of the depths below applies: that for small, medium or large frames, in whichever crate on
/// the way has the largest. Each leaves 4 KiB for a signal.
const LEVEL: usize = kummer_field::frames!()
    .or(kummer_field::FRAMES)
    .or(kummer_line::FRAMES)
    .or(kummer_surface::FRAMES)
    .or(binary_kummer::FRAMES) as usize;

const SINGLE_KIB: [usize; 3] = [20, 32, 80];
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

/// [`single`], for an operation that may fail.
pub(crate) fn fallible<T>(operation: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    fallible_with(operation, |error| made_again(&error))
}

/// A `Result` is mostly padding, which would carry out whatever the stack held where it was made.
/// So it is made again once that stack is wiped, and a second guard wipes the first copy.
pub(crate) fn fallible_with<T, E>(
    operation: impl FnOnce() -> Result<T, E>,
    make_again: impl FnOnce(E) -> E,
) -> Result<T, E> {
    if !HOSTED {
        return single(operation);
    }
    hash(|| {
        let outcome = single(operation);
        // Else it would be put straight in the caller's place.
        black_box(&outcome);
        match outcome {
            Ok(value) => Ok(black_box(value)),
            Err(error) => Err(make_again(error)),
        }
    })
}

/// `black_box` keeps the compiler from copying the whole instead.
#[inline(never)]
fn made_again(error: &Error) -> Error {
    use Error::*;

    match *error {
        Length { expected, found } => Length { expected: black_box(expected), found },
        OutputLength { expected, found } => OutputLength { expected: black_box(expected), found },
        WrongCurve { expected, found } => WrongCurve { expected: black_box(expected), found },
        WrongKind { expected, found } => WrongKind { expected: black_box(expected), found },
        WeakKey(weakness) => WeakKey(black_box(weakness)),
        Malformed(fault) => Malformed(black_box(fault)),
        ForeignKey(key) => ForeignKey(black_box(key)),
        Encoding => Encoding,
        ScalarOutOfRange => ScalarOutOfRange,
        OddS => OddS,
        SignatureMismatch => SignatureMismatch,
        MessageChanged => MessageChanged,
        DamagedKey => DamagedKey,
        EncryptedKey => EncryptedKey,
        Randomness => Randomness,
        Decryption => Decryption,
        PasswordNeeded => PasswordNeeded,
        WrongPassword => WrongPassword,
        OutOfMemory => OutOfMemory,
        EmptyPassword => EmptyPassword,
    }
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
    below_a_gap(operation)
}

/// The wipe cannot reach the top of its own frame, where it saves registers and leaves holes for
/// alignment. So the operation's frames begin below that.
#[inline(never)]
fn below_a_gap<T>(operation: impl FnOnce() -> T) -> T {
    struct Gap(core::mem::MaybeUninit<[u8; 192]>);

    // It is dropped after the call, which so cannot be a jump that reuses this frame.
    impl Drop for Gap {
        #[inline(always)]
        fn drop(&mut self) {
            black_box(&mut self.0);
        }
    }

    let _gap = Gap(core::mem::MaybeUninit::uninit());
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
            if kummer_field::backend::pace::is_light() {
                // The compiler clears this little in line. `memset` would use wide vectors.
                overwrite::<KIB, 8, 128>();
            } else {
                // `memset` takes a slower route for longer runs.
                overwrite::<KIB, 1, 1024>();
            }
            if const { KIB < UNOPTIMISED_KIB } {
                overwrite_if_unoptimised::<UNOPTIMISED_KIB>();
            }
        }
    }
}

/// Generic code is compiled in the user's crate, which may be unoptimised when the kernels are not.
/// No `cfg` tells that. But this function is compiled there too, where LLVM deletes its store if it optimises.
#[inline]
fn overwrite_if_unoptimised<const KIB: usize>() {
    // rustc optimises this crate's generic code before it hands it on, but keeps what is exposed.
    #[cfg(not(target_pointer_width = "16"))]
    core::ptr::from_mut(&mut [[0_u8; 1024]; KIB]).expose_provenance();
}

/// Clears `KIB` KiB in runs of `RUN` bytes, `RUNS` to a KiB. Each size has a function of its own: unoptimised,
/// a branch not taken would leave its part of the frame as it was.
#[inline(never)]
fn overwrite<const KIB: usize, const RUNS: usize, const RUN: usize>() {
    // A 16-bit target could not even name an array of this size.
    #[cfg(not(target_pointer_width = "16"))]
    {
        let mut runs = [const { [core::mem::MaybeUninit::<[u8; RUN]>::uninit(); RUNS] }; KIB];
        for run in runs.as_flattened_mut() {
            zeroize::optimization_barrier(run.write([0; RUN]));
        }
    }
}
