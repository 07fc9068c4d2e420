//! Making and parsing many keys.

use super::in_chunks;
use crate::curve::{Encoding, ScalarOf, Secret};
use crate::keys::{expanded::Expanded, public::refusal};
use crate::{Curve, EphemeralSecret, Error, KeyPair, PublicKey, bytes, guard};
use alloc::{vec, vec::Vec};
use kummer_core::{MAX_BATCH, MIN_BATCH, PointError, Scalar, Scheme};
use kummer_field::{ByteArray, declassify, guard::Wiped};
use rand_core::TryCryptoRng;

/// `count` fresh secrets from the operating system's generator, for a server that draws its keys
/// ahead of its handshakes. It runs on the calling thread.
///
/// Until it is used, each lies in memory, and a process that forks gives it to both sides.
///
/// ```
/// use qdsa::{GaudrySchost, KeyPair, batch};
///
/// let mut stock = batch::ephemeral::<GaudrySchost>(64)?;
///
/// # let client = KeyPair::<GaudrySchost>::generate()?;
/// let secret = stock.pop().expect("there are 64");
/// let at_client = client.diffie_hellman(secret.public_key());
/// assert_eq!(secret.diffie_hellman(client.public_key()), at_client);
/// # Ok::<(), qdsa::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`ephemeral_with_rng`].
#[cfg(feature = "getrandom")]
pub fn ephemeral<C: Curve>(count: usize) -> Result<Vec<EphemeralSecret<C>>, Error> {
    ephemeral_with_rng(&mut crate::SysRng, count)
}

/// `count` fresh secrets, each from the next 32 bytes of `rng`.
///
/// # Errors
///
/// [`Error::Randomness`], or [`Error::OutOfMemory`] if no `Vec` can be so long.
pub fn ephemeral_with_rng<C: Curve, R: TryCryptoRng + ?Sized>(
    rng: &mut R,
    count: usize,
) -> Result<Vec<EphemeralSecret<C>>, Error> {
    let mut secrets = Vec::new();
    secrets.try_reserve_exact(count).map_err(|_| Error::OutOfMemory)?;
    while count - secrets.len() >= MIN_BATCH {
        let is_drawn = guard::batch(|| {
            let mut seeds = Wiped::new([[0; 32]; MAX_BATCH]);
            let seeds = &mut seeds[..MAX_BATCH.min(count - secrets.len())];
            let is_drawn = rng.try_fill_bytes(seeds.as_flattened_mut()).is_ok();
            if is_drawn {
                expand_chunk(seeds, &mut secrets);
            }
            is_drawn
        });
        if !is_drawn {
            return Err(Error::Randomness);
        }
    }
    while secrets.len() < count {
        secrets.push(EphemeralSecret::try_from_rng(rng).map_err(|_| Error::Randomness)?);
    }
    Ok(secrets)
}

/// Appends the key of each of up to `MAX_BATCH` seeds. The caller runs it inside the guard.
fn expand_chunk<C: Curve>(seeds: &[[u8; 32]], keys: &mut Vec<EphemeralSecret<C>>) {
    let count = seeds.len();
    // Their destructors would wipe them a byte at a time.
    let mut secrets = Wiped::new(core::mem::ManuallyDrop::new([Secret::<C>::BLANK; MAX_BATCH]));
    C::expand_each(seeds, &mut secrets[..count]);
    let mut scalars = Wiped::new([ScalarOf::<C>::ZERO; MAX_BATCH]);
    scalars.iter_mut().zip(&secrets[..count]).for_each(|(scalar, secret)| *scalar = secret.scalar);
    let mut encodings = [Encoding::<C>::ZERO; MAX_BATCH];
    C::Variety::multiply_generator_batch(&scalars[..count], &mut encodings[..count]);
    // Public keys are published.
    declassify(&mut encodings);
    C::Variety::decode_batch_vartime(&encodings[..count], &mut |i, point| {
        // As in `PublicKey::from_own`.
        let peer = C::Variety::prepare_vartime(&point.unwrap_or(C::Variety::GENERATOR));
        let public = PublicKey { encoding: encodings[i], peer, preparation: () };
        let key = Expanded { origin: seeds[i], secret: secrets[i].clone(), public };
        keys.push(EphemeralSecret(KeyPair::holding(key)));
    });
}

/// [`PublicKey::from_bytes`] of each encoding. Only [`GaudrySchost`](crate::GaudrySchost) gains by
/// it, where parsing takes a square root.
///
/// ```
/// use qdsa::{GaudrySchost, KeyPair, batch};
///
/// let key = KeyPair::<GaudrySchost>::generate()?;
/// let parsed = batch::public_keys::<GaudrySchost>(&[key.public_key().as_bytes(), b"short"]);
/// assert_eq!(parsed[0].as_ref(), Ok(key.public_key()));
/// assert!(parsed[1].is_err());
/// # Ok::<(), qdsa::Error>(())
/// ```
#[must_use = "each key has its own result"]
pub fn public_keys<C: Curve>(encodings: &[&[u8]]) -> Vec<Result<PublicKey<C>, Error>> {
    if encodings.len() < MIN_BATCH || !C::Variety::PARSES_IN_LANES {
        return encodings.iter().map(|bytes| PublicKey::from_bytes(bytes)).collect();
    }
    let mut keys = vec![Err(Error::Encoding); encodings.len()];
    in_chunks(encodings, &mut keys, &|inputs, keys| {
        // An input of the wrong length takes a lane all the same.
        let mut encodings = [Encoding::<C>::ZERO; MAX_BATCH];
        for (encoding, input) in encodings.iter_mut().zip(inputs) {
            *encoding = bytes::exact(input).unwrap_or(*encoding);
        }
        C::Variety::decode_batch_vartime(&encodings[..inputs.len()], &mut |i, point| {
            let peer = point.ok_or(PointError::Encoding).and_then(C::Variety::accept_peer_vartime);
            keys[i] = bytes::exact(inputs[i]).and_then(|encoding| {
                Ok(PublicKey { encoding, peer: peer.map_err(refusal)?, preparation: () })
            });
        });
    });
    keys
}
