//! Secret conditions.

use crate::word::{Word, barrier};
use subtle::Choice;

/// A secret condition: a word of all ones or all zeros, opaque to the optimiser.
///
/// It converts to and from [`subtle::Choice`], whose own barrier is a function call: too
/// costly inside a vector loop, where a call spills every register.
#[derive(Clone, Copy)]
pub struct Mask(Word);

impl Mask {
    /// The condition that holds.
    pub const TRUE: Self = Self(Word::MAX);
    /// The condition that does not hold.
    pub const FALSE: Self = Self(0);

    /// Whether the lowest bit of `word` is set.
    #[doc(hidden)]
    #[inline(always)]
    pub fn from_bit(word: Word) -> Self {
        // If the bit is seen to come from a comparison, the mask itself may be made by a branch.
        let word = if cfg!(target_arch = "x86_64") { word } else { barrier(word) };
        Self(barrier((word & 1).wrapping_neg()))
    }

    /// Whether `word` is zero.
    #[doc(hidden)]
    #[inline(always)]
    pub fn is_zero(word: Word) -> Self {
        // The optimiser would see a comparison here, and a core with no conditional move branches.
        // MemorySanitizer would lose the secret in the borrow.
        const HIDE: bool = Word::BITS < 64 || cfg!(kummer_msan);
        let below = if HIDE { barrier(word) } else { word }.wrapping_sub(1);
        Self::from_bit((!word & below) >> (Word::BITS - 1))
    }

    /// Whether `value` is zero.
    #[inline(always)]
    pub(crate) fn is_zero_u128(value: u128) -> Self {
        let folded = value as u64 | (value >> 64) as u64;
        Self::is_zero(folded as Word | (folded >> 32) as Word)
    }

    /// All ones or all zeros.
    #[doc(hidden)]
    #[inline(always)]
    pub fn word(self) -> Word {
        self.0
    }

    /// All ones or all zeros, in 64 bits on every target.
    #[doc(hidden)]
    #[inline(always)]
    #[allow(clippy::unnecessary_cast, reason = "a word has 32 bits on some targets")]
    pub fn wide(self) -> u64 {
        // Two copies of one word would become a long multiplication.
        let high = if Word::BITS < 64 { barrier(self.0) } else { self.0 };
        self.0 as u64 | (high as u64) << (64 - Word::BITS)
    }

    /// `if_true` where the condition holds, else `if_false`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn select(self, if_true: Word, if_false: Word) -> Word {
        if_false ^ (self.0 & (if_true ^ if_false))
    }

    /// The condition as something to branch on. It must depend on public data only.
    #[inline(always)]
    pub fn holds_vartime(self) -> bool {
        self.0 != 0
    }
}

crate::impl_operators! {
    #[inline(always)] [] Mask:
    Not::not(self) => Self(!self.0);
    BitAnd::bitand(self, other) => Self(self.0 & other.0);
    BitOr::bitor(self, other) => Self(self.0 | other.0);
    BitXor::bitxor(self, other) => Self(self.0 ^ other.0);
}

impl From<Choice> for Mask {
    #[inline]
    fn from(choice: Choice) -> Self {
        Self::from_bit(choice.unwrap_u8().into())
    }
}

impl From<Mask> for Choice {
    #[inline]
    fn from(mask: Mask) -> Self {
        Self::from(mask.0 as u8 & 1)
    }
}
