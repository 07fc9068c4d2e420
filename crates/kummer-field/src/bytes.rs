//! Byte arrays whose length is chosen by a field or a curve.

use core::{fmt::Debug, hash::Hash};
use zeroize::Zeroize;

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
