//! Secret keys whose curve is in their type.

use super::expanded::Expanded;
use super::secret::Expansion;
use crate::curve::labelled_hash;
use crate::file::{self, Kind};
use crate::{Curve, Error, GaudrySchost, Origin, Preparation, PublicKey, SecretKey, SharedSecret};
use crate::{bytes, guard, random};
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

/// A secret key that both signs and agrees, with its public key. It is defined by a 32-byte seed.
///
/// ```
/// use qdsa::{GaudrySchost, KeyPair};
///
/// let key = KeyPair::<GaudrySchost>::generate()?;
/// let signature = key.sign(b"message");
///
/// // Store the text form: unlike the bare seed, it names the curve and shows damage.
/// let stored = key.to_secret_text();
/// let loaded: KeyPair<GaudrySchost> = stored.parse()?;
/// loaded.public_key().verify(b"message", &signature)?;
/// # Ok::<(), qdsa::Error>(())
/// ```
///
/// Mixing two curves does not compile:
///
/// ```compile_fail,E0308
/// use qdsa::{Curve25519, GaudrySchost, KeyPair};
///
/// let alice = KeyPair::<GaudrySchost>::from_seed(&[1; 32]);
/// let bob = KeyPair::<Curve25519>::from_seed(&[2; 32]);
/// let shared = alice.diffie_hellman(bob.public_key());
/// ```
pub type KeyPair<C = GaudrySchost> = SecretKey<C, Seed>;

/// The [`Origin`] of a [`KeyPair`]: a seed, which is hashed.
#[derive(Debug)]
pub enum Seed {}

impl<C: Curve> Origin<C> for Seed {}

impl<C: Curve> Expansion<C> for Seed {
    const TYPE_NAME: &'static str = "KeyPair";
    const KIND: Kind = Kind::SecretKey;
}

impl<C: Curve> KeyPair<C> {
    /// The key pair of a seed, which must be secret and uniformly random, and serve this key alone.
    /// To get several keys from one secret, use [`derive`](Self::derive).
    ///
    /// A seed is hashed, so it is not an X25519 private key: for one of those, see
    /// [`x25519::StaticSecret`](crate::x25519::StaticSecret).
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        guard::single(|| Self::expand(seed))
    }

    /// The key pair that a secret, uniformly random `master` has for this curve and `label`.
    ///
    /// Keys for other curves or labels are unrelated: none tells anything of another, or of `master`.
    ///
    /// ```
    /// use qdsa::{Curve25519, GaudrySchost, KeyPair};
    ///
    /// # let master = [7; 32];
    /// let signing = KeyPair::<GaudrySchost>::derive(&master, b"example.org releases");
    /// let transport = KeyPair::<Curve25519>::derive(&master, b"example.org transport");
    /// assert_ne!(signing.as_seed(), transport.as_seed());
    /// ```
    pub fn derive(master: &[u8; 32], label: &[u8]) -> Self {
        guard::single(|| Self::expand(&derived_seed(C::NAME, master, label)))
    }

    /// The **secret** seed.
    pub fn as_seed(&self) -> &[u8; 32] {
        &self.key.origin
    }
}

#[inline(never)] // Its hash state must be gone before the ladder needs the stack.
pub(crate) fn derived_seed(curve: &str, master: &[u8; 32], label: &[u8]) -> Zeroizing<[u8; 32]> {
    let mut seed = Zeroizing::new([0; 32]);
    labelled_hash(b"qDSA derived seed", curve, &[master, label], &mut *seed);
    seed
}

impl<C: Curve, O: Origin<C>> SecretKey<C, O> {
    /// A fresh key from the operating system's generator.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`].
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::try_from_rng(&mut crate::SysRng)
    }

    /// A fresh key from 32 bytes of `rng`.
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn try_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        random::guarded(rng, Self::expand)
    }

    /// Parses the contents of a [key file](crate::file), in a time that does not depend on the
    /// secret digits.
    ///
    /// # Errors
    ///
    /// Those of [`file::identify`], or `WrongKind`, `WrongCurve` or `DamagedKey` of
    /// [`Error`].
    pub fn from_file_bytes(contents: &[u8]) -> Result<Self, Error> {
        Self::from_contents(contents)
    }

    pub(crate) fn from_contents(contents: &(impl file::Contents + ?Sized)) -> Result<Self, Error> {
        guard::fallible(|| file::read::<C, _>(contents, O::KIND, Self::from_stored))
    }

    /// The public key, for both verification and Diffie-Hellman.
    pub fn public_key(&self) -> &PublicKey<C> {
        &self.key.public
    }

    /// The secret shared with the owner of `peer`, which is a public key or a prepared peer.
    #[must_use]
    pub fn diffie_hellman(&self, peer: &PublicKey<C, impl Preparation>) -> SharedSecret<C> {
        guard::single(|| {
            let point = self.key.secret.agree_by(peer, peer.preparation.table());
            SharedSecret::new(C::default(), point)
        })
    }

    /// The caller runs it inside the guard.
    #[inline(always)]
    pub(crate) fn expand(origin: &[u8; 32]) -> Self {
        Self::holding(Expanded::new(origin, O::expand))
    }

    /// The key whose secret bytes and public key are given, end to end. The caller runs it inside
    /// the guard.
    pub(crate) fn from_stored(stored: &[u8]) -> Result<Self, Error> {
        let length = Error::Length { expected: 32 + C::PUBLIC_KEY_LEN, found: stored.len() };
        let halves = stored.split_first_chunk().filter(|(_, rest)| rest.len() == C::PUBLIC_KEY_LEN);
        let (origin, public) = halves.ok_or(length)?;
        let key = Self::expand(origin);
        // Whether a key file is intact is told to the caller.
        let is_intact = bytes::reveal(bytes::equal(key.public_key().as_bytes(), public));
        if is_intact { Ok(key) } else { Err(Error::DamagedKey) }
    }
}

impl<C: Curve, O: Origin<C>> core::str::FromStr for SecretKey<C, O> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_contents(text)
    }
}

impl<C: Curve, O: Origin<C>> From<&SecretKey<C, O>> for PublicKey<C> {
    fn from(key: &SecretKey<C, O>) -> Self {
        *key.public_key()
    }
}
