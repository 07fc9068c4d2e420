//! Elements with one word more, which puts off the last step of a reduction.

use super::Element;
use super::words::{add, add_multiple, multiple, product, square, subtract};
use crate::backend::Engine;
use crate::word::{Word, barrier};
use crate::{Arithmetic, Lazy, Mask, array};

/// Words and the word above them.
///
/// Bound: a product is under 2^(BITS + 9), and any value under 2^(BITS + 34).
type Loose<const WORDS: usize> = ([Word; WORDS], Word);

impl<const BITS: u32, const OFFSET: u32, const WORDS: usize, const BYTES: usize>
    Element<BITS, OFFSET, WORDS, BYTES>
{
    /// The product with `other`, or else the square, if the engine has assembly for this field.
    #[inline(always)]
    pub(crate) fn product_in_assembly<E: Engine>(
        &self,
        engine: E,
        other: Option<&Self>,
    ) -> Option<Loose<WORDS>> {
        if const { !E::HAS_MULX || BITS != 255 || OFFSET != 19 } {
            return None;
        }
        let other = other.and_then(|other| other.0.first_chunk());
        let (words, above) = engine.product_25519(self.0.first_chunk()?, other)?;
        Some((array!(WORDS, |i| words[i % 4]), above))
    }

    /// A product of two elements, given as its low and high words.
    #[inline(always)]
    fn loosely(halves @ [low, high]: [[Word; WORDS]; 2]) -> Loose<WORDS> {
        let (words, above) = if const { Self::SPARE > 7 } {
            (Self::reduce(halves).0, 0)
        } else {
            add_multiple(low, high, Self::WRAP)
        };
        (array!(WORDS, |i| barrier(words[i])), above)
    }
}

impl<const BITS: u32, const OFFSET: u32, const WORDS: usize, const BYTES: usize> Arithmetic
    for Lazy<Element<BITS, OFFSET, WORDS, BYTES>>
{
    type Factor = Element<BITS, OFFSET, WORDS, BYTES>;
    type Loose = Loose<WORDS>;

    #[cfg_attr(not(any(unoptimised, software_lanes)), inline(always))]
    fn mul(a: &Self::Factor, b: &Self::Factor) -> Loose<WORDS> {
        Self::Factor::loosely(product(a.0, b.0))
    }

    #[cfg_attr(not(any(unoptimised, software_lanes)), inline(always))]
    fn square(a: &Self::Factor) -> Loose<WORDS> {
        Self::Factor::loosely(square(a.0))
    }

    #[inline(always)]
    fn mul_small(a: Self::Factor, constant: i32) -> Loose<WORDS> {
        Self::mul_small_again((a.0, 0), constant)
    }

    #[inline(always)]
    fn mul_small_again((words, above): Loose<WORDS>, constant: i32) -> Loose<WORDS> {
        let (words, carry) = multiple(words, constant as Word);
        (words, above * constant as Word + carry)
    }

    #[inline(always)]
    fn loosen(a: Self::Factor) -> Loose<WORDS> {
        (a.0, 0)
    }

    #[inline(always)]
    fn add(a: Loose<WORDS>, b: Loose<WORDS>) -> Loose<WORDS> {
        let (words, carry) = add(a.0, b.0);
        (words, a.1 + b.1 + carry)
    }

    #[inline(always)]
    fn sub(a: Loose<WORDS>, b: Loose<WORDS>) -> Self::Factor {
        let (words, borrow) = subtract(a.0, b.0);
        // If LLVM saw that only the borrow is left, it would select by it.
        let above = barrier(a.1.wrapping_sub(b.1)).wrapping_sub(borrow);
        let (mut low, high) = Self::Factor::split(words, 0);
        let excess = above.wrapping_mul(Self::Factor::WRAP).wrapping_add(high * OFFSET as Word);
        // A negative difference gets p added.
        let sign = Mask::from_bit(above >> (Word::BITS - 1)).word();
        low[WORDS - 1] |= sign & Self::Factor::TOP;
        let excess = excess.wrapping_sub(sign & OFFSET as Word);
        Element(add(low, array!(WORDS, |i| if i == 0 { excess } else { sign })).0)
    }

    #[inline(always)]
    fn reduce((words, above): Loose<WORDS>) -> Self::Factor {
        Element::fold(words, above)
    }
}
