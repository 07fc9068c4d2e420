//! Proof that the CPU has a back end's instructions, and the one way to use them.

/// A back end's token. `()` is the portable one.
pub trait Token: Copy {
    /// Runs `body` in a function of its own that has the back end's instructions. See `outline!`.
    fn outline<R>(self, body: impl FnOnce() -> R) -> R;

    /// Runs `body` in a function that is optimised before it is inlined. See `reuse!`.
    #[inline(always)]
    fn reuse<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

impl Token for () {
    /// Proofs use this token, and compile sooner with each product out of line.
    #[cfg(software_lanes)]
    fn reuse<R>(self, body: impl FnOnce() -> R) -> R {
        self.outline(body)
    }

    #[inline(never)]
    fn outline<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

/// `outline!(token, body)` runs `body` in a function that has the instructions of the token's back
/// end. Only what is inlined into it has them, so all that it calls on vectors must be
/// `#[inline(always)]`, or another `outline!`.
///
/// The function is compiled once, however often it is used. If it is used once, or is small, the
/// optimiser may still inline it into a caller that has the same instructions.
/// `outline!(token with V, body)` is inside [`V::with`](super::Lanes::with).
#[doc(hidden)]
#[macro_export]
macro_rules! outline {
    ($token:ident with $lanes:ty, $body:expr) => {
        <$lanes as $crate::backend::Lanes>::with(|| $crate::outline!($token, $body))
    };
    (@ $method:ident, $token:expr, $body:expr) => {
        $crate::backend::Token::$method($token, #[inline(always)] || $body)
    };
    ($token:expr, $body:expr) => { $crate::outline!(@ outline, $token, $body) };
}

/// `reuse!(token, body)` is `body`, for a product or a carry that kernels have many times over.
///
/// LLVM copies an `inline(always)` function before it has simplified it, and then simplifies every
/// copy. This is simplified once, and inlined afterwards if it has under about 150 instructions.
/// It must be fast without knowing its arguments, so it suits no permutation by a given order.
#[doc(hidden)]
#[macro_export]
macro_rules! reuse {
    ($token:expr, $body:expr) => {
        $crate::outline!(@ reuse, $token, $body)
    };
}

/// `apart!(token, body)` is `body`, for a long product that a release build must inline. In the tests'
/// build it is [`outline!`], which saves more of the compiler's time than the calls take.
#[cfg(not(software_lanes))]
#[doc(hidden)]
#[macro_export]
macro_rules! apart {
    ($token:expr, $body:expr) => {
        $body
    };
}
