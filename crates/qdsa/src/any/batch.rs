//! [Batches](crate::batch) on any curve. Those that verify may hold items on several curves.

use super::key_pair::{Key, shared_secret};
use super::{Curve, PublicKey, SharedSecret};
use crate::{AsSecretKey, Error, batch};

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
) -> Result<alloc::vec::Vec<SharedSecret>, Error> {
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
