//! Single-use secrets, and the result of Diffie-Hellman.

use super::expanded::Expanded;
use super::secret::{self, generators, secret_traits};
use crate::bytes::Hex;
use crate::curve::{Encoding, Secret, labelled_hash};
use crate::{Curve, GaudrySchost, PublicKey, wipe};
use core::fmt;
use kummer_core::Scheme;
use zeroize::Zeroize;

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
pub struct EphemeralSecret<C: Curve = GaudrySchost>(Expanded<C>);

impl<C: Curve> EphemeralSecret<C> {
    generators!(|seed| Self(Expanded::new(Secret::from_seed(seed))));

    /// The public key to send to the peer.
    pub fn public_key(&self) -> &PublicKey<C> {
        &self.0.public
    }

    /// The secret shared with the owner of `peer`.
    #[must_use]
    pub fn diffie_hellman(self, peer: &PublicKey<C>) -> SharedSecret<C> {
        wipe::after(|| SharedSecret::agree(&self.0.secret, peer))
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
pub struct SharedSecret<C: Curve = GaudrySchost>(pub(crate) Encoding<C>);

impl<C: Curve> SharedSecret<C> {
    /// The caller wipes the stack.
    pub(crate) fn agree(secret: &Secret<C>, peer: &PublicKey<C>) -> Self {
        Self(C::Variety::agree(&secret.multiplier, &peer.peer))
    }

    /// Fills `key` with uniform bytes that depend on the secret, the curve, `context` and the
    /// length of `key`.
    ///
    /// Let `context` name the application and the key's purpose. Add both public keys, in an
    /// order that the parties agree on: several public keys give the same shared secret.
    pub fn derive_key(&self, context: &[u8], key: &mut [u8]) {
        let length = (key.len() as u64).to_le_bytes();
        let pieces = [self.as_bytes(), &length, context];
        wipe::after_hash(|| labelled_hash::<C>(b"qDSA derived key", &pieces, key));
    }

    /// The **secret** point's encoding, for a protocol that hashes it by itself.
    ///
    /// These bytes are not uniform, so they are no key: see [`derive_key`](Self::derive_key).
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_ref()
    }

    /// Shows [`as_bytes`](Self::as_bytes) in hex, with no table indexed by the **secret**.
    pub fn expose_hex(&self) -> impl fmt::Display {
        Hex(self.as_bytes())
    }
}

impl<C: Curve> AsRef<[u8]> for SharedSecret<C> {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl<C: Curve> Drop for SharedSecret<C> {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

/// Shows the curve alone.
impl<C: Curve> fmt::Debug for SharedSecret<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "SharedSecret<{}>(..)", C::NAME)
    }
}

secret_traits!([C: Curve] SharedSecret<C>, 0);
