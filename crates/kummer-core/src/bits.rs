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
    /// One little-endian scalar to a lane. Lanes left over get zero.
    #[inline]
    pub fn new<'a>(cpu: V::Cpu, scalars: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut this = Self { cpu, words: [[0; 8]; 5] };
        transpose(&mut scalars.into_iter().take(V::COUNT), &mut this.words);
        this
    }
}

#[inline(never)]
fn transpose(scalars: &mut dyn Iterator<Item = &[u8]>, words: &mut [[u64; 8]; 5]) {
    for (lane, scalar) in scalars.enumerate() {
        for (row, chunk) in words.iter_mut().zip(scalar.chunks(8)) {
            row[lane] = chunk.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        }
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
        zeroize::Zeroize::zeroize(&mut self.words);
    }
}
