//! [Encryption to a public key](crate::hpke) on any curve.

use super::{Curve, PublicKey, key_pair::Key, public_key::Typed};
use crate::{AsSecretKey, Error, Preparation, hpke};
use alloc::vec::Vec;
use kummer_core::table::Table;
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
    receiver: &PublicKey<impl Preparation>,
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
    receiver: &PublicKey<impl Preparation>,
    info: &[u8],
    aad: &[u8],
    plaintext: &[u8],
) -> Result<Vec<u8>, Error> {
    let (key, table) = (&receiver.0, receiver.1.table());
    let length = on_typed!(Typed, key, key => key.as_bytes().len());
    hpke::seal_by(rng, length, plaintext, |seed, sealed| {
        seal_with_seed(seed, key, table, info, aad, sealed);
    })
}

#[inline]
fn seal_with_seed(
    seed: &[u8; 32],
    receiver: &Typed,
    table: Table<'_>,
    info: &[u8],
    aad: &[u8],
    sealed: &mut [u8],
) {
    on_typed!(Typed, receiver, key => hpke::seal_with_seed(seed, key, table, info, aad, sealed));
}

/// As [`hpke::open`].
///
/// # Errors
///
/// Those of [`hpke::open`]. A sealed message does not name its curve.
#[inline]
pub fn open(
    receiver: &impl AsSecretKey<Curve>,
    info: &[u8],
    aad: &[u8],
    sealed: &[u8],
) -> Result<Zeroizing<Vec<u8>>, Error> {
    open_by(receiver.parts().key, info, aad, sealed)
}

#[inline]
fn open_by(key: &Key, info: &[u8], aad: &[u8], sealed: &[u8]) -> Result<Zeroizing<Vec<u8>>, Error> {
    on_curve!(key.public.curve(), C => hpke::open_by::<C>(key.expanded(), info, aad, sealed))
}
