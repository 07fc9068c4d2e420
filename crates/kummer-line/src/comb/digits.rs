//! A scalar as signed digits in base 16.

use kummer_field::word::{Word, add_with_carry};
use zeroize::Zeroize;

/// Each nibble, from the lowest, is 8 more than a digit from -8 to 7.
pub struct Digits(pub [u64; 5]);

impl Digits {
    /// The digits of a little-endian integer, in constant time. If it is under 7/15 of 16^n, all
    /// but the first n are zero.
    #[inline]
    pub fn new(scalar: &[u8]) -> Self {
        let mut bytes = [[0; 8]; 5];
        bytes.as_flattened_mut()[..scalar.len()].copy_from_slice(scalar);
        let mut carry = 0;
        for word in bytes.as_flattened_mut().as_chunks_mut().0 {
            let sum;
            (sum, carry) = add_with_carry(Word::from_le_bytes(*word), Word::MAX / 15 * 8, carry);
            *word = sum.to_le_bytes();
        }
        Self(bytes.map(u64::from_le_bytes))
    }

    /// A bit for each digit that is zero. Out of line, so that no part of it can move ahead of the
    /// test that the digits are public.
    #[inline(never)]
    pub fn zeros_vartime(&self) -> u128 {
        let mut zeros = 0;
        for i in (0..80).rev() {
            zeros = zeros << 1 | u128::from(self.nibbles_from(i) & 15 == 8);
        }
        zeros
    }

    /// The nibbles from `position` to the end of its word.
    #[inline(always)]
    pub fn nibbles_from(&self, position: usize) -> u64 {
        self.0[position / 16] >> (position % 16 * 4)
    }
}

impl Drop for Digits {
    #[inline]
    fn drop(&mut self) {
        self.0.zeroize();
    }
}
