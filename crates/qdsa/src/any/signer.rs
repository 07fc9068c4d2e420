//! Signing a message that comes in pieces.

use super::Signature;
use crate::Error;
use alloc::boxed::Box;
use core::fmt;

/// Boxed for the reason that a key pair is.
type BoxedFirst<'a, C> = Box<crate::FirstPass<'a, C>>;
type PlainSecond<'a, C> = crate::SecondPass<'a, C>;
typed_enum!(First borrowing BoxedFirst);
typed_enum!(Second borrowing PlainSecond);

/// A [`crate::FirstPass`] on any curve.
#[must_use = "nothing is signed until the second pass is finished"]
pub struct FirstPass<'a>(pub(super) First<'a>);

/// A [`crate::SecondPass`] on any curve.
#[must_use = "nothing is signed until `finish` is called"]
pub struct SecondPass<'a>(Second<'a>);

impl FirstPass<'_> {
    /// As [`crate::FirstPass::second_pass`].
    #[inline]
    pub fn second_pass(&mut self) -> SecondPass<'_> {
        on_typed!(First, &mut self.0, first => SecondPass(first.second_pass().into()))
    }
}

impl SecondPass<'_> {
    /// The signature.
    ///
    /// # Errors
    ///
    /// [`Error::MessageChanged`] if the two readings differ.
    #[inline]
    pub fn finish(self) -> Result<Signature, Error> {
        on_typed!(Second, self.0, second => Ok(Signature(second.finish()?.into())))
    }
}

impl zeroize::ZeroizeOnDrop for FirstPass<'_> {}
impl zeroize::ZeroizeOnDrop for SecondPass<'_> {}

streams!(FirstPass: First, SecondPass: Second);
