//! [Batches](crate::batch) on any curve. Those that verify may hold items on several curves.

use super::key_pair::{Key, shared_secret};
use super::{Curve, PublicKey, SharedSecret};
use crate::{AsSecretKey, Error, batch};
#[cfg(feature = "alloc")]
use {super::EphemeralSecret, alloc::vec::Vec};

#[cfg(all(feature = "alloc", feature = "tables"))]
#[doc(no_inline)]
pub use crate::batch::verify_prepared;
#[cfg(feature = "alloc")]
#[doc(no_inline)]
pub use crate::batch::{sign, verify};
#[doc(no_inline)]
pub use crate::batch::{sign_into, verify_into};

/// As [`batch::diffie_hellman`].
///
/// # Errors
///
/// [`Error::WrongCurve`] if any peer is on another curve.
#[cfg(feature = "alloc")]
#[inline]
pub fn diffie_hellman(
    key: &impl AsSecretKey<Curve>,
    peers: &[PublicKey],
) -> Result<Vec<SharedSecret>, Error> {
    let mut result = Ok(());
    let secrets =
        batch::collect(peers, |secrets| result = diffie_hellman_into(key, peers, secrets));
    result.map(|()| secrets)
}

/// As [`batch::diffie_hellman_into`].
///
/// # Errors
///
/// [`Error::OutputLength`] or [`Error::WrongCurve`], and then every output is `None`.
#[inline]
pub fn diffie_hellman_into(
    key: &impl AsSecretKey<Curve>,
    peers: &[PublicKey],
    secrets: &mut [Option<SharedSecret>],
) -> Result<(), Error> {
    agree(key.parts().key, peers, secrets).inspect_err(|_| secrets.fill(None))
}

#[inline]
fn agree(
    key: &Key,
    peers: &[PublicKey],
    secrets: &mut [Option<SharedSecret>],
) -> Result<(), Error> {
    let curve = key.public.curve();
    batch::same_length(peers, secrets)?;
    peers.iter().try_for_each(|peer| curve.expect(peer.curve()))?;
    batch::in_chunks(peers, secrets, &|peers, secrets| {
        on_curve!(curve, C => {
            let peer = |i: usize| peers[i].on_own_curve::<C>();
            batch::agree_chunk(key.expanded(), peer, secrets, |point| shared_secret(curve, point));
        });
    });
    Ok(())
}

/// As [`batch::ephemeral`].
///
/// # Errors
///
/// Those of [`batch::ephemeral_with_rng`].
#[cfg(all(feature = "alloc", feature = "getrandom"))]
#[inline]
pub fn ephemeral(curve: Curve, count: usize) -> Result<Vec<EphemeralSecret>, Error> {
    ephemeral_with_rng(curve, &mut crate::SysRng, count)
}

/// As [`batch::ephemeral_with_rng`].
///
/// # Errors
///
/// Those of [`batch::ephemeral_with_rng`].
#[cfg(feature = "alloc")]
#[inline]
pub fn ephemeral_with_rng<R: rand_core::TryCryptoRng + ?Sized>(
    curve: Curve,
    rng: &mut R,
    count: usize,
) -> Result<Vec<EphemeralSecret>, Error> {
    on_curve!(curve, C => {
        let typed = batch::ephemeral_with_rng::<C, R>(rng, count)?;
        Ok(typed.into_iter().map(|secret| EphemeralSecret(secret.0.into())).collect())
    })
}

/// As [`batch::public_keys`], for bytes, which do not name their curve.
#[cfg(feature = "alloc")]
#[must_use = "each key has its own result"]
#[inline]
pub fn public_keys(curve: Curve, encodings: &[&[u8]]) -> Vec<Result<PublicKey, Error>> {
    on_curve!(curve, C => {
        batch::public_keys::<C>(encodings).into_iter().map(|key| key.map(PublicKey::from)).collect()
    })
}
