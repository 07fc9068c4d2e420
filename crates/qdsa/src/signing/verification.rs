//! The forms of verification.

use super::context::Context;
use super::qdsa;
use crate::curve::Encoding;
use crate::{Curve, Error, PublicKey, Signature, StreamVerifier};

/// For a type with `encoding`, `begin` and `verify_vartime`.
macro_rules! verifying_methods {
    () => {
        /// Checks that `signature` is this key's on `message`.
        ///
        /// # Errors
        ///
        /// [`Error::SignatureMismatch`].
        pub fn verify(&self, message: &[u8], signature: &Signature<C>) -> Result<(), Error> {
            self.verify_vartime(self.encoding(), &[message], signature)
        }

        /// Checks a signature from [`sign_with_context`](crate::KeyPair::sign_with_context).
        ///
        /// # Errors
        ///
        /// [`Error::SignatureMismatch`], also if it was made in another context or in none.
        pub fn verify_with_context(
            &self,
            context: &[u8],
            message: &[u8],
            signature: &Signature<C>,
        ) -> Result<(), Error> {
            let stand_in = Context::of_message(context).stand_in::<C>(self.encoding());
            self.verify_vartime(&stand_in, &[message], signature)
        }

        /// Checks a signature from [`sign_sha256`](crate::KeyPair::sign_sha256). Compute `digest`
        /// yourself, from the message that you will use.
        ///
        /// # Errors
        ///
        /// [`Error::SignatureMismatch`].
        pub fn verify_sha256(
            &self,
            context: &[u8],
            digest: &[u8; 32],
            signature: &Signature<C>,
        ) -> Result<(), Error> {
            let stand_in = Context::of_sha256(context).stand_in::<C>(self.encoding());
            self.verify_vartime(&stand_in, &[digest], signature)
        }

        /// Begins to verify a message that comes in pieces.
        pub fn verifier(&self, signature: &Signature<C>) -> StreamVerifier<'_, C> {
            self.begin(self.encoding(), signature)
        }

        /// Begins to verify in pieces as [`verify_with_context`](Self::verify_with_context) would.
        pub fn verifier_with_context(
            &self,
            context: &[u8],
            signature: &Signature<C>,
        ) -> StreamVerifier<'_, C> {
            let stand_in = Context::of_message(context).stand_in::<C>(self.encoding());
            self.begin(&stand_in, signature)
        }
    };
}

impl<C: Curve> PublicKey<C> {
    verifying_methods!();

    #[inline(always)]
    pub(super) fn encoding(&self) -> &Encoding<C> {
        &self.encoding
    }

    #[inline(always)]
    fn begin(&self, public: &Encoding<C>, signature: &Signature<C>) -> StreamVerifier<'_, C> {
        StreamVerifier::new(self, public, signature)
    }

    /// `public` is this key's encoding, or its stand-in.
    #[inline]
    pub(crate) fn verify_vartime(
        &self,
        public: &Encoding<C>,
        message: &[&[u8]],
        signature: &Signature<C>,
    ) -> Result<(), Error> {
        let challenge = qdsa::challenge::<C>(signature.commitment_bytes(), public, message);
        qdsa::check_vartime(&self.peer, signature, &challenge)
    }
}

#[cfg(all(feature = "alloc", feature = "tables"))]
impl<C: Curve> crate::PreparedKey<C> {
    verifying_methods!();

    pub(super) fn encoding(&self) -> &Encoding<C> {
        &self.public_key().encoding
    }

    fn begin(&self, public: &Encoding<C>, signature: &Signature<C>) -> StreamVerifier<'_, C> {
        let mut verifier = StreamVerifier::new(self.public_key(), public, signature);
        verifier.table = &self.table;
        verifier
    }

    pub(super) fn verify_vartime(
        &self,
        public: &Encoding<C>,
        message: &[&[u8]],
        signature: &Signature<C>,
    ) -> Result<(), Error> {
        let challenge = qdsa::challenge::<C>(signature.commitment_bytes(), public, message);
        qdsa::check_prepared_vartime(&self.public_key().peer, &self.table, signature, &challenge)
    }
}
