//! Verifying a message that comes in pieces.

use crate::Error;
use core::fmt;

type PlainVerifier<'a, C> = crate::StreamVerifier<'a, C>;
typed_enum!(#[derive(Clone)] Verifying borrowing PlainVerifier);

/// A [`crate::StreamVerifier`] on any curve.
#[derive(Clone)]
#[must_use = "nothing is verified until `finish` is called"]
pub struct StreamVerifier<'a>(pub(super) Verifying<'a>);

impl StreamVerifier<'_> {
    /// Checks the signature on all the pieces, end to end.
    ///
    /// # Errors
    ///
    /// [`Error::SignatureMismatch`].
    #[inline]
    pub fn finish(self) -> Result<(), Error> {
        on_typed!(Verifying, self.0, verifier => verifier.finish())
    }
}

streams!(StreamVerifier: Verifying);
