//! [Encryption to a public key](crate::hpke) on any curve.

use super::{KeyPair, PublicKey, public_key::Typed};
use crate::{Error, hpke};
use alloc::vec::Vec;
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

/// As [`hpke::seal`].
///
/// # Errors
///
/// Those of [`hpke::seal_with_rng`].
#[cfg(feature = "getrandom")]
#[inline]
pub fn seal(
    receiver: &PublicKey,
    info: &[u8],
    aad: &[u8],
    plaintext: &[u8],
) -> Result<Vec<u8>, Error> {
    seal_with_rng(&mut crate::SysRng, receiver, info, aad, plaintext)
}

/// As [`hpke::seal_with_rng`].
///
/// # Errors
///
/// Those of [`hpke::seal_with_rng`].
pub fn seal_with_rng<R: TryCryptoRng + ?Sized>(
    rng: &mut R,
    receiver: &PublicKey,
    info: &[u8],
    aad: &[u8],
    plaintext: &[u8],
) -> Result<Vec<u8>, Error> {
    on_typed!(Typed, &receiver.0, key => hpke::seal_with_rng(rng, key, info, aad, plaintext))
}

/// As [`hpke::open`].
///
/// # Errors
///
/// [`Error::Decryption`]. A sealed message does not name its curve.
#[inline]
pub fn open(
    receiver: &KeyPair,
    info: &[u8],
    aad: &[u8],
    sealed: &[u8],
) -> Result<Zeroizing<Vec<u8>>, Error> {
    on_curve!(receiver.curve(), C => hpke::open::<C>(receiver.expanded(), info, aad, sealed))
}
