//! The lane primitives on a plain word.

use super::lanes::Lanes;
use super::token::Token;
use crate::Mask;
use crate::word::Word;

/// A vector of one lane, for a back end with the token `C`. It is for scans and bitslicing.
#[derive(Clone, Copy)]
pub struct OneLane<C = ()>(pub u64, pub C);

crate::impl_operators! {
    #[inline(always)] [C] OneLane<C>:
    Add::add(self, other) => Self(self.0.wrapping_add(other.0), self.1);
    Sub::sub(self, other) => Self(self.0.wrapping_sub(other.0), self.1);
    BitAnd::bitand(self, other) => Self(self.0 & other.0, self.1);
    BitOr::bitor(self, other) => Self(self.0 | other.0, self.1);
    BitXor::bitxor(self, other) => Self(self.0 ^ other.0, self.1);
}

impl<C: Token> Lanes for OneLane<C> {
    type Cpu = C;
    const COUNT: usize = 1;

    #[inline(always)]
    fn cpu(self) -> C {
        self.1
    }

    #[inline(always)]
    fn splat(cpu: C, value: u64) -> Self {
        Self(value, cpu)
    }

    #[inline(always)]
    fn load(cpu: C, values: &[u64]) -> Self {
        Self(values[0], cpu)
    }

    #[inline(always)]
    fn to_array(self) -> [u64; 8] {
        [self.0, 0, 0, 0, 0, 0, 0, 0]
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.constant(self.0 << bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.constant(self.0 >> bits)
    }

    #[inline(always)]
    fn shr_each(self, bits: Self) -> Self {
        self.shr(bits.0 as u32)
    }

    #[inline(always)]
    fn permute(self, _: [u8; 8]) -> Self {
        self
    }

    #[inline(always)]
    fn permute_either(self, _: Mask, _: [u8; 8], _: [u8; 8]) -> Self {
        self
    }

    #[inline(always)]
    fn permute_by(self, _: Self) -> Self {
        self
    }

    #[inline(always)]
    fn blend(self, lanes: u8, other: Self) -> Self {
        if lanes & 1 == 1 { other } else { self }
    }

    #[inline(always)]
    #[allow(clippy::useless_conversion, reason = "a word has 32 bits on some targets")]
    fn mul32(self, other: Self) -> Self {
        let (a, b) = (self.0 as u32 as Word, other.0 as u32 as Word);
        let (low, high) = crate::word::multiply_add(a, b, 0, 0);
        self.constant(u64::from(low) | u64::from(high).unbounded_shl(Word::BITS))
    }

    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        let difference = self.0 ^ other.0;
        let folded = difference as Word | difference.unbounded_shr(Word::BITS) as Word;
        self.constant(Mask::is_zero(folded).wide())
    }

    #[inline(always)]
    fn select(self, if_true: Self, if_false: Self) -> Self {
        if_false ^ (self & (if_true ^ if_false))
    }

    #[inline(always)]
    fn barrier(self) -> Self {
        self.constant(core::hint::black_box(self.0))
    }
}
