//! The methods that put a key under a password.

use super::{Header, Kind, ProtectedKey};
use crate::x25519::StaticSecret;
use crate::{Curve, Error, KeyPair, any};
use rand_core::TryCryptoRng;

/// `protect` for a type, given the kind, curve and 32 secret bytes of its `$key`.
macro_rules! protect {
    ([$($generics:tt)*] $type:ty, $key:ident => $kind:expr, $curve:expr, $secret:expr) => {
        /// With the feature `password`.
        impl<$($generics)*> $type {
            /// The key under a password, with a salt from the operating system's generator.
            ///
            /// # Errors
            ///
            /// [`Error::Randomness`] or [`Error::OutOfMemory`].
            #[cfg(feature = "getrandom")]
            #[inline]
            pub fn protect(&self, password: &[u8]) -> Result<ProtectedKey, Error> {
                self.protect_with_rng(&mut crate::SysRng, password)
            }

            /// The key under a password, with a salt of 16 bytes from `rng`.
            ///
            /// # Errors
            ///
            /// [`Error::Randomness`] or [`Error::OutOfMemory`].
            pub fn protect_with_rng<R: TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                password: &[u8],
            ) -> Result<ProtectedKey, Error> {
                let $key = self;
                let halves = [$secret, self.public_key().as_bytes()];
                ProtectedKey::lock(Header { kind: $kind, curve: $curve }, halves, rng, password)
            }
        }
    };
}

protect!([C: Curve] KeyPair<C>, key => Kind::SecretKey, C::NAME, key.as_seed());
protect!([] StaticSecret, key => Kind::X25519SecretKey, crate::Curve25519::NAME, key.as_bytes());
protect!([] any::KeyPair, key =>
    if key.as_x25519().is_some() { Kind::X25519SecretKey } else { Kind::SecretKey },
    key.curve().name(), key.origin());
