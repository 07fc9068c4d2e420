//! The scalars that steer a ladder: one, a pair, or one in each lane.

use kummer_field::{Mask, backend::Lanes};

/// A source of secret bits, as masks.
pub trait Bits {
    /// One condition for each scalar.
    type Mask: Copy;

    /// Bit `index` of each scalar. The index is public, and bits past the end are clear.
    fn bit(&self, index: usize) -> Self::Mask;

    /// Whether each pair of conditions differs.
    fn differ(a: Self::Mask, b: Self::Mask) -> Self::Mask;
}

/// One little-endian scalar.
impl Bits for [u8] {
    type Mask = Mask;

    #[inline(always)]
    fn bit(&self, index: usize) -> Mask {
        let byte = self.get(index / 8).copied().unwrap_or(0);
        Mask::from_bit((byte >> (index % 8)).into())
    }

    #[inline(always)]
    fn differ(a: Mask, b: Mask) -> Mask {
        a ^ b
    }
}

/// The scalars of two ladders that run together.
impl<A: Bits + ?Sized, B: Bits + ?Sized> Bits for (&A, &B) {
    type Mask = (A::Mask, B::Mask);

    #[inline(always)]
    fn bit(&self, index: usize) -> Self::Mask {
        (self.0.bit(index), self.1.bit(index))
    }

    #[inline(always)]
    fn differ(a: Self::Mask, b: Self::Mask) -> Self::Mask {
        (A::differ(a.0, b.0), B::differ(a.1, b.1))
    }
}

/// A scalar of up to 320 bits in each lane of a vector. Its bits come as lane masks.
pub struct LaneScalars<V: Lanes> {
    cpu: V::Cpu,
    /// Word `i` of each lane's scalar.
    words: [[u64; 8]; 5],
}

impl<V: Lanes> LaneScalars<V> {
    /// Zero in every lane.
    #[inline]
    pub fn zero(cpu: V::Cpu) -> Self {
        Self { cpu, words: [[0; 8]; 5] }
    }

    /// Puts a little-endian scalar in a lane that has zero.
    #[inline]
    pub fn set(&mut self, lane: usize, scalar: &[u8]) {
        write_lane(&mut self.words, lane, scalar);
    }
}

#[inline(never)]
fn write_lane(words: &mut [[u64; 8]; 5], lane: usize, scalar: &[u8]) {
    for (row, chunk) in words.iter_mut().zip(scalar.chunks(8)) {
        row[lane] = chunk.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    }
}

impl<V: Lanes> Bits for LaneScalars<V> {
    type Mask = V;

    #[inline(always)]
    fn bit(&self, index: usize) -> V {
        let words = V::load(self.cpu, self.words.get(index / 64).unwrap_or(&[0; 8]));
        let bit = words.constant(1 << (index % 64));
        (words & bit).equal(bit)
    }

    #[inline(always)]
    fn differ(a: V, b: V) -> V {
        a ^ b
    }
}

impl<V: Lanes> Drop for LaneScalars<V> {
    fn drop(&mut self) {
        wipe_rows(&mut self.words);
    }
}

/// Clears the words of the scalars in a vector's lanes, with no wide instruction.
#[inline(never)]
pub fn wipe_rows(words: &mut [[u64; 8]; 5]) {
    // As one slice, they would go to `memset`.
    zeroize::Zeroize::zeroize(words);
}
