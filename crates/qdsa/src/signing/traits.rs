//! The traits of the `signature` crate.

use crate::x25519::StaticSecret;
use crate::{Curve, Curve25519, Error, KeyPair, PublicKey, Signature};
use rand_core::TryCryptoRng;
use signature::{
    KeypairRef, MultipartSigner, MultipartVerifier, RandomizedMultipartSigner, RandomizedSigner,
    Result, SignatureEncoding, Signer, Verifier,
};

/// With the feature `alloc`, the cause stays as the source.
impl From<Error> for signature::Error {
    fn from(_cause: Error) -> Self {
        #[cfg(feature = "alloc")]
        return Self::from_source(_cause);
        #[cfg(not(feature = "alloc"))]
        Self::new()
    }
}

macro_rules! signer_traits {
    ([$($generics:tt)*] $type:ty, $curve:ty) => {
        impl<$($generics)*> Signer<Signature<$curve>> for $type {
            #[inline]
            fn try_sign(&self, message: &[u8]) -> Result<Signature<$curve>> {
                self.try_multipart_sign(&[message])
            }
        }

        impl<$($generics)*> MultipartSigner<Signature<$curve>> for $type {
            #[inline]
            fn try_multipart_sign(&self, message: &[&[u8]]) -> Result<Signature<$curve>> {
                Ok(self.key.sign(message))
            }
        }

        /// Hedged signing.
        impl<$($generics)*> RandomizedSigner<Signature<$curve>> for $type {
            fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                message: &[u8],
            ) -> Result<Signature<$curve>> {
                self.try_multipart_sign_with_rng(rng, &[message])
            }
        }

        /// Hedged signing.
        impl<$($generics)*> RandomizedMultipartSigner<Signature<$curve>> for $type {
            fn try_multipart_sign_with_rng<R: TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                message: &[&[u8]],
            ) -> Result<Signature<$curve>> {
                self.key.sign_hedged(rng, message).map_err(|_| Error::Randomness.into())
            }
        }

        impl<$($generics)*> AsRef<PublicKey<$curve>> for $type {
            fn as_ref(&self) -> &PublicKey<$curve> {
                self.public_key()
            }
        }

        impl<$($generics)*> From<&$type> for PublicKey<$curve> {
            fn from(key: &$type) -> Self {
                *key.public_key()
            }
        }

        /// This gives `signature::Keypair` too.
        impl<$($generics)*> KeypairRef for $type {
            type VerifyingKey = PublicKey<$curve>;
        }
    };
}
signer_traits!([C: Curve] KeyPair<C>, C);
signer_traits!([] StaticSecret, Curve25519);

macro_rules! verifier_traits {
    ($type:ty) => {
        impl<C: Curve> Verifier<Signature<C>> for $type {
            fn verify(&self, message: &[u8], signature: &Signature<C>) -> Result<()> {
                self.multipart_verify(&[message], signature)
            }
        }

        impl<C: Curve> MultipartVerifier<Signature<C>> for $type {
            fn multipart_verify(&self, message: &[&[u8]], signature: &Signature<C>) -> Result<()> {
                Ok(self.verify_vartime(self.encoding(), message, signature)?)
            }
        }
    };
}
verifier_traits!(PublicKey<C>);
#[cfg(all(feature = "alloc", feature = "tables"))]
verifier_traits!(crate::PreparedKey<C>);

impl<C: Curve> SignatureEncoding for Signature<C> {
    type Repr = C::SignatureBytes;
}
