//! Single-use secrets, and the result of Diffie-Hellman.

use super::secret::{self, secrets_equal};
use crate::bytes::{self, SecretHex};
use crate::curve::labelled_hash;
use crate::held::Held;
use crate::{Curve, CurveChoice, GaudrySchost, KeyPair, Preparation, PublicKey, guard};
use core::fmt;
use kummer_field::Mask;
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

/// A secret key for one agreement. It cannot be stored, copied or used twice.
///
/// ```
/// use qdsa::{EphemeralSecret, GaudrySchost};
///
/// let alice = EphemeralSecret::<GaudrySchost>::generate()?;
/// let bob = EphemeralSecret::<GaudrySchost>::generate()?;
/// let (alice_public, bob_public) = (*alice.public_key(), *bob.public_key());
///
/// assert_eq!(alice.diffie_hellman(&bob_public), bob.diffie_hellman(&alice_public));
/// # Ok::<(), qdsa::Error>(())
/// ```
///
/// ```compile_fail,E0382
/// # fn twice(secret: qdsa::EphemeralSecret, peer: &qdsa::PublicKey) {
/// let first = secret.diffie_hellman(peer);
/// let second = secret.diffie_hellman(peer);
/// # }
/// ```
pub struct EphemeralSecret<C: Curve = GaudrySchost>(pub(crate) KeyPair<C>);

impl<C: Curve> EphemeralSecret<C> {
    /// A fresh key from the operating system's generator.
    ///
    /// # Errors
    ///
    /// [`Error::Randomness`](crate::Error::Randomness).
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, crate::Error> {
        KeyPair::generate().map(Self)
    }

    /// A fresh key from 32 bytes of `rng`.
    ///
    /// # Errors
    ///
    /// The generator's.
    pub fn try_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        KeyPair::try_from_rng(rng).map(Self)
    }

    /// The public key to send to the peer.
    pub fn public_key(&self) -> &PublicKey<C> {
        self.0.public_key()
    }

    /// The secret shared with the owner of `peer`, which is a public key or a prepared peer.
    #[must_use]
    pub fn diffie_hellman(self, peer: &PublicKey<C, impl Preparation>) -> SharedSecret<C> {
        self.0.diffie_hellman(peer)
    }
}

impl<C: Curve> zeroize::ZeroizeOnDrop for EphemeralSecret<C> {}

/// Shows the public key alone.
impl<C: Curve> fmt::Debug for EphemeralSecret<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        secret::debug(formatter, "EphemeralSecret", self.public_key())
    }
}

/// The result of Diffie-Hellman: a secret point, from which to derive keys.
///
/// ```
/// use qdsa::{GaudrySchost, KeyPair};
///
/// let client = KeyPair::<GaudrySchost>::generate()?;
/// let server = KeyPair::<GaudrySchost>::generate()?;
/// let shared = client.diffie_hellman(server.public_key());
///
/// let (from, to) = (client.public_key().as_bytes(), server.public_key().as_bytes());
/// let mut key = [0; 32];
/// shared.derive_key(&[b"example.org upload v1", from, to].concat(), &mut key);
/// # Ok::<(), qdsa::Error>(())
/// ```
#[derive(Clone)]
pub struct SharedSecret<C: CurveChoice = GaudrySchost> {
    curve: C,
    point: Held<Zeroizing<C::Point>>,
}

impl<C: CurveChoice> SharedSecret<C> {
    /// The caller runs it inside the guard.
    #[inline(always)]
    pub(crate) fn new(curve: C, point: Zeroizing<C::Point>) -> Self {
        Self { curve, point: Held::new(point) }
    }

    /// Fills `key` with uniform bytes that depend on the secret, the curve, `context` and the
    /// length of `key`.
    ///
    /// Let `context` name the application and the key's purpose. Add both public keys, in an
    /// order that the parties agree on: several public keys give the same shared secret.
    pub fn derive_key(&self, context: &[u8], key: &mut [u8]) {
        guard::hash(|| derive_key(self.curve.curve_name(), self.as_bytes(), context, key));
    }

    /// The **secret** point's encoding, for a protocol that hashes it by itself.
    ///
    /// These bytes are not uniform, so they are no key: see [`derive_key`](Self::derive_key).
    pub fn as_bytes(&self) -> &[u8] {
        (**self.point).as_ref().get(..self.curve.point_len()).unwrap_or_default()
    }

    /// Shows [`as_bytes`](Self::as_bytes) in hex, with no table indexed by the **secret**.
    pub fn expose_hex(&self) -> impl fmt::Display {
        SecretHex(self.as_bytes())
    }

    fn equals(&self, other: &Self) -> Mask {
        let is_comparable = self.curve == other.curve;
        if is_comparable { secrets_equal(self.as_bytes(), other.as_bytes()) } else { Mask::FALSE }
    }
}

pub(crate) fn derive_key(curve: &str, point: &[u8], context: &[u8], key: &mut [u8]) {
    let length = (key.len() as u64).to_le_bytes();
    labelled_hash(b"qDSA derived key", curve, &[point, &length, context], key);
}

impl<C: CurveChoice> AsRef<[u8]> for SharedSecret<C> {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

/// Shows the curve alone.
impl<C: CurveChoice> fmt::Debug for SharedSecret<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "SharedSecret<{}>(..)", self.curve.curve_name())
    }
}

impl<C: CurveChoice> subtle::ConstantTimeEq for SharedSecret<C> {
    fn ct_eq(&self, other: &Self) -> subtle::Choice {
        self.equals(other).into()
    }
}

/// Takes the same time whatever the secrets are.
impl<C: CurveChoice> PartialEq for SharedSecret<C> {
    fn eq(&self, other: &Self) -> bool {
        // The caller asked for the verdict as something to branch on.
        bytes::reveal(self.equals(other))
    }
}

impl<C: CurveChoice> Eq for SharedSecret<C> {}

impl<C: CurveChoice> zeroize::ZeroizeOnDrop for SharedSecret<C> {}
