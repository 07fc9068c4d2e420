//! The methods and traits that secret keys have in common.

use crate::{Curve, Error, PublicKey, bytes};

/// Splits a stored key into its 32 secret bytes and the public key that they must give.
pub(crate) fn split_stored<C: Curve>(stored: &[u8]) -> Result<(&[u8; 32], &[u8]), Error> {
    let length = Error::Length { expected: 32 + C::PUBLIC_KEY_LEN, found: stored.len() };
    stored.split_first_chunk().filter(|(_, public)| public.len() == C::PUBLIC_KEY_LEN).ok_or(length)
}

pub(crate) fn check_stored<C: Curve>(derived: &PublicKey<C>, stored: &[u8]) -> Result<(), Error> {
    // Whether a key file is intact is told to the caller.
    let intact = bytes::reveal(bytes::equal(derived.as_bytes(), stored));
    if intact { Ok(()) } else { Err(Error::DamagedKey) }
}

/// Constant-time equality, for a type whose field `$field` is the secret that defines it.
macro_rules! secret_traits {
    ([$($generics:tt)*] $type:ty, $field:tt) => {
        impl<$($generics)*> subtle::ConstantTimeEq for $type {
            fn ct_eq(&self, other: &Self) -> subtle::Choice {
                $crate::bytes::equal(self.$field.as_ref(), other.$field.as_ref()).into()
            }
        }

        /// Takes the same time whatever the secrets are.
        impl<$($generics)*> PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                // The caller asked for the verdict as something to branch on.
                let equal = $crate::bytes::equal(self.$field.as_ref(), other.$field.as_ref());
                $crate::bytes::reveal(equal)
            }
        }

        impl<$($generics)*> Eq for $type {}

        impl<$($generics)*> zeroize::ZeroizeOnDrop for $type {}
    };
}

/// `generate` and `try_from_rng`, for a type that `$build` makes from 32 random bytes.
macro_rules! generators {
    ($build:expr) => {
        /// A fresh key from the operating system's generator.
        ///
        /// # Errors
        ///
        /// [`Error::Randomness`](crate::Error::Randomness).
        #[cfg(feature = "getrandom")]
        #[inline]
        pub fn generate() -> Result<Self, $crate::Error> {
            Self::try_from_rng(&mut $crate::SysRng)
        }

        /// A fresh key from 32 bytes of `rng`.
        ///
        /// # Errors
        ///
        /// The generator's.
        pub fn try_from_rng<R>(rng: &mut R) -> Result<Self, R::Error>
        where
            R: rand_core::TryCryptoRng + ?Sized,
        {
            $crate::wipe::after(|| $crate::random::with_seed(rng, $build))
        }
    };
}

/// Everything that a key which signs and agrees can do. The type has the fields `origin`, the 32
/// bytes that define it, and `key`; and the function `derive`, which makes it from the former.
/// A type that is not generic passes `#[inline]`, so that only its users compile its methods.
macro_rules! signing_key {
    ($(#[$hint:meta])? [$($generics:tt)*] $name:ident $type:ty, $curve:ty, $kind:ident) => {
        impl<$($generics)*> $type {
            $crate::keys::secret::generators!(Self::derive);

            /// Parses the contents of a [key file](crate::file), in a time that does not depend
            /// on the secret digits.
            ///
            /// # Errors
            ///
            /// Those of [`file::identify`](crate::file::identify), or `Length`, `WrongKind`,
            /// `WrongCurve` or `DamagedKey` of [`Error`](crate::Error).
            $(#[$hint])?
            pub fn from_file_bytes(contents: &[u8]) -> Result<Self, $crate::Error> {
                let kind = $crate::file::Kind::$kind;
                $crate::wipe::after(|| {
                    $crate::file::read::<$curve, _>(contents, kind, Self::from_stored)
                })
            }

            /// The key whose secret bytes and public key are given, end to end.
            $(#[$hint])?
            pub(crate) fn from_stored(stored: &[u8]) -> Result<Self, $crate::Error> {
                let (origin, public) = $crate::keys::secret::split_stored::<$curve>(stored)?;
                let key = Self::derive(origin);
                $crate::keys::secret::check_stored(key.public_key(), public)?;
                Ok(key)
            }

            /// The one-line [text form](crate::file) of the **secret** key, with no newline.
            #[cfg(feature = "alloc")]
            $(#[$hint])?
            pub fn to_secret_text(&self) -> zeroize::Zeroizing<alloc::string::String> {
                $crate::file::to_secret_string(&self.display_secret())
            }

            /// Shows the text form of the **secret** key, with no allocation.
            $(#[$hint])?
            pub fn display_secret(&self) -> impl core::fmt::Display {
                let kind = $crate::file::Kind::$kind;
                $crate::file::SecretLine { kind, secret: &self.origin, public: self.public_key() }
            }

            /// The public key, for both verification and Diffie-Hellman.
            $(#[$hint])?
            pub fn public_key(&self) -> &$crate::PublicKey<$curve> {
                &self.key.public
            }

            /// Signs `message`. The same key and message always give the same signature.
            #[must_use]
            $(#[$hint])?
            pub fn sign(&self, message: &[u8]) -> $crate::Signature<$curve> {
                self.key.sign(&[message])
            }

            /// Signs `message` with 32 bytes of `rng` mixed into the nonce.
            ///
            /// Use it where an attacker might disturb the hardware: two deterministic signatures
            /// of one message, one of them faulty, give the key away. A bad generator leaves it
            /// as safe as [`sign`](Self::sign).
            ///
            /// # Errors
            ///
            /// The generator's.
            pub fn sign_hedged<R: rand_core::TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                message: &[u8],
            ) -> Result<$crate::Signature<$curve>, R::Error> {
                self.key.sign_hedged(rng, &[message])
            }

            /// Signs `message` for the one purpose that `context` names, such as
            /// `b"example.org token v1"`. The signature verifies only by
            /// [`verify_with_context`](crate::PublicKey::verify_with_context) with the same
            /// context. A context is any bytes; an empty one is still not a plain signature.
            #[must_use]
            $(#[$hint])?
            pub fn sign_with_context(
                &self,
                context: &[u8],
                message: &[u8],
            ) -> $crate::Signature<$curve> {
                self.key.sign_in($crate::signing::context::Context::of_message(context), message)
            }

            /// [`sign_with_context`](Self::sign_with_context), [hedged](Self::sign_hedged).
            ///
            /// # Errors
            ///
            /// The generator's.
            pub fn sign_hedged_with_context<R: rand_core::TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                context: &[u8],
                message: &[u8],
            ) -> Result<$crate::Signature<$curve>, R::Error> {
                let context = $crate::signing::context::Context::of_message(context);
                self.key.sign_hedged_in(rng, context, message)
            }

            /// Signs a message by its SHA-256 `digest`, in a context, which may be empty. The
            /// signature verifies only by [`verify_sha256`](crate::PublicKey::verify_sha256).
            ///
            /// The message is read once, at the speed of SHA-256. The signature rests on that
            /// hash's collision resistance, which the other forms do not need.
            #[must_use]
            $(#[$hint])?
            pub fn sign_sha256(
                &self,
                context: &[u8],
                digest: &[u8; 32],
            ) -> $crate::Signature<$curve> {
                self.key.sign_in($crate::signing::context::Context::of_sha256(context), digest)
            }

            /// [`sign_sha256`](Self::sign_sha256), [hedged](Self::sign_hedged).
            ///
            /// # Errors
            ///
            /// The generator's.
            pub fn sign_hedged_sha256<R: rand_core::TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                context: &[u8],
                digest: &[u8; 32],
            ) -> Result<$crate::Signature<$curve>, R::Error> {
                let context = $crate::signing::context::Context::of_sha256(context);
                self.key.sign_hedged_in(rng, context, digest)
            }

            /// Begins to sign a message that comes in pieces, and can be read twice.
            $(#[$hint])?
            pub fn signer(&self) -> $crate::FirstPass<'_, $curve> {
                $crate::FirstPass::new(&self.key, None)
            }

            /// Begins to sign in pieces as [`sign_hedged`](Self::sign_hedged) would. If the signer
            /// is used again, each further signature gets a fresh nonce key too.
            ///
            /// # Errors
            ///
            /// The generator's.
            pub fn signer_hedged<R: rand_core::TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
            ) -> Result<$crate::FirstPass<'_, $curve>, R::Error> {
                $crate::FirstPass::hedged(&self.key, rng, None)
            }

            /// Begins to sign in pieces as [`sign_with_context`](Self::sign_with_context) would.
            $(#[$hint])?
            pub fn signer_with_context(&self, context: &[u8]) -> $crate::FirstPass<'_, $curve> {
                let context = $crate::signing::context::Context::of_message(context);
                $crate::FirstPass::new(&self.key, Some(context))
            }

            /// Begins to sign in pieces as
            /// [`sign_hedged_with_context`](Self::sign_hedged_with_context) would.
            ///
            /// # Errors
            ///
            /// The generator's.
            pub fn signer_hedged_with_context<R: rand_core::TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                context: &[u8],
            ) -> Result<$crate::FirstPass<'_, $curve>, R::Error> {
                let context = $crate::signing::context::Context::of_message(context);
                $crate::FirstPass::hedged(&self.key, rng, Some(context))
            }

            /// The secret shared with the owner of `peer`.
            #[must_use]
            $(#[$hint])?
            pub fn diffie_hellman(
                &self,
                peer: &$crate::PublicKey<$curve>,
            ) -> $crate::SharedSecret<$curve> {
                $crate::wipe::after(|| $crate::SharedSecret::agree(&self.key.secret, peer))
            }
        }

        impl<$($generics)*> $crate::AsSecretKey<$curve> for $type {
            $(#[$hint])?
            fn expanded(&self) -> &$crate::keys::expanded::Expanded<$curve> {
                &self.key
            }
        }

        impl<$($generics)*> Clone for $type {
            $(#[$hint])?
            fn clone(&self) -> Self {
                $crate::wipe::after_hash(|| Self {
                    origin: self.origin.clone(),
                    key: self.key.clone(),
                })
            }
        }

        impl<$($generics)*> core::str::FromStr for $type {
            type Err = $crate::Error;

            $(#[$hint])?
            fn from_str(text: &str) -> Result<Self, $crate::Error> {
                Self::from_file_bytes(text.as_bytes())
            }
        }

        /// Shows the public key alone.
        impl<$($generics)*> core::fmt::Debug for $type {
            $(#[$hint])?
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                $crate::keys::secret::debug(formatter, stringify!($name), self.public_key())
            }
        }

        $crate::keys::secret::secret_traits!([$($generics)*] $type, origin);
    };
}

/// The `Debug` text of anything secret that has a public key.
pub(crate) fn debug(
    formatter: &mut core::fmt::Formatter<'_>,
    name: &str,
    public: &dyn core::fmt::Debug,
) -> core::fmt::Result {
    formatter.debug_struct(name).field("public_key", public).finish_non_exhaustive()
}

pub(crate) use {generators, secret_traits, signing_key};
