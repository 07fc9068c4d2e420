//! Our Diffie-Hellman for `clatter`.

use clatter::KeyPair;
use clatter::bytearray::{ByteArray, SensitiveByteArray};
use clatter::error::{DhError, DhResult};
use clatter::traits::{CryptoComponent, Rng};
use core::marker::PhantomData;
use qdsa::for_adapters::{agree, key, peer, private_bytes};
use qdsa::{Curve, GaudrySchost, Origin, SecretKey};

type PrivateKey = SensitiveByteArray<[u8; 32]>;

/// The curve `C` as clatter's Diffie-Hellman function, under its [name](crate::name).
///
/// clatter has one error for this function, so a peer's key that is weak or is no point gives
/// [`DhError::KeyGeneration`].
#[derive(Clone, Copy, Debug)]
pub struct Dh<C: Curve = GaudrySchost>(PhantomData<C>);

impl<C: Curve> Dh<C>
where
    C::PublicKeyBytes: ByteArray,
{
    /// `key` as a handshake's static key.
    #[must_use]
    pub fn key_pair<O: Origin<C>>(key: &SecretKey<C, O>) -> KeyPair<C::PublicKeyBytes, PrivateKey> {
        let secret = PrivateKey::from_slice(private_bytes(key));
        KeyPair { public: key.public_key().to_bytes(), secret }
    }
}

impl<C: Curve> CryptoComponent for Dh<C> {
    fn name() -> &'static str {
        crate::name::<C>()
    }
}

impl<C: Curve> clatter::traits::Dh for Dh<C>
where
    C::PublicKeyBytes: ByteArray,
{
    type PrivateKey = PrivateKey;
    type PubKey = C::PublicKeyBytes;
    type Output = SensitiveByteArray<C::PublicKeyBytes>;

    fn genkey_rng<R: Rng>(rng: &mut R) -> DhResult<KeyPair<Self::PubKey, PrivateKey>> {
        let mut secret = PrivateKey::new_zero();
        rng.try_fill_bytes(&mut *secret).map_err(|_| DhError::KeyGeneration)?;
        Ok(KeyPair { public: Self::pubkey(&secret), secret })
    }

    fn pubkey(private: &PrivateKey) -> Self::PubKey {
        key::<C>(private).public_key().to_bytes()
    }

    fn dh(private: &PrivateKey, public: &Self::PubKey) -> DhResult<Self::Output> {
        let public = peer::<C>(public.as_slice()).map_err(|_| DhError::KeyGeneration)?;
        Ok(Self::Output::from_slice(agree(private, &public).as_bytes()))
    }
}
