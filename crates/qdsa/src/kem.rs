//! Key encapsulation by hashed Diffie-Hellman, through the traits of the `kem` crate.
//!
//! A [`PublicKey`] encapsulates and its [`SecretKey`] decapsulates. The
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

use crate::curve::{Encoding, Secret, labelled_hash};
use crate::signing::qdsa;
use crate::{Curve, Error, GaudrySchost, KeyPair, Origin, Preparation, PublicKey, SecretKey};
use crate::{bytes, guard, random};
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
    receiver: &PublicKey<C, impl Preparation>,
    secret: &Encoding<C>,
) -> SharedKey<DhKem<C>> {
    let mut key = SharedKey::<DhKem<C>>::default();
    let pieces = [ciphertext, receiver.encoding.as_ref(), secret.as_ref()];
    labelled_hash(b"qDSA KEM", C::NAME, &pieces, &mut key);
    key
}

/// With the feature `kem`.
impl<C: Curve, P: Preparation> PublicKey<C, P> {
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
            let shared = ephemeral.agree_by(self, self.preparation.table());
            let key = shared_key(&ciphertext, self, &*shared);
            (ciphertext, key)
        };
        random::guarded(rng, encapsulate)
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

impl<C: Curve, O: Origin<C>> Decapsulator for SecretKey<C, O> {
    type Kem = DhKem<C>;

    fn encapsulation_key(&self) -> &PublicKey<C> {
        self.public_key()
    }
}

/// Fails as [`PublicKey::from_bytes`] would on the ciphertext, which is public.
impl<C: Curve, O: Origin<C>> TryDecapsulate for SecretKey<C, O> {
    type Error = Error;

    fn try_decapsulate(
        &self,
        ciphertext: &Ciphertext<DhKem<C>>,
    ) -> Result<SharedKey<DhKem<C>>, Error> {
        self.try_decapsulate_slice(ciphertext)
    }

    fn try_decapsulate_slice(&self, ciphertext: &[u8]) -> Result<SharedKey<DhKem<C>>, Error> {
        let ephemeral = PublicKey::from_bytes(ciphertext)?;
        let agree = || self.key.secret.agree(&ephemeral);
        Ok(guard::single(|| shared_key(ciphertext, self.public_key(), &*agree())))
    }
}

impl<C: Curve, O: Origin<C>> KeySizeUser for SecretKey<C, O> {
    type KeySize = U32;
}

/// From the 32 bytes that define the key.
impl<C: Curve, O: Origin<C>> KeyInit for SecretKey<C, O> {
    fn new(origin: &Key<Self>) -> Self {
        guard::single(|| Self::expand(&origin.0))
    }
}

impl<C: Curve, O: Origin<C>> Generate for SecretKey<C, O> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Self::try_from_rng(rng)
    }
}
