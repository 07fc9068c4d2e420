//! Key encapsulation by hashed Diffie-Hellman, through the traits of the `kem` crate.
//!
//! A [`PublicKey`] encapsulates and its [`KeyPair`] or [`StaticSecret`] decapsulates. The
//! ciphertext is a fresh public key. The 32-byte shared key is a hash of the curve's name, both
//! public keys and their Diffie-Hellman secret. It is a plain array: wipe it when you are done.
//!
//! ```
//! use qdsa::kem::{Encapsulate, TryDecapsulate};
//! use qdsa::{GaudrySchost, KeyPair};
//!
//! let receiver = KeyPair::<GaudrySchost>::generate()?;
//! let (ciphertext, sender_key) = receiver.public_key().encapsulate();
//! assert_eq!(receiver.try_decapsulate(&ciphertext)?, sender_key);
//! # Ok::<(), qdsa::Error>(())
//! ```

use crate::curve::{Secret, labelled_hash};
use crate::signing::qdsa;
use crate::x25519::StaticSecret;
use crate::{Curve, Curve25519, Error, GaudrySchost, KeyPair, PublicKey, SharedSecret};
use crate::{bytes, random, wipe};
use ::kem::consts::U32;
use core::{array::TryFromSliceError, marker::PhantomData};
use rand_core::{CryptoRng, TryCryptoRng};

#[doc(no_inline)]
pub use ::kem::{
    Ciphertext, Decapsulator, Encapsulate, FromSeed, Generate, InvalidKey, Kem, Key, KeyExport,
    KeyInit, KeySizeUser, SharedKey, TryDecapsulate, TryKeyInit,
};

/// The mechanism on the curve `C`, for code that is generic over [`Kem`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DhKem<C: Curve = GaudrySchost>(PhantomData<C>);

impl<C: Curve> Kem for DhKem<C> {
    type DecapsulationKey = KeyPair<C>;
    type EncapsulationKey = PublicKey<C>;
    type SharedKeySize = U32;
    type CiphertextSize = C::PublicKeySize;
}

type Encapsulation<C> = (Ciphertext<DhKem<C>>, SharedKey<DhKem<C>>);

fn shared_key<C: Curve>(
    ciphertext: &[u8],
    receiver: &PublicKey<C>,
    secret: &SharedSecret<C>,
) -> SharedKey<DhKem<C>> {
    let mut key = SharedKey::<DhKem<C>>::default();
    labelled_hash::<C>(
        b"qDSA KEM",
        &[ciphertext, receiver.as_bytes(), secret.as_bytes()],
        &mut key,
    );
    key
}

/// With the feature `kem`.
impl<C: Curve> PublicKey<C> {
    /// A [ciphertext and its shared key](crate::kem), from a generator that may fail.
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn try_encapsulate_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<Encapsulation<C>, R::Error> {
        let encapsulate = |seed: &_| {
            let ephemeral = Secret::<C>::from_seed(seed);
            let mut ciphertext = Ciphertext::<DhKem<C>>::default();
            bytes::copy(&mut ciphertext, qdsa::public_multiple::<C>(&ephemeral.scalar).as_ref());
            let key = shared_key(&ciphertext, self, &SharedSecret::agree(&ephemeral, self));
            (ciphertext, key)
        };
        wipe::after(|| random::with_seed(rng, encapsulate))
    }
}

impl<C: Curve> Encapsulate for PublicKey<C> {
    type Kem = DhKem<C>;

    fn encapsulate_with_rng<R: CryptoRng + ?Sized>(&self, rng: &mut R) -> Encapsulation<C> {
        let Ok(encapsulation) = self.try_encapsulate_with_rng(rng);
        encapsulation
    }
}

/// [`TryDecapsulate::try_decapsulate_slice`] requires this. It reports a wrong length by itself.
#[doc(hidden)]
impl From<TryFromSliceError> for Error {
    fn from(_: TryFromSliceError) -> Self {
        Self::Encoding
    }
}

impl<C: Curve> KeySizeUser for PublicKey<C> {
    type KeySize = C::PublicKeySize;
}

impl<C: Curve> TryKeyInit for PublicKey<C> {
    fn new(key: &Key<Self>) -> Result<Self, InvalidKey> {
        Self::from_bytes(key).map_err(|_| InvalidKey)
    }
}

impl<C: Curve> KeyExport for PublicKey<C> {
    fn to_bytes(&self) -> Key<Self> {
        let mut key = Key::<Self>::default();
        bytes::copy(&mut key, self.as_bytes());
        key
    }
}

macro_rules! decapsulation_key {
    ([$($generics:tt)*] $type:ty, $curve:ty, $new:ident) => {
        impl<$($generics)*> Decapsulator for $type {
            type Kem = DhKem<$curve>;

            fn encapsulation_key(&self) -> &PublicKey<$curve> {
                self.public_key()
            }
        }

        /// Fails as [`PublicKey::from_bytes`] would on the ciphertext, which is public.
        impl<$($generics)*> TryDecapsulate for $type {
            type Error = Error;

            fn try_decapsulate(
                &self,
                ciphertext: &Ciphertext<DhKem<$curve>>,
            ) -> Result<SharedKey<DhKem<$curve>>, Error> {
                self.try_decapsulate_slice(ciphertext)
            }

            fn try_decapsulate_slice(
                &self,
                ciphertext: &[u8],
            ) -> Result<SharedKey<DhKem<$curve>>, Error> {
                let ephemeral = PublicKey::from_bytes(ciphertext)?;
                let agree = || SharedSecret::agree(&self.key.secret, &ephemeral);
                wipe::after(|| Ok(shared_key(ciphertext, self.public_key(), &agree())))
            }
        }

        impl<$($generics)*> KeySizeUser for $type {
            type KeySize = U32;
        }

        /// From the 32 bytes that define the key.
        impl<$($generics)*> KeyInit for $type {
            fn new(seed: &Key<Self>) -> Self {
                Self::$new(&seed.0)
            }
        }

        impl<$($generics)*> Generate for $type {
            fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(
                rng: &mut R,
            ) -> Result<Self, R::Error> {
                Self::try_from_rng(rng)
            }
        }
    };
}
decapsulation_key!([C: Curve] KeyPair<C>, C, from_seed);
decapsulation_key!([] StaticSecret, Curve25519, from_bytes);
