//! Where a secret lives between operations.

use core::ops::{Deref, DerefMut};
#[cfg(feature = "alloc")]
use {alloc::boxed::Box, kummer_field::guard::Wiped};

/// A secret that wipes itself. With an allocator it is on the heap, so that a move copies only a
/// pointer. Making or cloning one passes the secret through the stack, and so needs the guard.
pub(crate) struct Held<T>(
    #[cfg(feature = "alloc")] Box<Wiped<T>>,
    #[cfg(not(feature = "alloc"))] T,
);

impl<T> Held<T> {
    #[inline(always)]
    pub(crate) fn new(secret: T) -> Self {
        #[cfg(feature = "alloc")]
        let secret = Box::new(kummer_field::in_pieces(Wiped::new(secret)));
        Self(secret)
    }
}

impl<T> Deref for Held<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Held<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Clone> Clone for Held<T> {
    fn clone(&self) -> Self {
        crate::guard::hash(|| Self::new(T::clone(self)))
    }
}
