//! What the two fields share.

use super::kernel;
use crate::{Mask, Ring};

/// An integer modulo p = 2^(32 `N` - 1) - `C`, as any `N` little-endian words.
///
/// Only the two fields have arithmetic, because the assembly is written for their lengths:
///
/// ```
/// use kummer_field::{Ring, mcu::Compact};
/// Ring::butterfly(&mut Compact::<4, 1>([1; 4]), &mut Compact([2; 4]));
/// Compact::<4, 1>([1; 4]).square_times_in_place(1);
/// ```
///
/// ```compile_fail
/// use kummer_field::{Ring, mcu::Compact};
/// Ring::butterfly(&mut Compact::<5, 1>([1; 5]), &mut Compact([2; 5]));
/// ```
///
/// ```compile_fail
/// use kummer_field::{Ring, mcu::Compact};
/// Ring::mul_small(Compact::<0, 1>([]), 3);
/// ```
///
/// ```compile_fail
/// kummer_field::mcu::Compact::<5, 1>([1; 5]).square_times_in_place(1);
/// ```
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Compact<const N: usize, const C: u8>(pub [u32; N]);

impl<const N: usize, const C: u8> Compact<N, C> {
    /// A small integer.
    pub const fn from_u32(value: u32) -> Self {
        let mut words = [0; N];
        words[0] = value;
        Self(words)
    }

    /// The integer that all of the little-endian `bytes` hold.
    #[inline]
    pub(super) const fn from_le_bytes<const BYTES: usize>(bytes: &[u8; BYTES]) -> Self {
        let (mut words, mut i) = ([0; N], 0);
        while i < N {
            words[i] = u32::from_le_bytes(bytes.as_chunks().0[i]);
            i += 1;
        }
        Self(words)
    }

    /// Takes the least non-negative representative. The result is zero exactly if that was held.
    #[inline(never)]
    pub(super) fn make_canonical(&mut self) -> u8 {
        // Under 2p after one fold, x + C then reaches the top bit exactly if x is p or more.
        let mut folded = self.fold();
        self.add_small(C as i8);
        folded |= self.fold();
        self.add_small(-(C as i8));
        folded
    }

    /// Replaces the top bit by `C`, and returns that bit.
    #[inline(always)]
    fn fold(&mut self) -> u8 {
        let top_bit = (self.0[N - 1] >> 31) as u8;
        kernel::scale::<N, C>(&mut self.0, 1);
        top_bit
    }

    /// Adds to the words as a plain integer, which must stay in range.
    #[inline(never)]
    fn add_small(&mut self, addend: i8) {
        // By bytes, so that an 8-bit core needs no comparison for a carry.
        let mut carry = i16::from(addend);
        let bytes = self.bytes_in_memory();
        for i in 0..4 * N {
            let byte = &mut bytes[if cfg!(target_endian = "big") { i ^ 3 } else { i }];
            carry += i16::from(*byte);
            (*byte, carry) = (carry as u8, carry >> 8);
        }
    }

    #[inline(always)]
    fn bytes_in_memory(&mut self) -> &mut [u8] {
        // SAFETY: these are the bytes of the words, for which any values are valid.
        unsafe { core::slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), 4 * N) }
    }

    #[inline(never)]
    pub(super) fn is_multiple_of_p(&mut self) -> Mask {
        self.make_canonical();
        Mask::is_zero(self.bytes_in_memory().iter().fold(0, |any, byte| any | byte).into())
    }
}

impl<const N: usize, const C: u8> Compact<N, C>
where
    Self: Ring,
{
    /// Replaces `self` by its power 2^`count`.
    #[inline(never)]
    pub fn square_times_in_place(&mut self, count: u8) -> &mut Self {
        for _ in 0..count {
            self.square_in_place();
        }
        self
    }

    /// Replaces `self` by its power 2^(`ones` + `length`) - 2^`length` + `tail`: the exponent is
    /// a run of ones, then the `length` bits of `tail`.
    #[inline(never)]
    pub(super) fn raise(&mut self, ones: u8, tail: u8, length: u8) {
        let base = *self;
        // `self` is the power 2^run - 1, where `run` is a longer and longer prefix of `ones`.
        for position in (0..7).rev() {
            let run = ones >> (position + 1);
            if run > 0 {
                let before = *self;
                self.square_times_in_place(run).mul_in_place(&before);
                if ones >> position & 1 == 1 {
                    self.square_in_place().mul_in_place(&base);
                }
            }
        }
        for position in (0..length).rev() {
            self.square_in_place();
            if tail >> position & 1 == 1 {
                self.mul_in_place(&base);
            }
        }
    }
}
