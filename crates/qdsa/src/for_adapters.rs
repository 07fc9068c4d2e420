//! Keys as other crates' protocols hold them: a private key is 32 bytes, of the curve's
//! [standard origin](Curve::StandardOrigin). It may change in any release.

use crate::keys::secret::Expansion;
use crate::{Curve, Curve25519, Error, Origin, PublicKey, SecretKey, SharedSecret};
use crate::{bytes, guard, x25519};

/// A key whose 32 bytes mean what they do in a standard protocol.
pub type StandardKey<C> = SecretKey<C, <C as Curve>::StandardOrigin>;

/// The key of those bytes.
pub fn key<C: Curve>(private: &[u8; 32]) -> StandardKey<C> {
    guard::single(|| StandardKey::<C>::expand(private))
}

/// The **secret** bytes that give the same public key as `key` has.
pub fn private_bytes<C: Curve, O: Origin<C>>(key: &SecretKey<C, O>) -> &[u8; 32] {
    let is_standard = O::KIND == <C::StandardOrigin as Expansion<C>>::KIND;
    let multiplier = key.key.secret.multiplier.as_ref().first_chunk();
    multiplier.filter(|_| !is_standard).unwrap_or(&key.key.origin)
}

/// Parses a peer's key. X25519 takes every spelling of a point.
///
/// # Errors
///
/// Those of [`PublicKey::from_bytes`].
pub fn peer<C: Curve>(key: &[u8]) -> Result<PublicKey<C>, Error> {
    if C::NAME == Curve25519::NAME {
        return PublicKey::from_bytes(&x25519::reduce_vartime(bytes::exact(key)?));
    }
    PublicKey::from_bytes(key)
}

/// What the [`key`] of `private` shares with `peer`, without the cost of its public half.
pub fn agree<C: Curve>(private: &[u8; 32], peer: &PublicKey<C>) -> SharedSecret<C> {
    guard::single(|| {
        SharedSecret::new(C::default(), C::StandardOrigin::expand(private).agree(peer))
    })
}
