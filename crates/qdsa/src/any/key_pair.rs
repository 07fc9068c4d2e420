//! Secret keys.

use super::{Curve, PublicKey, SharedSecret, dispatch::same, public_key::Typed};
use crate::file::{Contents, Kind};
use crate::keys::secret::{self, Expansion};
use crate::keys::{expanded::Expanded, pair::derived_seed};
use crate::x25519::StaticSecret;
use crate::{Error, Origin, Preparation, SecretKey, bytes, guard, random};
use core::{any::Any, fmt};
use kummer_core::table::Table;
use kummer_field::guard::Wiped;
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

/// A [`crate::KeyPair`] on any curve, or an [X25519 private key](StaticSecret).
pub type KeyPair = SecretKey<Curve, SeedOrX25519>;

/// The [`Origin`] of an [`any::KeyPair`](KeyPair), which is known only at run time.
#[derive(Debug)]
pub enum SeedOrX25519 {}

impl Origin<Curve> for SeedOrX25519 {}

impl Expansion<Curve> for SeedOrX25519 {
    const TYPE_NAME: &'static str = "KeyPair";
    const KIND: Kind = Kind::SecretKey;

    #[inline]
    fn kind(key: &Key) -> Kind {
        if matches!(*key.typed, Either::X25519(_)) { Kind::X25519SecretKey } else { Self::KIND }
    }
}

type Pair<C> = crate::KeyPair<C>;
typed_enum!(#[derive(Clone)] Seeded of Pair);

#[derive(Clone)]
pub(super) enum Either {
    Seeded(Seeded),
    X25519(StaticSecret),
}

impl Either {
    /// The caller runs it inside the guard.
    #[inline]
    fn seeded(curve: Curve, seed: &[u8; 32]) -> Self {
        Self::Seeded(on_curve!(curve, C => Pair::<C>::expand(seed).into()))
    }
}

/// What a [`KeyPair`] holds.
pub(crate) struct Key {
    /// Without an allocator the keys lie in the enum, where a small one leaves room unwiped.
    pub(super) typed: Wiped<Either>,
    pub(super) public: PublicKey,
}

impl Key {
    /// The key of either kind, where `C` is known to be its curve.
    pub(super) fn expanded<C: crate::Curve>(&self) -> &Expanded<C> {
        same(on_key!(*self.typed, key => &*key.key as &dyn Any))
    }
}

impl Clone for Key {
    #[inline]
    fn clone(&self) -> Self {
        Self { typed: Wiped::new(self.typed.clone()), public: self.public }
    }
}

impl KeyPair {
    /// Called outside the guard, so that no secret gets into the padding of the public key.
    #[inline]
    fn new(either: Either) -> Self {
        let public = on_key!(either, key => PublicKey((*key.public_key()).into(), ()));
        Self::holding(Key { typed: Wiped::new(either), public })
    }

    /// A fresh key from the operating system's generator.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`].
    #[cfg(feature = "getrandom")]
    #[inline]
    pub fn generate(curve: Curve) -> Result<Self, Error> {
        Self::try_from_rng(curve, &mut crate::SysRng)
    }

    /// A fresh key from 32 bytes of `rng`.
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn try_from_rng<R: TryCryptoRng + ?Sized>(
        curve: Curve,
        rng: &mut R,
    ) -> Result<Self, R::Error> {
        random::guarded(rng, |seed| Either::seeded(curve, seed)).map(Self::new)
    }

    /// As the typed [`KeyPair`](crate::KeyPair)'s `from_seed`.
    #[inline]
    pub fn from_seed(curve: Curve, seed: &[u8; 32]) -> Self {
        Self::new(guard::single(|| Either::seeded(curve, seed)))
    }

    /// As the typed [`KeyPair`](crate::KeyPair)'s `derive`.
    #[inline]
    pub fn derive(curve: Curve, master: &[u8; 32], label: &[u8]) -> Self {
        Self::new(guard::single(|| {
            Either::seeded(curve, &derived_seed(curve.name(), master, label))
        }))
    }

    /// An X25519 private key, as [`StaticSecret`]'s `from_bytes` takes it.
    #[inline]
    pub fn from_x25519_bytes(private_key: &[u8; 32]) -> Self {
        StaticSecret::from_bytes(private_key).into()
    }

    /// Parses the contents of a [key file](crate::file) of either kind, on the curve that it names.
    ///
    /// # Errors
    ///
    /// Those of [`file::identify`](crate::file::identify), or `WrongKind` or `DamagedKey`
    /// of [`Error`].
    #[inline]
    pub fn from_file_bytes(contents: &[u8]) -> Result<Self, Error> {
        Self::from_contents(contents)
    }

    pub(crate) fn from_contents(contents: &(impl Contents + ?Sized)) -> Result<Self, Error> {
        Ok(Self::new(match Curve::of_file(contents, Kind::SecretKey)? {
            (_, Kind::X25519SecretKey) => Either::X25519(StaticSecret::from_contents(contents)?),
            (curve, _) => {
                Either::Seeded(on_curve!(curve, C => Pair::<C>::from_contents(contents)?.into()))
            }
        }))
    }

    /// The key whose secret bytes and public key are given, end to end.
    #[cfg(feature = "serde")]
    #[inline]
    pub(crate) fn from_stored_on(curve: Curve, kind: Kind, stored: &[u8]) -> Result<Self, Error> {
        let read = || match kind {
            Kind::X25519SecretKey => StaticSecret::from_stored(stored).map(Either::X25519),
            _ => Ok(Either::Seeded(on_curve!(curve, C => Pair::<C>::from_stored(stored)?.into()))),
        };
        guard::fallible(read).map(Self::new)
    }

    /// Its curve.
    #[inline]
    pub fn curve(&self) -> Curve {
        self.key.public.curve()
    }

    /// The public key, for both verification and Diffie-Hellman.
    #[inline]
    pub fn public_key(&self) -> &PublicKey {
        &self.key.public
    }

    /// The **secret** seed. An X25519 private key has none.
    #[inline]
    pub fn as_seed(&self) -> Option<&[u8; 32]> {
        let Either::Seeded(pair) = &*self.key.typed else { return None };
        Some(on_typed!(Seeded, pair, pair => pair.as_seed()))
    }

    /// The X25519 private key, if that is what this is. For a seeded key on Curve25519, convert
    /// [`as_typed`](Self::as_typed) with `StaticSecret::from`.
    #[inline]
    pub fn as_x25519(&self) -> Option<&StaticSecret> {
        let Either::X25519(key) = &*self.key.typed else { return None };
        Some(key)
    }

    /// The typed key pair.
    ///
    /// # Errors
    ///
    /// [`Error::WrongCurve`], or [`Error::WrongKind`] for an X25519 private key.
    pub fn as_typed<C: crate::Curve>(&self) -> Result<&Pair<C>, Error> {
        self.key.public.as_typed::<C>()?;
        let typed: &dyn Any = on_key!(*self.key.typed, key => key);
        let (expected, found) = (Kind::SecretKey, Kind::X25519SecretKey);
        typed.downcast_ref().ok_or(Error::WrongKind { expected, found })
    }

    /// The secret shared with the owner of `peer`, which is a public key or a prepared peer.
    ///
    /// # Errors
    ///
    /// [`Error::WrongCurve`].
    #[inline]
    pub fn diffie_hellman(
        &self,
        peer: &PublicKey<impl Preparation>,
    ) -> Result<SharedSecret, Error> {
        self.agree(&peer.0, peer.1.table())
    }

    #[inline]
    fn agree(&self, peer: &Typed, table: Table<'_>) -> Result<SharedSecret, Error> {
        self.curve().expect(peer.curve())?;
        Ok(guard::single(|| {
            on_typed!(Typed, peer, peer => {
                shared_secret(self.curve(), &*self.key.expanded().secret.agree_by(peer, table))
            })
        }))
    }
}

/// The caller runs it inside the guard.
#[inline]
pub(super) fn shared_secret(curve: Curve, point: &[u8]) -> SharedSecret {
    SharedSecret::new(curve, Zeroizing::new(bytes::prefix(point)))
}

impl<C: crate::Curve> From<Pair<C>> for KeyPair {
    #[inline]
    fn from(pair: Pair<C>) -> Self {
        let pair: &mut dyn Any = &mut Some(pair);
        let seeded = on_curve!(Curve::of::<C>(), D => {
            pair.downcast_mut().and_then(Option::<Pair<D>>::take).map(Seeded::from)
        });
        Self::new(Either::Seeded(seeded.expect("`Curve::of` gives each type its own curve")))
    }
}

impl From<StaticSecret> for KeyPair {
    #[inline]
    fn from(key: StaticSecret) -> Self {
        Self::new(Either::X25519(key))
    }
}

impl From<&KeyPair> for PublicKey {
    #[inline]
    fn from(key: &KeyPair) -> Self {
        *key.public_key()
    }
}

impl core::str::FromStr for KeyPair {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_contents(text)
    }
}

/// A [`crate::EphemeralSecret`] on any curve.
pub struct EphemeralSecret(pub(super) KeyPair);

impl EphemeralSecret {
    /// A fresh key from the operating system's generator.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`].
    #[cfg(feature = "getrandom")]
    #[inline]
    pub fn generate(curve: Curve) -> Result<Self, Error> {
        KeyPair::generate(curve).map(Self)
    }

    /// A fresh key from 32 bytes of `rng`.
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn try_from_rng<R: TryCryptoRng + ?Sized>(
        curve: Curve,
        rng: &mut R,
    ) -> Result<Self, R::Error> {
        KeyPair::try_from_rng(curve, rng).map(Self)
    }

    /// The public key to send to the peer.
    #[inline]
    pub fn public_key(&self) -> &PublicKey {
        self.0.public_key()
    }

    /// The secret shared with the owner of `peer`, which is a public key or a prepared peer.
    ///
    /// # Errors
    ///
    /// [`Error::WrongCurve`].
    #[inline]
    pub fn diffie_hellman(self, peer: &PublicKey<impl Preparation>) -> Result<SharedSecret, Error> {
        self.0.diffie_hellman(peer)
    }
}

impl zeroize::ZeroizeOnDrop for EphemeralSecret {}

/// Shows the public key alone.
impl fmt::Debug for EphemeralSecret {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        secret::debug(formatter, "EphemeralSecret", self.public_key())
    }
}
