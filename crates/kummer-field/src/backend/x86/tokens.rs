//! The tokens of x86-64, which only detection makes.

use crate::backend::token::Token;

/// Declares a token. Detection and the entry share one list of features, so they cannot differ.
macro_rules! token {
    ($token:ident, $module:ident, $($feature:tt),*) => {
        #[derive(Clone, Copy)]
        pub struct $token(());

        cpufeatures::new!($module, $($feature),*);

        impl $token {
            #[inline]
            pub fn detect() -> Option<Self> {
                $module::get().then_some(Self(()))
            }
        }

        impl Token for $token {
            #[inline(always)]
            fn outline<R>(self, body: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])*
                fn $module<R>(body: impl FnOnce() -> R) -> R {
                    align_code();
                    align_frame();
                    body()
                }
                // SAFETY: the token exists, so detection has found these features.
                unsafe { $module(body) }
            }

            // At "s" and "z", LLVM would leave the calls.
            #[cfg(not(optimised_for_size))]
            #[inline(always)]
            fn reuse<R>(self, body: impl FnOnce() -> R) -> R {
                #[inline]
                $(#[target_feature(enable = $feature)])*
                fn reused<R>(body: impl FnOnce() -> R) -> R {
                    body()
                }
                // SAFETY: as above.
                unsafe { reused(body) }
            }
        }
    };
}

token!(Pclmul, pclmul, "pclmulqdq", "ssse3", "sse4.1");
#[cfg(not(kummer_taint))]
token!(Mulx, mulx, "bmi1", "bmi2", "adx");
// For the constant-time check alone: Valgrind runs ADX, but does not announce it.
#[cfg(kummer_taint)]
token!(Mulx, mulx, "bmi1", "bmi2");
token!(Avx2, avx2, "pclmulqdq", "avx2", "bmi1", "bmi2");
token!(
    Avx512,
    avx512,
    "pclmulqdq",
    "avx2",
    "bmi1",
    "bmi2",
    "avx512f",
    "avx512vl",
    "avx512dq",
    "avx512bw",
    "avx512ifma",
    "avx512vbmi",
    "avx512vbmi2",
    "gfni",
    "vpclmulqdq"
);

/// The token of 128-bit IFMA.
///
/// In a function that has any of AVX, the compiler copies memory with wide vectors, and nothing can
/// ask it not to. So `outline!` gives this back end's kernels no features, and their IFMA
/// instructions are in `asm!`. Only a ladder's loop, which copies nothing, is `IN_LOOP`, and gets all
/// 32 registers.
#[derive(Clone, Copy)]
pub struct Ifma<const IN_LOOP: bool = false>(Registers);

token!(Registers, ifma, "avx2", "avx512f", "avx512vl", "avx512dq", "avx512ifma");

impl Ifma {
    #[inline]
    pub fn detect() -> Option<Self> {
        Registers::detect().map(Self)
    }
}

impl From<Ifma> for Ifma<true> {
    #[inline(always)]
    fn from(token: Ifma) -> Self {
        Self(token.0)
    }
}

impl<const IN_LOOP: bool> Token for Ifma<IN_LOOP> {
    #[inline(always)]
    fn outline<R>(self, body: impl FnOnce() -> R) -> R {
        #[inline(never)]
        fn pairs<R>(body: impl FnOnce() -> R) -> R {
            align_code();
            body()
        }
        if const { IN_LOOP } { self.0.outline(body) } else { pairs(body) }
    }

    #[cfg(not(optimised_for_size))]
    #[inline(always)]
    fn reuse<R>(self, body: impl FnOnce() -> R) -> R {
        #[inline]
        fn reused<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // A ladder's loop would spill more.
        if const { IN_LOOP } { body() } else { reused(body) }
    }
}

/// Starts the caller on a cache line, wherever the linker puts it. Else a change to unrelated code
/// moves the products, and with them a kernel's time by up to a tenth.
#[inline(always)]
fn align_code() {
    // SAFETY: it adds at most a one-byte `nop`, and raises the alignment of the caller's section.
    unsafe { core::arch::asm!(".p2align 6, , 1", options(nomem, nostack, preserves_flags)) }
}

/// Aligns the caller's frame, so that spilled vectors do not straddle cache lines.
#[inline(always)]
fn align_frame() {
    #[repr(align(64))]
    struct Aligned(#[expect(dead_code, reason = "only its address matters")] u8);
    let slot = core::mem::MaybeUninit::<Aligned>::uninit();
    // SAFETY: the template is a comment, so no instruction runs. `black_box` would add stores.
    unsafe {
        core::arch::asm!("/* {0} */", in(reg) slot.as_ptr(), options(readonly, nostack, preserves_flags));
    }
}
