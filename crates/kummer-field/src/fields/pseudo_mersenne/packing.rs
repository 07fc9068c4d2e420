//! Between elements, 64-bit words and limbs.

use super::layout::limbs;
use super::{Layout, PseudoMersenne};
use crate::backend::Lanes;
use crate::{VectorField, WORDS, to_words, unroll};

/// The limbs of `element` times the weight of each limb, followed by zeros.
pub fn shifted_limbs<K: Layout, const N: usize>(mut element: K::Field) -> [[u64; 12]; N] {
    let mut rows = [[0; 12]; N];
    for (index, row) in rows.iter_mut().enumerate() {
        let words = to_words(element);
        for (i, limb) in row.iter_mut().enumerate().take(N) {
            let (word, shift) = (K::position(i) as usize / 64, K::position(i) % 64);
            let window = u128::from(words[word + 1]) << 64 | u128::from(words[word]);
            *limb = (window >> shift) as u64 & ((1 << K::width(i)) - 1);
        }
        element = element * K::Field::from_words([1 << K::width(index), 0, 0, 0, 0]);
    }
    rows
}

/// Cuts integers under 2^BITS into limbs.
#[inline(always)]
pub fn unpack<K: Layout>(words: &[K::Vector; WORDS]) -> K::Array {
    limbs!(K, |i| unpack_limb::<K>(words, i))
}

#[inline(always)]
fn unpack_limb<K: Layout>(words: &[K::Vector; WORDS], i: usize) -> K::Vector {
    let (word, shift) = (K::position(i) as usize / 64, K::position(i) % 64);
    let low = words[word].shr(shift);
    if shift + K::width(i) > 64 {
        low | words[word + 1].low_bits(shift + K::width(i) - 64).shl(64 - shift)
    } else {
        low.low_bits(K::width(i))
    }
}

/// Joins the limbs of a factor into congruent integers under 2^BITS.
#[inline(always)]
pub fn pack<K: Layout>(limbs: &K::Array) -> [K::Vector; WORDS] {
    let (mut limbs, zero) = (*limbs, limbs[0].constant(0));
    let width = |i: usize| K::width(i).min(K::Field::BITS - K::position(i));
    // If the second round carries out of the top, what remains is tiny, and absorbs that carry.
    for _ in 0..2 {
        let mut carry = zero;
        limbs = limbs!(K, |i| {
            let sum = limbs[i] + carry;
            carry = sum.shr(width(i));
            sum.low_bits(width(i))
        });
        limbs[0] = limbs[0] + carry.mul32(zero.constant(K::Field::OFFSET.into()));
    }
    let mut words = [zero; WORDS];
    unroll!(K::COUNT, |i| {
        let (word, shift) = (K::position(i) as usize / 64, K::position(i) % 64);
        if shift + width(i) > 64 {
            words[word + 1] = limbs[i].shr(64 - shift);
            limbs[i] = limbs[i].low_bits(64 - shift);
        }
        words[word] = words[word] | limbs[i].shl(shift);
    });
    words
}
