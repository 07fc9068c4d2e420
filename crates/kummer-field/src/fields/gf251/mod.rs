//! The binary field of 2^251 elements: polynomials modulo f = t^251 + t^7 + t^4 + t^2 + 1.
//!
//! Every back end holds an element as any 256-bit polynomial congruent to it, and reduces modulo
//! t^5 f, which folds whole words. There are no limb bounds: every bit pattern is a valid operand.

mod packed;
mod portable;
mod traits;

#[doc(hidden)]
pub use packed::Packed;
pub use portable::Gf251;
#[doc(hidden)]
pub use traits::{BinaryRing, Gf251Lanes};

/// The degree of f.
pub const DEGREE: usize = 251;

/// t^251 modulo f.
const TAIL: u64 = 0b1001_0101;

/// t^256 modulo f.
#[doc(hidden)]
pub const FOLD: u64 = TAIL << (256 - DEGREE);

/// Implements `Sub` and `Neg` for characteristic 2: `own_negative!([generics] Type)`.
macro_rules! own_negative {
    ([$($generics:tt)*] $ring:ty) => {
        impl<$($generics)*> core::ops::Sub for $ring {
            type Output = Self;

            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                core::ops::Add::add(self, other)
            }
        }

        impl<$($generics)*> core::ops::Neg for $ring {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                self
            }
        }
    };
}
use own_negative;
