//! Key pairs.

use super::expanded::Expanded;
use super::secret::signing_key;
use crate::curve::Secret;
use crate::{Curve, GaudrySchost, wipe};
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
pub struct KeyPair<C: Curve = GaudrySchost> {
    origin: Zeroizing<[u8; 32]>,
    pub(crate) key: Expanded<C>,
}

impl<C: Curve> KeyPair<C> {
    /// The key pair of a seed, which must be secret, uniformly random, and used on one curve.
    ///
    /// A seed is hashed, so it is not an X25519 private key: for one of those, see
    /// [`x25519::StaticSecret`](crate::x25519::StaticSecret).
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        wipe::after(|| Self::derive(seed))
    }

    /// The **secret** seed.
    pub fn as_seed(&self) -> &[u8; 32] {
        &self.origin
    }

    pub(crate) fn derive(seed: &[u8; 32]) -> Self {
        Self { key: Expanded::new(Secret::from_seed(seed)), origin: Zeroizing::new(*seed) }
    }
}

signing_key!([C: Curve] KeyPair KeyPair<C>, C, SecretKey);
