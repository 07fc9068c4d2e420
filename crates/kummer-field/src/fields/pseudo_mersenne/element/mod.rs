//! One element in full machine words.
//!
//! The operators are compiled once. Hot loops inline the same kernels through `lazy`.

use super::powers;
use crate::word::{self, Word};
use crate::{Field, Mask, PrimeField, Ring, array};
use words::{add, add_multiple, multiple, one_word, product, square, subtract};

#[cfg(all(target_arch = "aarch64", target_pointer_width = "64", not(miri)))]
mod aarch64;
#[cfg(target_pointer_width = "64")]
mod lazy;
mod words;

const WORD_BYTES: usize = size_of::<Word>();

/// An integer modulo p = 2^`BITS` - `OFFSET`, in `WORDS` words, with an encoding of `BYTES` bytes.
///
/// Bound: the value held is under 2^(`BITS` + 1).
#[derive(Clone, Copy, Debug)]
pub struct Element<const BITS: u32, const OFFSET: u32, const WORDS: usize, const BYTES: usize>(
    [Word; WORDS],
);

impl<const BITS: u32, const OFFSET: u32, const WORDS: usize, const BYTES: usize>
    Element<BITS, OFFSET, WORDS, BYTES>
{
    /// How many bits of the top word lie above 2^`BITS`.
    const SPARE: u32 = WORDS as u32 * Word::BITS - BITS;
    /// 2^`BITS`, as the top word holds it.
    const TOP: Word = 1 << (Word::BITS - Self::SPARE);
    /// The weight of the word above the top one, modulo p.
    const WRAP: Word = (OFFSET as Word) << Self::SPARE;

    /// A small integer.
    pub const fn from_u32(value: u32) -> Self {
        let mut words = [0; WORDS];
        words[0] = value as Word;
        Self(words)
    }

    /// The integer that a decimal numeral names, for constants.
    ///
    /// # Panics
    ///
    /// If it is not a numeral under 2^`BITS`; in a constant, that stops the build.
    #[doc(hidden)]
    pub const fn from_decimal(numeral: &str) -> Self {
        let words: [Word; WORDS] = word::from_decimal(numeral);
        assert!(words[WORDS - 1] < Self::TOP);
        Self(words)
    }

    /// The low `BITS` bits of a little-endian integer, modulo p.
    #[inline]
    pub const fn from_low_bits(bytes: &[u8; BYTES]) -> Self {
        let mut words = Self::words_of(bytes);
        words[WORDS - 1] &= Self::TOP - 1;
        Self(words)
    }

    #[inline(always)]
    const fn words_of(bytes: &[u8; BYTES]) -> [Word; WORDS] {
        let (mut words, mut rest, mut i) = ([0; WORDS], bytes.as_slice(), 0);
        while let Some((chunk, later)) = rest.split_first_chunk() {
            (words[i], rest, i) = (Word::from_le_bytes(*chunk), later, i + 1);
        }
        while let [earlier @ .., byte] = rest {
            (words[i], rest) = (words[i] << 8 | *byte as Word, earlier);
        }
        words
    }

    /// Splits `words` and the word `above` them at 2^`BITS`. The high part must fit in a word.
    #[inline(always)]
    fn split(mut words: [Word; WORDS], above: Word) -> ([Word; WORDS], Word) {
        let high = above << Self::SPARE | words[WORDS - 1] >> (Word::BITS - Self::SPARE);
        words[WORDS - 1] &= Self::TOP - 1;
        (words, high)
    }

    /// Reduces `words` and the word `above` them to under 2^`BITS` plus one word.
    #[inline(always)]
    fn fold(words: [Word; WORDS], above: Word) -> Self {
        let (low, high) = Self::split(words, 0);
        Self(add(low, one_word(above * Self::WRAP + high * OFFSET as Word)).0)
    }

    /// Reduces a product of two elements, given as its low and high words.
    #[inline(always)]
    fn reduce([low, high]: [[Word; WORDS]; 2]) -> Self {
        let (words, above) = add_multiple(low, high, Self::WRAP);
        Self::fold(words, above)
    }

    /// The least non-negative representative.
    #[inline(never)]
    fn canonical(self) -> [Word; WORDS] {
        let under_2p = Self::fold(self.0, 0);
        let (reduced, reaches_p) = Self::split(add(under_2p.0, one_word(OFFSET as Word)).0, 0);
        Self::select(Mask::from_bit(reaches_p), Self(reduced), under_2p).0
    }
}

crate::impl_operators! {
    #[inline(never)] [const BITS: u32, const OFFSET: u32, const WORDS: usize, const BYTES: usize]
    Element<BITS, OFFSET, WORDS, BYTES>:
    Add::add(self, other) => {
        let (sum, carry) = add(self.0, other.0);
        Self::fold(sum, carry)
    };
    Sub::sub(self, other) => {
        let (difference, borrow) = subtract(self.0, other.0);
        // What lies above 2^BITS is from -2 to 1. Adding p keeps the result positive.
        let (mut low, high) = Self::split(difference, 0);
        low[WORDS - 1] |= Self::TOP;
        let excess = (Mask::from_bit(borrow).select(Self::WRAP, 0) + OFFSET as Word)
            .wrapping_sub(high * OFFSET as Word);
        Self(subtract(low, one_word(excess)).0)
    };
    Mul::mul(self, other) => Self::reduce(product(self.0, other.0));
    Neg::neg(self) => Self::ZERO - self;
}

impl<const BITS: u32, const OFFSET: u32, const WORDS: usize, const BYTES: usize> Ring
    for Element<BITS, OFFSET, WORDS, BYTES>
{
    #[inline(never)]
    fn square(self) -> Self {
        Self::reduce(square(self.0))
    }

    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn mul_small(self, constant: i32) -> Self {
        let signed = if constant < 0 { -self } else { self };
        let (words, above) = multiple(signed.0, constant.unsigned_abs() as Word);
        Self::fold(words, above)
    }

    #[inline(always)]
    fn select(condition: Mask, if_true: Self, if_false: Self) -> Self {
        Self(array!(WORDS, |i| condition.select(if_true.0[i], if_false.0[i])))
    }
}

impl<const BITS: u32, const OFFSET: u32, const WORDS: usize, const BYTES: usize> Field
    for Element<BITS, OFFSET, WORDS, BYTES>
{
    type Bytes = [u8; BYTES];
    const ZERO: Self = Self::from_u32(0);
    const ONE: Self = Self::from_u32(1);

    #[inline]
    fn from_bytes(bytes: &[u8; BYTES]) -> (Self, Mask) {
        let (sum, carry) = add(Self::words_of(bytes), one_word(OFFSET as Word));
        (Self::from_low_bits(bytes), Mask::is_zero(Self::split(sum, carry).1))
    }

    #[inline]
    fn to_bytes(self) -> [u8; BYTES] {
        let mut bytes = [0; BYTES];
        for (chunk, word) in bytes.chunks_mut(WORD_BYTES).zip(self.canonical()) {
            chunk.copy_from_slice(&word.to_le_bytes()[..chunk.len()]);
        }
        bytes
    }

    #[inline]
    fn is_zero(self) -> Mask {
        Mask::is_zero(self.canonical().iter().fold(0, |any, word| any | word))
    }

    #[cfg(target_pointer_width = "64")]
    fn invert(self) -> Self {
        let (words, is_negated) =
            super::divsteps::Divsteps::<BITS, OFFSET>::invert(&self.canonical());
        let inverse = Self::fold(array!(|i| words[i]), words.get(WORDS).copied().unwrap_or(0));
        Self::select(is_negated, -inverse, inverse)
    }

    /// Division steps need wide signed products, which small cores lack.
    #[cfg(not(target_pointer_width = "64"))]
    fn invert(self) -> Self {
        powers::inverse(self, BITS, OFFSET)
    }
}

impl<const BITS: u32, const OFFSET: u32, const WORDS: usize, const BYTES: usize> PrimeField
    for Element<BITS, OFFSET, WORDS, BYTES>
{
    fn sqrt(self) -> (Self, Mask) {
        powers::square_root(self, BITS, OFFSET)
    }
}

crate::impl_field_traits!(
    [const BITS: u32, const OFFSET: u32, const WORDS: usize, const BYTES: usize]
    Element<BITS, OFFSET, WORDS, BYTES>, and Default
);
