//! The traits of the `signature` crate, and `std::io::Write`.

use super::{verify::Verifies, view::Signs};
use crate::{Curve, CurveChoice, Error, Origin, PublicKey, SecretKey, Signature};
use crate::{SigningView, VerifyingView, any, bytes};
use rand_core::TryCryptoRng;
use signature::hazmat::{PrehashSigner, PrehashVerifier, RandomizedPrehashSigner};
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
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> Signer<C::Signature> for $type {
            fn try_sign(&self, message: &[u8]) -> Result<C::Signature> {
                self.try_multipart_sign(&[message])
            }
        }

        impl<$($generics)*> MultipartSigner<C::Signature> for $type {
            fn try_multipart_sign(&self, message: &[&[u8]]) -> Result<C::Signature> {
                Ok(self.parts().sign(message))
            }
        }

        /// Hedged signing.
        impl<$($generics)*> RandomizedSigner<C::Signature> for $type {
            fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                message: &[u8],
            ) -> Result<C::Signature> {
                self.try_multipart_sign_with_rng(rng, &[message])
            }
        }

        /// Hedged signing.
        impl<$($generics)*> RandomizedMultipartSigner<C::Signature> for $type {
            fn try_multipart_sign_with_rng<R: TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                message: &[&[u8]],
            ) -> Result<C::Signature> {
                self.parts().sign_hedged(rng, message).map_err(|_| Error::Randomness.into())
            }
        }
    };
}
signer_traits!([C: CurveChoice, O: Origin<C>] SecretKey<C, O>);
signer_traits!([C: CurveChoice] SigningView<'_, C>);

macro_rules! verifier_traits {
    ([$($generics:tt)*] $type:ty, $signature:ty) => {
        impl<$($generics)*> Verifier<$signature> for $type {
            #[inline]
            fn verify(&self, message: &[u8], signature: &$signature) -> Result<()> {
                self.multipart_verify(&[message], signature)
            }
        }

        impl<$($generics)*> MultipartVerifier<$signature> for $type {
            #[inline]
            fn multipart_verify(&self, message: &[&[u8]], signature: &$signature) -> Result<()> {
                verify_vartime(self, message, signature)
            }
        }
    };
}
verifier_traits!([C: Curve] PublicKey<C>, Signature<C>);
verifier_traits!([] any::PublicKey, any::Signature);
#[cfg(all(feature = "alloc", feature = "tables"))]
verifier_traits!([C: CurveChoice] crate::PreparedKey<C>, C::Signature);
verifier_traits!([C: CurveChoice] VerifyingView<'_, C>, C::Signature);

fn verify_vartime<C: CurveChoice>(
    key: &impl Verifies<C>,
    message: &[&[u8]],
    signature: &C::Signature,
) -> Result<()> {
    Ok(C::verify_vartime(key.parts(), message, signature)?)
}

impl<C: CurveChoice> PrehashSigner<C::Signature> for SigningView<'_, C, [u8; 32]> {
    fn sign_prehash(&self, digest: &[u8]) -> Result<C::Signature> {
        Ok(self.sign(&bytes::exact(digest)?))
    }
}

/// Hedged signing.
impl<C: CurveChoice> RandomizedPrehashSigner<C::Signature> for SigningView<'_, C, [u8; 32]> {
    fn sign_prehash_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        digest: &[u8],
    ) -> Result<C::Signature> {
        self.sign_hedged(rng, &bytes::exact(digest)?).map_err(|_| Error::Randomness.into())
    }
}

impl<C: CurveChoice> PrehashVerifier<C::Signature> for VerifyingView<'_, C, [u8; 32]> {
    fn verify_prehash(&self, digest: &[u8], signature: &C::Signature) -> Result<()> {
        Ok(self.verify(&bytes::exact(digest)?, signature)?)
    }
}

impl<C: CurveChoice, O: Origin<C>> AsRef<C::PublicKey> for SecretKey<C, O> {
    fn as_ref(&self) -> &C::PublicKey {
        C::public_key(&self.key)
    }
}

/// This gives `signature::Keypair` too.
impl<C: CurveChoice, O: Origin<C>> KeypairRef for SecretKey<C, O> {
    type VerifyingKey = C::PublicKey;
}

impl<C: Curve> SignatureEncoding for Signature<C> {
    type Repr = C::SignatureBytes;
}

#[cfg(feature = "std")]
macro_rules! writers {
    ($($type:ident),*) => {$(
        /// Writing is `update`, and never fails.
        impl<C: CurveChoice> std::io::Write for crate::$type<'_, C> {
            fn write(&mut self, piece: &[u8]) -> std::io::Result<usize> {
                self.update(piece);
                Ok(piece.len())
            }

            fn flush(&mut self) -> std::io::Result<()> {
                Ok(())
            }
        }
    )*};
}
#[cfg(feature = "std")]
writers!(StreamVerifier, FirstPass, SecondPass);
