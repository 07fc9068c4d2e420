//! Constant-time integers modulo a group order.

use core::marker::PhantomData;
use core::ops::{Add, Mul, Neg, Sub};
use kummer_field::prime::{Montgomery, length};
use kummer_field::word::{Word, add_row, add_with_carry};
use kummer_field::{ByteArray, Mask, array};
use zeroize::Zeroize;

const WORD_BYTES: usize = size_of::<Word>();

/// An integer modulo a prime order N. Every method is constant-time.
pub trait Scalar:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Neg<Output = Self>
    + Zeroize
    + Send
    + Sync
    + 'static
{
    /// The little-endian encoding.
    type Bytes: ByteArray;

    /// Zero.
    const ZERO: Self;
    /// The number of bits in N.
    const BITS: usize;

    /// A little-endian integer of any length, modulo N.
    fn reduce(bytes: &[u8]) -> Self;

    /// The integer modulo N, and whether it was under N.
    fn from_bytes(bytes: &Self::Bytes) -> (Self, Mask);

    /// The least non-negative representative.
    fn to_bytes(self) -> Self::Bytes;

    /// Whether the least non-negative representative is odd.
    fn is_odd(self) -> Mask;

    /// Whether the residue is zero.
    fn is_zero(self) -> Mask;

    /// `if_true` where `condition` holds, else `if_false`.
    fn select(condition: Mask, if_true: Self, if_false: Self) -> Self;

    /// Whichever of `self` and `-self` is even. On a Kummer variety they act alike.
    #[inline]
    fn even(self) -> Self {
        Self::select(self.is_odd(), -self, self)
    }

    /// Replaces `self` by [`reduce`](Self::reduce) of `bytes`.
    ///
    /// This and the methods below are for a small stack: they need not copy a scalar.
    #[doc(hidden)]
    #[inline]
    fn set_reduced(&mut self, bytes: &[u8]) -> &mut Self {
        *self = Self::reduce(bytes);
        self
    }

    /// Replaces `self` by [`even`](Self::even) of it.
    #[doc(hidden)]
    #[inline]
    fn make_even(&mut self) -> &mut Self {
        *self = self.even();
        self
    }

    /// Replaces `self` by `self * factor - subtrahend`.
    #[doc(hidden)]
    #[inline]
    fn multiply_subtract(&mut self, factor: &Self, subtrahend: &Self) -> &mut Self {
        *self = *self * *factor - *subtrahend;
        self
    }

    /// Whether the integer is under N.
    #[doc(hidden)]
    #[inline]
    fn is_reduced(bytes: &Self::Bytes) -> Mask {
        Self::from_bytes(bytes).1
    }

    /// Writes [`to_bytes`](Self::to_bytes) of `self`.
    #[doc(hidden)]
    #[inline]
    fn write_bytes(&self, bytes: &mut Self::Bytes) {
        *bytes = self.to_bytes();
    }
}

/// An odd modulus for [`Residue`].
pub trait Modulus: Copy + Send + Sync + 'static {
    /// The encoding of a residue.
    type Bytes: ByteArray;
    /// The modulus in decimal.
    const DECIMAL: &'static str;
}

/// The [`Scalar`] for the modulus `M`.
///
/// `WORDS` must leave a spare bit above the modulus, and hold its encoding:
/// use [`words_for`](kummer_field::word::words_for).
#[derive(Clone, Copy)]
pub struct Residue<M, const WORDS: usize>([Word; WORDS], PhantomData<M>);

impl<M: Modulus, const WORDS: usize> Residue<M, WORDS> {
    const RING: Montgomery<WORDS> = {
        let ring = Montgomery::new(M::DECIMAL);
        assert!(ring.p[WORDS - 1].leading_zeros() > 0 && M::Bytes::LEN <= WORDS * WORD_BYTES);
        ring
    };
    const N: [Word; WORDS] = Self::RING.p;
    const MINUS_INVERSE: Word = Self::RING.minus_inverse;
    const R_SQUARED: Self = Self(Self::RING.r_squared, PhantomData);

    /// Adds `other`, complemented by `flip`, and `flip`'s low bit, all under `keep`.
    /// Returns the carry.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn add_masked(&mut self, other: &[Word; WORDS], flip: i8, keep: i8) -> u8 {
        let mut carry = (flip & keep) as Word & 1;
        for (word, other) in self.0.iter_mut().zip(other) {
            (*word, carry) = add_with_carry(*word, (other ^ flip as Word) & keep as Word, carry);
        }
        carry as u8
    }

    /// Subtracts `other`, and adds N if that went below zero.
    #[cfg_attr(all(target_pointer_width = "64", not(debug_assertions)), inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn subtract(&mut self, other: &[Word; WORDS]) -> &mut Self {
        let borrowed = !Mask::from_bit(self.add_masked(other, -1, -1).into());
        self.add_masked(&Self::N, 0, borrowed.word() as i8);
        self
    }

    /// One row of Montgomery's multiplication: adds `factor * digit`, and divides by the word
    /// size modulo N. The sum stays under 2N.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn accumulate(&mut self, factor: &Self, digit: Word) {
        let (sum, mut quotient) = (&mut self.0, [0]);
        let above = add_row(sum, &factor.0, digit);
        add_row(&mut quotient, &[Self::MINUS_INVERSE], sum[0]);
        let above = above + add_row(sum, &Self::N, quotient[0]);
        sum.iter_mut().rev().fold(above, |above, word| core::mem::replace(word, above));
    }

    /// Replaces `self` by its product with `factor`.
    #[inline]
    fn multiply(&mut self, factor: &Self) -> &mut Self {
        let mut over_r = Self::ZERO;
        over_r.accumulate_words(factor, &self.0);
        *self = Self::ZERO;
        self.accumulate_words(&Self::R_SQUARED, &over_r.0);
        self.subtract(&Self::N)
    }

    /// The products of `factor` with two others. Each is any integer of an encoding's width.
    #[inline]
    pub fn two_products(factor: &M::Bytes, others: [&M::Bytes; 2]) -> [Self; 2] {
        let over_r = |reduced: &Self, bytes: &M::Bytes| {
            let mut product = Self::ZERO;
            product.accumulate_words(reduced, &array!(|i| word_at(bytes.as_ref(), i)));
            *product.subtract(&Self::N)
        };
        let times_r = over_r(&Self::R_SQUARED, factor);
        array!(|i| over_r(&times_r, others[i]))
    }

    /// Adds `factor * digits`, and divides by R. A debug build would be slow to compile its copies.
    #[cfg_attr(all(target_pointer_width = "64", not(debug_assertions)), inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn accumulate_words(&mut self, factor: &Self, digits: &[Word; WORDS]) {
        for &digit in digits {
            self.accumulate(factor, digit);
        }
    }

    /// Adds R^2 times the first `count` words of `bytes`, and divides by that many words.
    #[cfg_attr(all(target_pointer_width = "64", not(debug_assertions)), inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn accumulate_bytes(&mut self, bytes: &[u8], count: usize) {
        for index in 0..count {
            self.accumulate(&Self::R_SQUARED, word_at(bytes, index));
        }
    }
}

/// Word `index` of a little-endian integer.
#[cfg_attr(target_pointer_width = "64", inline(always))]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
fn word_at(bytes: &[u8], index: usize) -> Word {
    let rest = bytes.get(index * WORD_BYTES..).unwrap_or_default();
    match rest.first_chunk() {
        Some(whole) => Word::from_le_bytes(*whole),
        None => rest.iter().rev().fold(0, |word, &byte| word << 8 | Word::from(byte)),
    }
}

impl<M: Modulus, const WORDS: usize> Scalar for Residue<M, WORDS> {
    type Bytes = M::Bytes;
    const ZERO: Self = Self([0; WORDS], PhantomData);
    const BITS: usize = length(&Self::N);

    #[cfg_attr(target_pointer_width = "64", inline(never))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(always))]
    fn reduce(bytes: &[u8]) -> Self {
        *{ Self::ZERO }.set_reduced(bytes)
    }

    #[inline(always)]
    fn set_reduced(&mut self, bytes: &[u8]) -> &mut Self {
        // Times R^2 and over R^2: two chunks at once, then Horner's rule in base R.
        let chunk = WORDS * WORD_BYTES;
        let (mut low, top) = bytes.split_at(bytes.len().div_ceil(chunk).saturating_sub(2) * chunk);
        *self = Self::ZERO;
        self.accumulate_bytes(top, 2 * WORDS);
        while let Some(digits) = low.split_off(low.len().wrapping_sub(chunk)..) {
            let above = core::mem::replace(self, Self::ZERO);
            self.accumulate_bytes(digits, WORDS);
            self.accumulate_words(&Self::R_SQUARED, &above.0);
        }
        self.subtract(&Self::N)
    }

    #[inline]
    fn from_bytes(bytes: &M::Bytes) -> (Self, Mask) {
        (Self::reduce(bytes.as_ref()), Self::is_reduced(bytes))
    }

    #[inline]
    fn is_reduced(bytes: &M::Bytes) -> Mask {
        let mut integer = Self::ZERO;
        for (index, word) in integer.0.iter_mut().enumerate() {
            *word = word_at(bytes.as_ref(), index);
        }
        !Mask::from_bit(integer.add_masked(&Self::N, -1, -1).into())
    }

    #[inline]
    fn to_bytes(self) -> M::Bytes {
        let mut bytes = M::Bytes::ZERO;
        self.write_bytes(&mut bytes);
        bytes
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn write_bytes(&self, bytes: &mut M::Bytes) {
        let (whole, rest) = bytes.as_mut().as_chunks_mut();
        for (chunk, word) in whole.iter_mut().zip(&self.0) {
            *chunk = word.to_le_bytes();
        }
        if let Some(last) = self.0.get(whole.len()) {
            for (byte, value) in rest.iter_mut().zip(last.to_le_bytes()) {
                *byte = value;
            }
        }
    }

    #[inline]
    fn even(mut self) -> Self {
        *self.make_even()
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn make_even(&mut self) -> &mut Self {
        // N - x is N plus the complement of x - 1, and x - 1 is x without its low bit.
        let odd = Mask::from_bit(self.0[0]).word() as i8;
        self.0[0] &= !1;
        for word in &mut self.0 {
            *word ^= odd as Word;
        }
        self.add_masked(&Self::N, 0, odd);
        self
    }

    #[inline]
    fn multiply_subtract(&mut self, factor: &Self, subtrahend: &Self) -> &mut Self {
        self.multiply(factor).subtract(&subtrahend.0)
    }

    #[inline]
    fn is_odd(self) -> Mask {
        Mask::from_bit(self.0[0])
    }

    #[inline]
    fn is_zero(self) -> Mask {
        Mask::is_zero(self.0.iter().fold(0, |any, word| any | word))
    }

    #[inline]
    fn select(condition: Mask, if_true: Self, mut if_false: Self) -> Self {
        for (word, other) in if_false.0.iter_mut().zip(if_true.0) {
            *word = condition.select(other, *word);
        }
        if_false
    }
}

kummer_field::impl_operators! {
    #[inline] [M: Modulus, const WORDS: usize] Residue<M, WORDS>:
    Add::add(mut self, other) => {
        self.add_masked(&other.0, 0, -1);
        *self.subtract(&Self::N)
    };
    Sub::sub(mut self, other) => *self.subtract(&other.0);
    Mul::mul(mut self, other) => *self.multiply(&other);
    Neg::neg(self) => Self::ZERO - self;
}

impl<M, const WORDS: usize> Zeroize for Residue<M, WORDS> {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}
