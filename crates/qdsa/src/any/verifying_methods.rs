//! What public keys and prepared keys have in common.

/// The forms of verification, for a type that wraps an enum `Typed` of keys.
macro_rules! verifying_methods {
    () => {
        /// As [`crate::PublicKey::verify`].
        ///
        /// # Errors
        ///
        /// [`Error::WrongCurve`] or [`Error::SignatureMismatch`].
        #[inline]
        pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
            on_typed!(Typed, &self.0, key => key.verify(message, signature.as_typed()?))
        }

        /// As [`crate::PublicKey::verify_with_context`].
        ///
        /// # Errors
        ///
        /// [`Error::WrongCurve`] or [`Error::SignatureMismatch`].
        #[inline]
        pub fn verify_with_context(
            &self,
            context: &[u8],
            message: &[u8],
            signature: &Signature,
        ) -> Result<(), Error> {
            on_typed!(Typed, &self.0, key => {
                key.verify_with_context(context, message, signature.as_typed()?)
            })
        }

        /// As [`crate::PublicKey::verify_sha256`].
        ///
        /// # Errors
        ///
        /// [`Error::WrongCurve`] or [`Error::SignatureMismatch`].
        #[inline]
        pub fn verify_sha256(
            &self,
            context: &[u8],
            digest: &[u8; 32],
            signature: &Signature,
        ) -> Result<(), Error> {
            on_typed!(Typed, &self.0, key => {
                key.verify_sha256(context, digest, signature.as_typed()?)
            })
        }

        /// Begins to verify a message that comes in pieces.
        ///
        /// # Errors
        ///
        /// [`Error::WrongCurve`].
        #[inline]
        pub fn verifier(&self, signature: &Signature) -> Result<StreamVerifier<'_>, Error> {
            on_typed!(Typed, &self.0, key => {
                Ok(StreamVerifier(key.verifier(signature.as_typed()?).into()))
            })
        }

        /// Begins to verify in pieces as [`verify_with_context`](Self::verify_with_context) would.
        ///
        /// # Errors
        ///
        /// [`Error::WrongCurve`].
        #[inline]
        pub fn verifier_with_context(
            &self,
            context: &[u8],
            signature: &Signature,
        ) -> Result<StreamVerifier<'_>, Error> {
            on_typed!(Typed, &self.0, key => {
                Ok(StreamVerifier(key.verifier_with_context(context, signature.as_typed()?).into()))
            })
        }
    };
}
