//! Secret keys.

use super::{Curve, FirstPass, PublicKey, SharedSecret, Signature, dispatch::same};
use crate::file::Kind;
use crate::keys::expanded::Expanded;
use crate::x25519::StaticSecret;
use crate::{AsSecretKey, Error, bytes, random, wipe};
use alloc::{boxed::Box, string::String};
use core::{any::Any, fmt};
use rand_core::TryCryptoRng;

/// In an enum, the smaller keys would be padded with whatever the stack held, secrets included.
type Boxed<C> = Box<crate::KeyPair<C>>;
typed_enum!(#[derive(Clone)] Typed of Boxed);

#[derive(Clone)]
enum Key {
    Seeded(Typed),
    X25519(Box<StaticSecret>),
}

/// A [`crate::KeyPair`] on any curve, or an [X25519 private key](StaticSecret).
pub struct KeyPair {
    key: Key,
    public: PublicKey,
}

/// Evaluates `$body` on the typed key. The two kinds have the same methods.
macro_rules! on_key {
    ($key:expr, $typed:ident => $body:expr) => {
        match &$key {
            Key::Seeded(pair) => on_typed!(Typed, pair, $typed => $body),
            Key::X25519($typed) => $body,
        }
    };
}

// A secret that is moved into a box leaves a copy, so the callers wipe the stack.
impl Key {
    #[inline]
    fn seeded(curve: Curve, seed: &[u8; 32]) -> Self {
        Self::Seeded(on_curve!(curve, C => Box::new(crate::KeyPair::<C>::derive(seed)).into()))
    }

    #[inline]
    fn read(contents: &[u8]) -> Result<Self, Error> {
        Ok(match Curve::of_file(contents, Kind::SecretKey)? {
            (_, Kind::X25519SecretKey) => {
                Self::X25519(Box::new(StaticSecret::from_file_bytes(contents)?))
            }
            (curve, _) => Self::Seeded(on_curve!(curve, C => {
                Box::new(crate::KeyPair::<C>::from_file_bytes(contents)?).into()
            })),
        })
    }
}

impl KeyPair {
    /// Called once the stack is wiped, so that the public key's padding holds no secret.
    #[inline]
    fn new(key: Key) -> Self {
        Self { public: on_key!(key, key => PublicKey((*key.public_key()).into())), key }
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
        wipe::after(|| random::with_seed(rng, |seed| Key::seeded(curve, seed))).map(Self::new)
    }

    /// The key pair of a seed, which must be secret, uniformly random, and used on one curve.
    #[inline]
    pub fn from_seed(curve: Curve, seed: &[u8; 32]) -> Self {
        Self::new(wipe::after(|| Key::seeded(curve, seed)))
    }

    /// An X25519 private key, as [`StaticSecret::from_bytes`] takes it.
    #[inline]
    pub fn from_x25519_bytes(private_key: &[u8; 32]) -> Self {
        Self::new(wipe::after(|| Key::X25519(Box::new(StaticSecret::derive(private_key)))))
    }

    /// Parses the contents of a [key file](crate::file) of either kind, on the curve that it names.
    ///
    /// # Errors
    ///
    /// Those of [`crate::KeyPair::from_file_bytes`].
    #[inline]
    pub fn from_file_bytes(contents: &[u8]) -> Result<Self, Error> {
        wipe::after(|| Key::read(contents)).map(Self::new)
    }

    /// The key whose secret bytes and public key are given, end to end: a key pair on a curve,
    /// or with none an X25519 private key.
    #[cfg(feature = "serde")]
    #[inline]
    pub(crate) fn from_stored(curve: Option<Curve>, stored: &[u8]) -> Result<Self, Error> {
        let read = || match curve {
            None => Ok(Key::X25519(Box::new(StaticSecret::from_stored(stored)?))),
            Some(curve) => Ok(Key::Seeded(on_curve!(curve, C => {
                Box::new(crate::KeyPair::<C>::from_stored(stored)?).into()
            }))),
        };
        wipe::after(read).map(Self::new)
    }

    /// Its curve.
    #[inline]
    pub fn curve(&self) -> Curve {
        self.public.curve()
    }

    /// The public key, for both verification and Diffie-Hellman.
    #[inline]
    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    /// The **secret** seed. An X25519 private key has none.
    #[inline]
    pub fn as_seed(&self) -> Option<&[u8; 32]> {
        matches!(self.key, Key::Seeded(_)).then(|| self.origin())
    }

    /// The X25519 private key, if that is what this is. For a seeded key on Curve25519, convert
    /// [`as_typed`](Self::as_typed) with `StaticSecret::from`.
    #[inline]
    pub fn as_x25519(&self) -> Option<&StaticSecret> {
        match &self.key {
            Key::Seeded(_) => None,
            Key::X25519(key) => Some(key),
        }
    }

    /// The typed key pair.
    ///
    /// # Errors
    ///
    /// [`Error::WrongCurve`], or [`Error::WrongKind`] for an X25519 private key.
    pub fn as_typed<C: crate::Curve>(&self) -> Result<&crate::KeyPair<C>, Error> {
        self.public.as_typed::<C>()?;
        let typed: &dyn Any = on_key!(self.key, key => &**key);
        let (expected, found) = (Kind::SecretKey, Kind::X25519SecretKey);
        typed.downcast_ref().ok_or(Error::WrongKind { expected, found })
    }

    /// The 32 bytes that define the key.
    #[inline]
    pub(crate) fn origin(&self) -> &[u8; 32] {
        match &self.key {
            Key::Seeded(pair) => on_typed!(Typed, pair, pair => pair.as_seed()),
            Key::X25519(key) => key.as_bytes(),
        }
    }

    /// The key of either kind, for the functions that take an [`AsSecretKey`]. `C` is its curve.
    pub(super) fn expanded<C: crate::Curve>(&self) -> &Expanded<C> {
        same(on_key!(self.key, key => key.expanded()))
    }

    /// The one-line [text form](crate::file) of the **secret** key, with no newline.
    #[inline]
    pub fn to_secret_text(&self) -> zeroize::Zeroizing<String> {
        on_key!(self.key, key => key.to_secret_text())
    }

    /// Shows the text form of the **secret** key, with no allocation.
    #[inline]
    pub fn display_secret(&self) -> impl fmt::Display {
        struct Line<'a>(&'a Key);

        impl fmt::Display for Line<'_> {
            #[inline]
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                on_key!(self.0, key => key.display_secret().fmt(formatter))
            }
        }
        Line(&self.key)
    }

    /// As [`crate::KeyPair::sign`].
    #[inline]
    #[must_use]
    pub fn sign(&self, message: &[u8]) -> Signature {
        on_key!(self.key, key => Signature(key.sign(message).into()))
    }

    /// As [`crate::KeyPair::sign_with_context`].
    #[inline]
    #[must_use]
    pub fn sign_with_context(&self, context: &[u8], message: &[u8]) -> Signature {
        on_key!(self.key, key => Signature(key.sign_with_context(context, message).into()))
    }

    /// As [`crate::KeyPair::sign_sha256`].
    #[inline]
    #[must_use]
    pub fn sign_sha256(&self, context: &[u8], digest: &[u8; 32]) -> Signature {
        on_key!(self.key, key => Signature(key.sign_sha256(context, digest).into()))
    }

    /// As [`crate::KeyPair::sign_hedged`].
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn sign_hedged<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        message: &[u8],
    ) -> Result<Signature, R::Error> {
        Ok(Signature(on_key!(self.key, key => key.sign_hedged(rng, message)?.into())))
    }

    /// As [`crate::KeyPair::sign_hedged_with_context`].
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn sign_hedged_with_context<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        context: &[u8],
        message: &[u8],
    ) -> Result<Signature, R::Error> {
        on_key!(self.key, key => {
            Ok(Signature(key.sign_hedged_with_context(rng, context, message)?.into()))
        })
    }

    /// As [`crate::KeyPair::sign_hedged_sha256`].
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn sign_hedged_sha256<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        context: &[u8],
        digest: &[u8; 32],
    ) -> Result<Signature, R::Error> {
        Ok(Signature(
            on_key!(self.key, key => key.sign_hedged_sha256(rng, context, digest)?.into()),
        ))
    }

    /// As [`crate::KeyPair::signer`].
    #[inline]
    pub fn signer(&self) -> FirstPass<'_> {
        wipe::after(|| on_key!(self.key, key => FirstPass(Box::new(key.signer()).into())))
    }

    /// As [`crate::KeyPair::signer_with_context`].
    #[inline]
    pub fn signer_with_context(&self, context: &[u8]) -> FirstPass<'_> {
        wipe::after(
            || on_key!(self.key, key => FirstPass(Box::new(key.signer_with_context(context)).into())),
        )
    }

    /// As [`crate::KeyPair::signer_hedged`].
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn signer_hedged<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<FirstPass<'_>, R::Error> {
        wipe::after(|| {
            Ok(FirstPass(on_key!(self.key, key => Box::new(key.signer_hedged(rng)?).into())))
        })
    }

    /// As [`crate::KeyPair::signer_hedged_with_context`].
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn signer_hedged_with_context<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        context: &[u8],
    ) -> Result<FirstPass<'_>, R::Error> {
        wipe::after(|| {
            on_key!(self.key, key => {
                Ok(FirstPass(Box::new(key.signer_hedged_with_context(rng, context)?).into()))
            })
        })
    }

    /// The secret shared with the owner of `peer`.
    ///
    /// # Errors
    ///
    /// [`Error::WrongCurve`].
    #[inline]
    pub fn diffie_hellman(&self, peer: &PublicKey) -> Result<SharedSecret, Error> {
        wipe::after(|| {
            on_key!(self.key, key => {
                let shared = crate::SharedSecret::agree(&key.key.secret, peer.as_typed()?);
                Ok(SharedSecret(shared.into()))
            })
        })
    }

    /// Whether two keys are of one kind and on one curve, which is public.
    #[inline]
    fn is_like(&self, other: &Self) -> bool {
        self.curve() == other.curve() && self.as_x25519().is_some() == other.as_x25519().is_some()
    }
}

impl<C: crate::Curve> From<crate::KeyPair<C>> for KeyPair {
    fn from(pair: crate::KeyPair<C>) -> Self {
        Self::new(wipe::after(|| {
            Key::Seeded(on_curve!(Curve::of::<C>(), D => {
                Box::new(same::<crate::KeyPair<D>>(&pair).clone()).into()
            }))
        }))
    }
}

impl From<StaticSecret> for KeyPair {
    #[inline]
    fn from(key: StaticSecret) -> Self {
        Self::new(wipe::after(|| Key::X25519(Box::new(key.clone()))))
    }
}

impl From<&KeyPair> for PublicKey {
    #[inline]
    fn from(key: &KeyPair) -> Self {
        key.public
    }
}

impl Clone for KeyPair {
    #[inline]
    fn clone(&self) -> Self {
        Self { key: wipe::after(|| self.key.clone()), public: self.public }
    }
}

impl core::str::FromStr for KeyPair {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_file_bytes(text.as_bytes())
    }
}

/// Shows the public key alone.
impl fmt::Debug for KeyPair {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::keys::secret::debug(formatter, "KeyPair", &self.public)
    }
}

impl subtle::ConstantTimeEq for KeyPair {
    #[inline]
    fn ct_eq(&self, other: &Self) -> subtle::Choice {
        if self.is_like(other) {
            bytes::equal(self.origin(), other.origin()).into()
        } else {
            0.into()
        }
    }
}

/// Takes the same time whatever the secrets are.
impl PartialEq for KeyPair {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // The caller asked for the verdict as something to branch on.
        self.is_like(other) && bytes::reveal(bytes::equal(self.origin(), other.origin()))
    }
}

impl Eq for KeyPair {}

impl zeroize::ZeroizeOnDrop for KeyPair {}
