//! What the C library needs beyond the public interface. It may change in any release.

use crate::curve::Encoding;
use crate::keys::public::refusal;
use crate::shake::Shake;
use crate::signing::{context::Context, qdsa};
use crate::{Curve, Error, Signature, bytes, wipe};
use core::{fmt, mem::MaybeUninit};
use kummer_core::Scheme;
use kummer_field::ByteArray;

/// Runs an operation that moves a key, and wipes the stack that it used.
#[inline(always)]
pub fn wiping_stack<T>(operation: impl FnOnce() -> T) -> T {
    wipe::after(operation)
}

/// A [`StreamVerifier`](crate::StreamVerifier) that borrows nothing, so C can keep it anywhere.
/// It holds the key as bytes, and parses them at the end.
pub struct OwnedVerifier<C: Curve> {
    key: Encoding<C>,
    signature: Signature<C>,
    challenge: Shake,
}

impl<C: Curve> OwnedVerifier<C> {
    /// Begins in `place`, since a small chip has no stack for a second copy.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] for the key, or those of [`Signature::from_bytes`].
    #[inline(always)] // So that a program links contexts only if it uses them.
    pub fn begin(
        place: &mut MaybeUninit<Self>,
        key: &[u8],
        context: Option<&[u8]>,
        signature: &[u8],
    ) -> Result<(), Error> {
        let blank =
            Self { key: ByteArray::ZERO, signature: Signature::BLANK, challenge: Shake::new() };
        let this = place.write(blank);
        bytes::copy_exact(this.key.as_mut(), key)?;
        this.signature.set_bytes(signature)?;
        let stand_in = context.map(|bytes| Context::of_message(bytes).stand_in::<C>(&this.key));
        let public = stand_in.as_ref().unwrap_or(&this.key);
        qdsa::begin_challenge::<C>(&mut this.challenge, this.signature.commitment_bytes(), public);
        Ok(())
    }

    /// Takes the next piece of the message.
    pub fn update(&mut self, piece: &[u8]) {
        self.challenge.absorb(piece);
    }

    /// Checks the signature. The verifier is of no further use.
    ///
    /// # Errors
    ///
    /// Those of [`PublicKey::from_bytes`](crate::PublicKey::from_bytes), or [`Error::SignatureMismatch`].
    #[inline(always)] // So that the caller maps the error where it arises.
    pub fn finish(&mut self) -> Result<(), Error> {
        let challenge = qdsa::end_challenge::<C>(&mut self.challenge);
        match &C::Variety::parse_peer_vartime(&self.key) {
            Ok(peer) => qdsa::check_vartime(peer, &self.signature, &challenge),
            Err(fault) => Err(refusal(*fault)),
        }
    }
}

impl<C: Curve> fmt::Debug for OwnedVerifier<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("OwnedVerifier").finish_non_exhaustive()
    }
}
