//! Byte arrays whose length is chosen by a field or a curve.

use core::{fmt::Debug, hash::Hash};
use zeroize::Zeroize;

/// The little-endian words of `bytes`. In a constant, this is ten times as quick as `from_le_bytes`.
pub const fn le_words(bytes: [u8; 64]) -> [u64; 8] {
    // SAFETY: both types have 64 bytes, and every pattern is valid in each.
    let (mut words, mut i) = (unsafe { core::mem::transmute::<[u8; 64], [u64; 8]>(bytes) }, 0);
    while cfg!(target_endian = "big") && i < 8 {
        (words[i], i) = (words[i].swap_bytes(), i + 1);
    }
    words
}

/// `[u8; N]`, for generic code that cannot name `N`.
pub trait ByteArray:
    Copy + AsRef<[u8]> + AsMut<[u8]> + Debug + Ord + Hash + Zeroize + Send + Sync + Unpin + 'static
{
    /// The number of bytes.
    const LEN: usize;
    /// All bytes zero.
    const ZERO: Self;

    /// A copy of `bytes`, if it has the right length.
    #[inline]
    fn from_slice(bytes: &[u8]) -> Option<Self> {
        Self::borrow_from(bytes).copied()
    }

    /// `bytes` themselves, if they have the right length.
    #[doc(hidden)]
    fn borrow_from(bytes: &[u8]) -> Option<&Self>;
}

impl<const N: usize> ByteArray for [u8; N] {
    const LEN: usize = N;
    const ZERO: Self = [0; N];

    #[inline]
    fn borrow_from(bytes: &[u8]) -> Option<&Self> {
        bytes.try_into().ok()
    }
}
